"""`affray recover`: copy the sound steps of a damaged save."""

from argparse import ArgumentParser, Namespace

from saves.by_name import find_save
from saves.errors import DamagedSave
from saves.load import load_game, recover


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", type=find_save, metavar="SAVE", help="the damaged save, which is left as it is")


def main(arguments: Namespace) -> int:
    try:
        load_game(arguments.save)
    except DamagedSave as damage:
        print(f"The steps before the damage are in {recover(damage)}")
    else:
        print(f"{arguments.save} is not damaged")
    return 0
