"""`python -m tracker`, which is the `affray` command."""

import sys

from tracker.cli import main

if __name__ == "__main__":
    sys.exit(main())
