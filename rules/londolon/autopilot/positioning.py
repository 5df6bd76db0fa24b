"""Where the autopilot goes in Londolon, when there are zones.

A shooter keeps a friend between itself and the foe. Anyone else closes with the nearest foe and fights there.
"""

from collections.abc import Sequence
from functools import lru_cache

from rules.core import zones
from rules.core.autopilot import positions
from rules.core.autopilot.tactics import Move
from rules.core.encounter import BRUTE, CUNNING
from rules.core.field import Route
from rules.core.verbs import Command
from rules.londolon.autopilot.aiming import reaches
from rules.londolon.autopilot.options import Candidate, Repertoire, repertoire
from rules.londolon.mechanics import budget, condition_rules, reach
from rules.londolon.state import Fighter, State
from rules.londolon.verbs import actions, movement

# The share of its hit points that it will risk to opportunity attacks, and the share of blows that is expected to land.
_WORTH_THE_RISK, _USUAL_CHANCE = 0.15, 0.6
# A hero is frail beside a friend if it has no more than this share of their hit points and of their blow.
_FRAIL = 0.6


@lru_cache(maxsize=1024)
def _harms(known: Repertoire) -> tuple[tuple[Candidate, float], ...]:
    """What a round of each action deals, leaving out a breath that must recharge."""
    found = []
    for each in known.actions:
        routines = (r for r in known.routines if any(each.name in part.names for part in r.parts))
        strikes = max((sum(part.count for part in r.parts if not part.optional) for r in routines), default=1)
        on_a_save = sum(part.dice.mean for part in each.save.damage) if each.save else 0
        if not (each.kindly or each.recharges):
            found.append((each, (each.mean * each.shots + on_a_save) * strikes))
    return tuple(found)


def _best_round(state: State, one: Fighter, *, from_afar: bool) -> float:
    def is_shot(each: Candidate) -> bool:
        return not each.attack.melee if each.attack else (each.range or 0) >= zones.STEP_FEET.number(state)

    fitting = ((each, harm) for each, harm in _harms(repertoire(one.sheet)) if is_shot(each) == from_afar)
    return max((harm for each, harm in fitting if not each.limited or each.is_ready(state, one)), default=0)


def is_shooter(state: State, one: Fighter) -> bool:
    """A caster with anything to throw stays back, even if it has a harder spell for close quarters."""
    shooting = _best_round(state, one, from_afar=True)
    known = repertoire(one.sheet)
    casts = not known.routines and any(each.spell for each in known.actions)
    return bool(shooting) and (casts or shooting >= _best_round(state, one, from_afar=False))


def _is_sheltered(state: State, one: Fighter) -> bool:
    """Whether it is a frail hero with a feeble blow, who does better to leave the melee to a friend who is up."""

    def outdoes(friend: Fighter) -> bool:
        sturdier = (friend.sheet.max_hp or 0) * _FRAIL >= (one.sheet.max_hp or 0)
        harder = _FRAIL * _best_round(state, friend, from_afar=False) > _best_round(state, one, from_afar=False)
        return sturdier and harder and not is_shooter(state, friend)

    friends = (each for each in state.combatants.values() if each.side == one.side and each.zone and each.fighting)
    return one.hero and one.tactic != BRUTE and any(map(outdoes, friends))


def _keeps_back(state: State, one: Fighter) -> bool:
    return is_shooter(state, one) or _is_sheltered(state, one)


def _holds_the_line(state: State, one: Fighter) -> bool:
    def shooting(each: Fighter) -> float:
        return _best_round(state, each, from_afar=True) if is_shooter(state, each) else 0

    return not is_shooter(state, one) and positions.holds_the_line(state, one, shooting)


def can_walk(state: State, one: Fighter, route: Route, dashes: int = 0) -> bool:
    feet = movement.route_cost(state, one, route) - dashes * condition_rules.speed(state, one)
    return bool(route) and not movement.objection(state, one, feet)


def going(one: Fighter, route: Route) -> Command:
    return Command(movement.move, {"feet": route[-1]}, (one.id,))


def _risk(state: State, one: Fighter, route: Route) -> float:
    """The share of its hit points that opportunity attacks can be expected to take on the way."""
    foes = (foe for foes in reach.threatening(state, one, route) for foe in foes)
    blows = (movement.opportunity_attack(state, foe) for foe in foes if movement.may_strike(state, foe, one))
    harm = sum(part.dice.mean for blow in blows if blow and blow.attack for part in blow.attack.damage)
    return _USUAL_CHANCE * harm / (one.sheet.hp or 1)


def _as_a_bonus(state: State, one: Fighter, action: str) -> Command | None:
    if action not in budget.granted_bonus_actions(one.sheet) or budget.objection(state, one, "bonus"):
        return None
    return Command({"dash": actions.dash, "disengage": actions.disengage}[action], {}, (one.id,), {"bonus": True})


def _leave(state: State, one: Fighter, route: Route, why: str) -> Move | None:
    """Go if it can be done safely, or at little risk."""
    risk = _risk(state, one, route)
    if risk and (slip := _as_a_bonus(state, one, "disengage")):
        return Move(slip, "slips out of reach")
    if risk > _WORTH_THE_RISK:
        return None
    return Move(going(one, route), why + ", risking a blow" * bool(risk))


def _fall_back(state: State, one: Fighter) -> Move | None:
    ways = positions.ways_back(state, one, lambda each: _keeps_back(state, each))
    if (way := next((way for way in ways if can_walk(state, one, way)), None)) is None:
        return None
    move = _leave(state, one, way, "falls back behind the line")
    if move is None and not budget.objection(state, one, "action"):
        return Move(Command(actions.disengage, {}, (one.id,)), "cannot afford a parting blow")
    return move


def _get_by(state: State, one: Fighter, foes: Sequence[Fighter]) -> Move | None:
    """One whom the line cannot hold goes for the shooters behind it."""
    if one.tactic != CUNNING or not positions.is_spare(one, positions.standing_in(state, one.zone)):
        return None
    route = positions.way_to_nearest(state, one, (foe for foe in foes if is_shooter(state, foe)))
    return _leave(state, one, route, "gets by the line") if can_walk(state, one, route) else None


def _close_in(state: State, one: Fighter, route: Route, why: str = "closes with the nearest foe") -> Move | None:
    part = positions.as_far_as(route, lambda part: can_walk(state, one, part))
    return _leave(state, one, part, why) if part else None


def to_the_fallen(
    state: State, one: Fighter, fallen: Sequence[Fighter], why: str = "goes to a fallen ally"
) -> Move | None:
    """For one who can reach none of them from where it stands."""
    route = positions.way_to_nearest(state, one, fallen)
    return _leave(state, one, route, why) if can_walk(state, one, route) else None


def before_acting(state: State, one: Fighter, foes: Sequence[Fighter]) -> Move | None:
    """The move that opens a turn, if it wants one."""
    spent = one.sheet.spent
    if one.id in state.trails or (spent.action and not one.has(condition_rules.DISENGAGED)):
        return None
    if _keeps_back(state, one):
        return _fall_back(state, one)
    if not (route := positions.way_to_nearest(state, one, foes)):
        return _get_by(state, one, foes)
    if not can_walk(state, one, route):
        if can_walk(state, one, route, dashes=1) and (dash := _as_a_bonus(state, one, "dash")):
            return Move(dash, "rushes in")
        if _holds_the_line(state, one):
            return None
    return _close_in(state, one, route)


def worth_aiming_at(state: State, one: Fighter, candidate: Candidate, foes: Sequence[Fighter]) -> Sequence[Fighter]:
    """One who fights hand to hand keeps its attacks for the foes in its own zone, while there are any."""
    near = positions.at_hand(one, foes)
    return near if candidate.attack and near and not is_shooter(state, one) else foes


def out_of_reach(state: State, one: Fighter, foes: Sequence[Fighter]) -> Move | None:
    """For one who has nothing more to do from where it stands. `foes` are those whom it could harm."""
    if not (route := positions.way_to_nearest(state, one, foes)):
        return None
    may_act = not budget.objection(state, one, "action")
    if _holds_the_line(state, one) and not one.sheet.spent.dashes and not budget.attacks_left(one.sheet):
        return Move(Command(actions.dodge, {}, (one.id,)), "holds the line") if may_act else None
    if not is_shooter(state, one) and _is_sheltered(state, one):
        return Move(Command(actions.dodge, {}, (one.id,)), "stays behind the line") if may_act else None
    if is_shooter(state, one):
        shots = [each for each, harm in _harms(repertoire(one.sheet)) if harm and each.is_ready(state, one)]
        if not may_act and any(reaches(state, one, each, foe) for each in shots for foe in foes):
            return None
        route = route[:1]
    if move := _close_in(state, one, route):
        return move
    if may_act and can_walk(state, one, route[:1], dashes=1) and _risk(state, one, route[:1]) <= _WORTH_THE_RISK:
        return Move(Command(actions.dash, {}, (one.id,)), "can neither reach nor shoot")
    return None
