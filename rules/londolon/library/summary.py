"""An ability as `affray import --json` reports it."""

from typing import Any

from rules.londolon.statblock import Ability, Damage


def ability_summary(ability: Ability) -> dict[str, Any]:
    attack, limit, save = ability.attack, ability.limit, ability.save or ability.deferred_save
    failing = save.damage if save and not ability.routines else ()
    on_rest = limit is not None and (limit.per == "rest" or limit.long_rest)
    return {
        "name": ability.name,
        "section": ability.section,
        "attack_bonus": attack.bonus if attack else None,
        "damage": _damage((attack.damage if attack else ()) or failing),
        "recharge": "rest" if on_rest else limit and limit.recharge,
        "per_day": limit.uses if limit and limit.per == "day" and not on_rest else None,
        "save": save and {"ability": save.ability, "dc": save.dc, "half": save.half},
        "save_damage": _damage(failing),
        "shares": ability.shares or None,
    }


def _damage(damages: tuple[Damage, ...]) -> list[dict[str, Any]]:
    return [{"dice": str(damage.dice), "type": damage.type or None} for damage in damages]
