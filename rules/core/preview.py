"""What Enter would do: a command decided as far as its first die, which is never thrown."""

from rules.core.autopilot import take_step
from rules.core.decision import History
from rules.core.dice import Bonus, Dice, Roll
from rules.core.encounter import Id
from rules.core.errors import Question
from rules.core.game import Game
from rules.core.grammar import parse
from rules.core.log import narrate
from rules.core.play import Answers, AnyPlay
from rules.core.sources import TableDice


class _AtTheDice(Exception):
    """Carries the words for the roll that a preview stopped at."""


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
        whole = dice.plus(sum(amount for _, amount in bonuses))
        subject = ", ".join(filter(None, ("" if by is None else self[by].name, purpose)))
        needs = "" if against is None else f" vs {against}, needs {against - whole.flat} on the die"
        raise _AtTheDice(f"{subject}: {whole}{needs}".removeprefix(": "))


class _UnseenDice(TableDice):
    def _next(self, sides: int) -> int:
        if not self.has_typed():
            raise _AtTheDice(f"rolls a d{sides}")
        return super()._next(sides)


def preview(game: Game, text: str) -> list[str]:
    """The lines that the command would log before any die falls, then the roll. Raises its `Refusal`."""
    command = parse(text, game.scope())
    if command.verb.role == "history":
        history = History(game, text, Answers(can_ask=True), previewing=True)
        return [line.text for line in command.verb.handler(history, **command.arguments).log]
    if command.verb.role == "query":
        return [line.text for line in game.decide(text).log]
    play = _Rehearsal(game.system, game.state, _UnseenDice("", command.faces), game.shelf, Answers(can_ask=True))
    ending = []
    try:
        take_step(play, command)
    except (_AtTheDice, Question) as stop:
        ending = [str(stop)]
    return [*(line.text for line in narrate(game.state, play.events)), *ending]
