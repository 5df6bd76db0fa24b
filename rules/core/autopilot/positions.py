"""Where the autopilot wants to stand, in any system. What a move costs is the system's business."""

from collections.abc import Callable, Iterable, Sequence

from rules.core import zones
from rules.core.encounter import BRUTE, AnyCombatant, AnyEncounter
from rules.core.field import Route

# A line waits for the foe no longer than this, in case the shots from behind it achieve nothing.
_ROUNDS_OF_PATIENCE = 3
# How many attackers one defender keeps from getting by.
_HELD_BY_EACH = 2


def standing_in(state: AnyEncounter, zone: str) -> list[AnyCombatant]:
    return [one for one in state.combatants.values() if one.zone == zone and one.fighting]


def at_hand(one: AnyCombatant, others: Iterable[AnyCombatant]) -> list[AnyCombatant]:
    """Those in its zone, and those who are in none."""
    return [other for other in others if not zones.apart(one, other)]


def way_to_nearest(state: AnyEncounter, one: AnyCombatant, others: Iterable[AnyCombatant]) -> Route:
    """It crosses no zone that holds one of them. Empty if one is at hand already, or none can be got to."""
    routes = (zones.route_to(state, one, zone or one.zone) for zone in dict.fromkeys(other.zone for other in others))
    found = (route for route in routes if route is not None)
    return min(found, key=lambda route: zones.effort(state, route), default=())


def as_far_as(route: Route, affordable: Callable[[Route], bool]) -> Route:
    return next((route[:end] for end in range(len(route), 0, -1) if affordable(route[:end])), ())


def steps_from(state: AnyEncounter, one: AnyCombatant) -> list[Route]:
    return [(zone,) for zone in state.field.neighbours.get(one.zone, ())]


def ways_back(state: AnyEncounter, one: AnyCombatant, is_shooter: Callable[[AnyCombatant], bool]) -> list[Route]:
    """Steps that leave a friend between a shooter and the foes in its zone. With no such friend it stands fast."""
    here = standing_in(state, one.zone)
    guarded = any(other.side == one.side and not is_shooter(other) for other in here)
    if one.tactic == BRUTE or not guarded or all(other.side == one.side for other in here):
        return []
    return [way for way in steps_from(state, one) if all(each.side == one.side for each in standing_in(state, way[0]))]


def holds_the_line(state: AnyEncounter, one: AnyCombatant, shooting: Callable[[AnyCombatant], float]) -> bool:
    """Whether to let the foes come: its side shoots the better from where it is, and the way to a shooter is by it."""
    if one.tactic == BRUTE or state.round > _ROUNDS_OF_PATIENCE:
        return False
    placed = [each for each in state.combatants.values() if each.fighting and each.zone]
    shooters = {each.zone for each in placed if each.side == one.side and shooting(each)}
    ways = (zones.route_to(state, foe, zone) or () for foe in placed if foe.side != one.side for zone in shooters)
    lead = sum(shooting(each) if each.side == one.side else -shooting(each) for each in placed)
    return lead > 0 and any(one.zone in way for way in ways)


def is_spare(one: AnyCombatant, here: Sequence[AnyCombatant]) -> bool:
    """Whether its side has more in the zone than the foes there can hold back."""
    ours = sum(each.side == one.side for each in here)
    return ours > _HELD_BY_EACH * (len(here) - ours)
