"""Monsters who are down but not out, such as a troll, and how to finish them."""

from collections.abc import Sequence

from rules.core.autopilot.tactics import Move
from rules.core.dice import Dice
from rules.core.features import query, triggers
from rules.core.features.clauses import Trigger
from rules.londolon.autopilot import aiming, positioning
from rules.londolon.autopilot.options import Candidate
from rules.londolon.mechanics.aims import admits
from rules.londolon.mechanics.condition_rules import grant_on
from rules.londolon.mechanics.words import CANNOT_HEAL, WORDS, creature_type
from rules.londolon.statblock import DAMAGE_TYPES
from rules.londolon.state import Fighter, State


def fates(state: State, one: Fighter) -> set[str]:
    """Which of `heal`, `rise` and `die` await a fallen monster as its turn starts."""
    if one.hero or one.sheet.status == "up":
        return set()
    rules = query.in_force(WORDS, query.Occasion(state, one), triggers.TURN_START)
    due = {each.term.key for rule in rules if isinstance(rule.clause, Trigger) for each in rule.clause.outcomes}
    return due & ({"rise", "die"} if grant_on(one, CANNOT_HEAL) else {"heal", "rise", "die"})


def _banes(one: Fighter) -> set[str]:
    """The types of damage that it has a rule for taking."""
    rules = query.index_of(WORDS, one).get(triggers.WHEN_DAMAGED, ())
    return {kind for rule in rules for group in rule.clause.kinds for kind in group if kind in DAMAGE_TYPES}


def _deals(candidate: Candidate, types: set[str]) -> bool:
    return any(part.type in types for part in (*candidate.damage, *(candidate.save.damage if candidate.save else ())))


def finish_off(state: State, one: Fighter, candidates: Sequence[Candidate], foe: Fighter) -> Move | None:
    """With the cheapest thing that keeps it down. Anyone with hands is taken to have a torch, which deals 1."""
    if "heal" not in fates(state, foe) or not (banes := _banes(foe)):
        return None
    why, usable = f"keeps {foe.name} down", [each for each in candidates if admits(each.aim, one, foe)]
    # An area would catch those who stand over it.
    burning = [each for each in usable if _deals(each, banes) and not (one.zone and each.area)]
    ways = [(each, each.command(one.id, (foe.id,))) for each in sorted(burning, key=lambda each: each.slot)]
    if "fire" in banes and (one.hero or creature_type(one).startswith("humanoid")):
        torch = {"damage": Dice(flat=1), "type_": "fire"}
        ways += [(each, each.command(one.id, (foe.id,), **torch)) for each in usable if each.is_weapon_attack]
    for candidate, command in sorted(ways, key=lambda way: way[0].precious):
        if aiming.reaches(state, one, candidate, foe):
            return Move(command, why + " with a torch" * ("type_" in command.arguments))
    return positioning.to_the_fallen(state, one, [foe], "goes to finish a foe") if ways else None
