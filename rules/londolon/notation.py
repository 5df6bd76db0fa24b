"""The short notations that keys take: an attack, a defence, a proficiency, a count."""

import re

from rules.core.body import ABILITIES, ABILITY
from rules.core.dice import parse_dice
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope, read_name, read_whole
from rules.core.text import MINUS_SIGNS, did_you_mean, fold, shorten
from rules.londolon.arguments import skill_name
from rules.londolon.d20 import SKILLS
from rules.londolon.defences import QUALITIES
from rules.londolon.magic import spellbook
from rules.londolon.reader.challenge import read_challenge
from rules.londolon.statblock import CONDITIONS, DAMAGE_TYPES, Ability, Attack, Damage, Defence

_SIGNED = re.compile(r"[+-]\d{1,3}", re.ASCII)
_AMOUNT = re.compile(r"[+-]|d?\d", re.ASCII)
_WITH_TOTAL = re.compile(r"(?P<name>.*[^\s:]):? ?(?P<total>[+-]\d{1,3})", re.ASCII)
_RATING = re.compile(r"[⅛¼½]|\d{1,2}(?:/\d|\.\d{1,3})?")
_PROJECTILE = re.compile(r"(?:long|short|cross|\b)bow\b|\bsling\b|\bblowgun\b", re.IGNORECASE)
_THROWABLE = re.compile(r"\b(?:javelin|spear|dagger|handaxe|trident|light hammer|dart)\b", re.IGNORECASE)
_ONLY_THROWN = re.compile(r"\bdart\b", re.IGNORECASE)
_MANNERS = ("melee", "ranged", "thrown", "spell")
_WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
_QUALIFIERS = {"nonmagical": "magical", "silvered": "silvered", "adamantine": "adamantine"}
_FILLER = ("and", "from", "not", "non", "attacks", "weapons", "that", "aren't", "damage")


def _read_damage(words: list[str]) -> tuple[Damage, ...]:
    """Parts such as `1d8 + 3 slashing plus 1d6 fire`."""
    parts: list[Damage] = []
    amount: list[str] = []
    for word in (*words, "plus"):
        if _AMOUNT.match(word):
            amount.append(word)
        elif word not in (*DAMAGE_TYPES, "plus", "and") or (word in DAMAGE_TYPES and not amount):
            near = did_you_mean(word, (*DAMAGE_TYPES, *QUALITIES, *_MANNERS))
            raise NotUnderstood(f'"{shorten(word)}" does not belong in an attack{near}')
        elif amount:
            parts.append(Damage(parse_dice(" ".join(amount)), word if word in DAMAGE_TYPES else ""))
            amount = []
    return tuple(parts)


def _read_extra_damage(text: str, scope: Scope) -> tuple[Damage, ...]:
    if parts := _read_damage(text.lower().translate(MINUS_SIGNS).replace(",", " ").split()):
        return parts
    raise NotUnderstood('Give dice and any type, as in plus=3d6 or plus="2d8 radiant"')


def _read_attack(text: str, scope: Scope) -> tuple[Ability, tuple[str, ...]]:
    """The attack, and what the weapon is made of. Bows and throwing weapons are known by their names."""
    words = text.split()
    plain = [word.lower().translate(MINUS_SIGNS).rstrip(",") for word in words]
    starts = range(1, len(words) - 1)
    at = next((i for i in starts if _SIGNED.fullmatch(plain[i]) and re.match(r"d?\d", plain[i + 1])), None)
    if at is None:
        raise NotUnderstood('Give a name, a bonus and damage, as in "Longsword +5 1d8+3 slashing"')
    name, rest = read_name(" ".join(words[:at]), scope), plain[at + 1 :]
    said = {word for word in rest if word in (*_MANNERS, *QUALITIES)}
    if any(map(_SIGNED.fullmatch, plain[:at])):
        said.add("magical")
    shot = "melee" not in said and bool(_PROJECTILE.search(name))
    thrown = "thrown" in said or ("melee" not in said and bool(_THROWABLE.search(name)))
    attack = Attack(
        bonus=int(plain[at]),
        melee="melee" in said or not (shot or "ranged" in said or bool(_ONLY_THROWN.search(name))),
        ranged=shot or thrown or "ranged" in said,
        spell="spell" in said,
        damage=_read_damage([word for word in rest if word not in said]),
        ammunition="projectile" if shot else "thrown" if thrown else None,
    )
    return Ability(name=name, attack=attack), tuple(quality for quality in QUALITIES if quality in said)


def _read_defences(text: str, scope: Scope, conditions: tuple[str, ...] = ()) -> tuple[Defence | str, ...]:
    """Damage types, then any conditions. A qualifier holds for the weapon types, and alone it means all three."""
    words = [word for word in re.split(r"[\s,;-]+", fold(text).replace("non-magical", "nonmagical")) if word]
    known = (*DAMAGE_TYPES, *_QUALIFIERS, *conditions)
    for word in words:
        if word not in (*known, *_FILLER, "none"):
            raise NotUnderstood(f'"{shorten(word)}" is not a type of damage{did_you_mean(word, known)}')
    types = [word for word in words if word in DAMAGE_TYPES]
    unless = tuple(quality for word, quality in _QUALIFIERS.items() if word in words)
    qualified = (tuple(kind for kind in types if kind in _WEAPON_TYPES) or _WEAPON_TYPES) if unless else ()
    defences = [Defence(kind, (kind,)) for kind in types if kind not in qualified]
    if qualified:
        defences.append(Defence(f"{', '.join(qualified)} unless {' or '.join(unless)}", qualified, unless))
    return (*defences, *(word for word in words if word in conditions))


def _split_total(text: str, scope: Scope) -> tuple[str, int | None]:
    found = _WITH_TOTAL.fullmatch(name := read_name(text, scope).translate(MINUS_SIGNS))
    return (found["name"], int(found["total"])) if found else (name, None)


def _read_skill(text: str, scope: Scope) -> tuple[str, int | None]:
    name, total = _split_total(text, scope)
    if skill_name(name) not in SKILLS and (near := did_you_mean(name, SKILLS)):
        raise NotUnderstood(f'There is no skill "{shorten(name)}"{near}')
    return skill_name(name), total


def _read_save(text: str, scope: Scope) -> tuple[str, int | None]:
    name, total = _split_total(text, scope)
    return ABILITY.read(name, scope), total


def _read_challenge(text: str, scope: Scope) -> tuple[str, int]:
    words = fold(text).removeprefix("cr").strip().replace("0,", "0.", text.startswith("0,"))
    rating, xp = read_challenge(words)
    figure = words.partition("(")[0].strip()
    if xp is None or read_challenge(rating)[1] is None or not _RATING.fullmatch(figure):
        raise NotUnderstood(f'"{shorten(text)}" is not a challenge rating, such as 1/4 or 3')
    return rating, xp


def _read_tally(text: str, scope: Scope) -> tuple[str, int]:
    name, colon, count = text.rpartition(":")
    if not colon:
        raise NotUnderstood("Give a name and a number, as in Longbow:20")
    return read_name(name, scope), read_whole(count, least=0)


ATTACK = Kind('"NAME +N DICE TYPE"', _read_attack)
EXTRA_DAMAGE = Kind("DICE", _read_extra_damage)
DEFENCES = Kind("TYPE,…", _read_defences, lambda scope: (*DAMAGE_TYPES, "nonmagical"))
IMMUNITIES = Kind(
    "TYPE,…",
    lambda text, scope: _read_defences(text, scope, CONDITIONS),
    lambda scope: (*DAMAGE_TYPES, "nonmagical", *CONDITIONS),
)
SKILL = Kind("SKILL", _read_skill, lambda scope: SKILLS)
SAVE = Kind("ABILITY", _read_save, lambda scope: ABILITIES)
MANEUVER = Kind("NAME", lambda text, scope: fold(read_name(text, scope)))
SPELL = Kind("NAME", lambda text, scope: fold(read_name(text, scope)), lambda scope: spellbook.every_spell())
CHALLENGE = Kind("CR", _read_challenge)
TALLY = Kind("NAME:N", _read_tally)
