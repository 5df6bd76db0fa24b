"""Reading the rest of an ability's prose into the effects language."""

import re
from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from rules.londolon.reader.prose import regular
from rules.londolon.statblock import DAMAGE_TYPES, Ability

_TURN_START = re.compile(r"\b(?:start|beginning) of (?:each of )?(?:its|his|her|their) turns?\b")
_PARRY = re.compile(r"adds (\d{1,2}) to (?:its|his|her|their) ac\b")
_BESIDE_AN_ALLY = re.compile(r"an extra \d+ \((\d{1,2}d[1-9]\d?)\) damage.{0,200} within 5 (?:ft\.?|feet) of an ally")
_BY_NAME = {
    "Evasion": "evasion",
    "Magic Resistance": "magical saves adv",
    "Pack Tactics": "attack adv if ally beside target",
    "Undead Fortitude": "may at 0 hp unless radiant or critical: save con 5+dealt or nothing else rise",
}


def _regeneration(ability: Ability, words: str) -> Iterator[str]:
    stopped_by = " ".join(kind for kind in DAMAGE_TYPES if re.search(rf"\b{kind}\b", words))
    yield f"turn start if self wounded{' unless self has no_regeneration' * bool(stopped_by)}: heal {ability.healing}"
    if stopped_by:
        yield f"when damaged {stopped_by}: become no_regeneration (turn start: ends)"


def _clauses(ability: Ability, words: str) -> Iterator[str]:
    if ability.section == "reaction" and (parry := _PARRY.search(words)):
        yield f"may when hit{' melee' * ('melee' in words)}: parry {parry[1]}"
    if ability.section != "trait":
        return
    if ability.name in _BY_NAME:
        yield _BY_NAME[ability.name]
    if ability.healing and _TURN_START.search(words):
        yield from _regeneration(ability, words)
    if ability.name.endswith("Weapons") and "are magical" in words:
        yield "magic weapons"
    if extra := _BESIDE_AN_ALLY.search(words):
        test = "advantage or ally beside target and not disadvantage" if "advantage" in words else "ally beside target"
        yield f"weapon damage +{extra[1]} if {test} once a turn"


@lru_cache(maxsize=1024)
def with_features(ability: Ability) -> Ability:
    return evolve(ability, does="; ".join(_clauses(ability, regular(ability.text))))
