"""Where the autopilot goes in Orlandia, when there are zones."""

from rules.core import zones
from rules.core.autopilot import positions
from rules.core.autopilot.tactics import Move
from rules.core.field import Route
from rules.core.turns import next_
from rules.core.verbs import Command
from rules.orlandia.autopilot.options import repertoire
from rules.orlandia.mechanics.conditions import speed_of
from rules.orlandia.state import Fighter, State, standing_foes
from rules.orlandia.verbs import movement
from rules.orlandia.verbs.affordable import can_afford


def can_walk(state: State, one: Fighter, route: Route) -> bool:
    """Whether the rules would accept the move, which is counted on to take at least the Normal action."""
    feet, budget, speed = movement.route_feet(state, route), state.scene.budget(one.id), speed_of(state, one)
    if not budget.normal or movement.tied_down_by(state, one) or not can_afford(state, one, movement.move):
        return False
    if feet <= speed:
        return budget.moved + feet <= speed
    return bool(budget.extended) and feet <= movement.furthest_move(state, one) and not movement.held_back(state, one)


def can_charge(state: State, one: Fighter, foe: Fighter) -> bool:
    """Whether the ground between the two allows it, with no other foe in the way."""
    if not (one.zone and foe.zone):
        return True
    route = zones.route_to(state, one, foe.zone) or ()
    barred = any(each.side != one.side for zone in route[:-1] for each in positions.standing_in(state, zone))
    if barred or any(state.field[zone].difficult for zone in route):
        return False
    return speed_of(state, one) <= movement.route_feet(state, route) <= movement.RUN * speed_of(state, one)


def going(one: Fighter, route: Route) -> Command:
    return Command(movement.move, {"feet": route[-1]}, (one.id,))


def _shooting(one: Fighter) -> float:
    missile = repertoire(one).missile
    return missile.damage.mean * missile.times if missile else 0


def is_shooter(one: Fighter) -> bool:
    melee = repertoire(one).melee
    return _shooting(one) > (melee.damage.mean * melee.times if melee else 0)


def before_striking(state: State, one: Fighter) -> Move | None:
    """A shooter gets behind the line, if no foe has hold of it yet."""
    for way in positions.ways_back(state, one, is_shooter) if is_shooter(one) else ():
        if can_walk(state, one, way):
            return Move(going(one, way), "falls back to shoot from behind the line")
    return None


def out_of_reach(state: State, one: Fighter) -> Move:
    """For one who can strike nobody from where it stands."""
    route = positions.way_to_nearest(state, one, standing_foes(state, one))
    if not (route and state.scene.budget(one.id).normal):
        return Move(Command(next_))
    if positions.holds_the_line(state, one, _shooting):
        return Move(Command(next_), "holds the line")

    def is_prudent(part: Route) -> bool:
        """A sprint leaves it wide open, so it sprints only if one step needs that."""
        runs = movement.route_feet(state, part) <= movement.RUN * speed_of(state, one)
        return (runs or len(part) == 1) and can_walk(state, one, part)

    if part := positions.as_far_as(route, is_prudent):
        return Move(going(one, part), "closes with the nearest foe")
    return Move(Command(next_), "cannot get to its foes")
