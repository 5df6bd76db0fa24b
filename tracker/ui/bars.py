"""The one-row bars: a title, key hints and a notice."""

from collections.abc import Iterable

from rules.core.views import glued
from tracker.ui.drawing import Piece, Row, fit, restyle, spread, width_of, wrap
from tracker.ui.stack import Notice

_KEY_NAMES = {
    "enter": "⏎",
    "escape": "esc",
    "backspace": "⌫",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    " ": "space",
}


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key)


Hint = tuple[str, str]


def title_bar(left: Row, right: Row, width: int) -> Row:
    return restyle(spread([(" ", "plain"), *left], [(" ", "plain"), *right, (" ", "plain")], width), "bar")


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
