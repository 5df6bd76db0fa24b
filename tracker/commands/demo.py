"""`affray demo`: play a copy of a bundled fight."""

from argparse import ArgumentParser, Namespace

from rules.core.text import either
from rules.registry import DEFAULT_SYSTEM, SYSTEMS
from saves.examples import open_demo
from tracker.commands.system_argument import system_name
from tracker.launch import launch, require_terminal
from tracker.wiring import screen_for


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("system", nargs="?", type=system_name, default=DEFAULT_SYSTEM, help=either(SYSTEMS))
    parser.add_argument("--replay", action="store_true", help="replay a finished fight instead")


def main(arguments: Namespace) -> int:
    require_terminal()
    if arguments.replay:
        from tracker.replay.screen import ReplayScreen

        return launch(lambda stack: ReplayScreen.of_example(stack, screen_for, arguments.system))
    return launch(lambda stack: screen_for(stack, open_demo(arguments.system)))
