"""Reminders that apply in every system. Each is shown with the key that acts on it."""

from collections.abc import Iterator

from rules.core.autopilot.loop import sides_left
from rules.core.encounter import FOES, PARTY, AnyEncounter
from rules.core.language.names import reference
from rules.core.options import PLAYERS_ROLL
from rules.core.system import AnySystem
from rules.core.views import Offer


def table_offers(system: AnySystem, state: AnyEncounter) -> Iterator[Offer]:
    if not state.fight and PLAYERS_ROLL.name not in state.options:
        yield Offer("p", "Players roll their own dice, and are asked for each", f"option {PLAYERS_ROLL.name}=on")
    if state.active is not None and (up := state[state.active]).hidden:
        yield Offer(";", f"reveal {up.name} to the players", f"reveal {reference(state, up)}")
    if state.round and sides_left(system, state) == {PARTY} and any(state[who].side == FOES for who in state.order):
        yield Offer("$", "end the fight: no foe is standing", "end")
