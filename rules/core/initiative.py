"""Turn order by a number, for the systems that have one."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.events import Event, Ordered, Voice
from rules.core.language.kinds import NUMBER, Number, Several
from rules.core.play import AnyPlay
from rules.core.text import listed
from rules.core.verbs import Key, verb
from rules.core.views import Tone

INIT_KEY = Key("init", NUMBER, "Initiative, in place of a roll.")


@frozen
class InitiativeSet(Event):
    """One number, for one combatant or for several who share it."""

    tag = "initiative-set"
    members: tuple[Id, ...]
    roll: Roll

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        rolled = {who: changed(state.combatants[who], initiative=self.roll.total) for who in self.members}
        return changed(state, combatants={**state.combatants, **rolled})

    def tell(self, voice: Voice) -> str:
        return f"Initiative for {listed(map(voice.name, self.members))}: {self.roll}"

    def tone(self) -> Tone:
        return "dim"


def sort_order(play: AnyPlay, tiebreak: Callable[[AnyCombatant], Any], joining: Sequence[Id] = ()) -> None:
    """Put the highest initiative first, and among equals the lowest `tiebreak`.

    The turn does not move. Those `joining` above whoever is up wait for the next round.
    """
    state = play.state

    def rank(who: Id) -> tuple[Any, ...]:
        one = state[who]
        return one.initiative is None, -(one.initiative or 0), tiebreak(one)

    order = tuple(sorted((*state.order, *joining), key=rank))
    above = set(order[: order.index(state.active)]) if state.active is not None and joining else set()
    if order != state.order:
        play.emit(Ordered(order, tuple(who for who in joining if who in above)))


@verb("init", "Set initiative. Mid-fight it never moves the turn or gives a second one.", key="i", on_selection=True)
def init(play: AnyPlay, targets: Several, value: Number) -> None:
    play.emit(InitiativeSet(targets, Roll(value)))
    for who in targets:
        play.system.edited(play, who, {INIT_KEY.name: value})
