"""`affray settings`: make, check or edit the settings file."""

from argparse import ArgumentParser, Namespace

from saves.settings import ensure_settings
from tracker.commands.failure import fail
from tracker.preferences import check_everything
from tracker.ui.external_editor import edit_file
from tracker.ui.stack import ScreenStack
from tracker.wiring import ACTIONS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--edit", action="store_true", help="open the file in your editor first")


def main(arguments: Namespace) -> int:
    path, stack = ensure_settings(), ScreenStack()
    if arguments.edit:
        edit_file(stack, path)
    if faults := check_everything(stack, ACTIONS):
        return max(map(fail, faults))
    print(f"{path} has no faults")
    return 0
