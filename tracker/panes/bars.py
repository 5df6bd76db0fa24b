"""The rows above and below the panes."""

from collections.abc import Iterable

from rules.core.encounter import AnyEncounter
from rules.core.system import AnySystem
from rules.core.views import glued
from tracker.desk import Notice
from tracker.drawing import Piece, Row, fit, restyle, spread, width_of, wrap
from tracker.keymap import key_name

Hint = tuple[str, str]


def title_bar(left: Row, right: Row, width: int) -> Row:
    return restyle(spread([(" ", "plain"), *left], [(" ", "plain"), *right, (" ", "plain")], width), "bar")


def header(title: str, system: AnySystem, state: AnyEncounter, status: Row, width: int) -> Row:
    moment = f"Round {state.round}" if state.round else "Between fights" if state.fight else "Setting up"
    parts = [(system.title, "plain"), (moment, "accent"), (system.clock(state), "plain")]
    facts = [piece for part in parts if part[0] for piece in ((" · ", "dim"), part)]
    # A long title gives way, so that the round always shows.
    room = min(width_of([(title, "")]), max(4, width - width_of(facts) - width_of(status) - 4))
    return title_bar([*fit([(title, "strong")], room), *facts], status, width)


def hints(offered: Iterable[Hint], width: int, last: Hint | None = None) -> Row:
    """As many keys as fit, and always the `last`."""

    def pieces(hint: Hint) -> list[Piece]:
        return [(f" {key_name(hint[0])}", "accent"), (f" {hint[1]} ", "dim")]

    ending = pieces(last) if last else []
    row: list[Piece] = []
    for hint in offered:
        if hint[0] and width_of([*row, *pieces(hint), *ending]) <= width:
            row += pieces(hint)
    return restyle(fit([*row, *ending], width), "bar")


def notice_rows(notice: Notice | None, width: int) -> list[Row]:
    """At least one row."""
    if notice is None:
        return [[]]
    line = [(" ✗ " if notice.tone == "bad" else " ", notice.tone), (notice.text, notice.tone)]
    if notice.remedy:
        key, does = notice.remedy
        line += [(f"  {key_name(key)}", "accent"), (glued(f" {does}"), "plain")]
    return wrap(line, width)[:4]
