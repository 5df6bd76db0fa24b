"""A CSV file as a heading and rows, whatever parts its cells and whatever stands above its heading."""

import csv
import io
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
    lines = islice(io.StringIO(text), first_line - 1, None)
    reader = csv.reader((line.rstrip(" \n") + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    while True:
        line = first_line + reader.line_num
        try:
            cells = next(reader, None)
        except csv.Error:
            yield Skipped(f"line {line}", "a cell is too long, as when a quote is never closed")
            continue
        if cells is None:
            return
        if any(map(str.strip, cells)):
            yield GridRow(line, cells)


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
