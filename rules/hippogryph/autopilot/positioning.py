"""Where the autopilot goes in Hippogryph, when there are zones."""

from rules.core import zones
from rules.core.autopilot import positions
from rules.core.autopilot.tactics import Move
from rules.core.field import Route
from rules.core.verbs import Command
from rules.hippogryph.autopilot import options
from rules.hippogryph.mechanics.skills import ATTRIBUTES, is_fighting, rating
from rules.hippogryph.state import Approach, Fighter, State
from rules.hippogryph.verbs import movement


def is_close(approach: Approach) -> bool:
    """Whether it needs the same zone: a Fight, or a blow with no skill behind it."""
    unskilled = all(trait in ATTRIBUTES for trait in approach.traits)
    return is_fighting(approach.traits) or (unskilled and not approach.mental)


def _is_shooter(one: Fighter) -> bool:
    return not is_close(max(options.attacks(one.sheet), key=lambda each: rating(one.sheet, each.traits)))


def _shooting(one: Fighter) -> float:
    return not all(map(is_close, options.attacks(one.sheet)))


def going(one: Fighter, route: Route) -> Command:
    return Command(movement.move, {"zone": route[-1]}, (one.id,))


def before_acting(state: State, one: Fighter) -> Move | None:
    """For one who is up and has its action."""

    def is_open(route: Route) -> bool:
        return not movement.objection(state, one, route)

    def is_free(route: Route) -> bool:
        return is_open(route) and not movement.takes_action(state, one, route)

    if zones.trail_of(state, one.id).left:
        return None
    if _is_shooter(one):
        back = next(filter(is_free, positions.ways_back(state, one, _is_shooter)), None)
        return Move(going(one, back), "falls back to attack from behind the line") if back else None
    route = positions.way_to_nearest(state, one, state.opponents(one))
    if not route or (not is_free(route) and positions.holds_the_line(state, one, _shooting)):
        return None
    part = positions.as_far_as(route, is_free) if _shooting(one) else ()
    part = part or positions.as_far_as(route, is_open)
    return Move(going(one, part), "closes with the nearest foe") if part else None
