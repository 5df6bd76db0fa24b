"""A command's odds, found by deciding it with each way that its dice can fall, a little at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod
from random import Random
from typing import NamedTuple, TypeVar

from attrs import frozen

from rules.core.dice import Bonus, Dice, Pool, Roll
from rules.core.dice_sources import TableDice
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood, Refusal
from rules.core.events import SUCCESSES, Event, Tested
from rules.core.odds.outcomes import Faces, count_outcomes, outcomes
from rules.core.play import AnyPlay, rolled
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
        super().__init__(scene.system, scene.state, _SetDice(command.faces, self._set), scene.store)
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


# Counted in `Trial.effort`, of which a plain attack takes about eight.
_MOST_FOR_CHANCE = 300_000
_MOST_FOR_HARM = 30_000
_MOST_FALLS = 300
_SAMPLES = 200
_FEWEST_SAMPLES = 5

T = TypeVar("T")
Ending = TypeVar("Ending", bound=Hashable)
# Work yields the effort of each trial, so that whoever drives it can pause.
Work = Generator[int, None, T]


@frozen
class ExpectedHarm:
    """The harm that a command does on average, and its chance of bringing anyone down."""

    harm: float
    fells: float
    exact: bool


class _Result(NamedTuple):
    succeeds: bool
    # The face that decided it, or 0 if there was more to it than one roll.
    face: int


class _Hurt(NamedTuple):
    amount: int
    fells: bool


class OddsCalculator:
    """`chance` and then `expected` are filled in as `work` goes on. It changes nothing, and uses up no dice."""

    def __init__(self, scene: AnyPlay, command: Command) -> None:
        self._scene = scene
        self._command = command
        # One example of the first roll against a number, and the exact chance that it succeeds.
        self.test: Tested | None = None
        self.chance: Fraction | None = None
        # The lowest face that succeeds, or 0 unless one roll decides it.
        self.needs = 0
        self.expected: ExpectedHarm | None = None
        self.done = False
        self._work = self._reckon()

    def work(self, effort: float = float("inf")) -> None:
        """Raises the command's `Refusal`, and is then done."""
        self.done = True
        for spent in self._work:
            effort -= spent
            if effort <= 0:
                self.done = False
                return

    def _reckon(self) -> Iterator[int]:
        yield from self._find_chance()
        try:
            yield from self._find_harm()
        except Refusal:
            # The chance to hit stands even if only the player knows the damage.
            if self.chance is None:
                raise

    def _try(self, setter: Setter, *, whole: bool = False) -> Trial:
        return Trial(self._scene, self._command, setter, whole=whole)

    def _every_way(
        self, setter: Setter, judge: Callable[[Trial], Ending], most: int, *, whole: bool
    ) -> Work[dict[Ending, Fraction] | None]:
        """The chance of each ending, over the dice that `setter` leaves unset. None if it takes too much effort."""

        def attempt(given: dict[Call, Faces]) -> Trial:
            return self._try(lambda call: given.get(call) or setter(call), whole=whole)

        endings: dict[Ending, Fraction] = defaultdict(Fraction)
        waiting: list[tuple[Fraction, Trial, dict[Call, Faces]]] = [(Fraction(1), attempt({}), {})]
        while waiting:
            share, trial, given = waiting.pop()
            if (call := trial.unset) is None:
                endings[judge(trial)] += share
                continue
            if count_outcomes(call.dice) > _MOST_FALLS:
                return None
            for index, fall in enumerate(outcomes(call.dice)):
                branch = attempt(further := {**given, call: fall.faces})
                yield branch.effort
                if (most := most - branch.effort) < 0:
                    return None
                # Every plain hit leads on to the same damage rolls, so those are tried once for all.
                if index and branch.unset and branch.matches(waiting[-1][1]):
                    waiting[-1] = (waiting[-1][0] + share * fall.chance, *waiting[-1][1:])
                else:
                    waiting.append((share * fall.chance, branch, further))
        return endings

    # The chance.

    def _find_chance(self) -> Work[None]:
        base = self._try(lowest)
        yield base.effort
        idle = yield from self._idle(base, base.calls)

        def judge(trial: Trial) -> _Result | None:
            if (test := trial.first_test) is None or test.against is None:
                return None
            self.test = test
            alone = len(set(trial.calls) - idle) == 1
            return _Result(test.outcome in SUCCESSES, (test.roll.natural or 0) * alone)

        results = yield from self._every_way(
            lambda call: lowest(call) if call in idle else None, judge, _MOST_FOR_CHANCE, whole=False
        )
        if results is None:
            raise NotUnderstood("Those dice can fall in too many ways to count")
        if self.test:
            successes = {result.face: share for result, share in results.items() if result and result.succeeds}
            self.chance, self.needs = sum(successes.values(), Fraction()), min(successes, default=0)

    def _idle(self, base: Trial, calls: Sequence[Call]) -> Work[set[Call]]:
        """The rolls that have no bearing on the first test, such as a fireball's damage and the other saves."""
        raised = set(calls)
        trial = self._try(lambda call: highest(call) if call in raised else lowest(call))
        yield trial.effort
        if trial.first_test == base.first_test:
            return raised
        if len(calls) < 2:
            return set()
        half = len(calls) // 2
        return (yield from self._idle(base, calls[:half])) | (yield from self._idle(base, calls[half:]))

    # The harm.

    def _find_harm(self) -> Work[None]:
        best = self._try(highest, whole=True)
        yield best.effort
        if best.passed_turn or not (self.test or self._hurt(best)):
            return
        # A d20 mostly comes to one of two things. This only spares the trouble of a count that cannot finish.
        ways = prod(2 if call.dice.pools[0].sides == 20 else count_outcomes(call.dice) for call in best.calls)
        counted = None
        if ways * best.effort < _MOST_FOR_HARM:
            counted = yield from self._every_way(lambda call: None, self._hurt, _MOST_FOR_HARM, whole=True)
        endings = counted or (yield from self._sample(best.effort))
        if hurts := {hurt: share for hurt, share in endings.items() if hurt}:
            harm = sum(hurt.amount * share for hurt, share in hurts.items())
            fells = sum(share for hurt, share in hurts.items() if hurt.fells)
            self.expected = ExpectedHarm(float(harm), float(fells), exact=counted is not None)

    def _sample(self, effort: int) -> Work[dict[_Hurt | None, Fraction]]:
        """Each die shows its faces in their true shares, in a shuffled order, which is far closer than throwing it."""
        count = max(_FEWEST_SAMPLES, min(_SAMPLES, _MOST_FOR_HARM // effort))
        random = Random(0).random
        decks: dict[tuple[Call, int], list[int]] = defaultdict(list)

        def deal(call: Call, die: int, sides: int) -> int:
            if not (deck := decks[call, die]):
                faces = (int((card + random()) * sides / count) + 1 for card in range(count))
                deck += sorted(faces, key=lambda _: random())
            return deck.pop()

        endings: dict[_Hurt | None, Fraction] = defaultdict(Fraction)
        for _ in range(count):
            trial = self._try(lambda call: tuple(deal(call, *die) for die in enumerate(call.dice.sides())), whole=True)
            endings[self._hurt(trial)] += Fraction(1, count)
            yield trial.effort
        return endings

    def _hurt(self, trial: Trial) -> _Hurt | None:
        """None if no blow landed. What others do to the actor in return is left out."""
        actors = self._command.actors or (self._scene.state.active,)
        harms = [
            harm
            for event in trial.events
            if (harm := event.harm()) and (harm.target not in actors or harm.source in (None, *actors))
        ]
        fells = any(self._scene[harm.target].fighting and not trial[harm.target].fighting for harm in harms)
        return _Hurt(sum(harm.amount for harm in harms), fells) if harms else None
