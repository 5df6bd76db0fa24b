"""`affray` and `affray SAVE`: the start screen, or a save's fight screen."""

from argparse import Action, ArgumentParser, Namespace
from typing import Any

from saves.by_name import find_save
from saves.live_game import LiveGame
from tracker.commands.system_argument import add_system_flag
from tracker.launch import launch, require_terminal
from tracker.wiring import screen_for, start_screen


class _Version(Action):
    """Looks the version up only when asked, because that takes longer than opening a save."""

    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"affray {version('affray')}")
        parser.exit()


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("save", nargs="?", type=find_save, metavar="SAVE", help="a save to open, or create")
    add_system_flag(parser, "the rules for a new save")
    parser.add_argument("--seed", type=int, metavar="N", help="the dice for a new save")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")


def main(arguments: Namespace) -> int:
    if arguments.save is None:
        return launch(start_screen)
    if not arguments.save.exists():
        # Before the save is made, so that a failure leaves nothing behind.
        require_terminal()
    return launch(lambda stack: screen_for(stack, LiveGame(arguments.save, arguments.system, arguments.seed)))
