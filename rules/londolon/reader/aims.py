"""Whom an ability or spell is for, and how many it catches where there is no map."""

import re
from math import ceil

from attrs import evolve

from rules.core.body import SIZES
from rules.londolon.reader.prose import NUMBER, number
from rules.londolon.statblock import ANYONE, CREATURE_TYPES, Aim

# A size in the text, and how many feet of it catch one more creature.
_AREAS = tuple(
    (re.compile(pattern), feet_each)
    for pattern, feet_each in (
        (r"(\d{1,4})[ -]+(?:foot|ft\.?)[ -]cone", 10),
        (r"(\d{1,4})[ -]+(?:foot|ft\.?)[ -]line|line\b[^.]{0,40}?(\d{1,4}) (?:feet|ft\.?) long", 30),
        (r"(\d{1,4})[ -]+(?:foot|ft\.?)[ -](?:radius|cube|square|emanation)", 5),
        (r"(?:each|every|any) [\w -]{0,40}?(?:creature|humanoid)[^.]{0,40}? within (\d{1,4}) f", 5),
        (r"distance of (\d{1,4}) feet", 5),
    )
)
_COUNTED = re.compile(rf"up to ({NUMBER}) (?:[\w-]{{1,20}} )?creatures|creates ({NUMBER}) bolts")
_SEVERAL = re.compile(r"\b(?:each|every) (?:[\w-]{1,20} )?(?:creature|humanoid|enemy|of those)|one or more creatures")
_SMALL_AREA = 2

# The words that say who is chosen come before the roll.
_ROLL = re.compile(r"\bhit:|\bmust\b|if the attack hits|failure:")
_NEEDS = tuple(
    (re.compile(pattern), need)
    for pattern, need in (
        (r"one prone creature", "prone"),
        (r"one frightened creature", "frightened"),
        (r"creature charmed by", "charmed"),
        (r"that has 0 hit points", "down"),
        (r"grappled by [\w ]{1,40}, incapacitated", "subdued"),
        (r"not grappled by", "loose"),
        (r"grappled by|it is grappling", "grappled"),
    )
)
_TYPE = "|".join(CREATURE_TYPES)
_LARGEST = re.compile(rf"\b({'|'.join(SIZES)}) or smaller")
_KINDS = re.compile(r"\b(?:one|a|any|every|each) (humanoid|beast)(?: (?:or|and) (beast|giant))?\b(?!'| form| or creat)")
_SPARED = re.compile(rf"\bnon-({_TYPE})|isn't an? ({_TYPE})")
_LIVING = re.compile(r"living creature|no effect on undead")
_SITUATIONAL = re.compile(r"while underwater|while on the ethereal|if the \w{1,20} jumps")
_ANOTHER = re.compile(r"\b(?:touch(?:es)?|target|ally|allies|creature)\b")
_PROVISO = re.compile(r"\bif (?:the target|it) is ([^,.]{1,80})")
_MOST_HIT_POINTS = re.compile(r"has (\d{1,4}) hit points or fewer")


def _head_count(words: str, *, area: bool) -> int:
    if counted := _COUNTED.search(words):
        return number(counted[1] or counted[2])
    if not (area or _SEVERAL.search(words)):
        return 1
    for pattern, feet_each in _AREAS:
        if found := pattern.search(words):
            return max(1, ceil(int(found[found.lastindex or 1]) / feet_each))
    return _SMALL_AREA


def read_aim(text: str, *, single: bool = False, area: bool = False) -> Aim:
    """`single` and `area` say what is known already, as for an attack or an SRD spell."""
    words = text.lower()
    choosing = _ROLL.split(words, maxsplit=1)[0]
    largest, kinds = _LARGEST.search(choosing), _KINDS.search(choosing)
    spared = [found[1] or found[2] for found in _SPARED.finditer(choosing)]
    aim = Aim(
        most=1 if single else _head_count(words, area=area),
        need=next((need for pattern, need in _NEEDS if pattern.search(choosing)), ""),
        largest=largest[1] if largest else SIZES[-1],
        kinds=tuple(filter(None, kinds.groups())) if kinds else (),
        spared=tuple(dict.fromkeys(spared + ["undead"] * bool(_LIVING.search(words)))),
        situational=bool(_SITUATIONAL.match(words)),
    )
    return ANYONE if aim == ANYONE else aim


def read_patient(words: str) -> Aim:
    """Whom an ability heals."""
    return read_aim(words, single=True) if _ANOTHER.search(words) else evolve(ANYONE, need="self")


def read_proviso(hit: str) -> Aim | None:
    """Whom a hit's save and conditions are for. Only its first proviso counts: later ones belong to later effects."""
    found = _PROVISO.search(hit)
    if found is None or re.search("saving throw|grappled", hit[: found.start()].rpartition(". ")[0]):
        return None
    largest, most_hp = _LARGEST.search(found[1]), _MOST_HIT_POINTS.search(found[1])
    aim = Aim(
        largest=largest[1] if largest else SIZES[-1],
        kinds=("humanoid",) * (found[1] == "a humanoid"),
        spared=tuple(re.findall(rf"\b(?:{_TYPE}|elf)\b", "".join(re.split("other than|non-", found[1])[1:]))),
        most_hp=int(most_hp[1]) if most_hp else None,
    )
    return None if aim == ANYONE else aim
