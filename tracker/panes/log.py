"""The Log pane: the latest lines, newest at the bottom, each step under its number."""

from collections.abc import Sequence

from attrs import define

from rules.core.log import LogLine
from tracker.ui.drawing import Row, box, inside, wrap
from tracker.views.log import Log


@define
class Scroll:
    """How many rows the pane is wound back. Drawing stops it at the start of the log."""

    back: int = 0

    def wind(self, by: int) -> None:
        self.back = max(0, self.back - by)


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


def draw(log_view: Log, last: int, width: int, height: int, foot: str = "", scroll: Scroll | None = None) -> list[Row]:
    room = max(1, height - 2)
    rows = _latest_rows(log_view, last, width, room + (scroll.back if scroll else 0))
    below = max(0, len(rows) - room)
    if scroll:
        scroll.back = below
    return box("Log", rows[:room], width, height, foot=f"↓ {below}" if below else foot, name="log")


def _latest_rows(log_view: Log, last: int, width: int, count: int) -> list[Row]:
    rows: list[Row] = []
    for number, lines in log_view.backwards(last):
        rows[:0] = step_rows(number, lines[-count - 1 :], inside(width), len(str(last)), latest=number == last)
        if len(rows) >= count:
            break
    return rows[-count:]
