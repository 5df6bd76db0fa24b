"""A CSV file as a heading and rows, whatever parts its cells and whatever stands above its heading."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice

from attrs import frozen

from saves.importers.imported import Skipped

_DELIMITERS = ",;\t|"
_MOST_ABOVE = 30
_ENOUGH_TEXT = 20_000


@frozen
class GridRow:
    line: int
    cells: list[str]


@frozen
class Heading:
    delimiter: str
    row: GridRow
    # How many of its cells were understood.
    score: int


def rows_of(text: str, delimiter: str, first_line: int = 1) -> Iterator[GridRow | Skipped]:
    """The rows that hold anything."""
    lines, at = [f"{line.rstrip(' ')}\n" for line in text.split("\n")], first_line - 1
    while at < len(lines):
        try:
            cells, spanned = _row_at(lines, at, delimiter, strict=False)
            if spanned > 1:
                # A cell may hold line breaks, but a quote that was left open must not swallow the rows after it.
                _row_at(lines, at, delimiter, strict=True)
        except csv.Error:
            yield Skipped(f"line {at + 1}", "a quote is never closed, or a cell is too long")
            at += 1
            continue
        if any(map(str.strip, cells)):
            yield GridRow(at + 1, cells)
        at += spanned


def _row_at(lines: list[str], at: int, delimiter: str, *, strict: bool) -> tuple[list[str], int]:
    """The cells, and how many lines they take."""
    following = (lines[index] for index in range(at, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return next(reader), reader.line_num


def find_heading(text: str, understands: Callable[[str], object]) -> Heading | None:
    """The row near the top with the most headings that are understood, under any delimiter."""
    candidates = [
        Heading(delimiter, row, sum(bool(understands(cell)) for cell in row.cells if len(cell) < 40))
        for delimiter in _DELIMITERS
        if delimiter == "," or delimiter in text[:_ENOUGH_TEXT]
        for row in islice(rows_of(text[:_ENOUGH_TEXT], delimiter), _MOST_ABOVE)
        if isinstance(row, GridRow)
    ]
    return max((each for each in candidates if each.score), key=lambda each: each.score, default=None)
