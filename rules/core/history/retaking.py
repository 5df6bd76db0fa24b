"""Deciding a step again, with the dice that it rolled and the answers that it was given."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from rules.core.dice import Dice, Roll
from rules.core.encounter import AnyEncounter
from rules.core.errors import Question
from rules.core.events import Event
from rules.core.play import Answers, AnyPlay
from rules.core.sources import RecordedDice, Thrown, check_face

if TYPE_CHECKING:
    from rules.core.game import Game


# A preview must not show how a new die will fall, so it supposes that each falls as low, or as high, as it can.
Luck = Literal["low", "high"]
# Ties are rolled again until they break, so luck has to run out.
_MOST_SUPPOSED = 40


class RetakenDice(RecordedDice):
    """Each of the `corrections` takes the place of a recorded face."""

    def __init__(
        self,
        seed: str,
        recorded: Sequence[Thrown],
        spare: Iterable[int] = (),
        corrections: Iterable[int] = (),
        luck: Luck | None = None,
    ) -> None:
        super().__init__(seed, recorded, spare)
        self._corrections = list(corrections)
        self._luck = luck
        # How many of each size were rolled for the first time.
        self.new: Counter[int] = Counter()

    def knows(self, sides: int) -> bool:
        return bool(self._recorded[sides] or (self._typed and 1 <= self._typed[0] <= sides))

    def has_typed(self) -> bool:
        return bool(self._corrections)

    def _next(self, sides: int) -> int:
        if self._corrections:
            if self._recorded[sides]:
                self._recorded[sides].popleft()
            return check_face(sides, self._corrections.pop(0))
        if not self.knows(sides):
            self.new[sides] += 1
            if self._luck and self.new.total() <= _MOST_SUPPOSED:
                return 1 if self._luck == "low" else sides
        return super()._next(sides)

    def record(self) -> tuple[Thrown, ...]:
        """The dice thrown, then those no longer needed, which a later amendment may need again."""
        unused = [(sides, face) for sides, faces in self._recorded.items() for face in faces]
        return (*self.thrown, *(() if self._corrections else unused))


class RetakenAnswers(Answers):
    """The old answers, and then the table's for any question that the step did not raise before."""

    def __init__(self, old: Mapping[str, str], table: Answers, number: int) -> None:
        super().__init__(old, can_ask=True)
        self._table = table
        self._number = number
        self.worth_asking = True

    def to(self, topic: str, prompt: str, hint: str) -> str | None:
        try:
            return super().to(topic, prompt, hint)
        except Question as question:
            if not self.worth_asking:
                return None
            answer = self._table.to(f"Step {self._number}, {question.key}", f"Step {self._number}: {prompt}", hint)
            if answer is not None:
                self.used[question.key] = answer
            return answer


class Retake(AnyPlay):
    """Nobody is asked for a roll whose dice are on record."""

    dice: RetakenDice
    answers: RetakenAnswers

    def __init__(self, game: "Game", state: AnyEncounter, dice: RetakenDice, answers: RetakenAnswers) -> None:
        super().__init__(game.system, state, dice, game.shelf, answers)
        # What this same command did before, for a verb whose luck is not all in its dice.
        self.earlier: Sequence[Event] = ()

    def roll(self, dice: Dice, *arguments: Any, **keywords: Any) -> Roll:
        self._ask_unless_known(dice)
        return super().roll(dice, *arguments, **keywords)

    def roll_each(self, dice: Dice, *arguments: Any, **keywords: Any) -> dict[int, Roll]:
        self._ask_unless_known(dice)
        return super().roll_each(dice, *arguments, **keywords)

    def ask(self, topic: str, prompt: str, hint: str, *, otherwise: str) -> str:
        self.answers.worth_asking = True
        return super().ask(topic, prompt, hint, otherwise=otherwise)

    def _ask_unless_known(self, dice: Dice) -> None:
        self.answers.worth_asking = not (dice.pools and self.dice.knows(dice.pools[0].sides))
