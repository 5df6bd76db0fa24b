"""Finding where each stat block starts and ends."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from attrs import evolve, frozen

from rules.core.body import SIZES
from rules.core.errors import NotUnderstood
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft
from saves.importers.base import Found, Noted, Source, attempts, place
from saves.importers.checks import of_another_game, read_draft
from saves.importers.markup import Line
from saves.importers.statblock_text.entries import section_of, split_entries
from saves.importers.statblock_text.figures import with_figures

_ARMOUR = r"(?:A(?i:rmou?r\sclass)|AC)\b"
_HEALTH = r"(?:H(?i:it\spoints)|HP)\b"
_LABEL = re.compile(rf"\b(?:{_ARMOUR}|{_HEALTH})")
# Matches "Armor Class 15 (leather) Hit Points" and "AC 15 HP".
_BOTH = re.compile(rf"(?:{_ARMOUR}\s?:?\s?(?:\d(?:(?!Armou?r\sClass)[^.]){{0,200}}?|\S{{1,20}}\s)\b{_HEALTH})")
_MORE_FIGURES = re.compile(r"[^.]{1,200}?\b(?:Speed|SPEED|STR|Str)\b")
# A size, unless it is the second of two or a swarm's members'. Matches "Small humanoid".
_SIZE = re.compile(rf"(?<!\b(?:or|of|to)\s)\b(?:(?:legendary|elite)\s)?(?:{'|'.join(SIZES)})\s", re.I)
# What follows a size. Matches "humanoid" and, for a type that we do not know, "horror, unaligned".
_TYPE = re.compile(
    r"(?:\S{1,12}\s){0,2}(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    r"|ooze|plant|swarm|undead)|[^\n.]{1,40},",
    re.I,
)
# A type and an alignment with no size that we know. Matches "Undead, chaotic evil".
_SIZELESS = re.compile(r"[^.,:]{3,60}, (?:typically )?(?:unaligned|any|lawful|neutral|chaotic)\b[a-z -]{0,30}", re.I)
# A title that ends in a rating. Matches "Goblin CR 1/4".
_RATED = re.compile(r"(?:^|\s)(?:CR|Challenge|CHALLENGE)\s([\d/]{1,4})$")
# How far, in characters, a block's size may stand before its first figure.
_NEAR = 200
# How many lines may part a heading from the figures that it names, if no size comes between.
_HEADING_LINES = 3


class _Page:
    """The lines as one text, since a PDF may break them anywhere and a paste may lose the breaks."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self.starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))

    def index(self, at: int) -> int:
        return bisect_right(self.starts, at) - 1

    def line_start(self, at: int) -> int:
        return self.starts[self.index(at)]

    def between(self, start: int, end: int) -> Iterator[Line]:
        for index in range(self.index(start), self.index(end - 1) + 1):
            text = self.text[max(start, self.starts[index]) : min(end, self.starts[index + 1])].strip()
            if text:
                yield evolve(self.lines[index], text=text)


@frozen
class _Opening:
    """Where a block's name, its size and its first figure start."""

    name: int
    kind: int
    figures: int


def recognises(source: Source) -> bool:
    mentions = (r"\barmou?r\b|\bac\b", r"\bhit\W{1,9}points|\bhp\b")
    is_likely = source.json is None and all(re.search(words, source.text, re.I) for words in mentions)
    return is_likely and any(_openings(_Page(source.lines)))


def read(source: Source) -> Iterator[Found]:
    page = _Page(source.lines)
    openings = list(_openings(page))
    ends = [*(opening.name for opening in openings[1:]), len(page.text)]
    for opening, end in zip(openings, ends, strict=False):
        title = " ".join(page.text[opening.name : opening.kind].split())
        where = place(f"line {page.lines[page.index(opening.name)].number}", title)
        first, *others = page.between(opening.figures, end)
        lines = [first, *takewhile(_is_inside, others)]
        yield from attempts(where, _creature, title, page.text[opening.kind : opening.figures], lines)


def _openings(page: _Page) -> Iterator[_Opening]:
    earliest = 0
    for label in _LABEL.finditer(page.text):
        at = label.start()
        if at < earliest or page.lines[page.index(at)].heading:
            continue
        both, more = _BOTH.match(page.text, at), _MORE_FIGURES.match(page.text, at)
        kind = _kind(page, at, earliest) if both or more else None
        # An object's "AC 10, HP 5" may start a line of an ability's text, but has no size before it or speed after.
        is_sure = more or label[0] != "AC" or (kind is not None and kind == page.line_start(kind))
        if (both and is_sure and at == page.line_start(at)) or (more and kind is not None):
            kind = at if kind is None else kind
            yield _Opening(_name(page, kind, earliest, has_kind=kind < at), kind, at)
            earliest = max(found.end() for found in (both, more) if found)


def _kind(page: _Page, figures: int, earliest: int) -> int | None:
    """Where the size and type start. The last size is the one, as a creature may be called "Huge Crab"."""
    for size in reversed(list(_SIZE.finditer(page.text, max(earliest, figures - _NEAR), figures))):
        at = size.start()
        if any(line.heading for line in page.lines[page.index(at) + 1 : page.index(figures)]):
            break
        is_prose = "." in page.text[at:figures] and not (at == page.line_start(at) and _is_marked(page, at))
        if not is_prose and _TYPE.match(page.text, size.end(), figures):
            return at
    above = page.index(figures) - 1
    is_under_a_name = above > 0 and page.starts[above] > earliest and not page.lines[above].heading
    return page.starts[above] if is_under_a_name and _SIZELESS.fullmatch(page.lines[above].text) else None


def _is_marked(page: _Page, at: int) -> bool:
    return page.lines[max(0, page.index(at) - 1)].heading


def _name(page: _Page, end: int, earliest: int, *, has_kind: bool) -> int:
    """The name is what comes last before the size: a heading, a line, or the words after a full stop."""
    last = page.index(max(0, end - 1))
    if not has_kind:
        nearby = range(last, max(page.index(earliest), last - _HEADING_LINES + 1) - 1, -1)
        last = next((index for index in nearby if page.lines[index].heading), last)
    if last and _RATED.match(page.lines[last].text):
        last -= 1
    start = max(earliest, page.starts[last])
    runs_on = page.line_start(end) != end
    return max(start, page.text.rfind(". ", start, end) + 1) if runs_on else min(start, end)


def _is_inside(line: Line) -> bool:
    return not line.outside and (not line.heading or section_of(line.text) is not None)


def _creature(title: str, kind: str, lines: Sequence[Line]) -> list[Found]:
    rated = _RATED.search(title)
    name = title[: rated.start()] if rated else title
    figures, entries, legendary = split_entries(lines)
    draft = Draft(name=name.title() if name.isupper() else name, kind=kind, challenge=rated[1] if rated else "")
    draft = with_figures(draft, figures)
    if not draft.hp:
        raise NotUnderstood("it has no hit points")
    found = read_draft(evolve(draft, entries=entries, legendary=legendary))
    return [*found, *(Noted(one_line(draft.name), why) for why in of_another_game(figures))]
