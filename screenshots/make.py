"""Draw every picture in this folder from the real app: `python -m screenshots.make`."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import frozen

from saves.examples import open_demo
from saves.following import Follower
from tracker.app import AffrayApp
from tracker.desk import DARK, LIGHT, Desk, Screen
from tracker.replay.screen import ReplayScreen
from tracker.screens.fight import FightScreen
from tracker.watch.screen import WatchScreen

ENTER = "\n"


@frozen
class Picture:
    name: str
    size: tuple[int, int]
    screen: Callable[[Desk], Screen]
    keys: str = ""
    theme: str = DARK


def demo(system: str, commands: Sequence[str] = ()) -> Callable[[Desk], FightScreen]:
    def screen(desk: Desk) -> FightScreen:
        save = open_demo(system, seed=1)
        for command in commands:
            save.run(command)
        return FightScreen(desk, save)

    return screen


def watching(fight: Callable[[Desk], FightScreen]) -> Callable[[Desk], Screen]:
    def screen(desk: Desk) -> Screen:
        with fight(desk).save as save:
            return WatchScreen(desk, Follower(save.path))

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
    Picture("replay", (132, 38), lambda desk: ReplayScreen.of_example(desk, "londolon"), "]]>"),
    Picture("watch", (100, 30), watching(AT_THE_BRIDGE)),
)


async def take(picture: Picture) -> str:
    desk = Desk(theme=picture.theme)
    desk.open(picture.screen(desk))
    for key in picture.keys:
        desk.press("enter" if key == ENTER else key)
    app = AffrayApp(desk)
    async with app.run_test(size=picture.size) as pilot:
        # Long odds are worked out between frames.
        await pilot.pause(0.5)
        drawn = app.export_screenshot(simplify=True)
    desk.quit()
    # A picture should fetch no font from anywhere, and join no letters.
    return re.sub(r"(@font-face \{.*?\}\s*)+", "text { font-variant-ligatures: none }\n", drawn, flags=re.S)


if __name__ == "__main__":
    for each in PICTURES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["AFFRAY_HOME"] = home
            Path(__file__).with_name(f"{each.name}.svg").write_text(asyncio.run(take(each)), "utf-8", newline="\n")
