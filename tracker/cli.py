"""The `affray` command. Each subcommand is a module in `tracker.commands`, imported only when it is used."""

import errno
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from rules.core.errors import Refusal
from rules.core.text import clean
from saves.errors import DamagedSave, SaveError, explain
from tracker.commands.failure import fail
from tracker.memory import collect_seldom
from tracker.ui.bugs import log_bug

# Each module has `configure(parser)` and `main(arguments) -> int`.
COMMANDS = {
    "demo": ("demo", "play a copy of a bundled fight"),
    "run": ("run", "apply commands from a file or standard input, with no screen"),
    "replay": ("replay", "step through a save, read-only"),
    "watch": ("watch", "show the players' view of a save, and follow it"),
    "report": ("report", "write the recap of a save, with totals"),
    "import": ("importing", "bring monsters and heroes from files into the library"),
    "forecast": ("forecast", "play a saved fight out many times, and give the party's chances"),
    "settings": ("settings", "make, check or edit the settings file"),
    "recover": ("recover", "copy the sound steps of a damaged save into a new one"),
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {clean(message)}. Try {self.prog} --help\n")


def main(argv: Sequence[str] | None = None) -> int:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe or a file its old code page, which has no arrow and few people's names.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Windows shells leave `~` for the program to expand.
    words = list(map(os.path.expanduser, sys.argv[1:] if argv is None else argv))
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        module, summary = COMMANDS[name]
        parser = Parser(prog=f"affray {name}", description=summary)
    else:
        module = "play"
        others = "\n".join(f"  affray {name:10}{summary}" for name, (_, summary) in COMMANDS.items())
        parser = Parser(
            prog="affray",
            description="A combat tracker for tabletop role-playing games.",
            epilog=f"other commands:\n{others}",
            formatter_class=RawDescriptionHelpFormatter,
        )
    command = import_module(f"tracker.commands.{module}")
    command.configure(parser)
    try:
        status: int = command.main(parser.parse_args(words))
        print(end="", flush=True)
    except DamagedSave as damage:
        return fail(
            f"{damage}. affray recover copies the steps before it into a new save" if damage.sound else str(damage)
        )
    except (Refusal, SaveError) as error:
        return fail(str(error))
    except OSError as error:
        _drop_stuck_output()
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
            return 1
        return fail(f"{error.filename or 'Cannot go on'}: {explain(error)}")
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        return fail(log_bug(error))
    return status


def _drop_stuck_output() -> None:
    """Python flushes standard output as it exits, and would complain of it a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
