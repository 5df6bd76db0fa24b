"""Castles & Crusades one-line stat blocks: finding each among a module's prose, and naming it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.core.copying import changed
from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import LONGEST_NAME
from rules.core.roster import MOST_COMBATANTS
from rules.core.text import clean
from rules.orlandia.library.stat_line import read_shorthand
from saves.importers.base import Found, Group, Noted, Skipped, Source, attempt, place

_SYSTEM = "orlandia"
_FIGURE = r"\b(?:HD|HP|AC):?\s?\d"
# The bracket that opens a block. Matches "Orcs (Their vital stats are" and "Orc (HD 1d8, HP 5".
_OPENING = re.compile(rf"\((?=[^()]{{0,300}}?(?:vital\s+stat|{_FIGURE}(?:[^()]|\(d\d+\)){{0,60}}{_FIGURE}))", re.I)
# Fifth-edition prose also has "(AC 10, hp 5)", but never these.
_TELLTALE = re.compile(r"vital\s+stats|\bHD:?\s?\d")
_BRACKETS = re.compile(r"[()]")
# Matches "Orcs x4", "Orcs (4)" and "4 Orcs".
_COUNT = re.compile(
    r"[,\s]*(?:\(\s?[x×]?\s?(\d{1,4})\s?\)|\b[x×]\s?(\d{1,4})|[×,] ?(\d{1,4}))$|^(\d{1,4})\s?[x×]?\s+", re.I
)
# All up to the end of the sentence before. Matches "They are asleep. Orcs".
_BEFORE_NAME = re.compile(r"^.*(?:(?<!\bSt)(?<!\bMr)(?<!\bDr)[.!?:]\s|\.\)\s?)")
# Capitalised words that end a line. Matches "here waits the Keeper of the Gate".
_TITLE = re.compile(r"(?:\d+ )?[A-Z][\w'’-]*(?: (?:of |the )*[A-Z][\w'’-]*)*(?: ?[x×] ?\d+| \(\d+\))?$")
_LONGEST_BLOCK = 5000
_MOST_WORDS_IN_NAME = 3


def recognises(source: Source) -> bool:
    is_ours = source.system == _SYSTEM or _TELLTALE.search(source.text)
    return source.json is None and bool(is_ours and _OPENING.search(source.text))


def read(source: Source) -> Iterator[Found]:
    if source.system != _SYSTEM:
        raise source.meant_for(_SYSTEM, f"it holds Castles & Crusades stat blocks, which are for {_SYSTEM}")
    text = re.sub(r"[*_]", "", source.text)
    openings = [opening.start() for opening in _OPENING.finditer(text)]
    line, counted, last_end = 1, 0, 0
    for start, limit in pairwise([*openings, len(text)]):
        line, counted = line + text.count("\n", counted, start), start
        name, count = _name_and_count(text[max(last_end, start - 300) : start])
        end = _closing(text, start, min(limit, start + _LONGEST_BLOCK))
        where, last_end = place(f"line {line}", name), (end or start) + 1
        if end is None:
            yield Skipped(where, "its bracket is never closed")
        else:
            found = attempt(where, _read_block, name, count, text[start + 1 : end], where)
            yield from [found] if isinstance(found, Skipped) else found


def _closing(text: str, start: int, limit: int) -> int | None:
    depth = 0
    for mark in _BRACKETS.finditer(text, start, limit):
        depth += 1 if mark[0] == "(" else -1
        if depth == 0:
            return mark.start()
    return None


def _name_and_count(before: str) -> tuple[str, int]:
    last_line = clean(before.rstrip().rpartition("\n")[2])
    words = _BEFORE_NAME.sub("", last_line.rstrip(" :-–—")).strip(" #>•-")
    if (len(words.split()) > _MOST_WORDS_IN_NAME or not words[:1].isupper()) and (title := _TITLE.search(words)):
        words = title[0]
    counted = _COUNT.search(words)
    name = " ".join(_COUNT.sub("", words, 1).split())
    return name.title() if name.isupper() else name, int(next(filter(None, counted.groups()))) if counted else 1


def _read_block(name: str, count: int, text: str, where: str) -> list[Found]:
    if not name or len(name) > LONGEST_NAME:
        raise NotUnderstood("there is no name before its bracket")
    sheet, points = read_shorthand(clean(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)))
    if sheet.max_hp is None and sheet.ac is None:
        raise NotUnderstood("it gives no HD, HP or AC")
    creature = Creature(name, sheet)
    found: list[Found] = [creature]
    each_has = [changed(creature, sheet=changed(sheet, hp=hp, max_hp=hp)) for hp in points[1:] if hp]
    members = (creature, *each_has, *[creature] * (min(count, MOST_COMBATANTS) - 1 - len(each_has)))
    if len(members) > 1:
        found.append(Group(f"{name} x{len(members)}", members))
    if not sheet.attacks:
        found.append(Noted(where, "it gives no attack with its damage"))
    return found
