"""How far apart combatants are. Each answer is None where one of them has not been placed in a zone."""

from math import inf

from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.field import Route, Trail
from rules.core.language.kinds import whole
from rules.core.options import Option

STEP_FEET = Option("zone-feet", "25", whole(5, 1000), "The feet from one zone to the next.", house=True)
DIFFICULT_STEPS = Option(
    "zone-difficult", "2", whole(1, 10), "How many steps it costs to enter a difficult zone.", house=True
)
ENGAGED_FEET = Option(
    "zone-engaged", "5", whole(0, 1000), "With zones, only the engaged are within this many feet.", house=True
)
_NO_TRAIL = Trail()


def steps_between(state: AnyEncounter, one: AnyCombatant, other: AnyCombatant) -> float | None:
    """Infinite if no way joins their zones."""
    if not (one.zone and other.zone):
        return None
    return state.field.steps[one.zone].get(other.zone, inf)


def feet_between(state: AnyEncounter, one: AnyCombatant, other: AnyCombatant) -> float | None:
    """The range from one to the other, which is nothing within a zone."""
    steps = steps_between(state, one, other)
    return steps and steps * STEP_FEET.number(state)


def apart(one: AnyCombatant, other: AnyCombatant) -> bool:
    """Whether they are known to be in different zones."""
    return one.zone != other.zone and bool(one.zone and other.zone)


def within(state: AnyEncounter, one: Id, other: Id, feet: int) -> bool | None:
    """Whether an aura this wide reaches: first those engaged, then the zone, and a step more for each step's feet."""
    if one == other:
        return True
    if (steps := steps_between(state, state[one], state[other])) is None:
        return None
    if feet <= ENGAGED_FEET.number(state):
        return other in state.engaged.get(one, ())
    return steps * STEP_FEET.number(state) < feet


def trail_of(state: AnyEncounter, who: Id) -> Trail:
    return state.trails.get(who, _NO_TRAIL)


def ran_up(state: AnyEncounter, who: Id) -> bool | None:
    """Whether it entered its zone this turn, and has not attacked since."""
    return trail_of(state, who).run_up if state[who].zone else None


def route_to(state: AnyEncounter, one: AnyCombatant, zone: str) -> Route | None:
    """The shortest way for one who has been placed, or None if there is no way."""
    return state.field.route(one.zone, zone, DIFFICULT_STEPS.number(state))


def require_route(state: AnyEncounter, one: AnyCombatant, zone: str) -> Route:
    if not one.zone:
        raise NotUnderstood(f"{one.name} is in no zone yet: set {one.tag} at=ZONE")
    if one.zone == zone:
        raise NotUnderstood(f"{one.name} is in {zone} already, and moving within a zone is free")
    if (route := route_to(state, one, zone)) is None:
        raise NotUnderstood(f"No way leads from {one.zone} to {zone}: set {one.tag} at=ZONE puts them there")
    return route


def effort(state: AnyEncounter, route: Route) -> int:
    """How many plain steps a route is worth."""
    return sum(DIFFICULT_STEPS.number(state) if state.field[name].difficult else 1 for name in route)


def whereabouts(one: AnyCombatant, other: AnyCombatant) -> str:
    """For a refusal."""
    return f"{one.name} is in {one.zone}, and {other.name} in {other.zone}"
