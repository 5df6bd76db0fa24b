"""Moving by feet or from zone to zone, standing up, and closing with a foe."""

from attrs import frozen

from rules.core import effects, engagement, zones
from rules.core.encounter import Id, in_tag_order
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Remarked, Voice
from rules.core.field import Route
from rules.core.language.kinds import FeetOrZone, Several
from rules.core.text import listed
from rules.core.verbs import Command, verb
from rules.core.zone_verbs import Walked
from rules.londolon.mechanics import budget, condition_rules, reach, resources
from rules.londolon.mechanics.attack import is_charmed_by
from rules.londolon.mechanics.condition_rules import DISENGAGED, GRAPPLED, HIDING, PRONE
from rules.londolon.mechanics.spell_words import CANNOT_STAND
from rules.londolon.statblock import Ability
from rules.londolon.state import Fighter, LondolonPlay, State
from rules.londolon.verbs.actions import Acted
from rules.londolon.verbs.attack import attack


@frozen
class Moved(PublicEvent):
    tag = "moved"
    who: Id
    feet: int
    crawling: bool = False

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} {'crawls' if self.crawling else 'moves'} {self.feet} feet"


def objection(state: State, one: Fighter, feet: int, *, free: bool = False) -> str:
    if why := condition_rules.immobility(one):
        return f"{one.name} is {why} and cannot move"
    if free or not state.round:
        return ""
    if why := budget.off_turn(state, one):
        return why
    left = budget.movement_left(state, one)
    return f"{one.name} has {left} feet of movement left, and needs {feet}" if left < feet else ""


def standing_cost(state: State, one: Fighter) -> int:
    return max(1, condition_rules.speed(state, one) // 2)


def can_stand(state: State, one: Fighter) -> bool:
    is_held_down = condition_rules.grant_on(one, CANNOT_STAND)
    return one.has(PRONE) and not (is_held_down or objection(state, one, standing_cost(state, one)))


def _require_movement(play: LondolonPlay, feet: int) -> None:
    if "bonus" in play.command.riders:
        raise NotUnderstood("Movement is not a bonus action: dash bonus gives more of it")
    if why := objection(play.state, play.actor, feet, free="free" in play.command.riders):
        play.forbid(why)


def _pay(play: LondolonPlay, feet: int) -> None:
    if "free" not in play.command.riders:
        budget.record(play, play.actor.id, moved=play.actor.sheet.spent.moved + feet)


def _spend(play: LondolonPlay, feet: int) -> None:
    _require_movement(play, feet)
    _pay(play, feet)


@verb(
    "move",
    "Move some feet, or to a zone. Crawling and difficult ground each cost a foot more for every foot.",
    cost="movement",
    key=">",
)
def move(play: LondolonPlay, feet: FeetOrZone, *, difficult: bool = False) -> None:
    if isinstance(feet, str):
        _travel(play, zones.require_route(play.state, play.actor, feet), difficult=difficult)
        return
    crawling = play.actor.has(PRONE)
    _spend(play, feet * (1 + crawling + difficult))
    play.emit(Moved(play.actor.id, feet, crawling))


def route_cost(state: State, one: Fighter, route: Route, *, difficult: bool = False) -> int:
    """In feet. Even the slowest can take one plain step in a turn."""
    step = zones.STEP_FEET.number(state)
    steps = len(route) * zones.DIFFICULT_STEPS.number(state) if difficult else zones.effort(state, route)
    return min(step, condition_rules.speed(state, one) or step) * (steps + len(route) * one.has(PRONE))


def opportunity_attack(state: State, foe: Fighter) -> Ability | None:
    """Its hardest melee attack."""
    melee = (each for each in foe.sheet.listed_attacks if each.attack and each.attack.melee)
    ready = (each for each in melee if each.section == "action" and resources.is_ready(state, foe, each))
    return max(ready, key=lambda each: sum(p.dice.mean for p in each.attack.damage) if each.attack else 0, default=None)


def may_strike(state: State, foe: Fighter, mover: Fighter) -> bool:
    """Whether the foe is able to make an opportunity attack on the mover."""
    unseen = mover.has("invisible") or mover.has(HIDING) or foe.has("blinded")
    if not (state.round and mover.fighting) or unseen or mover.has(DISENGAGED) or is_charmed_by(foe, mover.id):
        return False
    armed = budget.has_unknown_features(foe) or opportunity_attack(state, foe) is not None
    return armed and not budget.objection(state, foe, "reaction")


def _travel(play: LondolonPlay, route: Route, *, difficult: bool) -> None:
    """The route is walked in legs, so that a foe on autopilot strikes while the mover is still in its zone."""
    state, one = play.state, play.actor
    whole = route_cost(state, one, route, difficult=difficult)
    _require_movement(play, whole)
    passed = reach.threatening(state, one, route)
    threats = [in_tag_order(foe for foe in foes if may_strike(state, foe, one)) for foes in passed]
    automatic = {foe.id: foe for foes in threats for foe in foes if _strikes_unbidden(play, foe, one)}
    if automatic:
        strikers = listed(foe.name for foes in threats for foe in foes)
        play.emit(Remarked(f"{one.name} makes for {route[-1]} ({whole} feet). {strikers} may strike"))
    starts = [at for at, foes in enumerate(threats) if not at or any(foe.id in automatic for foe in foes)]
    for start, stop in zip(starts, (*starts[1:], len(route)), strict=True):
        for foe in threats[start]:
            weapon = opportunity_attack(play.state, play[foe.id]) if foe.id in automatic else None
            if weapon and may_strike(play.state, play[foe.id], play[one.id]):
                play.do(Command(attack, {"target": one.id, "with_": weapon.name, "opportunity": True}, (foe.id,)))
        now, leg = play[one.id], route[start:stop]
        feet = route_cost(play.state, now, leg, difficult=difficult)
        if automatic and _is_stopped(play, one, feet):
            play.emit(Remarked(f"{one.name} gets no further than {now.zone}"))
            return
        _pay(play, feet)
        offered = tuple(foe.id for foes in threats[start:stop] for foe in foes if foe.id not in automatic)
        play.emit(Walked(one.id, leg, f"{feet} feet" if state.round else "", offered))
        _let_go(play, one.id)


def _let_go(play: LondolonPlay, who: Id) -> None:
    """A grapple does not stretch from one zone to the next."""
    for held in play.state.combatants.values():
        for effect in held.effects if zones.apart(play[who], held) else ():
            if effect.name == GRAPPLED and effect.source == who:
                effects.lift_effect(play, held.id, effect)


def _strikes_unbidden(play: LondolonPlay, foe: Fighter, mover: Fighter) -> bool:
    can_roll = bool(foe.sheet.listed_attacks) and mover.sheet.ac is not None
    return can_roll and (foe.auto or foe.id in play.piloted)


def _is_stopped(play: LondolonPlay, before: Fighter, feet: int) -> bool:
    """Whether a blow on the way has felled the mover, or slowed it so that it cannot pay for the next leg."""
    now = play[before.id]
    hampered = now.sheet.status != before.sheet.status or now.conditions != before.conditions
    return hampered and bool(objection(play.state, now, feet, free="free" in play.command.riders))


@verb("engage", "With zones, come within 5 feet of someone in yours. A melee attack does this too.", cost="movement")
def engage(play: LondolonPlay, targets: Several) -> None:
    one = play.actor
    for other in (play[who] for who in targets):
        if unplaced := next((each for each in (one, other) if not each.zone), None):
            raise NotUnderstood(f"Engagement needs zones, and {unplaced.name} is in none: set {unplaced.tag} at=ZONE")
        if zones.apart(one, other):
            raise NotUnderstood(f"Engaging needs the same zone: {zones.whereabouts(one, other)}")
        if other.id == one.id or not (engagement.can_engage(one) and engagement.can_engage(other)):
            raise NotUnderstood(f"{one.name} can only engage someone else, and both must be up")
        _require_movement(play, 0)
        play.emit(Acted(one.id, "engage", other.id))
        engagement.engage(play, one, other)


@verb("stand", "Get up from prone, for half your speed.", cost="movement")
def stand(play: LondolonPlay) -> None:
    one = play.actor
    if not one.has(PRONE):
        raise NotUnderstood(f"{one.name} is not prone")
    if why := condition_rules.grant_on(one, CANNOT_STAND):
        play.forbid(f"{one.name} is {why} and cannot stand up")
    _spend(play, standing_cost(play.state, one))
    play.emit(Acted(one.id, "stand"))
    effects.lift(play, one.id, PRONE)
