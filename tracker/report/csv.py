"""The recap as CSV. A file holds one table, so it is either the totals or the log."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from tracker.report.recap import Recap
from tracker.report.totals import HEADINGS

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def render(recap: Recap) -> str:
    rows = ([chapter.fight.number, each.name, *each.cells()] for chapter in recap.chapters for each in chapter.totals)
    return _table(("Fight", "Name", *HEADINGS), rows)


def render_log(recap: Recap) -> str:
    return _table(("Fight", "Round", "Step", "Turn", "Kind", "Text"), _log_rows(recap))


def _log_rows(recap: Recap) -> Iterator[Sequence[object]]:
    for chapter in recap.chapters:
        for passage in chapter.passages:
            for turn in passage.turns:
                for entry in turn.entries:
                    kind = "note" if entry.note else "log"
                    yield chapter.fight.number, passage.round, entry.step, turn.who, kind, entry.line.text


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(heading.lower() for heading in headings)
    # All text is quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A leading apostrophe tells a spreadsheet that the cell is text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
