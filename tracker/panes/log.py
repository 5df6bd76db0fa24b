"""The Log pane: the latest lines, newest at the bottom, each step under its number."""

from collections.abc import Sequence

from rules.core.log import LogLine
from tracker.ui.drawing import Row, box, inside, wrap
from tracker.views.log import Log


def step_rows(number: int, lines: Sequence[LogLine], width: int, gutter: int, *, latest: bool = False) -> list[Row]:
    rows: list[Row] = []
    for line in lines:
        if line.heading:
            rule = "─" * max(0, width - gutter - len(line.text) - 2)
            rows.append([(line.text, "strong"), (f" {rule}", "border")])
        else:
            rows += wrap([(line.text, line.tone)], width - gutter - 1)
    labels = [f"{number:>{gutter}} ", *[" " * (gutter + 1)] * len(rows)]
    return [[(label, "accent" if latest else "dim"), *row] for label, row in zip(labels, rows, strict=False)]


def draw(log_view: Log, last: int, width: int, height: int, foot: str = "") -> list[Row]:
    room = max(1, height - 2)
    rows: list[Row] = []
    for number, lines in log_view.backwards(last):
        rows[:0] = step_rows(number, lines[-room - 1 :], inside(width), len(str(last)), latest=number == last)
        if len(rows) >= room:
            break
    return box("Log", rows[-room:], width, height, foot=foot)
