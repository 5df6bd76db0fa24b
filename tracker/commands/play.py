"""`affray` and `affray SAVE`: the start screen, or a save's fight screen."""

from argparse import Action, ArgumentParser, Namespace
from typing import Any

from rules.core.errors import NotUnderstood
from saves.by_name import find_save
from saves.live_game import LiveGame
from tracker.commands.system_argument import add_system_flag
from tracker.launch import launch, require_terminal
from tracker.ui.stack import Screen, ScreenStack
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
    parser.add_argument("--share", nargs="?", const="", metavar="HOST:PORT", help="put it on the players' phones")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")


def main(arguments: Namespace) -> int:
    if arguments.save is None:
        if arguments.share is not None:
            raise NotUnderstood("--share comes after a save, as in affray SAVE --share")
        return launch(start_screen)
    if not arguments.save.exists():
        # Before the save is made, so that a failure leaves nothing behind.
        require_terminal()

    def first_screen(stack: ScreenStack) -> Screen:
        fight = screen_for(stack, LiveGame(arguments.save, arguments.system, arguments.seed))
        if arguments.share is None:
            return fight
        from tracker.share.screen import share_screen

        stack.open(fight)
        return share_screen(fight, arguments.share)

    return launch(first_screen)
