"""Deciding later steps again after an amendment, with the dice and answers that they had."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Literal

from attrs import evolve

from rules.core import roster
from rules.core.autopilot.verb import take_step
from rules.core.copying import changed
from rules.core.decision import History
from rules.core.dice import Dice, Roll
from rules.core.dice_sources import RecordedDice, TableDice, Thrown, check_face
from rules.core.encounter import AnyEncounter, Id
from rules.core.errors import AgainstRules, NotUnderstood, Question
from rules.core.events import Event, Overruled
from rules.core.history.references import Counterparts, reworded
from rules.core.language.kinds import Scope
from rules.core.language.names import reference
from rules.core.language.parser import parse, with_force
from rules.core.play import Answers, AnyPlay, Play
from rules.core.table_verbs import Noted
from rules.core.text import shorten
from rules.core.timeline import Step
from rules.core.turns import FightStarted
from rules.core.verbs import Command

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

    def to(self, topic: str, prompt: str, hint: str, who: tuple[Id, ...]) -> str | None:
        try:
            return super().to(topic, prompt, hint, who)
        except Question as question:
            if not self.worth_asking:
                return None
            answer = self._table.to(f"Step {self._number}, {question.key}", f"Step {self._number}: {prompt}", hint, ())
            if answer is not None:
                self.used[question.key] = answer
            return answer


class Retake(AnyPlay):
    """Nobody is asked for a roll whose dice are on record."""

    dice: RetakenDice
    answers: RetakenAnswers

    def __init__(self, game: "Game", state: AnyEncounter, dice: RetakenDice, answers: RetakenAnswers) -> None:
        super().__init__(game.system, state, dice, game.store, answers)
        # What this same command did before, for a verb whose luck is not all in its dice.
        self.earlier: Sequence[Event] = ()

    def roll(self, dice: Dice, *arguments: Any, **keywords: Any) -> Roll:
        self._ask_unless_known(dice)
        return super().roll(dice, *arguments, **keywords)

    def roll_each(self, dice: Dice, *arguments: Any, **keywords: Any) -> dict[int, Roll]:
        self._ask_unless_known(dice)
        return super().roll_each(dice, *arguments, **keywords)

    def ask(self, topic: str, prompt: str, hint: str, *, otherwise: str, about: Id | None = None) -> str:
        self.answers.worth_asking = True
        return super().ask(topic, prompt, hint, otherwise=otherwise, about=about)

    def _ask_unless_known(self, dice: Dice) -> None:
        self.answers.worth_asking = not (dice.pools and self.dice.knows(dice.pools[0].sides))


_MOST_QUOTED = 200


class Revision:
    """`old` and `new` are the states that the two stories have reached. With `force`, no rule stops a step."""

    def __init__(self, history: History, first: int, *, force: bool, luck: Luck | None = None) -> None:
        self._history = history
        self._game = history.game
        self.force = force
        self._luck = luck
        # The step that is decided next.
        self.number = first
        self.old = self.new = self._game.timeline.state_at(first - 1)
        self.counterparts = Counterparts(self.old)
        self.steps: list[Step] = []
        # The last step's dice that had never been rolled, as counts by their sides.
        self.new_dice: Mapping[int, int] = {}
        # Whether any step so far has needed one.
        self.left_to_chance = False

    def replace(self, was: Step, text: str) -> Step:
        """Put another command in the place of a step. It keeps the dice for which it gives no faces."""
        command = parse(text, self._scope(self.new))
        if command.verb.role != "step":
            raise NotUnderstood(f"A step cannot become {command.verb.name}, which is not a step itself")
        spare = () if command.faces else self._spare_faces(was)
        # A ruling such as "that hits" was about the old command, so the table is asked again if it can be.
        rulings = [key for key, answer in was.answers.items() if answer[:1].isalpha() and self._history.answers.can_ask]
        answers = {key: answer for key, answer in was.answers.items() if key not in rulings}
        return self._advance(
            was, self._decide(evolve(was, command=text, events=(), answers=answers), spare, command.faces)
        )

    def follow(self, was: Step, *, inert: bool) -> Step:
        """Carry a later step over. An `inert` one is kept as it is, and so is any that starts where it did before."""
        self.new_dice = {}
        if self.new is not self.old and _alike(self.new, self.old):
            # The stories have met. From here one state serves both, and is never compared again.
            self.new = self.old
        if inert or self.new is self.old:
            return self._advance(was, evolve(was, revised=()) if was.revised else was)
        scope = self._scope(self.old)
        command = parse(was.command, scope)
        was = evolve(was, answers=self._refiled(was.answers))
        if _only_recruits(was, command):
            return self._advance(was, self._recruit(was, command))
        text = self._by_same_actor(reworded(was.command, scope, self.new, self.counterparts), command)
        return self._advance(was, self._decide(evolve(was, command=text), command.faces[len(was.dice) :]))

    def drop(self, was: Step) -> Step:
        """Put a note in the place of a step that cannot stand at all. Its dice stay on record."""
        text = f"Dropped by an amendment: {shorten(was.command, _MOST_QUOTED)}"
        return self._advance(was, evolve(was, command=f"note {text}", events=(Noted(text),), revised=()))

    def _scope(self, state: AnyEncounter) -> Scope:
        return Scope(self._game.system, state, self._game.store)

    def _spare_faces(self, was: Step) -> tuple[int, ...]:
        return parse(was.command, self._scope(self.old)).faces[len(was.dice) :] if "@" in was.command else ()

    def _refiled(self, answers: Mapping[str, str]) -> Mapping[str, str]:
        """Answers are filed under names, so they must follow anyone who has been renamed."""
        for was, now in self.counterparts.renamed(self.old, self.new).items() if answers else ():
            answers = {**{key.replace(was, now): answer for key, answer in answers.items()}, **answers}
        return answers

    def _by_same_actor(self, text: str, command: Command) -> str:
        """An action that names no actor was taken by whoever was up, and must not pass to someone else."""
        if command.actors or not command.verb.cost or self.old.active is None:
            return text
        actor = self.new[self.counterparts.find(self.old.active, self.old, self.new)]
        if actor.id == self.new.active:
            return text
        if not self.force:
            why = "it would not be their turn" if actor.sheet.status == "up" else f"they would be {actor.sheet.status}"
            raise AgainstRules(f"{actor.name} did that, and {why}")
        named = f"{reference(self.new, actor)}: {text}"
        return named if command.force else with_force(named)

    def _decide(self, draft: Step, spare: Sequence[int], corrections: Sequence[int] = ()) -> Step:
        command = parse(draft.command, self._scope(self.new))
        play = self._retake(draft, draft.dice, spare, corrections)
        play.earlier = draft.events
        # Forcing from the start asks each question once, and a step that breaks no rule shows no sign of it.
        take_step(play, changed(command, force=command.force or self.force))
        overruled = not command.force and any(isinstance(event, Overruled) for event in play.events)
        return self._step(with_force(draft.command) if overruled else draft.command, play)

    def _recruit(self, was: Step, command: Command) -> Step:
        """Add the very creatures that were added before, whatever has become of the library since."""
        rehearsal = Play(self._game.system, self.old, dice := TableDice(""), answers=Answers(was.answers))
        _enlist_again(rehearsal, was, command)
        # The step's first dice went into the sheets, as hit points. Only the last, for joining a fight, are needed.
        play = self._retake(was, was.dice[max(0, len(was.dice) - len(dice.thrown)) :])
        _enlist_again(play, was, command)
        return self._step(was.command, play)

    def _retake(
        self, was: Step, recorded: Sequence[Thrown], spare: Sequence[int] = (), corrections: Sequence[int] = ()
    ) -> Retake:
        seed = f"{self._luck or self._game.next_seed}:{self.number}"
        answers = RetakenAnswers(was.answers, self._history.answers, self.number)
        return Retake(self._game, self.new, RetakenDice(seed, recorded, spare, corrections, self._luck), answers)

    def _step(self, text: str, play: Retake) -> Step:
        self.new_dice = play.dice.new
        self.left_to_chance |= bool(self.new_dice)
        return Step(text, tuple(play.events), play.dice.record(), {**play.answers.given, **play.answers.used})

    def _advance(self, was: Step, now: Step) -> Step:
        together = self.new is self.old and now.events is was.events
        self.old = was.fold(self.old)
        self.new = self.old if together else now.fold(self.new)
        if any(isinstance(event, roster.Added) for event in (*was.events, *now.events)):
            self.counterparts.pair_newcomers(self.old, self.new)
        self.steps.append(now)
        self.number += 1
        return now


def _alike(new: AnyEncounter, old: AnyEncounter) -> bool:
    """The departed grow with every fight, so they are compared only when nothing else differs."""
    return changed(new, departed={}) == changed(old, departed={}) and new.departed == old.departed


def _only_recruits(step: Step, command: Command) -> bool:
    """Whether the step adds creatures and places them in the order, and does no more."""
    kinds = set(map(type, step.events))
    return roster.Added in kinds and FightStarted not in kinds and not command.verb.cost


def _enlist_again(play: AnyPlay, was: Step, command: Command) -> None:
    """What came before the creatures was done in making their sheets, and is kept with them."""
    play.command = command
    for event in takewhile(lambda each: not isinstance(each, roster.Added), was.events):
        play.emit(event)
    for event in was.events:
        if isinstance(event, roster.Added):
            roster.enlist(play, event.combatants)
    play.system.settle(play)
