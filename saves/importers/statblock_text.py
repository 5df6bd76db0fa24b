"""Stat blocks in Markdown or plain text: finding each one among the prose, and naming it."""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from rules.core.encounter import Creature
from rules.londolon.reader.draft import Draft, read_creature
from saves.importers.imported import Found, Source, attempt, place
from saves.importers.markup import SIZE, Line, plain_lines
from saves.importers.statblock_entries import section_of, split_entries
from saves.importers.statblock_figures import with_figures

_ARMOUR = re.compile(r"(?:armou?r class|ac)\b", re.I)
_OPENING = re.compile(r"(?:armou?r class|ac) ?:? ?(?:\d.{0,200}?|\S{1,20} )\b(?:hit points|hp) ?:? ?\S", re.I)
_MENTIONS = tuple(re.compile(words, re.I) for words in (r"\barmou?r\b|\bac\b", r"\bhit\W{1,9}points|\bhp\b"))
_KIND = re.compile(rf"(?:legendary |elite )?{SIZE} \S", re.I)
_RATED = re.compile(r" (?:CR|Challenge|CHALLENGE) ([\d/]{1,4})$")
# How far a block's opening figures, and its size and type, may be spread by line breaks.
_OPENING_LINES = 8
_KIND_LINES = 3


def recognises(source: Source) -> bool:
    return source.json is None and all(words.search(source.text) for words in _MENTIONS)


def read(source: Source) -> Iterator[Found]:
    lines = list(plain_lines(source.text))
    openings = [at for at in range(len(lines)) if _opens_block(lines, at)]
    titles = [_title(lines, at, earlier + 1) for at, earlier in zip(openings, [-1, *openings], strict=False)]
    for title, opening, following in zip(titles, openings, [*titles[1:], len(lines)], strict=False):
        name = lines[title].text if title < opening and not _is_kind(lines[title:opening]) else ""
        kind = " ".join(line.text for line in lines[title + bool(name) : opening])
        where = place(f"line {lines[title].number}", name)
        yield attempt(where, _creature, name, kind, _until_end(lines[opening:following]))


def _opens_block(lines: Sequence[Line], at: int) -> bool:
    if lines[at].heading or not lines[at].text.lower().startswith(("ac", "armo")) or lines[at].text[0].islower():
        return False
    words = " ".join(line.text[:300] for line in lines[at : at + _OPENING_LINES])
    # An object's "AC 10; hp 5" can start a line of an ability's text, but has no speed or scores after it.
    whole = not words.startswith("AC") or re.search(r"\b(?:Speed|STR|Str)\b", words) or _KIND.match(lines[at - 1].text)
    return bool(_ARMOUR.match(words) and _OPENING.match(words) and whole)


def _title(lines: Sequence[Line], opening: int, earliest: int) -> int:
    """The line that names the block: the one before its size and type, or else the one before its armour class."""
    for at in range(opening - 1, max(earliest, opening - _KIND_LINES) - 1, -1):
        if lines[at].heading and not (_is_kind(lines[at:opening]) and at > earliest and lines[at - 1].heading):
            return at
        if _KIND.match(lines[at].text):
            return max(earliest, at - 1)
    return max(earliest, opening - 1)


def _is_kind(lines: Sequence[Line]) -> bool:
    """Whether these lines are only a size and type. A creature may be called "Giant Crab" or "Huge Crab"."""
    return len(lines) == 1 and bool(_KIND.match(lines[0].text)) and "," in lines[0].text


def _until_end(lines: Sequence[Line]) -> Sequence[Line]:
    ends = (
        at for at, line in enumerate(lines) if at and (line.outside or (line.heading and not section_of(line.text)))
    )
    return lines[: next(ends, len(lines))]


def _creature(title: str, kind: str, lines: Sequence[Line]) -> Creature:
    rated = _RATED.search(title)
    name = title[: rated.start()] if rated else title
    figures, entries, legendary = split_entries(lines)
    draft = Draft(name=name.title() if name.isupper() else name, kind=kind, challenge=rated[1] if rated else "")
    return read_creature(evolve(with_figures(draft, figures), entries=entries, legendary=legendary))
