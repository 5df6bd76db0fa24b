"""What Londolon adds to the `state` query."""

from typing import Any

from rules.core.body import body_fields
from rules.londolon.heroes.career import level_of
from rules.londolon.mechanics import budget, condition_rules, resources
from rules.londolon.state import Fighter, State
from rules.londolon.views.party import passive_perception


def budget_left(state: State, one: Fighter) -> dict[str, int]:
    spent, able = one.sheet.spent, not condition_rules.hindrance(one)
    return {
        "action": int(able and not budget.curb(one, "action") and (not spent.action or budget.has_extra_action(one))),
        "bonus": int(able and not (spent.bonus or budget.curb(one, "bonus"))),
        "reaction": int(able and not spent.reaction and not condition_rules.daze(one)),
        "movement": budget.movement_left(state, one),
        "attacks": budget.attacks_left(one.sheet) if able and state.is_up(one.id) else 0,
        "legendary": budget.legendary_left(one.sheet) if able else 0,
    }


def combatant_fields(state: State, one: Fighter) -> dict[str, Any]:
    sheet = one.sheet
    return {
        **body_fields(one),
        "max_hp": condition_rules.hit_point_maximum(state, one),
        "level": level_of(sheet) if one.hero or not sheet.block.challenge else None,
        "prof": sheet.block.proficiency,
        "form": sheet.form and sheet.form.name,
        "player": sheet.player or None,
        "passive": passive_perception(state, one),
        "temp_hp": sheet.temp_hp,
        "concentration": condition_rules.concentration(one),
        "uses": resources.all_uses_left(sheet),
        "slots": resources.slots_left(sheet),
        "ammo": dict(sheet.ammo),
        "exhaustion": condition_rules.exhaustion(one),
        "readied": sheet.readied and sheet.readied.trigger,
        "death_saves": {"successes": sheet.successes, "failures": sheet.failures},
        "budget": budget_left(state, one),
    }
