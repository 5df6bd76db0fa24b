"""Whom an ability or spell can be aimed at, read from its words. With no map, an area is a head count."""

import re
from math import ceil

from attrs import frozen

from rules.core.body import SIZES
from rules.londolon.mechanics import condition_rules
from rules.londolon.mechanics.condition_rules import GRAPPLED, PRONE
from rules.londolon.state import Fighter

# A size in the text, and how many feet of it catch one more creature.
_AREAS = tuple(
    (re.compile(pattern, re.IGNORECASE), feet_each)
    for pattern, feet_each in (
        (r"(\d+)[ -]+(?:foot|ft\.)[ -]cone", 10),
        (r"(\d+)[ -]+(?:foot|ft\.)[ -]line|line\b[^.]{0,40}?(\d+) (?:feet|ft\.) long", 30),
        (r"(\d+)[ -]+(?:foot|ft\.)[ -](?:radius|cube|square)", 5),
        (r"(?:each|every|any) [\w -]*?(?:creature|humanoid)[^.]{0,40}? within (\d+) f", 5),
        (r"distance of (\d+) feet", 5),
    )
)
_COUNTED = re.compile(r"up to (\w+) (?:[\w-]+ )?creatures|creates (\w+) bolts", re.IGNORECASE)
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SEVERAL = re.compile(r"\b(?:each|every) (?:[\w-]+ )?(?:creature|humanoid|of those)", re.IGNORECASE)
_SMALL_AREA = 2

# The words that say who is chosen come before the roll.
_ROLL = re.compile(r"\bHit:|\bmust\b|If the attack hits")
_NEEDS = tuple(
    (re.compile(pattern, re.IGNORECASE), need)
    for pattern, need in (
        (r"one prone creature", PRONE),
        (r"one frightened creature", "frightened"),
        (r"creature charmed by it", "charmed"),
        (r"grappled by [\w ]+, incapacitated", "subdued"),
        (r"not grappled by", "loose"),
        (r"grappled by|it is grappling", GRAPPLED),
    )
)
_LARGEST = re.compile(rf"\b({'|'.join(SIZES)}) or smaller", re.IGNORECASE)
_KINDS = re.compile(r"\b(?:one|a|every) (humanoid|beast)(?: (?:or|and) (beast|giant))?\b", re.IGNORECASE)
_SPARES_UNDEAD = re.compile(r"non-undead|living creature|no effect on undead", re.IGNORECASE)


@frozen(kw_only=True)
class Aim:
    # How many it is taken to catch. An area never catches an ally.
    most: int = 1
    # A condition that the target must be in.
    need: str = ""
    largest: str = SIZES[-1]
    kinds: tuple[str, ...] = ()
    spares_undead: bool = False

    def admits(self, user: Fighter, target: Fighter) -> bool:
        kind = target.sheet.block.type.partition(" ")[0] or "humanoid"
        if (self.kinds and kind not in self.kinds) or (self.spares_undead and kind == "undead"):
            return False
        return SIZES.index(target.sheet.size) <= SIZES.index(self.largest) and _meets(self.need, user, target)


ANYONE = Aim()


def _meets(need: str, user: Fighter, target: Fighter) -> bool:
    if need == "self":
        return target.id == user.id
    if need == "subdued":
        return _meets(GRAPPLED, user, target) or target.has("restrained") or bool(condition_rules.incapacity(target))
    if need == "loose":
        return not _meets(GRAPPLED, user, target)
    if need in (GRAPPLED, "charmed"):
        return any(effect.name == need and effect.source == user.id for effect in target.effects)
    return not need or target.has(need)


def _head_count(text: str, *, area: bool) -> int:
    if (counted := _COUNTED.search(text)) and (number := _NUMBERS.get((counted[1] or counted[2]).lower())):
        return number
    if not (area or _SEVERAL.search(text)):
        return 1
    for pattern, feet_each in _AREAS:
        if found := pattern.search(text):
            return max(1, ceil(int(found[found.lastindex or 1]) / feet_each))
    return _SMALL_AREA


def read_aim(text: str, *, single: bool = False, area: bool = False) -> Aim:
    """`single` and `area` say what is known already, as for an attack or an SRD spell."""
    choosing = _ROLL.split(text, maxsplit=1)[0]
    largest, kinds = _LARGEST.search(choosing), _KINDS.search(choosing)
    aim = Aim(
        most=1 if single else _head_count(text, area=area),
        need=next((need for pattern, need in _NEEDS if pattern.search(choosing)), ""),
        largest=largest[1].lower() if largest else SIZES[-1],
        kinds=tuple(kind.lower() for kind in kinds.groups() if kind) if kinds else (),
        spares_undead=bool(_SPARES_UNDEAD.search(text)),
    )
    return ANYONE if aim == ANYONE else aim
