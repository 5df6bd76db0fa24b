"""Finding a few names among thousands, quickly enough to do on every key."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache
from heapq import nsmallest
from itertools import chain, islice

from rules.core.language.names import starts_a_word
from rules.core.text import did_you_mean, fold

MOST_OFFERED = 50
_MOST_COMPARED = 12
_MOST_LETTERS_OUT = 3


class NameSearch:
    def __init__(self, names: Iterable[str]) -> None:
        """Of names that differ only in case, the last is kept."""
        self._shown = {fold(name): name for name in names}
        self._folded = sorted(sorted(self._shown), key=len)

    def fitting(self, typed: str) -> list[str]:
        """The shortest names that start with what is typed, then those with a word that does."""
        wanted = fold(typed)
        holding = [name for name in self._folded if wanted in name]
        starting = (name for name in holding if name.startswith(wanted))
        others = (name for name in holding if not name.startswith(wanted) and starts_a_word(name, wanted))
        return [self._shown[name] for name in islice(chain(starting, others), MOST_OFFERED)]

    def did_you_mean(self, typed: str) -> str:
        """Only names that hold the text, or have about its length and letters, are worth comparing closely."""
        wanted = fold(typed)
        letters = _letters(wanted)
        first = bisect_left(self._folded, len(wanted) - _MOST_LETTERS_OUT, key=len)
        last = bisect_left(self._folded, len(wanted) + _MOST_LETTERS_OUT + 1, key=len)
        unlike = [(letters ^ each).bit_count() for each in self._letters[first:last]]
        alike = [self._folded[first + at] for at in nsmallest(_MOST_COMPARED, range(len(unlike)), unlike.__getitem__)]
        holding = islice((name for name in self._folded if wanted in name), 4)
        return did_you_mean(typed, (self._shown[name] for name in (*holding, *alike)))

    @cached_property
    def _letters(self) -> list[int]:
        return [_letters(name) for name in self._folded]


def _letters(folded: str) -> int:
    """The set of a name's letters, as bits."""
    return sum({1 << ord(letter) % 61 for letter in folded})


@lru_cache(maxsize=2)
def name_search(names: tuple[str, ...]) -> NameSearch:
    return NameSearch(names)
