"""`affray watch`: show the players' view of a save."""

from argparse import ArgumentParser, Namespace

from saves.by_name import find_save
from saves.follow import Follower, LatestFollower
from tracker.launch import launch
from tracker.watch.screen import WatchScreen


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "save", nargs="?", type=find_save, metavar="SAVE", help="by default the latest, and then any later one"
    )


def main(arguments: Namespace) -> int:
    return launch(lambda stack: WatchScreen(stack, Follower(arguments.save) if arguments.save else LatestFollower()))
