"""`odds`, and the words for a command's chances."""

from fractions import Fraction
from typing import Annotated

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.language.kinds import Kind, Scope, read_text
from rules.core.language.parser import parse
from rules.core.odds.calculator import ExpectedHarm, OddsCalculator
from rules.core.play import AnyPlay
from rules.core.verbs import Command, verb


def percent(chance: float, places: int = 0) -> str:
    """Never 0% or 100% for something that is in doubt."""
    figure = round(100 * chance, places)
    if figure in (0, 100) and 0 < chance < 1:
        return f"<{10**-places:g}%" if figure == 0 else f">{100 - 10**-places:g}%"
    return f"{figure:g}%"


def chance_in_words(test: Tested, chance: Fraction, places: int = 0) -> str:
    return f"{percent(float(chance), places)} to {'hit' if test.attack else 'succeed'}"


def harm_in_words(expected: ExpectedHarm | None, unit: str, places: int = 0) -> list[str]:
    if expected is None:
        return []
    about, places = ("", places) if expected.exact else ("about ", 0)
    harm = f"expect {about}{expected.harm:.{max(1, places) if expected.exact or expected.harm < 10 else 0}f} {unit}"
    return [harm, f"{about}{percent(expected.fells, places)} to fell"] if expected.fells else [harm]


def asked_about(asked: Command, scope: Scope) -> Command:
    """The command after `odds`, with any actor or `force` that came before that word."""
    named = f"{','.join(scope.state[who].tag for who in asked.actors)}: " if asked.actors else ""
    command = parse(named + asked.arguments["command"], scope)
    if command.verb.role != "step":
        raise NotUnderstood(f"{command.verb.name} makes no roll, so it has no odds")
    return changed(command, force=command.force or asked.force)


@verb("odds", "The exact chance that a command's first roll succeeds, and the harm to expect.", role="query", key="%")
def odds(play: AnyPlay, command: Annotated[str, Kind("COMMAND", read_text, verbatim=True, is_command=True)]) -> None:
    tried = asked_about(play.command, play.scope())
    calculator = OddsCalculator(play, tried)
    calculator.work()
    test, chance, expected = calculator.test, calculator.chance, calculator.expected
    if test is None or chance is None:
        raise NotUnderstood("That command makes no roll against a known number, so it has no odds")
    target = "" if test.target is None else f" → {play[test.target].name}"
    words = " · ".join(
        [chance_in_words(test, chance, places=2), *harm_in_words(expected, play.system.harm_unit, places=2)]
    )
    play.emit(Remarked(f"{play[test.who].name}{target}, {test.purpose}: {words}"))
    play.result = {
        "chance": float(chance),
        "fraction": str(chance),
        "harm": expected and expected.harm,
        "fells": expected and expected.fells,
        "harm_exact": expected and expected.exact,
    }
