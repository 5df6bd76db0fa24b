"""The Target pane's lines: each attack with its key and odds, two to a line when there are many."""

from collections.abc import Sequence
from itertools import zip_longest

from attrs import frozen

from rules.core.game import Game
from rules.core.odds.preview import Preview
from rules.core.odds.verb import percent
from rules.core.views import glued
from tracker.ui.drawing import Row, fit, wrap_all

_LABEL_WIDTH, _NARROW_LABEL_WIDTH = 19, 11
# Beside a crowd at 80x24, the pane has this many lines and columns.
_ROOM, _WIDTH = 6, 36


@frozen
class Option:
    keys: str
    label: str
    odds: Preview


def lines(game: Game, options: Sequence[Option], others: Sequence[tuple[str, str]]) -> list[Row]:
    """`others` are the keys that have no odds, with their labels."""
    keys = [piece for key, does in others for piece in ((glued(f"{key} "), "accent"), (glued(does) + "  ", "plain"))]
    last = [keys] * bool(keys)
    if len(options) + len(wrap_all(last, _WIDTH)) <= _ROOM:
        return [*(_in_full(game, each) for each in options), *last]
    cells = [_in_brief(game, each) for each in options]
    pairs = zip_longest(cells[::2], cells[1::2], fillvalue=())
    return [*([*left, ("  ", "plain"), *right] for left, right in pairs), *last]


def _figures(game: Game, option: Option) -> tuple[str, float | None]:
    """The chance that it lands, and the harm to expect, as far as they are known."""
    if (calculator := option.odds.calculator) is None:
        return "", None
    harm = calculator.expected.harm if calculator.expected else None
    if calculator.test is None or calculator.chance is None:
        return "", harm
    is_a_save = calculator.test.who != game.state.active
    return percent(float(1 - calculator.chance if is_a_save else calculator.chance)), harm


def _in_full(game: Game, option: Option) -> Row:
    lands, harm = _figures(game, option)
    label = fit([(f"{option.keys} ", "accent"), (option.label, "plain")], _LABEL_WIDTH)
    return [*label, (f"{lands:>5}", "strong"), ("" if harm is None else f"{harm:5.1f} {game.system.harm_unit}", "dim")]


def _in_brief(game: Game, option: Option) -> Row:
    lands, harm = _figures(game, option)
    label = fit([(f"{option.keys.split()[0]} ", "accent"), (option.label, "plain")], _NARROW_LABEL_WIDTH)
    return [
        *label,
        (f"{lands:>3}", "strong"),
        (f"{'' if harm is None else round(harm):>{6 - max(3, len(lands))}}", "dim"),
    ]
