"""What the autopilot does off a creature's turn: legendary and lair actions, and answers to a blow."""

from collections.abc import Sequence

from rules.core.autopilot.tactics import Move
from rules.core.events import Event
from rules.core.features import query
from rules.core.features.clauses import Trigger
from rules.core.features.offers import Opening
from rules.core.features.triggers import ON_HIT
from rules.core.verbs import Command
from rules.core.zone_verbs import Walked
from rules.londolon.autopilot import tolls
from rules.londolon.autopilot.auras import is_near
from rules.londolon.autopilot.choices import foes_of
from rules.londolon.autopilot.options import candidate_of, repertoire
from rules.londolon.autopilot.scoring import Plan, outlook_of, plans_for
from rules.londolon.autopilot.sway import sway_of
from rules.londolon.autopilot.tolls import BADLY_HURT
from rules.londolon.magic import answers
from rules.londolon.mechanics import abilities, budget, hit_record, offers, resources, revising
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import Fighter, Hit, State
from rules.londolon.verbs import attack, cast, movement, revise
from rules.londolon.verbs.abilities import use

# Legendary Resistance is kept for a condition that costs this much of each round, or this share of the hit points left.
_GRAVE_CONDITION, _GRAVE_HARM = 0.4, 0.2
# The least spell worth countering.
_WORTH_COUNTERING = 2


def between_turns(state: State, one: Fighter) -> Move | None:
    if not repertoire(one.sheet).interludes:
        return None
    lair = abilities.lair_due(state, one)
    due = (*lair, *abilities.legendary_due(state, one))
    if not due or not (foes := foes_of(state, one)):
        return None
    candidates = [
        candidate for candidate in repertoire(one.sheet).interludes if any(candidate.ability is each for each in due)
    ]
    # With fewer turns to follow than points to spend, a point saved is a point lost.
    is_scarce = sum(other.fighting for other in state.combatants.values()) > budget.legendary_left(one.sheet)

    def value(plan: Plan) -> tuple[bool, float]:
        points = plan.candidate.ability.cost if is_scarce and plan.candidate.ability else 1
        return plan.candidate.cost == "lair", plan.worth / max(1, points)

    plan = max(plans_for(state, one, candidates, foes), key=value, default=None)
    return (
        Move(plan.candidate.command(one.id, plan.targets), f"has a {plan.candidate.cost} action to spend")
        if plan
        else None
    )


def _is_grave(blow: Hit) -> bool:
    if any(
        -sway_of(each.name, each.does).lean >= _GRAVE_CONDITION for each in (*blow.impact.effects, *blow.shakes_off)
    ):
        return True
    if blow.outcome is None or blow.if_saved is None:
        return False
    spared = blow.outcome.dealt - sum(hurt.amount for hurt in blow.if_saved.hurts)
    return spared > 0 and spared >= _GRAVE_HARM * (blow.outcome.before.hp or 0)


def _resist(state: State, one: Fighter) -> Move | None:
    resistance, failed = revising.legendary_resistance(one), revising.last_blow(state, "saved", one.id)
    if not (resistance and failed and _is_grave(failed)) or resources.uses_left(one.sheet, resistance) == 0:
        return None
    if revising.is_fresh(state, failed) and revising.is_as_left(state, one.id):
        return Move(Command(revise.revise, {"how": "saved"}, (one.id,)), "cannot afford to fail that save")
    return None


def _can_spare(state: State, one: Fighter, slot: int = 0) -> bool:
    """Whether the fight, or its own state, is bad enough to spend what only a rest brings back."""
    is_low = (one.sheet.hp or 0) <= BADLY_HURT * (one.sheet.max_hp or 0)
    return is_low or outlook_of(state, one, foes_of(state, one)).is_worth_spending(slot)


def _cast_in_answer(state: State, one: Fighter, *, thrifty: bool) -> Move | None:
    for spell, slot, target in answers.open_to(state, one):
        last = answers.open_spell(state) if spell.answers == "spell" else None
        if (last is None or last.slot >= _WORTH_COUNTERING) and (not thrifty or _can_spare(state, one, slot)):
            arguments = {"name": spell.name.lower(), "level": slot, "targets": () if spell.on_self else (target.id,)}
            why = (
                f"will not have {last.name} cast" if last else "can turn that hit aside" if spell.parry else "hits back"
            )
            return Move(Command(cast.cast, arguments, (one.id,)), why)
    return None


def _helps(opening: Opening) -> bool:
    """What cannot be weighed, such as halving a hit, is taken to be for the good of whoever is offered it."""
    rule, occasion, side = opening.rule, opening.occasion, opening.owner.side
    if rule.clause.key == ON_HIT and not (occasion.other and occasion.other.fighting):
        return False
    gains = [-sum(toll) if whom.side == side else sum(toll) for whom, toll in tolls.tolls_of(rule, occasion)]
    return not gains or sum(gains) > 0


def _is_precious(one: Fighter, opening: Opening) -> bool:
    ability = None if opening.rule.effect else one.sheet.ability(opening.rule.name)
    limit = ability and resources.holder(one.sheet, ability).limit
    return bool(limit and limit.per in ("day", "rest")) or tolls.spends_a_slot([opening.rule])


def _take_offer(state: State, one: Fighter, *, thrifty: bool) -> Move | None:
    """A choice of its own, or an aura of its own that a friend is taken to stand in."""
    for opening in offers.after_hits(state):
        holder, aura = opening.occasion.one, opening.rule.clause.aura
        if opening.owner.id != one.id or opening.needs_names or not offers.can_pay(state, opening):
            continue
        if holder.id == one.id:
            is_wanted = opening.is_choice
        else:
            is_wanted = (
                aura is not None and holder.side == one.side and bool(one.zone or is_near(one, holder, aura.feet))
            )
        if is_wanted and _helps(opening) and (not (thrifty and _is_precious(one, opening)) or _can_spare(state, one)):
            arguments = {"name": opening.rule.name, "targets": () if holder.id == one.id else (holder.id,)}
            return Move(Command(use, arguments, (one.id,)), "has an answer to that")
    return None


def _in_death(state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
    throes = (candidate_of(one.sheet, each) for each in one.sheet.section("trait") if each.cue == "death")
    if any(isinstance(event, abilities.Used) and event.who == one.id for event in events):
        return None
    for plan in plans_for(state, one, filter(None, throes), foes_of(state, one)):
        return Move(plan.candidate.command(one.id, plan.targets), "takes its foes with it")
    return None


def _has_offers(one: Fighter) -> bool:
    clauses = [rule.clause for rules in query.index_of(WORDS, one).values() for rule in rules]
    return any(each.aura or (isinstance(each, Trigger) and each.optional) for each in clauses)


def to_events(state: State, one: Fighter, events: Sequence[Event], *, thrifty: bool) -> Move | None:
    is_struck = is_involved = has_seen_a_spell = False
    for event in events:
        if type(event) is hit_record.Struck:
            is_struck |= event.blow.target == one.id
            is_involved = (
                is_involved or one.id in (event.blow.target, event.blow.source) or bool(query.auras_of(WORDS, one))
            )
        elif type(event) is cast.Cast:
            has_seen_a_spell |= event.who != one.id and bool(event.slot)
    move = _resist(state, one) if is_struck else None
    if not move and is_involved and _has_offers(one):
        move = _take_offer(state, one, thrifty=thrifty)
    if not move and (is_struck or has_seen_a_spell) and not one.sheet.spent.reaction:
        move = _cast_in_answer(state, one, thrifty=thrifty)
    if not move and is_struck and one.sheet.finished:
        move = _in_death(state, one, events)
    return move or (_to_a_move(state, one, events) if one.zone else None)


def _to_a_move(state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
    """The autopilot's own opportunity attacks are part of the move, so this only stops it for a player's."""
    for event in events:
        if isinstance(event, Walked) and one.id in event.provoked and movement.may_strike(state, one, state[event.who]):
            return Move(Command(attack.attack, {"target": event.who, "opportunity": True}, (one.id,)), "strikes")
    return None
