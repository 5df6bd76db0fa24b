"""`affray settings`."""

from argparse import ArgumentParser, Namespace

from saves.settings import ensure_settings
from tracker.cli import fail
from tracker.desk import Desk
from tracker.editor import edit_file
from tracker.preferences import check_everything


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--edit", action="store_true", help="open the file in your editor first")


def main(arguments: Namespace) -> int:
    path, desk = ensure_settings(), Desk()
    if arguments.edit:
        edit_file(desk, path)
    if faults := check_everything(desk):
        return max(map(fail, faults))
    print(f"{path} has no faults")
    return 0
