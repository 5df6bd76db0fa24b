"""Draw every picture in this folder from the real app: `python -m screenshots.make`."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen

from saves.examples import open_demo, read_script
from saves.folders import new_save_path
from saves.follow import Follower
from saves.live_game import LiveGame
from tracker.fight.screen import FightScreen
from tracker.replay.screen import ReplayScreen
from tracker.ui.app import AffrayApp
from tracker.ui.stack import DARK, LIGHT, Screen, ScreenStack
from tracker.watch.screen import WatchScreen
from tracker.wiring import screen_for

ENTER = "\n"


@frozen
class Picture:
    name: str
    size: tuple[int, int]
    screen: Callable[[ScreenStack], Screen]
    keys: str = ""
    theme: str = DARK


def demo(system: str, commands: Sequence[str] = ()) -> Callable[[ScreenStack], FightScreen]:
    def screen(stack: ScreenStack) -> FightScreen:
        save = open_demo(system, seed=1)
        for command in commands:
            save.run(command)
        return screen_for(stack, save)

    return screen


def delving(stack: ScreenStack) -> FightScreen:
    """Four heroes at a fork in the barrow, with a fight behind them."""
    save = LiveGame(new_save_path("Barrow delve"), "londolon", seed=3)
    for command in (*read_script("londolon-heroes")[1], "delve barrow", "choose 2", "choose", "auto all"):
        save.run(command)
    for command in ("choose", "choose 1", "choose"):
        save.run(command)
    return screen_for(stack, save)


def watching(fight: Callable[[ScreenStack], FightScreen]) -> Callable[[ScreenStack], Screen]:
    def screen(stack: ScreenStack) -> Screen:
        with fight(stack).save as save:
            return WatchScreen(stack, Follower(save.path))

    return screen


AT_THE_BRIDGE = demo(
    "londolon",
    (
        "attack ogre @ 14 5",
        "attack ogre @ 9 7",
        "next",
        "attack g3 @ 16 6 2 3 1",
        "next",
        "attack Vesper @ 17 4",
        "next",
        "attack Isolde @ 6",
        "next",
        "cast web ogre,hound @ 7 18",
        "next",
    ),
)
PICTURES = (
    Picture("londolon", (140, 30), AT_THE_BRIDGE, "2A,B"),
    Picture("orlandia", (80, 24), demo("orlandia", ("auto", "auto", "auto")), "aA"),
    Picture("hippogryph", (132, 33), demo("hippogryph"), f"aE @ 9 10{ENTER}", LIGHT),
    Picture("delve", (80, 24), delving),
    Picture("replay", (132, 38), lambda stack: ReplayScreen.of_example(stack, screen_for, "londolon"), "]]>"),
    Picture("watch", (100, 30), watching(AT_THE_BRIDGE)),
)


async def take(picture: Picture) -> str:
    stack = ScreenStack(theme=picture.theme)
    stack.open(picture.screen(stack))
    for key in picture.keys:
        stack.press("enter" if key == ENTER else key)
    app = AffrayApp(stack)
    async with app.run_test(size=picture.size) as pilot:
        # Long odds are worked out between frames.
        await pilot.pause(0.5)
        drawn = app.export_screenshot(simplify=True)
    stack.quit()
    # A picture should fetch no font from anywhere, and join no letters.
    return re.sub(r"(@font-face \{.*?\}\s*)+", "text { font-variant-ligatures: none }\n", drawn, flags=re.S)


if __name__ == "__main__":
    for each in PICTURES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["AFFRAY_HOME"] = home
            Path(__file__).with_name(f"{each.name}.svg").write_text(asyncio.run(take(each)), "utf-8", newline="\n")
