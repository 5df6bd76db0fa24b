"""Picking a prepared encounter: a group that waits in this save, or one from the library."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rules.core import roster
from rules.core.copying import changed
from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Room
from rules.core.errors import NotUnderstood
from rules.core.rooms import described, room_of
from rules.core.system import AnySystem
from rules.core.text import quote
from rules.core.views import Line
from tracker.bestiary.preview import roll_call
from tracker.ui.drawing import fit
from tracker.ui.menu import Item, Menu

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen

_NAME_WIDTH, _RATING_WIDTH = 16, 28


def rating(system: AnySystem, state: AnyEncounter, members: Sequence[AnyCombatant]) -> Line:
    """How hard these alone would be for the party. Where the system has no measure, their numbers are compared."""
    party = {one.id: one for one in state.present() if one.side == PARTY}
    foes = enumerate(members, roster.next_id(state))
    trial = changed(state, combatants=party | {who: changed(one, id=who, waiting="") for who, one in foes})
    if lines := system.appraisal(trial):
        return lines[0]
    return [(f"{len(members)} against {len(party)}", "plain")]


def _prepared(fight: "FightScreen") -> Iterator[tuple[str, str, Sequence[AnyCombatant], Room]]:
    """Each one's verb, name, members and room."""
    state, store = fight.game.state, fight.game.store
    waiting: dict[str, list[AnyCombatant]] = {}
    for one in state.combatants.values():
        if one.waiting:
            waiting.setdefault(one.waiting, []).append(one)
    yield from (("enter", group, members, room_of(state, group)) for group, members in waiting.items())
    yield from (
        ("encounter", band.name, band.members, band.room) for band in map(store.band, store.encounters()) if band
    )


def pick(fight: "FightScreen") -> None:
    items = []
    for verb, name, members, room in _prepared(fight):
        row = [
            *fit([(name, "strong")], _NAME_WIDTH),
            (" waits " if verb == "enter" else " kept  ", "dim"),
            *fit(rating(fight.game.system, fight.game.state, members), _RATING_WIDTH),
            (f" {roll_call(members)}", "plain"),
        ]
        items.append(Item(name, row, partial(fight.run, f"{verb} {quote(name)}"), described(room)))
    if not items:
        raise NotUnderstood(
            fight.game.store.fault or "Nothing is prepared: add 3 goblin group=cave, or keep foes as=Cave"
        )
    fight.stack.open(Menu(fight.stack, "Prepared encounters", items))
