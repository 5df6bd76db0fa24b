"""`move`: one step comes free with a turn, and a second takes the action."""

from rules.core import zones
from rules.core.field import Route
from rules.core.language.kinds import ZoneName, whole
from rules.core.options import Option
from rules.core.text import plural
from rules.core.verbs import verb
from rules.core.zone_verbs import Walked
from rules.hippogryph.mechanics import turns
from rules.hippogryph.state import Fighter, HippogryphPlay, State

FREE_STEPS = Option("zone-free-steps", "1", whole(0, 50), "The steps that come free with a turn.", house=True)
ACTION_STEPS = Option("zone-action-steps", "1", whole(0, 50), "The further steps that the action buys.", house=True)


def steps_taken(state: State, one: Fighter) -> int:
    left = zones.trail_of(state, one.id).left
    return zones.effort(state, (*left[1:], one.zone)) if left else 0


def takes_action(state: State, one: Fighter, route: Route) -> bool:
    """Whether this is the move that goes past the free steps."""
    taken = steps_taken(state, one)
    return taken <= FREE_STEPS.number(state) < taken + zones.effort(state, route)


def objection(state: State, one: Fighter, route: Route) -> str:
    if one.id != state.active:
        return f"It is not {one.name}'s turn, and only defending happens off-turn"
    most = FREE_STEPS.number(state) + ACTION_STEPS.number(state)
    if (steps := steps_taken(state, one) + zones.effort(state, route)) > most:
        return f"A turn allows {plural(most, 'step')} with the action, and that would make {steps}"
    if takes_action(state, one, route) and not turns.has_action(state, one):
        return f"{one.name} has acted already, and to go that far takes the action"
    return ""


@verb("move", "Go to a zone. One step comes free with a turn, and a second takes the action.", cost="free", key=">")
def move(play: HippogryphPlay, zone: ZoneName) -> None:
    state, one = play.state, play.actor
    route, cost = zones.require_route(state, one, zone), ""
    turns.require_present(play, one.id)
    if state.round:
        if why := objection(state, one, route):
            play.forbid(why)
        cost = "the action" if takes_action(state, one, route) else "free"
        if cost != "free":
            play.emit(turns.ActionSpent(one.id))
    play.emit(Walked(one.id, route, cost))
