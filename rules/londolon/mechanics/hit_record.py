"""The record of the latest hits, which `revise` uses."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Roll
from rules.core.effects import EffectImposed, EffectLifted
from rules.core.events import Event
from rules.londolon.mechanics import forms
from rules.londolon.state import (
    Held,
    Hit,
    HitResult,
    LondolonPlay,
    State,
)


@frozen(slots=False)
class Struck(Event):
    tag = "struck"
    blow: Hit

    def apply(self, state: State) -> State:
        blows, serial = (*state.scene.blows, self.blow), max(state.scene.last_serial, self.blow.serial)
        scene = changed(state.scene, blows=blows, struck_on=(state.round, state.active), last_serial=serial)
        return changed(state, scene=scene)


@frozen
class BlowsKept(Event):
    """Only these can still be revised."""

    tag = "blows-kept"
    blows: tuple[Hit, ...] = ()

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, blows=self.blows, last_spell=None))


_NO_BLOWS = BlowsKept()


def forget_blows(play: LondolonPlay) -> None:
    """A new roll is coming, or time has passed, so it is too late to revise the last."""
    if play.state.scene.blows or play.state.scene.last_spell:
        play.emit(_NO_BLOWS)


def record(play: LondolonPlay, hit: Hit, before: State, mark: int, dealt: int = 0, save: Roll | None = None) -> None:
    gained, lost = _effects_changed(before, play.state, play.events[mark:])
    vitals = before[hit.target].sheet.vitals, play[hit.target].sheet.vitals
    guises = forms.guises_before(before, play.events[mark:]) if gained or lost else ()
    play.emit(Struck(changed(hit, outcome=HitResult(*vitals, dealt, gained, lost, save, guises))))


@contextmanager
def recorded(play: LondolonPlay, hit: Hit) -> Iterator[None]:
    """Record whatever is done inside to the target's hit points, and to anyone's conditions, as this hit's."""
    before, mark = play.state, len(play.events)
    yield
    if play.witnessed:
        record(play, changed(hit, serial=play.state.scene.last_serial + 1), before, mark)


def _effects_changed(before: State, after: State, events: Iterable[Event]) -> tuple[tuple[Held, ...], tuple[Held, ...]]:
    gained: list[Held] = []
    lost: list[Held] = []
    for who in dict.fromkeys(event.who for event in events if isinstance(event, EffectImposed | EffectLifted)):
        had, has = before[who].effects, after[who].effects
        gained += [Held(who, effect) for effect in has if effect not in had]
        lost += [Held(who, effect) for effect in had if effect not in has]
    return tuple(gained), tuple(lost)
