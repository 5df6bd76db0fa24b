"""`affray replay`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from saves.loading import load_game
from tracker.launch import launch
from tracker.replay.screen import ReplayScreen


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", type=Path, metavar="SAVE", help="the save, which may be open elsewhere")


def main(arguments: Namespace) -> int:
    path: Path = arguments.save
    return launch(lambda desk: ReplayScreen(desk, load_game(path), path.stem, path.parent))
