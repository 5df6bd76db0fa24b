"""What an importer is given, and what it finds."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from attrs import field, frozen

from rules.core.encounter import Creature
from rules.core.errors import Refusal
from rules.core.text import clean, shorten
from saves.errors import OtherSystem, SaveError
from saves.importers.markup import Line, plain_lines

T = TypeVar("T")

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 1_000_000

_OPENS_AS_JSON = re.compile(r'\s*(?://[^\n]{0,200}\n\s*)?(?:\{\s*["}]|\[\s*(?:[{\]"]|null))')


def _number(text: str) -> float:
    """Some databases write every number with a point."""
    return int(number) if (number := float(text)).is_integer() else number


@frozen(slots=False)
class Source:
    """The text of one file or paste, with lines ended by a bare newline."""

    name: str
    text: str
    system: str
    # For a file: its bytes if it is not text, and a way to read the text of another beside it, or "" if there is none.
    data: bytes = b""
    beside: Callable[[str], str] = field(default=lambda name: "")

    def unreadable(self, why: str) -> SaveError:
        """The error to raise when none of it can be imported."""
        return SaveError(f"Cannot import {self.name}: {why}")

    def meant_for(self, system: str, why: str) -> OtherSystem:
        return OtherSystem(f"Cannot import {self.name} for {self.system}: {why}", system)

    @cached_property
    def lines(self) -> list[Line]:
        """Stripped of markup once for all the formats."""
        return list(plain_lines(self.text))

    @cached_property
    def json(self) -> Any:
        """Parsed once for all the formats. None if the text does not open as JSON."""
        text = self.text
        if not _OPENS_AS_JSON.match(text):
            return None
        try:
            lines = text.strip().split("\n")
            # A database's dump has one record on each line.
            if len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines):
                text = "[" + ",\n".join(lines) + "]"
            return json.loads(text, strict=False, parse_float=_number)
        except json.JSONDecodeError as error:
            raise self.unreadable(
                f"its JSON breaks at line {error.lineno}, column {error.colno} ({error.msg})"
            ) from None
        except (RecursionError, ValueError):
            raise self.unreadable("its JSON nests too deeply, or has a huge number") from None


@frozen
class Group:
    """A saved encounter or a party. A creature is listed once for each of its kind."""

    name: str
    members: tuple[Creature, ...]
    # By a member's place in `members`.
    hidden: frozenset[int] = frozenset()
    conditions: Mapping[int, tuple[str, ...]] = field(factory=dict)


@frozen
class Skipped:
    where: str
    why: str


@frozen
class Noted(Skipped):
    """A remark on how something was read. It travels with what was skipped, but no creature was lost."""


@frozen
class Derived:
    """A creature that changes others, which may not have been read yet."""

    where: str
    bases: tuple[str, ...]
    build: Callable[[list[Creature]], list["Found"]]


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
        return Skipped(where, f"it has no {shorten(clean(str(missing.args[0])))}")
    except (TypeError, AttributeError, ValueError, IndexError, ArithmeticError, RecursionError):
        return Skipped(where, "it is not laid out as a creature")


def attempts(where: str, read: Callable[..., list[Found]], *arguments: Any) -> list[Found]:
    """As `attempt`, for a record that gives several things, such as a creature and notes on it."""
    found = attempt(where, read, *arguments)
    return [found] if isinstance(found, Skipped) else found


def place(position: str, name: Any) -> str:
    """Where a record is, as in "record 3 (Goblin)"."""
    return f"{position} ({shorten(clean(name).strip())})" if isinstance(name, str) and name.strip() else position
