"""A command decided by the real rules, with its dice set and not thrown."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rules.core.chances.falls import Faces
from rules.core.dice import Bonus, Dice, Pool, Roll
from rules.core.encounter import Id
from rules.core.events import Event, Tested
from rules.core.play import AnyPlay, rolled
from rules.core.sources import TableDice
from rules.core.turns import TurnBegan
from rules.core.verbs import Command


class Call(NamedTuple):
    """A roll that the rules call for. `nth` tells like ones apart."""

    dice: Dice
    by: Id | None
    purpose: str
    nth: int


# Sets the dice for a call, or gives None to stop the trial there.
Setter = Callable[[Call], Faces | None]


def lowest(call: Call) -> Faces:
    return (1,) * len(call.dice.sides())


def highest(call: Call) -> Faces:
    return tuple(call.dice.sides())


# Set dice can tie for ever where a tie is rolled again. This is more than one roll for each combatant.
_MOST_ALIKE = 2000


class _Stop(Exception):
    pass


class _SetDice(TableDice):
    """Typed faces first, and then dice that are thrown singly and not through `Play.roll`."""

    def __init__(self, typed: Faces, set_dice: Callable[[Dice], Faces]) -> None:
        super().__init__("", typed)
        self._set_dice = set_dice

    def _next(self, sides: int) -> int:
        return super()._next(sides) if self.has_typed() else self._set_dice(Dice((Pool(1, sides),)))[0]


class Trial(AnyPlay):
    """Runs as it is made: to the first roll against a number, or if `whole` until all is settled or the turn moves."""

    def __init__(self, scene: AnyPlay, command: Command, setter: Setter, *, whole: bool) -> None:
        super().__init__(scene.system, scene.state, _SetDice(command.faces, self._set), scene.shelf)
        self._setter = setter
        self._whole = whole
        self._times_called: Counter[tuple[Dice, Id | None, str]] = Counter()
        self._latest: Roll | None = None
        self.calls: list[Call] = []
        self.first_test: Tested | None = None
        # The call that it stopped at, if the setter had no dice for it.
        self.unset: Call | None = None
        self.passed_turn = False
        with suppress(_Stop):
            self.do(command)
            self.system.let_stand(self)

    def roll(
        self,
        dice: Dice,
        by: Id | None = None,
        purpose: str = "",
        bonuses: tuple[Bonus, ...] = (),
        *,
        called: int | None = None,
        against: int | None = None,
    ) -> Roll:
        if called is not None or not dice.pools or self.dice.has_typed():
            return super().roll(dice, by, purpose, bonuses, called=called)
        self._latest = rolled(dice, self._set(dice, by, purpose), bonuses)
        return self._latest

    def _set(self, dice: Dice, by: Id | None = None, purpose: str = "") -> Faces:
        self._times_called[dice, by, purpose] += 1
        call = Call(dice, by, purpose, self._times_called[dice, by, purpose])
        if call.nth > _MOST_ALIKE:
            raise _Stop
        if (faces := self._setter(call)) is None:
            self.unset = call
            raise _Stop
        self.calls.append(call)
        self._latest = None
        return faces

    def emit(self, event: Event) -> None:
        super().emit(event)
        if isinstance(event, Tested) and self.first_test is None:
            self.first_test = event
            if not self._whole:
                raise _Stop
        elif isinstance(event, TurnBegan) and self._whole:
            self.passed_turn = True
            raise _Stop

    @property
    def effort(self) -> int:
        """A measure of the work that it took, which needs no clock."""
        return 1 + len(self.events) + sum(pool.count for call in self.calls for pool in call.dice.pools)

    def matches(self, other: "Trial") -> bool:
        """Whether their latest rolls, tested and done with, have left nothing to tell the two apart."""
        gist = self._gist()
        return gist is not None and self.unset == other.unset and gist == other._gist()

    def _gist(self) -> list[Event | str] | None:
        gist = [e.outcome if isinstance(e, Tested) and e.roll is self._latest else e for e in self.events]
        return gist if any(isinstance(each, str) for each in gist) else None
