"""Verbs for the table itself: loose dice, notes, options and the state."""

from typing import Any

from attrs import asdict, frozen

from rules.core.dice import Roll
from rules.core.engagement import engaged_with
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Voice
from rules.core.language.kinds import Amount, RestOfLine
from rules.core.options import OptionSet, OptionValues
from rules.core.play import AnyPlay
from rules.core.text import listed
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.core.xp import can_level


@frozen
class Rolled(Event):
    tag = "rolled"
    roll: Roll

    def tell(self, voice: Voice) -> str:
        return f"Rolled {self.roll}"


@frozen
class Noted(Event):
    tag = "noted"
    text: str

    def tell(self, voice: Voice) -> str:
        return f"Note: {self.text}"

    def tone(self) -> Tone:
        return "strong"


@verb("roll", "Roll any dice, such as 2d6+1, d% or 4d6kh3.", key="#")
def roll(play: AnyPlay, dice: Amount) -> None:
    thrown = play.roll(dice, purpose="Roll")
    play.emit(Rolled(thrown))
    play.result = {"total": thrown.total}


@verb("note", "Write a line in the log that the players never see.", key='"')
def note(play: AnyPlay, text: RestOfLine) -> None:
    play.emit(Noted(text))


@verb("option", "Change a table rule.")
def option(play: AnyPlay, *, values: OptionValues) -> None:
    if not values:
        raise NotUnderstood(f"Say which, as in option players-roll=on. There are {listed(play.system.options)}")
    for name, value in values.items():
        play.emit(OptionSet(name, str(value)))


@verb("state", "Give the whole state as data, for scripts.", role="query")
def state_(play: AnyPlay) -> None:
    state, system = play.state, play.system
    combatants: list[dict[str, Any]] = [
        {
            "name": one.name,
            "tag": one.tag,
            "side": one.side,
            "status": one.sheet.status,
            "conditions": one.conditions,
            "hidden": one.hidden,
            "waiting": one.waiting or None,
            "note": one.note or None,
            "auto": one.auto,
            "tactic": one.tactic,
            "xp": one.sheet.xp if one.hero else system.xp_worth(one),
            "can_level": can_level(system, one),
            "loot": list(one.sheet.items),
            "zone": one.zone or None,
            "engaged": [other.name for other in engaged_with(state, one.id)],
            **system.combatant_fields(state, one),
        }
        for one in state.combatants.values()
    ]
    play.result = {
        "system": system.name,
        "round": state.round,
        "active": None if state.active is None else state[state.active].name,
        "order": [one.name for one in state.lineup()],
        "combatants": combatants,
        "loot": list(state.loot),
        "options": {name: each.of(state) for name, each in system.options.items()},
        "zones": [{**asdict(zone), "next": list(state.field.neighbours[zone.name])} for zone in state.field.zones],
        "delve": state.delve and state.delve.summary(state),
        **system.scene_fields(state),
    }
