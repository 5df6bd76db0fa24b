"""What the fight and start screens call. Each loads its screens only when it is used."""

from typing import TYPE_CHECKING

from rules.registry import load_system
from tracker.panes.layout import Block
from tracker.ui.stack import ScreenStack

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


def browse(fight: "FightScreen", typed: str) -> None:
    from tracker.bestiary.browser import Browser

    fight.stack.open(Browser(fight.stack, fight.game.system, fight, typed))


def import_into(fight: "FightScreen", path: str) -> None:
    from tracker.bestiary import importing

    if path:
        importing.open_path(fight.stack, fight.game.system, path, fight)
    else:
        importing.ask(fight.stack, fight.game.system, fight)


def takes_paste(fight: "FightScreen", text: str) -> bool:
    from tracker.bestiary import importing

    return importing.offer_paste(fight.stack, fight.game.system, text, fight)


def difficulty_blocks(fight: "FightScreen") -> list[Block]:
    """Once the fight has begun the room is better spent, and the browser still shows it."""
    lines = () if fight.game.state.round else fight.game.system.appraisal(fight.game.state)
    return [Block("Difficulty", lines)] if lines else []


def open_library(stack: ScreenStack, system: str, *, importing: bool = False) -> None:
    from tracker.bestiary.browser import Browser

    stack.open(browser := Browser(stack, load_system(system)))
    if importing:
        browser.ask_to_import()
