"""Reading a system's name from the command line."""

from argparse import ArgumentParser, ArgumentTypeError

from rules.core.errors import NotUnderstood
from rules.registry import SYSTEMS, require_system


def system_name(text: str) -> str:
    """Not argparse's `choices`, which would look for plug-ins at every start."""
    try:
        require_system(text.lower())
    except NotUnderstood as error:
        raise ArgumentTypeError(str(error)) from None
    return text.lower()


def add_system_flag(parser: ArgumentParser, purpose: str) -> None:
    names = ", ".join(SYSTEMS)
    parser.add_argument("--system", type=system_name, metavar="NAME", help=f"{purpose}: {names}, or a plug-in")
