"""A Londolon creature as `affray import --json` reports it."""

from typing import Any

from rules.core.encounter import Creature
from rules.londolon.sheet import LondolonSheet
from rules.londolon.statblock import Ability, Damage


def ability_entries(creature: Creature) -> list[dict[str, Any]]:
    """Empty for a creature of another system."""
    sheet = creature.sheet
    return [_ability(ability) for ability in sheet.block.abilities] if isinstance(sheet, LondolonSheet) else []


def creature_entry(creature: Creature) -> dict[str, Any]:
    """`hp` is the maximum. A number that is not known, or that the system lacks, is None."""
    sheet = creature.sheet
    return {
        "name": creature.name,
        "hero": creature.hero,
        "ac": getattr(sheet, "ac", None),
        "hp": getattr(sheet, "max_hp", None),
        "current_hp": getattr(sheet, "hp", None),
        "abilities": ability_entries(creature),
    }


def _ability(ability: Ability) -> dict[str, Any]:
    attack, limit, save = ability.attack, ability.limit, ability.save or ability.deferred_save
    failing = ability.save.damage if ability.save else ()
    return {
        "name": ability.name,
        "section": ability.section,
        "attack_bonus": attack.bonus if attack else None,
        "damage": _damage((attack.damage if attack else ()) or failing),
        "recharge": limit and ("rest" if limit.per == "rest" else limit.recharge),
        "per_day": limit.uses if limit and limit.per == "day" else None,
        "save": save and {"ability": save.ability, "dc": save.dc, "half": save.half},
        "save_damage": _damage(failing),
        "shares": ability.shares or None,
    }


def _damage(damages: tuple[Damage, ...]) -> list[dict[str, Any]]:
    return [{"dice": str(damage.dice), "type": damage.type or None} for damage in damages]
