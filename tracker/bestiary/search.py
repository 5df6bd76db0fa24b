"""Everything that can be added to a fight, and narrowing it by what is typed, as in `3 gob cr:0-1 type:humanoid`."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Literal, NamedTuple

from attrs import frozen

from rules.core.library.creature_store import Listing
from rules.core.text import MINUS_SIGNS, fold
from saves.library.store import Library

Sort = Literal["creature", "hero", "party", "encounter"]

YOURS = "yours"
_COUNT = re.compile(r"(\d{1,4})x? ")
_LEVEL_FILTER = re.compile(r"\b(?:cr|hd|level)(?:[:=]|(?= ?\d)) ?([\d./+-]*)", re.I)
_TYPE_FILTER = re.compile(r"\btype[:=](\S*)", re.I)


class Entry(NamedTuple):
    folded: str
    name: str
    level: str
    type: str
    sort: Sort
    # From the user's library, and not the system's bestiary.
    yours: bool


@frozen
class Query:
    count: int
    words: str
    level: str
    type: str

    @classmethod
    def read(cls, typed: str) -> "Query":
        typed = typed.translate(MINUS_SIGNS)
        level, kind = _LEVEL_FILTER.search(typed), _TYPE_FILTER.search(typed)
        words = _TYPE_FILTER.sub("", _LEVEL_FILTER.sub("", typed)).lstrip()
        count = _COUNT.match(words)
        return cls(
            int(count[1]) if count else 1,
            fold(words[count.end() :] if count else words),
            level[1] if level else "",
            fold(kind[1]) if kind else "",
        )

    def filters(self, level_name: str) -> str:
        """As they would be typed, ready for a name to follow."""
        return f"{level_name.lower()}:{self.level} " * bool(self.level) + f"type:{self.type} " * bool(self.type)

    def typed(self, level_name: str) -> str:
        return f"{self.filters(level_name)}{f'{self.count} ' * (self.count != 1)}{self.words}"


@lru_cache(maxsize=256)
def _value(level: str) -> float | None:
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        return float(Fraction(level))
    return None


def _within(level: str, wanted: str) -> bool:
    """`wanted` is `2`, `1/4-3`, `-3` or `5+`. One that is half typed lets every level through."""
    least, dash, most = wanted.replace("+", "-").partition("-")
    low, high, value = _value(least), _value(most if dash else least), _value(level)
    return value is not None and (low or 0) <= value <= (inf if high is None else high)


class Index:
    def __init__(self, library: Library) -> None:
        listing = library.system.sheet_format().listing
        bundled = [_entry(each, yours=False) for each in library.system.bestiary().listings(listing)]
        own = [_entry(each, yours=True) for each in library.listings(listing)]
        self.fault = library.fault
        parties = [Entry(fold(name), name, "", "party", "party", True) for name in library.parties()]
        prepared = [Entry(fold(name), name, "", "encounter", "encounter", True) for name in library.encounters()]
        self.entries = [*parties, *prepared, *sorted({each.folded: each for each in (*bundled, *own)}.values())]
        self.levels = sorted({each.level for each in self.entries} - {""}, key=lambda level: _value(level) or 0)
        self._types = {each.type for each in self.entries} - {""}
        self.types = [YOURS] * bool(own or parties or prepared) + sorted({each.split()[0] for each in self._types})

    def find(self, query: Query) -> list[Entry]:
        """Names that start with the words come first, then those with a word that does, then other matches."""
        found = self.entries
        if query.level:
            levels = {level for level in self.levels if _within(level, query.level)}
            found = [each for each in found if each.level in levels]
        if query.type == YOURS:
            found = [each for each in found if each.yours]
        elif query.type:
            types = {kind for kind in self._types if kind.startswith(query.type)}
            found = [each for each in found if each.type in types]
        for word in query.words.split():
            found = [each for each in found if word in each.folded or word == each.type]
        if not query.words:
            return found
        words, inner = query.words, f" {query.words.split()[0]}"
        starting: list[Entry] = []
        within: list[Entry] = []
        rest: list[Entry] = []
        for each in found:
            (starting if each.folded.startswith(words) else within if inner in each.folded else rest).append(each)
        return starting + within + rest


def _entry(listing: Listing, *, yours: bool) -> Entry:
    if listing.hero:
        return Entry(fold(listing.name), listing.name, "", "hero", "hero", yours)
    return Entry(fold(listing.name), listing.name, listing.level, listing.type.strip(), "creature", yours)
