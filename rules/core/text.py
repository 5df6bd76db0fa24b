"""Small helpers for the words that go in and come out."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

# Controls, lone surrogates and direction overrides could corrupt a terminal or a save.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_SPACE = re.compile(r"\s")
_PLAIN_WORD = re.compile(r'[^\s"“”=:@]+')
MINUS_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—−﹣－", "-"))
_MOST_LISTED = 8
MINUTE, HOUR, DAY = 60, 3600, 86400


def clean(text: str) -> str:
    """Make text safe to show and store as one line."""
    return unicodedata.normalize("NFC", _UNSAFE.sub("", _SPACE.sub(" ", text)))


def tidy(text: str) -> str:
    """Clean text with single spaces, and none at its ends."""
    return " ".join(clean(text).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared."""
    return " ".join(text.casefold().replace("’", "'").split())


def quote(text: str) -> str:
    """Write text so that a command reads it back as one word."""
    if _PLAIN_WORD.fullmatch(text):
        return text
    return '"' + re.sub(r'(["“”\\])', r"\\\1", text) + '"'


def shorten(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def in_words(seconds: int) -> str:
    parts = []
    for unit, noun in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        count, seconds = divmod(seconds, unit)
        parts += [plural(count, noun)] if count else []
    return " ".join(parts)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Join words as prose, cutting a long list short."""
    items = list(words)
    if len(items) > _MOST_LISTED + 1:
        items[_MOST_LISTED:] = [f"{len(items) - _MOST_LISTED} more"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def either(words: Iterable[str]) -> str:
    return listed(words, "or")


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence to append to a refusal, or nothing if no known word is near."""
    by_fold = {fold(name): name for name in known}
    wanted = fold(word)[:80]
    near = get_close_matches(wanted, by_fold, n=3, cutoff=cutoff)
    near += [name for name in by_fold if len(wanted) > 2 and wanted in name and name not in near]
    return f". Did you mean {either(by_fold[name] for name in near[:4])}?" if near else ""
