"""Stat blocks for Orlandia: finding each among a book's or a module's prose, and naming it.

A block is either sentences in brackets, as in a Castles & Crusades module, or a run of labelled figures.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.core.copying import changed
from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import LONGEST_NAME
from rules.core.roster import MOST_COMBATANTS
from rules.core.text import clean
from rules.orlandia.library.old_school import LABEL, UNARMOURED, labelled, read_figures
from rules.orlandia.library.stat_line import CLASS, read_shorthand
from rules.orlandia.state import OrlandiaSheet
from saves.importers.base import Found, Group, Noted, Skipped, Source, attempts, place
from saves.importers.checks import of_another_game
from saves.importers.markup import Line, plain_lines

_SYSTEM = "orlandia"
_FIGURE = r"\b(?:HD|HP|AC):?\s?\d"
# What other games print, and a module's sentences never do. Matches "THAC0 18", "#At 1" and "AC 7 [12]".
_LABELS_ONLY = re.compile(r"THAC[0O]|#A[Tt]|\bAtt:? \d|\bAC -?\d ?\[|\bM[Ll]:? \d|No\. of Attacks")
# The bracket that opens a block. Matches "Orcs (Their vital stats are", "Orc (HD 1d8, HP 5" and "Orc (Level 1(d8)".
_OPENING = re.compile(
    rf"\((?=[^()]{{0,300}}?(?:vital\s+stat|level:? \d+ ?\(d\d|{_FIGURE}(?:[^()]|\(d\d+\)){{0,60}}{_FIGURE}))", re.I
)
# Fifth-edition prose also has "(AC 10, hp 5)", but never these.
_TELLTALE = re.compile(r"vital\s+stats|\bHD\W{0,4}\d|(?i:Level):? \d+ ?\(d\d|(?i:Hit Dice)\W{1,9}\d")
_FIFTH_EDITION = re.compile(r"Weapon Attack|Attack Roll|\bChallenge\W{1,9}\d|\bSTR\W{1,9}DEX")
_BRACKETS = re.compile(r"[()]")
# Matches "Orcs x4", "Orcs (4)" and "4 Orcs".
_COUNT = re.compile(
    r"[,\s]*(?:\(\s?[x×]?\s?(\d{1,4})\s?\)|\b[x×]\s?(\d{1,4})|[×,] ?(\d{1,4}))$|^(\d{1,4})\s?[x×]?\s+", re.I
)
# All up to the end of the sentence before. Matches "They are asleep. Orcs".
_BEFORE_NAME = re.compile(r"^.*(?:(?<!\bSt)(?<!\bMr)(?<!\bDr)[.!?:]\s|\.\)\s?)")
# Capitalised words that end a line. Matches "here waits the Keeper of the Gate".
_TITLE = re.compile(r"(?:\d+ )?[A-Z][\w'’-]*(?: (?:of |the )*[A-Z][\w'’-]*)*(?: ?[x×] ?\d+| \(\d+\))?$")
# After a name. Matches "Aldo, a 5th level human knight" and "Aldo, elf wizard 3".
_RANK = re.compile(
    rf"(?:(?:, (?:[a-z-]{{1,20}} ){{0,3}}?)?(?:\ban? )?\b(?:(\d{{1,2}})(?:st|nd|rd|th)[ -]level|level (\d{{1,2}})) "
    rf"(?:[\w-]{{1,20}} ){{0,3}}({CLASS})s?"
    rf"|, (?:[\w-]{{1,20}} ){{0,3}}({CLASS}),? (?:level )?(\d{{1,2}}))(?= ?[x×] ?\d+$|$)",
    re.I,
)
_LONGEST_BLOCK, _NEAR = 5000, 300
_MOST_WORDS_IN_NAME, _MOST_WORDS_IN_TITLE = 3, 6
# How many lines of description may part a title from its figures.
_DESCRIPTION_LINES = 8


def _is_ours(source: Source) -> bool:
    return source.json is None and (source.system == _SYSTEM or bool(_TELLTALE.search(source.text)))


def recognises_sentences(source: Source) -> bool:
    return _is_ours(source) and bool(_sentence_openings(source.text))


def recognises_labels(source: Source) -> bool:
    return _is_ours(source) and not _FIFTH_EDITION.search(source.text) and any(_runs(source.lines))


def read(source: Source) -> Iterator[Found]:
    text = re.sub(r"[*_]", "", source.text).replace("\xa0", " ")
    line, counted, last_end = 1, 0, 0
    between: list[str] = []
    for start, limit in pairwise([*_sentence_openings(text), len(text)]):
        line, counted = line + text.count("\n", counted, start), start
        before, rank = _without_rank(text[max(last_end, start - _NEAR) : start])
        name, count = _name_and_count(before)
        end = _closing(text, start, min(limit, start + _LONGEST_BLOCK))
        where, after = place(f"line {line}", name), end + 1 if end else min(limit, _line_end(text, start))
        between += [text[last_end:start], "\n" * text.count("\n", start, after)]
        last_end = after
        if end is None:
            yield Skipped(where, "its bracket is never closed")
        else:
            yield from attempts(where, _read_sentences, name, count, rank + text[start + 1 : end], where)
    lines = list(plain_lines("".join(between) + text[last_end:]))
    for earliest, first, end in _runs(lines):
        name, count = _title(lines[earliest : first + 1])
        where = place(f"line {lines[first].number}", name)
        yield from attempts(where, _read_labels, name, count, lines[first:end], where)


def _creatures(name: str, sheet: OrlandiaSheet, count: int, points: Sequence[int], where: str) -> list[Found]:
    """One creature, and an encounter if there are several."""
    if not name or len(name) > LONGEST_NAME:
        raise NotUnderstood("there is no name before its figures")
    creature = Creature(name, sheet)
    found: list[Found] = [creature]
    each_has = [changed(creature, sheet=changed(sheet, hp=hp, max_hp=hp)) for hp in points[1:] if hp]
    members = (creature, *each_has, *[creature] * (min(count, MOST_COMBATANTS) - 1 - len(each_has)))
    if len(members) > 1:
        found.append(Group(f"{name} x{len(members)}", members))
    if not sheet.attacks:
        found.append(Noted(where, "it gives no attack with its damage"))
    return found


def _name_and_count(before: str) -> tuple[str, int]:
    last_line = clean(before.rstrip().rpartition("\n")[2])
    words = _BEFORE_NAME.sub("", last_line.rstrip(" :-–—")).strip(" #>•-")
    if (len(words.split()) > _MOST_WORDS_IN_NAME or not words[:1].isupper()) and (title := _TITLE.search(words)):
        words = title[0]
    return _counted(words)


def _counted(words: str) -> tuple[str, int]:
    counted = _COUNT.search(words)
    name = " ".join(_COUNT.sub("", words, 1).split())
    return name.title() if name.isupper() else name, int(next(filter(None, counted.groups()))) if counted else 1


# Sentences in brackets.


def _sentence_openings(text: str) -> list[int]:
    starts = (opening.start() for opening in _OPENING.finditer(text))
    return [at for at in starts if not _LABELS_ONLY.search(text, at, _closing(text, at, at + _NEAR) or at + _NEAR)]


def _line_end(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)


def _closing(text: str, start: int, limit: int) -> int | None:
    depth = 0
    for mark in _BRACKETS.finditer(text, start, limit):
        depth += 1 if mark[0] == "(" else -1
        if depth == 0:
            return mark.start()
    return None


def _without_rank(before: str) -> tuple[str, str]:
    """What stands before a bracket, less any class and level, and those as the bracket would give them."""
    found = _RANK.search(before := before.rstrip())
    if found is None:
        return before, ""
    level, profession = found[1] or found[2] or found[5], found[3] or found[4]
    name = before[: found.start()].rstrip(" ,")
    is_named = name[-1:].isalpha() and name.split()[-1][0].isupper()
    return f"{name if is_named else profession.title()}{before[found.end() :]}", f"Level {level} {profession}, "


def _read_sentences(name: str, count: int, text: str, where: str) -> list[Found]:
    sheet, points = read_shorthand(clean(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)))
    if sheet.max_hp is None and sheet.ac is None:
        raise NotUnderstood("it gives no HD, HP or AC")
    is_low = sheet.ac is not None and sheet.ac <= UNARMOURED
    notes = [Noted(where, "its AC is read as printed, but may count downwards")] * is_low
    return [*_creatures(name, sheet, count, points, where), *notes]


# Labelled figures.


def _runs(lines: Sequence[Line]) -> Iterator[tuple[int, int, int]]:
    """For each block: the earliest line that could be its title, and where its figures start and end."""
    earliest = at = 0
    while at < len(lines):
        first, seen = at, set[str | None]()
        while (
            at < len(lines)
            and (fields := _fields(lines, at, is_inside=bool(seen))) is not None
            and not seen & fields & {"ac", "hd"}
        ):
            seen, at = seen | fields, at + 1
        if "ac" in seen and seen & {"hd", "attacks"}:
            yield max(earliest, first - _DESCRIPTION_LINES), first, at
            earliest = at
        at = max(at, first + 1)


def _fields(lines: Sequence[Line], at: int, *, is_inside: bool) -> set[str | None] | None:
    """The fields on a line, or None if it is no part of a block. A line may carry on from the one before."""
    text = lines[at].text
    fields = {label.lastgroup for label in LABEL.finditer(text)}
    if LABEL.match(text) or fields >= {"ac", "hd"}:
        return fields
    if not is_inside or lines[at].heading or lines[at].number > lines[at - 1].number + 1:
        return None
    is_wrapped = lines[at - 1].text.endswith((",", "/", ":", " or", "×")) or len(fields) > 1 or not text[0].isupper()
    return fields if is_wrapped or re.match(r"[\w. ]{1,20}:", text) else None


def _title(lines: Sequence[Line]) -> tuple[str, int]:
    """It stands before the figures on their own line, or else alone above them."""
    label = LABEL.search(lines[-1].text)
    if label and (before := lines[-1].text[: label.start()].rstrip(" (:,.")):
        return _name_and_count(before)
    above = [line for line in lines[:-1] if line.heading] or [line for line in lines[:-1] if _is_title(line.text)]
    return _counted(clean(above[-1].text).strip(" :")) if above else ("", 1)


def _is_title(text: str) -> bool:
    is_prose = text[0].islower() or text[-1] in ".," or len(text.split()) > _MOST_WORDS_IN_TITLE
    return text[0].isalnum() and not is_prose and ": " not in text


def _read_labels(name: str, count: int, lines: Sequence[Line], where: str) -> list[Found]:
    text = clean(" ".join(line.text for line in lines))
    reading = read_figures(labelled(text))
    notes = (*reading.notes, *of_another_game(text))
    return [*_creatures(name, reading.sheet, count, (), where), *(Noted(where, why) for why in notes)]
