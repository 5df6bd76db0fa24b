"""An Excel workbook. Each sheet is read as the CSV that it would be saved as."""

import csv
import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from attrs import evolve

from saves.errors import SaveError
from saves.importers import spreadsheet
from saves.importers.base import MOST_BYTES, MOST_MEGABYTES, Found, Noted, Skipped, Source, place

_MOST_ROWS, _MOST_COLUMNS = 20_000, 200

Rows = list[tuple[Any, ...]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK") and b"xl/workbook.xml" in data


def recognises(source: Source) -> bool:
    return is_workbook(source.data)


def read(source: Source) -> Iterator[Found]:
    sheets, formulas = _sheets(source, values=True), _sheets(source, values=False)
    if not sheets:
        raise source.unreadable("its sheets are empty")
    for title, rows in sheets.items():
        where, text = place("sheet", title), io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        sheet = Source(f"{title}.csv" if len(sheets) > 1 else source.name, text.getvalue(), source.system)
        try:
            found = list(spreadsheet.read(sheet))
        except SaveError as error:
            found = [Noted("which is left out", str(error).partition(f"{sheet.name}: ")[2])]
        for each in found:
            yield evolve(each, where=f"{where}, {each.where}") if isinstance(each, Skipped) else each
        if _filled(formulas[title]) > _filled(rows):
            yield Noted(where, "a formula has no stored result, so its cell is read as blank")
        if len(rows) == _MOST_ROWS:
            yield Noted(where, f"only its first {_MOST_ROWS:,} rows are read")


def _filled(rows: Rows) -> int:
    return sum(cell is not None for row in rows for cell in row)


def _sheets(source: Source, *, values: bool) -> dict[str, Rows]:
    """Those that are shown and hold anything, with either the results of their formulas or the formulas."""
    # Imported here, as it is slow to load and seldom needed.
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(source.data)).infolist()) > MOST_BYTES:
            raise source.unreadable(f"the limit is {MOST_MEGABYTES} MB, and it unpacks to more")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(source.data), read_only=True, data_only=values)
            shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            sheets = {
                each.title: list(each.iter_rows(1, _MOST_ROWS, 1, _MOST_COLUMNS, values_only=True)) for each in shown
            }
    except SaveError:
        raise
    except Exception:  # The library lets through whatever its parsers raise.
        raise source.unreadable("the workbook is damaged: open it and save it again") from None
    return {title: _trimmed(rows) for title, rows in sheets.items() if _filled(rows)}


def _trimmed(rows: Rows) -> Rows:
    width = max(at for row in rows for at, cell in enumerate(row, 1) if cell is not None)
    return [row[:width] for row in rows]
