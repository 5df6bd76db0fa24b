"""The Timeline pane: each side's health through a fight, over a track of its rounds and falls."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.core.encounter import PARTY
from tracker.ui.drawing import Piece, Row, box, inside, overlay
from tracker.views.overview import SIDES, Fight, Survey

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = len("Party 100% ")


class _Scale:
    """Frames `first` to `last` across so many columns. A frame may take several columns, or share one."""

    def __init__(self, first: int, last: int, columns: int) -> None:
        self.columns = columns
        self._first, self._count = first, last - first + 1

    def column(self, frame: int) -> int:
        return (frame - self._first) * self.columns // self._count

    def frame(self, column: int) -> int:
        """The last frame that has begun by this column."""
        return self._first + ((column + 1) * self._count - 1) // self.columns


def height_for(survey: Survey, screen_height: int) -> int:
    """The charts grow with the screen, and go first when it is very short."""
    chart = 0 if screen_height < 20 else 1 if screen_height < 32 else 2 if screen_height < 46 else 3
    return 3 + chart * len(SIDES) + (len(survey.fights) > 1 and chart > 0)


def draw(survey: Survey, index: int, width: int, height: int) -> list[Row]:
    fight = survey.fight_at(index)
    scale = _Scale(fight.first, fight.last, inside(width) - _MARGIN)
    several = len(survey.fights) > 1
    rows = [_fights(survey, index, scale.columns)] if several and height > 3 else []
    for place in range(len(SIDES)):
        rows += _chart(survey, place, scale, index, (height - 3 - several) // len(SIDES))
    rows.append([(f"{'Round':{_MARGIN}}", "dim"), *_track(scale, index, _landmarks(fight))])
    title = f"Timeline · Fight {fight.number} of {len(survey.fights)}" if several else "Timeline"
    rows = box(title, rows, width, height)
    return overlay(rows, [_round_numbers(fight, scale, index)], 2 + _MARGIN, height - 1)


def _chart(survey: Survey, place: int, scale: _Scale, index: int, height: int) -> Iterator[Row]:
    """What is still to come is drawn faint."""
    tone, now = "good" if SIDES[place] == PARTY else "warn", survey.strengths[index][place]
    shares = [survey.strengths[scale.frame(column)][place] or 0 for column in range(scale.columns)]
    # The top eighth is left clear, so that two full charts do not run together.
    levels = [max(1, round(share * (8 * height - 1))) if share else 0 for share in shares]
    reached = max(scale.column(index) + 1, scale.column(index + 1))
    label = [(f"{SIDES[place].capitalize():6}", tone), (f"{'' if now is None else f'{now:.0%}':>4} ", "strong")]
    for row in reversed(range(height)):
        cells = "".join(_EIGHTHS[max(0, min(8, level - 8 * row))] for level in levels)
        margin = label if row == 0 else [(" " * _MARGIN, "plain")]
        yield [*margin, (cells[:reached], tone), (cells[reached:], "border")]


def _landmarks(fight: Fight) -> Iterator[tuple[int, Piece]]:
    """Later ones are drawn over earlier ones."""
    yield from ((frame, ("┯", "dim")) for frame in fight.rounds)
    if fight.ended is not None:
        yield fight.ended, ("■", "dim")
    yield from ((fall.frame, ("✗", "warn")) for fall in fight.falls if fall.side != PARTY)
    yield from ((fall.frame, ("†", "bad")) for fall in fight.falls if fall.side == PARTY)


def _track(scale: _Scale, index: int, marks: Iterable[tuple[int, Piece]]) -> list[Piece]:
    here = scale.column(index)
    cells = [("━", "accent")] * here + [("─", "border")] * (scale.columns - here)
    for frame, (mark, tone) in marks:
        column = scale.column(frame)
        cells[column] = (mark, tone) if mark != "┯" else (mark, "accent") if column < here else ("┬", "border")
    cells[here] = "●", "accent"
    return _joined(cells)


def _fights(survey: Survey, index: int, columns: int) -> Row:
    """The whole save, with the numbers of as many fights as fit."""
    scale = _Scale(0, survey.fights[-1].last, columns)
    here = scale.column(index)
    cells = [("━", "accent")] * here + [("─", "border")] * (columns - here)
    _label(cells, ((scale.column(fight.first), str(fight.number), "dim") for fight in survey.fights))
    cells[here] = "●", "accent"
    return [(f"{'Fight':{_MARGIN}}", "dim"), *_joined(cells)]


def _round_numbers(fight: Fight, scale: _Scale, index: int) -> Row:
    """They sit in the pane's bottom border."""
    cells = [("─", "border")] * scale.columns
    numbered = enumerate(fight.rounds, 1)
    _label(cells, ((scale.column(at), str(number), "strong" if at <= index else "dim") for number, at in numbered))
    return _joined(cells)


def _label(cells: list[Piece], labels: Iterable[tuple[int, str, str]]) -> None:
    """Write each label at its column, unless it would touch the one before."""
    free = 0
    for column, text, tone in labels:
        if column >= free and column + len(text) <= len(cells):
            cells[column : column + len(text)] = [(letter, tone) for letter in text]
            free = column + len(text) + 2


def _joined(cells: list[Piece]) -> list[Piece]:
    return [("".join(text for text, _ in run), tone) for tone, run in groupby(cells, key=lambda cell: cell[1])]
