"""The commands that the autopilot picks from.

Whoever is in melee fights those it is engaged with. With no zones, anyone else can reach or charge any foe.
"""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Any

from rules.core.autopilot.positions import at_hand, steps_from
from rules.core.encounter import Id
from rules.core.engagement import foes_in_melee
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Verb
from rules.core.zones import apart
from rules.orlandia.autopilot import casting, positioning
from rules.orlandia.autopilot.options import repertoire
from rules.orlandia.autopilot.scoring import staying_power
from rules.orlandia.mechanics import damage
from rules.orlandia.mechanics.conditions import DISARMED, GRAPPLED, PINNED, grant_on, helplessness, inability
from rules.orlandia.mechanics.holds import holders
from rules.orlandia.mechanics.weapons import dropped, strikes_left
from rules.orlandia.mechanics.words import CANNOT_ATTACK
from rules.orlandia.state import UNDEAD, Attack, Fighter, State, standing_foes
from rules.orlandia.verbs import actions, attack, charge, hit_points, magic, movement, unarmed
from rules.orlandia.verbs.affordable import can_afford

PASS = Command(next_)
# In a battle, only this many of the weakest foes are considered.
_MOST_TARGETS = 8
_DEEPEST_CALLED_SHOT = 20
_TURNERS = ("cleric", "paladin")

# A verb and its arguments.
_Option = tuple[Verb, dict[str, Any]]


def choices(state: State) -> Choices | None:
    if state.active is None:
        return None
    one = state[state.active]
    if not one.fighting:
        return Choices(one.id, [PASS]) if any(other.fighting for other in state.lineup()) else None
    actors = (one.id,)
    return Choices(one.id, [*(Command(verb, arguments, actors) for verb, arguments in _options(state, one)), PASS])


def _options(state: State, one: Fighter) -> Iterator[_Option]:
    budget = state.scene.budget(one.id)
    if one.effects or one.sheet.features:
        recoveries = [unarmed.break_pin, movement.stand, *[actions.pick_up] * one.has(DISARMED)]
        yield from ((verb, {}) for verb in recoveries if can_afford(state, one, verb))
        if inability(one) or grant_on(one, CANNOT_ATTACK):
            return
    left = strikes_left(one, budget)
    if not (budget.normal or budget.simple or left):
        return
    near = foes_in_melee(state, one)
    if one.hero and not near:
        dying = at_hand(one, damage.the_dying(state))
        yield from ((hit_points.stabilize, {"targets": (ally.id,)}) for ally in dying if ally.side == one.side)
    if budget.normal and (one.sheet.slots or one.sheet.features):
        yield from casting.options(state, one)
    if budget.extended and one.sheet.profession in _TURNERS and (undead := _undead_to_turn(state, one)):
        yield magic.turn_undead, {"targets": undead}
    foes = near or _in_sight(state, one)
    if one.zone:
        steps = (way for way in steps_from(state, one) if positioning.can_walk(state, one, way))
        yield from ((movement.move, {"feet": way[-1]}) for way in steps)
        foes = at_hand(one, foes) if not positioning.is_shooter(one) and at_hand(one, foes) else foes
    if len(foes) > _MOST_TARGETS:
        foes = nsmallest(_MOST_TARGETS, foes, key=staying_power)
    may_charge = bool(budget.extended) and not near and can_afford(state, one, charge.charge)
    for foe in foes:
        if apart(one, foe):
            yield from _from_afar(state, one, foe, may_charge=may_charge)
            continue
        if budget.simple and one.id in holders(foe, PINNED):
            yield unarmed.injure, {"target": foe.id}
        if any(place != dropped(one) for place in left):
            yield attack.attack, {"targets": (foe.id,)}
        if budget.normal and not left:
            yield from _normal_actions(one, foe, in_melee=bool(near))
        if budget.extended:
            has_room = not (one.zone and foe.zone)
            yield from _extended_actions(one, foe, in_melee=bool(near), may_charge=may_charge and has_room)


def _in_sight(state: State, one: Fighter) -> list[Fighter]:
    """Hidden foes are sought out only when no others are left."""
    foes = standing_foes(state, one)
    return [foe for foe in foes if not foe.hidden] or foes


def _undead_to_turn(state: State, one: Fighter) -> tuple[Id, ...]:
    return tuple(
        foe.id for foe in _in_sight(state, one) if foe.sheet.type == UNDEAD and not grant_on(foe, CANNOT_ATTACK)
    )


def _from_afar(state: State, one: Fighter, foe: Fighter, *, may_charge: bool) -> Iterator[_Option]:
    """Against a foe in another zone: shots, and a charge if the ground allows."""
    budget, arms = state.scene.budget(one.id), repertoire(one)
    if left := strikes_left(one, budget):
        if all(one.sheet.attacks[place].ranged and place != dropped(one) for place in left):
            yield attack.attack, {"targets": (foe.id,)}
    elif budget.normal:
        shots = (name for name, strikes in arms.actions.items() if strikes[0].ranged)
        yield from ((attack.attack, {"targets": (foe.id,), "with_": name}) for name in shots)
    if arms.missile and budget.extended:
        yield from _called_shots(one, foe, arms.missile)
    if arms.melee and may_charge and one.sheet.ac is not None and positioning.can_charge(state, one, foe):
        yield charge.charge, {"target": foe.id, "with_": arms.melee.name}


def _called_shots(one: Fighter, foe: Fighter, weapon: Attack) -> Iterator[_Option]:
    depths = range(1, min(one.sheet.base_to_hit(hero=one.hero), _DEEPEST_CALLED_SHOT) + 1)
    return ((attack.called_shot, {"target": foe.id, "n": n, "with_": weapon.name}) for n in depths)


def _normal_actions(one: Fighter, foe: Fighter, *, in_melee: bool) -> Iterator[_Option]:
    arms = repertoire(one)
    for name, strikes in arms.actions.items():
        if not (strikes[0].ranged and in_melee and arms.melee):
            yield attack.attack, {"targets": (foe.id,), "with_": name}
    if not arms.actions:
        yield unarmed.pummel, {"target": foe.id}
    if unarmed.sizes_larger(foe, one) < unarmed.TOO_BIG_TO_OVERBEAR:
        yield unarmed.overbear, {"target": foe.id}


def _extended_actions(one: Fighter, foe: Fighter, *, in_melee: bool, may_charge: bool) -> Iterator[_Option]:
    arms = repertoire(one)
    for weapon in filter(None, (arms.melee, None if in_melee and arms.melee else arms.missile)):
        yield from _called_shots(one, foe, weapon)
    if arms.pair:
        yield attack.two_weapon, {"target": foe.id}
    # A reach weapon would strike at the charger's AC, so that must be known.
    if arms.melee and may_charge and one.sheet.ac is not None:
        yield charge.charge, {"target": foe.id, "with_": arms.melee.name}
    if helplessness(foe):
        if arms.melee:
            yield attack.coup_de_grace, {"target": foe.id, "with_": arms.melee.name}
    elif one.id in holders(foe, GRAPPLED):
        yield unarmed.pin, {"target": foe.id}
    elif foe.id not in holders(one, GRAPPLED):
        yield unarmed.grapple, {"target": foe.id}
