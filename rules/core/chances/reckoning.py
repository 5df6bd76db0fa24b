"""Working out a command's odds by trying each way that its dice can fall, a little at a time."""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import NamedTuple, TypeVar

from attrs import frozen

from rules.core.chances.falls import Faces, count_falls, falls
from rules.core.chances.trial import Call, Setter, Trial, highest, lowest
from rules.core.errors import NotUnderstood, Refusal
from rules.core.events import SUCCESSES, Tested
from rules.core.play import AnyPlay
from rules.core.verbs import Command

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
class Toll:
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


class Reckoning:
    """`chance` and then `toll` are filled in as `work` goes on. It changes nothing, and uses up no dice."""

    def __init__(self, scene: AnyPlay, command: Command) -> None:
        self._scene = scene
        self._command = command
        # One example of the first roll against a number, and the exact chance that it succeeds.
        self.test: Tested | None = None
        self.chance: Fraction | None = None
        # The lowest face that succeeds, or 0 unless one roll decides it.
        self.needs = 0
        self.toll: Toll | None = None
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
            yield from self._find_toll()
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
            if count_falls(call.dice) > _MOST_FALLS:
                return None
            for index, fall in enumerate(falls(call.dice)):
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

    def _find_toll(self) -> Work[None]:
        best = self._try(highest, whole=True)
        yield best.effort
        if best.passed_turn or not (self.test or self._hurt(best)):
            return
        # A d20 mostly comes to one of two things. This only spares the trouble of a count that cannot finish.
        ways = prod(2 if call.dice.pools[0].sides == 20 else count_falls(call.dice) for call in best.calls)
        counted = None
        if ways * best.effort < _MOST_FOR_HARM:
            counted = yield from self._every_way(lambda call: None, self._hurt, _MOST_FOR_HARM, whole=True)
        endings = counted or (yield from self._sample(best.effort))
        if hurts := {hurt: share for hurt, share in endings.items() if hurt}:
            harm = sum(hurt.amount * share for hurt, share in hurts.items())
            fells = sum(share for hurt, share in hurts.items() if hurt.fells)
            self.toll = Toll(float(harm), float(fells), exact=counted is not None)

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
