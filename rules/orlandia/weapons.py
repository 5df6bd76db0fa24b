"""A listed attack, and the notation for it and for damage."""

import re
from contextlib import suppress

from attrs import frozen

from rules.core.dice import Dice, Pool, parse_dice
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import LONGEST_NAME
from rules.core.text import MINUS_SIGNS, shorten

SUBDUAL = "subdual"
DAMAGE_TYPES = (
    *(SUBDUAL, "slashing", "piercing", "bludgeoning", "fire", "cold", "acid", "lightning", "electricity"),
    *("poison", "sonic", "thunder", "holy", "unholy", "radiant", "necrotic", "psychic", "falling"),
)
TRAITS = ("ranged", "reach", "natural", "alone")

_RANGE = re.compile(r" *(\d{1,3}) *- *(\d{1,4}) *", re.ASCII)
_TIMES = re.compile(r"[x×]([1-9]\d?)", re.ASCII)
_BONUS = re.compile(r"[+-]\d+")
_REAL_DICE = (4, 6, 8, 10, 12, 20)
_MOST_DAMAGE_WORDS = 9


@frozen
class Attack:
    name: str
    damage: Dice
    ranged: bool = False
    reach: bool = False
    natural: bool = False
    # Made in place of a monster's routine, and not as part of it.
    alone: bool = False
    # How often it strikes in one attack action.
    times: int = 1
    damage_type: str = ""


def parse_damage(text: str) -> Dice:
    """Read dice, a number, or a range such as `2-8`, which becomes the dice that a table would pick up for it."""
    found = _RANGE.fullmatch(text.translate(MINUS_SIGNS))
    if found and (low := int(found[1])) < (high := int(found[2])):
        return _dice_spanning(low, high)
    dice = parse_dice(text)
    if dice.maximum < 0:
        raise NotUnderstood(f'"{shorten(text)}" is less than nothing')
    return dice


def _dice_spanning(low: int, high: int) -> Dice:
    # As many dice as the lowest result need no bonus, so they are tried first: 2-8 is 2d4, and 2-7 is 1d6+1.
    for count in filter(None, (low, *range(1, low))):
        steps, spare = divmod(high - low, count)
        if not spare and steps + 1 in _REAL_DICE:
            return Dice((Pool(count, steps + 1),), low - count)
    return Dice((Pool(1, high - low + 1),), low - 1)


def parse_attack(text: str) -> Attack:
    """Read a name, its damage, then any traits, as in `Pike 1d8 reach` or `Claw 1-4 natural x2`."""
    words = text.replace(",", " ").split()
    traits: set[str] = set()
    times, damage_type = 1, ""
    while words:
        last = words[-1].lower()
        if last in TRAITS:
            traits.add(last)
        elif last in DAMAGE_TYPES:
            damage_type = last
        elif repeated := _TIMES.fullmatch(last):
            times = int(repeated[1])
        else:
            break
        words.pop()
    name, damage = _name_and_damage(words, text)
    ranged, reach, natural, alone = (trait in traits for trait in TRAITS)
    return Attack(name, damage, ranged, reach, natural, alone, times, damage_type)


def _name_and_damage(words: list[str], text: str) -> tuple[str, Dice]:
    for start in range(max(1, len(words) - _MOST_DAMAGE_WORDS), len(words)):
        damage = None
        with suppress(NotUnderstood):
            damage = parse_damage(" ".join(words[start:]))
        if damage is None:
            continue
        if _BONUS.fullmatch(words[start - 1]) or _BONUS.fullmatch(words[start]):
            raise NotUnderstood("An attack lists no bonus to hit: that comes from bth=, str=, dex= and magic=")
        if len(name := " ".join(words[:start])) > LONGEST_NAME:
            raise NotUnderstood(f"The limit is {LONGEST_NAME} characters in a name")
        return name, damage
    raise NotUnderstood(f'"{shorten(text)}" is not a name, damage and traits, such as "Pike 1d8 reach" or "Bite 1-4"')
