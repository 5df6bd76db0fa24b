"""The rules that a spell's name brings to `condition`, for a spell that nobody here has cast."""

from collections.abc import Mapping
from functools import cache

from rules.core.events import Remarked
from rules.core.features.query import Case
from rules.core.features.triggers import Firing
from rules.londolon import data
from rules.londolon.magic import blanks
from rules.londolon.magic.spell import casting_ability, spell_dc
from rules.londolon.mechanics.words import WORDS

_USUAL_DC = 13


def _spell_dc(case: Case) -> int:
    effect, source = case.rule.effect, case.who("source")
    known = effect and ((effect.spell and effect.spell.dc) or (effect.save and effect.save[1]))
    if dc := known or (source and spell_dc(source.sheet)):
        return dc
    if isinstance(case, Firing):
        case.play.emit(Remarked(f"Assuming DC {_USUAL_DC} for {case.rule.name}: by=WHO names its caster"))
    return _USUAL_DC


def _spell_mod(case: Case) -> int:
    sheet = (case.who("source") or case.owner).sheet
    return int(sheet.modifier(casting_ability(sheet)))


def rules_by_name(name: str, entry: Mapping[str, object]) -> dict[str, str]:
    """For the spell itself, and for a condition of its making, as they are at its lowest level."""
    given, choices = entry.get("condition", []), entry.get("choices")
    names = [given] if isinstance(given, str) else given if isinstance(given, list) else []
    values: dict[str, int | str] = {
        "above": 0,
        "rounds": 0,
        "slot": str(entry.get("level", 1)),
        "dc": "spell_dc",
        "mod": "spell_mod",
    }
    values["choice"] = next(iter(choices)) if isinstance(choices, dict) and choices else ""
    effect = str(entry.get("effect", ""))
    if "{amount}" in effect:
        values["amount"] = blanks.fill(str(entry.get("amount", "")), values)
        if not str(values["amount"]).isdecimal():
            return {}
    effect = blanks.fill(effect, values)
    brought = [f"also {each}" for each in names if each in WORDS.conditions and (effect or each != "prone")]
    lines = {each: effect for each in names[:1] if each not in WORDS.conditions}
    return {
        each: line
        for each, line in (lines | {name.lower(): "; ".join(filter(None, (*brought, effect)))}).items()
        if line
    }


@cache
def _catalogue() -> dict[str, str]:
    return {key: line for each in data.load("spells").items() for key, line in rules_by_name(*each).items()}


WORDS.quantities |= {"spell_dc": _spell_dc, "spell_mod": _spell_mod}
WORDS.catalogues.append(_catalogue)
