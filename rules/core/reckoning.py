"""Working out a command's odds by trying each way that its dice can fall, a little at a time."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from fractions import Fraction
from math import prod
from random import Random

from attrs import frozen

from rules.core.dice import Dice
from rules.core.errors import NotUnderstood, Refusal
from rules.core.events import SUCCESSES, Harm, Tested
from rules.core.falls import Faces, count_falls, falls
from rules.core.play import AnyPlay
from rules.core.trial import Call, Setter, Trial, highest, lowest
from rules.core.verbs import Command

# Counted in `Trial.effort`, of which a plain attack takes about eight.
_MOST_FOR_CHANCE = 300_000
_MOST_FOR_HARM = 30_000
_MOST_FALLS = 400
_SAMPLES = 200
_FEWEST_SAMPLES = 5

# Each trial that ran to its end, with the chance of the dice that it stands for.
Endings = list[tuple[Fraction, Trial]]
# Work yields the effort of each trial, so that whoever drives it can pause.
Work = Generator[int, None, Endings | None]


@frozen
class Toll:
    """The harm that a command does on average, and its chance of bringing anyone down."""

    harm: float
    fells: float
    exact: bool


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

    # The chance.

    def _find_chance(self) -> Iterator[int]:
        base = self._try(lowest)
        yield base.effort
        idle = yield from self._idle(base, base.calls)
        endings = yield from self._every_way(idle, _MOST_FOR_CHANCE, whole=False)
        if endings is None:
            raise NotUnderstood("Those dice can fall in too many ways to count")
        tests = [(share, trial.first_test) for share, trial in endings if trial.first_test]
        if tests and tests[0][1].against is not None:
            self.test = tests[0][1]
            self.chance = sum((share for share, test in tests if test.outcome in SUCCESSES), Fraction())
            if all(len(set(trial.calls) - idle) == 1 for _, trial in endings):
                self.needs = min((test.roll.natural or 0 for _, test in tests if test.outcome in SUCCESSES), default=0)

    def _idle(self, base: Trial, calls: Sequence[Call]) -> Generator[int, None, set[Call]]:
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

    def _every_way(self, idle: set[Call], most: int, *, whole: bool) -> Work:
        """None if it would take more than the `most` effort."""

        def attempt(given: dict[Call, Faces]) -> Trial:
            return self._try(lambda call: lowest(call) if call in idle else given.get(call), whole=whole)

        endings: Endings = []
        waiting: list[tuple[Fraction, Trial, dict[Call, Faces]]] = [(Fraction(1), attempt({}), {})]
        while waiting:
            share, trial, given = waiting.pop()
            if (call := trial.unset) is None:
                endings.append((share, trial))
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

    # The harm.

    def _find_toll(self) -> Iterator[int]:
        best = self._try(highest, whole=True)
        yield best.effort
        if best.passed_turn or not (self.test or self._harms(best)):
            return
        # A d20 mostly comes to one of two things. This only spares the trouble of a count that cannot finish.
        ways = prod(2 if _is_d20(call.dice) else count_falls(call.dice) for call in best.calls)
        endings = None
        if ways * best.effort < _MOST_FOR_HARM:
            endings = yield from self._every_way(set(), _MOST_FOR_HARM, whole=True)
        exact = endings is not None
        endings = endings or (yield from self._sample(best.effort))
        if any(self._harms(trial) for _, trial in endings):
            self.toll = Toll(self._mean(endings, self._harm), self._mean(endings, self._fells), exact)

    def _sample(self, effort: int) -> Generator[int, None, Endings]:
        """Each die shows its faces in their true shares, in a shuffled order, which is far closer than throwing it."""
        count = max(_FEWEST_SAMPLES, min(_SAMPLES, _MOST_FOR_HARM // effort))
        random = Random(0).random
        decks: dict[tuple[Call, int], list[int]] = defaultdict(list)

        def deal(call: Call) -> Faces:
            for die, sides in enumerate(call.dice.sides()):
                if not decks[call, die]:
                    faces = (int((card + random()) * sides / count) + 1 for card in range(count))
                    decks[call, die] = sorted(faces, key=lambda _: random())
            return tuple(decks[call, die].pop() for die in range(len(call.dice.sides())))

        endings: Endings = []
        for _ in range(count):
            endings.append((Fraction(1, count), self._try(deal, whole=True)))
            yield endings[-1][1].effort
        return endings

    @staticmethod
    def _mean(endings: Endings, measure: Callable[[Trial], int]) -> float:
        return float(sum(share * amount for share, trial in endings if (amount := measure(trial))))

    def _harms(self, trial: Trial) -> list[Harm]:
        """Leaves out what others do to the actor in return."""
        actors = self._command.actors or (self._scene.state.active,)
        harms = (harm for event in trial.events if (harm := event.harm()))
        return [harm for harm in harms if harm.target not in actors or harm.source in (None, *actors)]

    def _harm(self, trial: Trial) -> int:
        return sum(harm.amount for harm in self._harms(trial))

    def _fells(self, trial: Trial) -> int:
        return any(self._scene[harm.target].fighting and not trial[harm.target].fighting for harm in self._harms(trial))


def _is_d20(dice: Dice) -> bool:
    return dice.pools[0].sides == 20
