"""What Enter would do: a command decided as far as its first die, which is never thrown, and its odds."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core import roster, roster_verbs
from rules.core.autopilot.verb import auto, take_step
from rules.core.decision import History
from rules.core.dice import Bonus, Dice, Roll, sum_of
from rules.core.dice_sources import TableDice
from rules.core.encounter import Id
from rules.core.errors import Question, Refusal
from rules.core.events import Remarked, Tested
from rules.core.game import Game
from rules.core.history.amend import amend, foresee
from rules.core.language.parser import parse
from rules.core.log import narrate
from rules.core.odds import verb
from rules.core.odds.calculator import OddsCalculator
from rules.core.play import Answers, AnyPlay, Play
from rules.core.turns import TurnBegan
from rules.core.verbs import Command

# Enough for all the odds of a plain attack, and a few milliseconds' work.
EFFORT_AT_A_TIME = 600


class _AtTheDice(Exception):
    """Carries the words for the roll that a preview stopped at."""


class _AtALoneDie(_AtTheDice):
    """The die is nobody's roll, as when the autopilot picks at random, so it has no odds."""


class _Rehearsal(AnyPlay):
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
            return super().roll(dice, by, purpose, bonuses, called=called, against=against)
        whole = dice.plus(sum_of(bonuses))
        subject = ", ".join(filter(None, ("" if by is None else self[by].name, purpose)))
        raise _AtTheDice(f"{subject}: {whole}{'' if against is None else f' vs {against}'}".removeprefix(": "))


class _UnseenDice(TableDice):
    def _next(self, sides: int) -> int:
        if not self.has_typed():
            raise _AtALoneDie("The dice decide")
        return super()._next(sides)


def _starts_the_autopilot(game: Game, command: Command) -> bool:
    return command.verb is auto or (command.verb.name == "next" and any(one.auto for one in game.state.present()))


class Preview:
    """Raises the command's `Refusal`. What takes long is done a little at a time, for as long as it is `busy`."""

    def __init__(self, game: Game, text: str) -> None:
        self._game = game
        self.calculator: OddsCalculator | None = None
        # Whether typed faces or a called total have settled the first roll already.
        self._tested = False
        self._told: list[str] = []
        # The work that must be done before there are any lines, and a refusal that it came to.
        self._groundwork: Iterator[None] | None = None
        self.refusal: Refusal | None = None
        command = parse(text, game.scope())
        if command.verb is verb.odds:
            command = verb.asked_about(command, game.scope())
        history = History(game, text, Answers(can_ask=True))
        if command.verb is amend:
            self._groundwork = self._foresee(history, command)
            # The new command itself is judged at once.
            next(self._groundwork, None)
        elif _starts_the_autopilot(game, command):
            self._groundwork = self._rehearse_later(command)
        elif command.verb.role == "history":
            self._told = [line.text for line in command.verb.handler(history, **command.arguments).log]
        elif command.verb.role == "query":
            self._told = [line.text for line in game.decide(text).log]
        elif command.verb is roster_verbs.add:
            # Who arrives says more than the first die for their ammunition or hit points.
            play = Play(game.system, game.state, TableDice(""), game.store)
            play.do(command)
            arrivals = (event for event in play.events if isinstance(event, roster.Added | Remarked))
            self._told = [line.text for line in narrate(game.state, arrivals)]
        else:
            self._told = self._rehearse(command)

    def _foresee(self, history: History, amendment: Command) -> Iterator[None]:
        step, command = amendment.arguments["step"], amendment.arguments["command"]
        self._told = [line.text for line in (yield from foresee(history, step, command, force=amendment.force))]

    def _rehearse_later(self, command: Command) -> Iterator[None]:
        yield
        self._told = self._rehearse(command)

    def _rehearse(self, command: Command) -> list[str]:
        game, ending = self._game, []
        play = _Rehearsal(game.system, game.state, _UnseenDice("", command.faces), game.store, Answers(can_ask=True))
        try:
            take_step(play, command)
        except (_AtALoneDie, Question) as stop:
            ending = [str(stop)]
        except _AtTheDice as stop:
            ending = [str(stop)]
            self._tested = any(isinstance(event, Tested) for event in play.events)
            if not any(isinstance(event, TurnBegan) for event in play.events):
                scene = Play(game.system, game.state, play.dice, game.store)
                self.calculator = OddsCalculator(scene, command)
        return [*(line.text for line in narrate(game.state, play.events)), *ending]

    @property
    def busy(self) -> bool:
        return self._groundwork is not None or (self.calculator is not None and not self.calculator.done)

    def work(self) -> None:
        if self._groundwork is not None:
            try:
                next(self._groundwork)
            except StopIteration:
                self._groundwork = None
            except Refusal as refusal:
                self._groundwork, self.refusal = None, refusal
            return
        # A number that nobody has given, such as an AC, leaves the command standing and only its odds unknown.
        with suppress(Refusal):
            if self.calculator:
                self.calculator.work(EFFORT_AT_A_TIME)

    @property
    def lines(self) -> list[str]:
        """What the command would log before any die falls, then the roll with its odds."""
        if (calculator := self.calculator) is None:
            return self._told
        *before, roll = self._told
        if calculator.test and calculator.chance is not None and not self._tested:
            subject = f"{self._game.state[calculator.test.who].name}, {calculator.test.purpose}: "
            if roll.startswith(subject):
                roll, subject = roll + f", needs {calculator.needs}" * bool(calculator.needs), ""
            roll += f" · {subject}{verb.chance_in_words(calculator.test, calculator.chance)}"
        return [*before, " · ".join([roll, *verb.harm_in_words(calculator.expected, self._game.system.harm_unit)])]


def preview(game: Game, text: str) -> list[str]:
    """A preview's lines, with its odds worked out in full."""
    shown = Preview(game, text)
    while shown.busy:
        shown.work()
    if shown.refusal:
        raise shown.refusal
    return shown.lines
