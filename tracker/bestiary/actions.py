"""What the fight and start screens call. Each loads its screens only when it is used."""

from typing import TYPE_CHECKING

from rules.registry import load_system
from tracker.desk import Desk
from tracker.panes.board import Block

if TYPE_CHECKING:
    from tracker.screens.fight import FightScreen


def browse(fight: "FightScreen", typed: str) -> None:
    from tracker.bestiary.browser import Browser

    fight.desk.open(Browser(fight.desk, fight.game.system, fight, typed))


def import_into(fight: "FightScreen", path: str) -> None:
    from tracker.bestiary import importing

    if path:
        importing.open_path(fight.desk, fight.game.system, path, fight)
    else:
        importing.ask(fight.desk, fight.game.system, fight)


def takes_paste(fight: "FightScreen", text: str) -> bool:
    from tracker.bestiary import importing

    return importing.offer_paste(fight.desk, fight.game.system, text, fight)


def difficulty_blocks(fight: "FightScreen") -> list[Block]:
    """Once the fight has begun the room is better spent, and the browser still shows it."""
    lines = () if fight.game.state.round else fight.game.system.appraisal(fight.game.state)
    return [Block("Difficulty", lines)] if lines else []


def open_library(desk: Desk, system: str, *, importing: bool = False) -> None:
    from tracker.bestiary.browser import Browser

    desk.open(browser := Browser(desk, load_system(system)))
    if importing:
        browser.ask_to_import()
