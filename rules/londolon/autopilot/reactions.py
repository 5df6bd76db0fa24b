"""What the autopilot does off a creature's turn: legendary and lair actions, and answers to a blow."""

from collections.abc import Sequence

from rules.core.autopilot.tactics import Move
from rules.core.events import Event
from rules.core.verbs import Command
from rules.core.zone_verbs import Walked
from rules.londolon.autopilot.choices import foes_of
from rules.londolon.autopilot.options import candidate_of, repertoire
from rules.londolon.autopilot.scoring import Plan, hampering, plans_for
from rules.londolon.magic import answers
from rules.londolon.mechanics import abilities, budget, damage, offers, resources, revising
from rules.londolon.state import Fighter, Hit, State
from rules.londolon.verbs import attack, cast, movement, revise
from rules.londolon.verbs.abilities import use

# Legendary Resistance is kept for a condition that costs this much of each round, or this share of the hit points left.
_GRAVE_CONDITION, _GRAVE_HARM = 0.5, 0.2


def between_turns(state: State, one: Fighter) -> Move | None:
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


def _use(one: Fighter, name: str) -> Command:
    return Command(use, {"name": name}, (one.id,))


def _is_grave(blow: Hit) -> bool:
    if any(hampering(effect.name) >= _GRAVE_CONDITION for effect in (*blow.impact.effects, *blow.shakes_off)):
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


def _turn_aside(state: State, one: Fighter) -> Move | None:
    for spell, slot, _ in answers.open_to(state, one):
        if spell.parry:
            return Move(
                Command(cast.cast, {"name": spell.name.lower(), "level": slot}, (one.id,)), "can turn that hit aside"
            )
    return None


def _take_offer(state: State, one: Fighter) -> Move | None:
    for opening in offers.after_hits(state):
        if (
            opening.owner.id == one.id
            and opening.is_choice
            and not opening.needs_names
            and offers.can_pay(state, opening)
        ):
            return Move(_use(one, opening.rule.name), "has an answer to that")
    return None


def _in_death(state: State, one: Fighter) -> Move | None:
    throes = (candidate_of(one.sheet, each) for each in one.sheet.section("trait") if each.cue == "death")
    for plan in plans_for(state, one, filter(None, throes), foes_of(state, one)):
        return Move(plan.candidate.command(one.id, plan.targets), "takes its foes with it")
    return None


def to_a_blow(state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
    if not any(isinstance(event, damage.Struck) and event.blow.target == one.id for event in events):
        return None
    return (
        _resist(state, one)
        or _take_offer(state, one)
        or _turn_aside(state, one)
        or (_in_death(state, one) if one.sheet.finished else None)
    )


def to_a_move(state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
    """The autopilot's own opportunity attacks are part of the move, so this only stops it for a player's."""
    for event in events if one.zone else ():
        if isinstance(event, Walked) and one.id in event.provoked and movement.may_strike(state, one, state[event.who]):
            return Move(Command(attack.attack, {"target": event.who, "opportunity": True}, (one.id,)), "strikes")
    return None
