"""The party at a glance: the figures that a GM's screen is for."""

from rules.core.body import ABILITIES, body_health
from rules.core.dice import sum_of
from rules.core.features.query import Adjustment
from rules.londolon.heroes.career import level_of
from rules.londolon.magic.spell import spell_dc
from rules.londolon.mechanics import condition_rules, d20
from rules.londolon.state import Fighter, LondolonSheet, State

_UNKNOWN_SCORES = LondolonSheet().scores
_PASSIVE_BASE, _PASSIVE_LEAN = 10, 5


def _change(state: State, one: Fighter, subject: str, *kinds: str) -> Adjustment:
    return condition_rules.adjustment(state, one, subject, None, kinds)


def passive_perception(state: State, one: Fighter) -> int | None:
    """What was given is final. None if there is nothing to work it out from."""
    sheet = one.sheet
    if sheet.passive is not None and not sheet.form:
        return sheet.passive
    if sheet.scores == _UNKNOWN_SCORES and "perception" not in sheet.block.skills:
        return None
    lean = _change(state, one, "checks", "wis", "perception").lean
    return _PASSIVE_BASE + sum_of(d20.check_throw(state, one, "wis", "perception").bonuses) + _PASSIVE_LEAN * lean


def _save(state: State, one: Fighter, ability: str) -> str:
    if one.sheet.scores == _UNKNOWN_SCORES and ability not in one.sheet.block.saves:
        return ""
    return f"{sum_of((*d20.save_bonuses(one, ability), *_change(state, one, 'saves', ability).bonuses)):+}"


def _calling(sheet: LondolonSheet) -> str:
    classes = "/".join(f"{each.name} {each.level}" for each in sheet.career.classes)
    level = f"level {level_of(sheet)}" if level_of(sheet) and not sheet.form else ""
    return " ".join(filter(None, (sheet.career.race, classes or level)))


def party_figures(state: State, one: Fighter) -> dict[str, str]:
    sheet = one.sheet
    return {
        "HP": body_health(sheet).figures,
        "AC": str(condition_rules.armour_class(state, one) or ""),
        "Passive": str(passive_perception(state, one) or ""),
        "DC": str(spell_dc(sheet) or ""),
        **{name.title(): _save(state, one, name) for name in ABILITIES},
    }


def party_notes(one: Fighter) -> list[str]:
    sheet = one.sheet
    senses = (each for each in sheet.block.senses.split(", ") if "passive" not in each.lower())
    said = (sheet.player, _calling(sheet), sheet.form and f"as {sheet.form.name}", *senses, sheet.notes)
    return [each for each in said if each]
