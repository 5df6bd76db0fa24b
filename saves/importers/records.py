"""What the importers of JSON and YAML records have in common."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rules.londolon.reader.draft import Draft, read_creature
from rules.londolon.reader.fivebits import Record
from saves.importers.imported import Found, Source, attempt, place

# What some databases hold where they mean nothing.
_BLANKS = ("false", "null", "none", "~")


def records(source: Source) -> list[Any]:
    """The records of a page of results, a list of records or of pages, or a single record."""
    items = [] if source.json is None else source.json if isinstance(source.json, list) else [source.json]
    pages = (item.get("results") if isinstance(item, dict) else None for item in items)
    return [
        _unwrapped(each)
        for item, page in zip(items, pages, strict=True)
        for each in (page if isinstance(page, list) else [item])
    ]


def _unwrapped(record: Any) -> Any:
    """A dump of a Django database, such as Open5e's, wraps each record."""
    return record["fields"] if isinstance(record, dict) and "model" in record and "fields" in record else record


def any_has(source: Source, *keys: str) -> bool:
    return any(isinstance(record, dict) and all(key in record for key in keys) for record in records(source))


def read_records(source: Source, draft: Callable[[Record], Draft], name_key: str = "name") -> Iterator[Found]:
    for number, record in enumerate(records(source), 1):
        where = place(f"record {number}", record.get(name_key) if isinstance(record, dict) else None)
        yield attempt(where, lambda record: read_creature(draft(record)), record)


def printed(value: Any, between: str = ", ") -> str:
    """A value as a stat block would print it. A mapping gives each key and its value."""
    if isinstance(value, Mapping):
        pairs = ((str(key).replace("_", " "), each) for key, each in value.items() if printed(each))
        return between.join(key if each is True else f"{key} {printed(each)}" for key, each in pairs)
    if isinstance(value, list):
        return between.join(filter(None, map(printed, value)))
    return "" if str(value).lower() in _BLANKS else str(value)
