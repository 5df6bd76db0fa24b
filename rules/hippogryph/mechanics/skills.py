"""Attributes and skills: reading them, the ones that a roll adds, and the attacks that they give."""

import re
from collections.abc import Sequence
from typing import Annotated

from rules.core.body import ABILITIES, ABILITY_NAMES
from rules.core.dice import Bonus, sum_of
from rules.core.errors import Ambiguous, NotUnderstood
from rules.core.language.kinds import Kind, Scope, list_of, read_name
from rules.core.language.names import starts_a_word
from rules.core.text import MINUS_SIGNS, did_you_mean, either, fold, listed, shorten
from rules.hippogryph.state import Approach, HippogryphSheet

ATTRIBUTES = dict(zip(ABILITIES, ABILITY_NAMES, strict=True))
_BARE_NUMBER = re.compile(r"[+-]?\d{1,3}", re.ASCII)
_RATING = re.compile(r"(?:([+-]) ?| )(\d{1,3})$", re.ASCII)


def read_skill(text: str, scope: Scope) -> tuple[str, int]:
    """A name and its rating, as in `Shoot (Crossbow) +1`."""
    text = read_name(text, scope)
    rated = _RATING.search(text.translate(MINUS_SIGNS))
    name = text[: rated.start()].rstrip(" :") if rated else ""
    if not rated or not name:
        raise NotUnderstood(f'"{shorten(text)}" needs a name and a rating, as in skill="Shoot (Bow) +1"')
    if fold(name) in (*ATTRIBUTES, *ATTRIBUTES.values()):
        raise NotUnderstood(f"{name} is an attribute: write {fold(name)[:3]}={rated[0].strip()}")
    return name, int(f"{rated[1] or ''}{rated[2]}")


def find_traits(sheet: HippogryphSheet, words: Sequence[str], owner: str) -> tuple[str, ...]:
    """The attributes and skills that the words mean, by their full names. A number stands for itself."""
    found = tuple(_find_trait(sheet, word, owner) for word in words)
    if len(set(found)) < len(found):
        raise NotUnderstood(f"A roll adds each attribute or skill once, not {listed(found)}")
    return found


def _find_trait(sheet: HippogryphSheet, word: str, owner: str) -> str:
    if word in ATTRIBUTES or word in sheet.skills:
        return word
    if _BARE_NUMBER.fullmatch(number := word.translate(MINUS_SIGNS)):
        return f"{int(number):+}"
    wanted = fold(word)
    found = (
        [short for short, full in ATTRIBUTES.items() if wanted in (short, full)]
        or [skill for skill in sheet.skills if fold(skill) == wanted]
        or [skill for skill in sheet.skills if fold(skill).startswith(wanted)]
        or [short for short, full in ATTRIBUTES.items() if full.startswith(wanted)]
        or [skill for skill in sheet.skills if starts_a_word(skill, wanted)]
    )
    if len(found) > 1:
        raise Ambiguous(f'"{shorten(word)}" could be {either(found)}')
    if not found:
        advice = did_you_mean(word, [*ATTRIBUTES, *sheet.skills]) or ". Give a number, or add it with set and skill="
        raise NotUnderstood(f'{owner} has no attribute or skill "{shorten(word)}"{advice}')
    return found[0]


def bonuses(sheet: HippogryphSheet, traits: Sequence[str]) -> tuple[Bonus, ...]:
    return tuple(_bonus(sheet, trait) for trait in traits)


def _bonus(sheet: HippogryphSheet, trait: str) -> Bonus:
    if trait in ATTRIBUTES:
        return trait.capitalize(), sheet.attributes.get(trait, 0)
    return (trait, sheet.skills[trait]) if trait in sheet.skills else ("bonus", int(trait))


def rating(sheet: HippogryphSheet, traits: Sequence[str]) -> int:
    return sum_of(bonuses(sheet, traits))


def _suggest(scope: Scope) -> list[str]:
    # A defender's skills are as likely to be wanted as the actor's, so everyone's follow.
    sheets = [one.sheet for one in sorted(scope.state.combatants.values(), key=lambda one: one.id != scope.actor)]
    return [*ATTRIBUTES, *dict.fromkeys(skill for sheet in sheets for skill in sheet.skills)]


TRAITS = list_of(Kind("SKILL", read_name, _suggest))
Traits = Annotated[tuple[str, ...], TRAITS]

# By the start of a skill's name: the attributes that could go with it, and whether the attack is mental.
_FIGHTING = {"fight": (("str", "dex"), False), "shoot": (("dex",), False), "provoke": (("cha",), True)}


def best_attribute(sheet: HippogryphSheet, attributes: tuple[str, ...]) -> str:
    return max(attributes, key=lambda each: sheet.attributes.get(each, 0))


def skilled_attacks(sheet: HippogryphSheet) -> tuple[Approach, ...]:
    """The attacks that it lists or, with none, one for each of its fighting skills."""
    return sheet.attacks or tuple(
        Approach((best_attribute(sheet, attributes), skill), mental)
        for skill in sheet.skills
        for start, (attributes, mental) in _FIGHTING.items()
        if fold(skill).startswith(start)
    )


def is_fighting(traits: Sequence[str]) -> bool:
    """Whether a roll adds a Fight skill, which is for those in the same zone."""
    return any(fold(trait).startswith("fight") for trait in traits)
