"""Helpers for formats that hold a creature as a record of JSON or YAML."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any
from unicodedata import normalize

from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.text import clean, shorten
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.statblock import Draft
from saves.importers.base import Found, Noted, Source, attempts, place
from saves.importers.checks import read_draft

# Turns one record into the lines of a stat block, or reads it outright.
Adapter = Callable[[Record], Draft | list[Found]]

# What some databases hold where they mean nothing.
_BLANKS = ("false", "null", "none", "~")
# Where a page of results or an export keeps its records.
_CONTAINERS = ("results", "monster", "creatures", "npcs")
# A field that would bear on a fight. Matches "walk_speed" and "lairActions".
_OF_THE_RULES = re.compile(
    r"(?<!f)action|attack|trait|abilit|spell|speed|resist|immun|vulner|sav(?:e|ing)|skill|legendar|lair|initiative",
    re.I,
)
# One that only repeats or indexes another. Matches "speed_all", "actionTags" and "_fSpeed".
_REPEATS = re.compile(r"^_|_all$|_json$|Tags|Forced|Inflict|Desc|_list$|^is[A-Z]")


def records(source: Source) -> list[Any]:
    """The records of a page of results, a list of records or of pages, or a single record."""
    items = [] if source.json is None else source.json if isinstance(source.json, list) else [source.json]
    return [_unwrapped(each) for item in items for each in _contents(item)]


def _contents(item: Any) -> list[Any]:
    # A hero from D&D Beyond has `creatures` too, which are its pets.
    held = (item.get(key) for key in _CONTAINERS) if isinstance(item, dict) and "stats" not in item else ()
    return next((each for each in held if isinstance(each, list)), [item])


def _unwrapped(record: Any) -> Any:
    """A dump of a Django database wraps each record, and so does a reply from D&D Beyond."""
    if isinstance(at(record, "fields"), dict) and "model" in record:
        return {**record["fields"], "model": record["model"], "pk": record.get("pk")}
    return next((record[key] for key in ("data", "character") if at(record, f"{key}.stats")), record)


def at(record: Any, path: str) -> Any:
    """What lies at a path such as "stats.hp.max", or None."""
    for key in path.split("."):
        record = record.get(key) if isinstance(record, Mapping) else None
    return record


def any_has(source: Source, *wanted: str) -> bool:
    """Whether some record has all of these paths. "a|b" asks for either."""
    return any(
        all(any(at(record, path) is not None for path in either.split("|")) for either in wanted)
        for record in records(source)
    )


def read_records(
    source: Source, adapter: Adapter, name_key: str = "name", ignoring: Collection[str] = ()
) -> Iterator[Found]:
    for number, record in enumerate(records(source), 1):
        yield from attempts(place(f"record {number}", at(record, name_key)), read_record, record, adapter, ignoring)


def read_record(record: Record, adapter: Adapter, ignoring: Collection[str] = ()) -> list[Found]:
    """With a note of each field that holds rules and that the adapter never looked at."""
    watched = _Watched({**record})
    read = adapter(watched)
    found = read_draft(read) if isinstance(read, Draft) else read
    if not found or not isinstance(found[0], Creature):
        return found
    unseen = (key for key in record if key not in (*watched.seen, *ignoring) and _OF_THE_RULES.search(key))
    left = (key for key in unseen if not _REPEATS.search(key) and is_set(record[key]))
    return [*found, *(Noted(found[0].name, f'its field "{shorten(clean(key))}" is passed over') for key in left)]


class _Watched(dict[str, Any]):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.seen: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.seen.add(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        self.seen.add(key)
        return super().get(key, default)


def printed(value: Any, between: str = ", ") -> str:
    """A value as a stat block would print it. A mapping gives each key and its value."""
    if isinstance(value, Mapping):
        pairs = ((str(key).replace("_", " "), each) for key, each in value.items() if printed(each))
        return between.join(key if each is True else f"{key} {printed(each)}" for key, each in pairs)
    if isinstance(value, list):
        return between.join(filter(None, map(printed, value)))
    return "" if str(value).lower() in _BLANKS else str(value)


def is_set(value: Any) -> bool:
    """Whether a box is ticked or a field is filled in, though an app may keep "false" or "0" as text."""
    return keyword(value) not in ("", "0", *_BLANKS)


def whole(value: Any) -> int:
    """A number that an app may keep as text, or leave blank for nought."""
    try:
        return int(float(value or 0))
    except (ValueError, OverflowError):
        raise NotUnderstood(f'"{shorten(clean(str(value)))}" stands where a number should') from None


def keyword(value: Any) -> str:
    """One of an app's own words for a kind of thing, however a converter has dressed it."""
    return normalize("NFKC", printed(value)).lower().strip(" .")
