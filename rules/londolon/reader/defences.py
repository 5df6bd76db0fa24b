"""Resistances, immunities and vulnerabilities, with what gets past them."""

import re
from collections.abc import Iterable
from typing import Literal

from rules.londolon.reader.prose import one_line, regular
from rules.londolon.statblock import CONDITIONS, DAMAGE_TYPES, Ability, Defence

_TYPE = "|".join(DAMAGE_TYPES)
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_WORD = re.compile(r"[a-z]{1,30}")
_FILLER = {"and", "the", "to", "condition", "conditions", "or", "damage", "none", *DAMAGE_TYPES, *CONDITIONS}
_NONMAGICAL = re.compile(r"\bnon[ -]?magic|(?:n't|not) magic")
_PHYSICAL_LIST = r"(?:(?:bludgeoning|piercing|slashing),? (?:and |or |& )?){0,2}(?:bludgeoning|piercing|slashing)"
# Where a qualified defence starts in a list that has only commas: "fire, piercing and slashing from...".
_QUALIFIED = re.compile(
    rf"(?:non[ -]?magical )?(?:{_PHYSICAL_LIST}|(?:{_TYPE}))(?: damage)? (?:from|that|while|in|when|except|\()"
    r"|non[ -]?magic|damage from",
    re.I,
)
# A qualifier in brackets ends with them, so more may follow. Matches "(in mist form only), psychic".
_AFTER_BRACKETS = re.compile(rf"(?<=\)),(?= (?:and )?(?:{_TYPE})\b)", re.I)
# Matches "that aren't silvered" and "not made with adamantine".
_SPARES_METAL = re.compile(r"(?:n't|not) (?:made (?:with|of) )?(?:silver|adamant)")
_SITUATIONAL = re.compile(r"\b(?:while|when|in (?:dim|dark|bright)|form)\b|\(from")
_CONDITION_WORDS = {
    "exhausted": "exhaustion",
    "fatigue": "exhaustion",
    "fatigued": "exhaustion",
    "paralysis": "paralyzed",
    "paralysed": "paralyzed",
}


def read_defences(printed: str) -> tuple[Defence, ...]:
    """A defence with a qualifier that the rules cannot judge, such as "from good creatures", is only text."""
    defences: list[Defence] = []
    for clause in _AFTER_BRACKETS.sub(";", one_line(printed)).split(";"):
        qualified = _QUALIFIED.search(clause)
        plain, rest = (clause[: qualified.start()], clause[qualified.start() :]) if qualified else (clause, "")
        for item in plain.split(","):
            words = _WORD.findall(regular(item))
            if _FILLER.issuperset(words):
                defences += [Defence(word, (word,)) for word in words if word in DAMAGE_TYPES]
            else:
                defences.append(Defence(item.strip()))
        if rest:
            defences.append(_qualified(rest.strip(" ,.")))
    return tuple(dict.fromkeys(defences))


def _qualified(text: str) -> Defence:
    words = regular(text)
    magic = ("magical",) if _NONMAGICAL.search(words) else ()
    if not (magic or _SPARES_METAL.search(words)) or _SITUATIONAL.search(words):
        return Defence(text)
    types = tuple(kind for kind in DAMAGE_TYPES if kind in words) or _PHYSICAL
    metals = (metal for word, metal in (("silver", "silvered"), ("adamant", "adamantine")) if word in words)
    return Defence(text, types, (*magic, *metals))


def granted(printed: str, traits: Iterable[Ability], how: Literal["resistant", "immune"]) -> str:
    """Some books list a trait among the defences, and spell them out in its text."""
    for trait in traits:
        if trait.name in printed:
            given = re.findall(rf"\b{how} to ([^.]{{1,300}}?)(?:\.|,? and (?:it )?(?:is|has)\b)", trait.text)
            printed = printed.replace(trait.name, f";{';'.join(given).replace(' and to ', '; ')};")
    return printed


def read_condition_immunities(printed: str) -> tuple[str, ...]:
    words = (_CONDITION_WORDS.get(word, word) for word in _WORD.findall(regular(printed)))
    return tuple(dict.fromkeys(word for word in words if word in CONDITIONS))
