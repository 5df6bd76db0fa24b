"""`affray watch`: show the players' view of a save."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from saves.follow import Follower
from tracker.launch import launch
from tracker.watch.screen import WatchScreen


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", type=Path, metavar="SAVE", help="the save that the GM has open")


def main(arguments: Namespace) -> int:
    return launch(lambda stack: WatchScreen(stack, Follower(arguments.save)))
