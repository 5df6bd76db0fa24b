"""`affray replay`: step through a save, read-only."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from saves.by_name import find_save
from saves.load import load_game
from tracker.launch import launch
from tracker.replay.screen import ReplayScreen
from tracker.wiring import screen_for


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", type=find_save, metavar="SAVE", help="the save, which may be open elsewhere")


def main(arguments: Namespace) -> int:
    path: Path = arguments.save
    return launch(lambda stack: ReplayScreen(stack, screen_for, load_game(path), path.stem, path.parent))
