"""Moving, getting down and up, and getting into and out of melee."""

from typing import Annotated

from rules.core import engagement, roster_verbs, zones
from rules.core.copying import changed
from rules.core.effects import EffectImposed, lift
from rules.core.encounter import Effect
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.field import Route
from rules.core.language.kinds import FeetOrZone, Several, Who, one_of, whole
from rules.core.zone_verbs import Walked
from rules.orlandia.mechanics import holds
from rules.orlandia.mechanics.armour import EVADING, RETREATING, RUNNING, SPRINTING, adopt
from rules.orlandia.mechanics.attack import strike
from rules.orlandia.mechanics.budget import AS, Acted, BudgetSet, action, spend
from rules.orlandia.mechanics.conditions import GRAPPLED, PRONE, grant_on, helplessness, inability, speed_of
from rules.orlandia.mechanics.weapons import first_melee
from rules.orlandia.mechanics.words import CANNOT_ATTACK, CANNOT_MOVE, CANNOT_RUN
from rules.orlandia.options import RUN_FROM_MELEE, TERRAIN, TERRAIN_LIMIT, VISIBILITY
from rules.orlandia.state import EXTENDED, FREE, FREE_ACTIONS, NO_COST, NORMAL, SIMPLE, UP, Fighter, OrlandiaPlay, State
from rules.orlandia.verbs.unarmed import is_overborne

# The furthest that a run and a sprint go, in normal movements.
RUN, SPRINT = 2, 4

Feet = Annotated[int, whole(1)]


def hampered_by(state: State, one: Fighter) -> str:
    """What forbids a charge and limits a move, or nothing."""
    if TERRAIN.of(state) == "difficult":
        return "in difficult terrain"
    if VISIBILITY.of(state) == "limited":
        return "in limited visibility"
    return (why := grant_on(one, CANNOT_RUN)) and f"while {why}"


def held_back(state: State, one: Fighter) -> str:
    """Why it can neither run nor charge from where it is, or nothing."""
    if RUN_FROM_MELEE.is_on(state):
        return ""
    if one.has(PRONE):
        return "is prone, and must stand first"
    foe = tied_down_by(state, one)
    return f"is engaged with {foe.name}, and must disengage" if foe else ""


def furthest_move(state: State, one: Fighter) -> int:
    return speed_of(state, one) * (TERRAIN_LIMIT.number(state) if hampered_by(state, one) else SPRINT)


def set_off(play: OrlandiaPlay, one: Fighter) -> None:
    """Whoever is held stays put, and whoever holds another lets go to move."""
    if why := grant_on(one, CANNOT_MOVE):
        advice = "must escape by a grapple attack before moving" if why == GRAPPLED else "cannot move"
        play.forbid(f"{one.name} is {why}, and {advice}")
    holds.let_go_of_all(play, one.id)


def route_feet(state: State, route: Route) -> int:
    return zones.effort(state, route) * zones.STEP_FEET.number(state)


def _way(play: OrlandiaPlay, to: int | str) -> tuple[Route, int]:
    """The zones that a move enters, if it names one, and its length."""
    if isinstance(to, int):
        return (), to
    route = zones.require_route(play.state, play.actor, to)
    return route, route_feet(play.state, route)


def tied_down_by(state: State, one: Fighter) -> Fighter | None:
    """A foe in melee who keeps it from simply walking out of its zone."""
    return next((foe for foe in engagement.foes_in_melee(state, one) if not helplessness(foe)), None)


def require_out_of_melee(play: OrlandiaPlay, one: Fighter) -> None:
    if foe := tied_down_by(play.state, one):
        play.forbid(f"{one.name} is engaged with {foe.name}, and must disengage to leave {one.zone}")


def walk(play: OrlandiaPlay, one: Fighter, route: Route, price: str = "") -> None:
    if route:
        play.emit(Walked(one.id, route, price))


def _require_range(play: OrlandiaPlay, one: Fighter, feet: int) -> None:
    if feet > (most := furthest_move(play.state, one)):
        why = hampered_by(play.state, one) or "in a round, which is four times normal movement"
        play.forbid(f"{one.name} can move no more than {most} ft {why}")


@action("move", "By distance", "Half move is Simple, full Normal; 2x or 4x is Extended and lowers AC.", key="w")
def move(play: OrlandiaPlay, feet: FeetOrZone) -> None:
    (route, feet), price = _way(play, feet), ""
    if route:
        require_out_of_melee(play, play.actor)
    speed, budget = speed_of(play.state, play.actor), play.state.scene.budget(play.actor.id)
    _require_range(play, play.actor, feet)
    if feet > speed:
        if why := held_back(play.state, play.actor):
            play.forbid(f"{play.actor.name} {why}: a move past {speed} ft is a run")
        stance = SPRINTING if feet > RUN * speed else RUNNING
        ranged = f", {stance.ranged:+} against missiles" if stance.ranged else ""
        actor = spend(play, "runs", f"{feet} ft, AC {stance.melee:+} in melee{ranged}", cost=EXTENDED, feet=feet)
        # Outside a fight no turn comes to end the last run.
        lift(play, actor.id, (RUNNING if stance is SPRINTING else SPRINTING).name)
        adopt(play, actor.id, stance)
    else:
        cost = SIMPLE if 2 * feet <= speed and budget.simple else NORMAL
        actor = spend(play, "moves" * (not route), f"{feet} ft", cost=cost, feet=feet)
        price = f"{feet} ft, {play.command.riders.get(AS.name, cost).capitalize()}"
        if budget.moved + feet > speed:
            play.forbid(
                f"Normal and Simple moves together stay within {speed} ft, and {actor.name} has gone {budget.moved}"
            )
    set_off(play, actor)
    walk(play, actor, route, price)


@action("disengage", EXTENDED, "Fighting: half move. Hasty: 4x move, AC -2, and foes strike free.")
def disengage(
    play: OrlandiaPlay, options: Annotated[str, one_of("fighting", "hasty")], feet: FeetOrZone | None = None
) -> None:
    route, feet = ((), None) if feet is None else _way(play, feet)
    hasty = options == "hasty"
    distance = "" if feet is None else f"{feet} ft"
    deed = "disengages in haste" if hasty else "makes a fighting withdrawal"
    actor = spend(play, deed, ", ".join(filter(None, (distance, "AC -2" * hasty))), feet=feet or 0)
    set_off(play, actor)
    if feet and not hasty and 2 * feet > speed_of(play.state, actor):
        half = speed_of(play.state, actor) // 2
        play.forbid(f"A fighting disengage covers half of normal movement, {half} ft for {actor.name}")
    _require_range(play, actor, feet or 0)
    if (feet or 0) > speed_of(play.state, actor) and actor.has(PRONE) and (why := held_back(play.state, actor)):
        play.forbid(f"{actor.name} {why}")
    if play.state.round and AS.name not in play.command.riders:
        budget = play.state.scene.budget(actor.id)
        if budget.free < FREE_ACTIONS:
            play.forbid(f"Whoever disengages does nothing else that round, and {actor.name} has taken a Free action")
        play.emit(BudgetSet(actor.id, changed(budget, free=0)))
    if hasty:
        adopt(play, actor.id, RETREATING)
        _run_the_gauntlet(play, actor)
    engagement.part(play, actor.id)
    if play[actor.id].sheet.status == actor.sheet.status:
        walk(play, actor, route)


@action("flee", EXTENDED, "A monster disengages in haste and, if it lives, leaves the fight.")
def flee(play: OrlandiaPlay) -> None:
    actor = play.actor
    if actor.hero:
        raise NotUnderstood(f"That would remove {actor.name} from the save: disengage hasty gets a hero away")
    disengage.handler(play, options="hasty")
    if play[actor.id].sheet.status == UP:
        roster_verbs.remove.handler(play, (actor.id,))


def _run_the_gauntlet(play: OrlandiaPlay, runner: Fighter) -> None:
    for foe in engagement.engaged_with(play.state, runner.id):
        if play[runner.id].sheet.status != UP:
            return
        if foe.side == runner.side or inability(foe) or grant_on(foe, CANNOT_ATTACK):
            continue
        if weapon := first_melee(foe):
            play.emit(Acted(foe.id, NO_COST, deed="gets a free attack on", target=runner.id))
            strike(play, foe, runner.id, weapon)
        else:
            play.emit(Remarked(f"{foe.name} is owed a free attack, but has no melee attack at hand to roll"))


@action("evade", EXTENDED, "+4 AC against one opponent until your next turn.")
def evade(play: OrlandiaPlay, target: Who) -> None:
    actor = spend(play, "evades", "AC +4", target=target)
    if target == actor.id:
        play.forbid(f"{actor.name} must choose an opponent to evade")
    adopt(play, actor.id, EVADING, target)


@action("engage", NO_COST, "Note who is in melee with whom. A melee attack does this too.")
def engage(play: OrlandiaPlay, targets: Several) -> None:
    for who in targets:
        actor = spend(play, "engages", target=who)
        if who == actor.id or not engagement.can_engage(play[who]):
            play.forbid(f"{actor.name} can only engage someone else who is here and still up")
        if zones.apart(actor, play[who]):
            raise NotUnderstood(f"Engaging needs the same zone: {zones.whereabouts(actor, play[who])}")
        engagement.engage(play, actor, play[who])


@action("drop-prone", FREE, "Lie flat. The prone are easier to hit.")
def drop_prone(play: OrlandiaPlay) -> None:
    actor = spend(play, "drops prone")
    if actor.has(PRONE):
        play.forbid(f"{actor.name} is prone already")
    play.emit(EffectImposed(actor.id, Effect(PRONE)))


@action("stand", SIMPLE, "Get up from prone.")
def stand(play: OrlandiaPlay) -> None:
    actor = spend(play, "stands up")
    if not actor.has(PRONE):
        play.forbid(f"{actor.name} is not prone")
    if play.state.round and is_overborne(actor):
        play.forbid(f"{actor.name} was overborne, and stays prone until the round ends")
    lift(play, actor.id, PRONE)
