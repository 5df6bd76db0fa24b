"""How a subcommand fails: one line on standard error."""

import sys

from rules.core.text import clean


def fail(message: str) -> int:
    print(f"affray: {clean(message)}", file=sys.stderr)
    return 1
