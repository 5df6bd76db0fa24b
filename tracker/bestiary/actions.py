"""What the fight and start screens call. Each loads its screens only when it is used."""

from typing import TYPE_CHECKING

from rules.core import loot
from rules.core.rooms import room_of
from rules.core.views import Line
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


def pick_encounter(fight: "FightScreen", _: str) -> None:
    from tracker.bestiary import encounters

    encounters.pick(fight)


def difficulty_blocks(fight: "FightScreen") -> list[Block]:
    """The room, its difficulty and the party's loot. Once the fight has begun the space is better spent."""
    state = fight.game.state
    if state.round:
        return []
    room: list[Line] = [[(text, "plain")]] if (text := room_of(state).text) else []
    if treasure := loot.lying_about(state):
        room.append([("To loot: ", "dim"), (", ".join(loot.counted(treasure)), "good")])
    held: list[Line] = [[(", ".join(loot.counted(state.loot)), "plain")]] if state.loot else []
    blocks = Block("Room", room), Block("Difficulty", fight.game.system.appraisal(state)), Block("Party loot", held)
    return [block for block in blocks if block.lines]


def open_library(stack: ScreenStack, system: str, *, importing: bool = False) -> None:
    from tracker.bestiary.browser import Browser

    stack.open(browser := Browser(stack, load_system(system)))
    if importing:
        browser.ask_to_import()
