"""What an importer is given, what it finds, and the helpers for JSON and YAML records."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from attrs import frozen

from rules.core.encounter import Creature
from rules.core.errors import Refusal
from rules.core.text import clean, shorten
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.statblock import Draft, read_creature
from saves.errors import OtherSystem, SaveError

T = TypeVar("T")

_OPENS_AS_JSON = re.compile(r'\s*(?://[^\n]{0,200}\n\s*)?(?:\{\s*["}]|\[\s*(?:[{\]"]|null))')


@frozen(slots=False)
class Source:
    """The text of one file or paste, with lines ended by a bare newline."""

    name: str
    text: str
    system: str

    def unreadable(self, why: str) -> SaveError:
        """The error to raise when none of it can be imported."""
        return SaveError(f"Cannot import {self.name}: {why}")

    def meant_for(self, system: str, why: str) -> OtherSystem:
        return OtherSystem(f"Cannot import {self.name} for {self.system}: {why}", system)

    @cached_property
    def json(self) -> Any:
        """Parsed once for all the formats. None if the text does not open as JSON."""
        # Copied from a chat or a web page, it may still be in its Markdown fence.
        text = self.text.rstrip("`\n ").removeprefix("```json") if self.text.startswith("```json") else self.text
        if not _OPENS_AS_JSON.match(text):
            return None
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            raise self.unreadable(f"its JSON breaks at line {error.lineno}") from None
        except (RecursionError, ValueError):
            raise self.unreadable("its JSON nests too deeply, or has a huge number") from None


@frozen
class Group:
    """A saved encounter or a party. A creature is listed once for each of its kind."""

    name: str
    members: tuple[Creature, ...]


@frozen
class Skipped:
    where: str
    why: str


@frozen
class Noted(Skipped):
    """A remark on how something was read. It travels with what was skipped, but no creature was lost."""


@frozen
class Derived:
    """A creature that changes another, which may not have been read yet."""

    where: str
    base: str
    build: Callable[[Creature], Creature]


Found = Creature | Group | Skipped | Derived


@frozen
class Imported:
    format: str
    creatures: tuple[Creature, ...] = ()
    groups: tuple[Group, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def attempt(where: str, read: Callable[..., T], *arguments: Any) -> T | Skipped:
    """Read one record, which may have any shape at all, so that a bad one does not stop the rest."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        return Skipped(where, str(refusal))
    except KeyError as missing:
        return Skipped(where, f"it has no {shorten(str(missing.args[0]))}")
    except (TypeError, AttributeError, ValueError, IndexError, RecursionError):
        return Skipped(where, "it is not laid out as a creature")


def place(position: str, name: Any) -> str:
    """Where a record is, as in "record 3 (Goblin)"."""
    return f"{position} ({shorten(clean(name).strip())})" if isinstance(name, str) and name.strip() else position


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
