"""What whoever is up may do now, for the autopilot. Hiding, helping and the like are left out."""

from collections.abc import Iterator

from rules.core.autopilot.positions import steps_from
from rules.core.encounter import OBJECT
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Deferred
from rules.londolon.autopilot import aiming, positioning
from rules.londolon.autopilot.options import Candidate, Repertoire, repertoire
from rules.londolon.mechanics import budget, condition_rules, dying
from rules.londolon.mechanics.aims import admits
from rules.londolon.mechanics.attack import is_charmed_by
from rules.londolon.mechanics.spell_words import CANNOT_ATTACK
from rules.londolon.mechanics.trait_words import BONUS_ATTACK, what_parts
from rules.londolon.state import Fighter, LondolonSheet, State
from rules.londolon.verbs import actions, hit_points, maneuvers, movement

PASS = Command(next_)
_COSTS: tuple[budget.Cost, ...] = ("action", "bonus")


def foes_of(state: State, one: Fighter) -> list[Fighter]:
    """Those whom it may harm. The fallen are left alone."""
    side = one.side
    foes = [
        foe
        for foe in state.combatants.values()
        if foe.side != side and foe.sheet.status == "up" and foe.side != OBJECT and not foe.waiting
    ]
    if one.effects and condition_rules.grant_on(one, CANNOT_ATTACK):
        return []
    for foe in tuple(foes):
        if (one.effects or foe.effects) and (is_charmed_by(one, foe.id) or what_parts(one, foe)):
            foes = [each for each in foes if each is not foe]
    return foes


def allies_of(state: State, one: Fighter) -> list[Fighter]:
    """Itself too, and the fallen who still live."""
    alike = (ally for ally in state.combatants.values() if ally.side == one.side)
    return [ally for ally in alike if not ally.sheet.finished and not ally.waiting]


def _can_act_with(state: State, one: Fighter, candidate: Candidate) -> bool:
    if candidate.ability and (candidate.attack or one.sheet.spent.strikes):
        return not budget.strike_objection(state, one, candidate.name)
    return not budget.objection(state, one, "action")


def _carrying_on(sheet: LondolonSheet, known: Repertoire) -> list[Candidate]:
    if (made := sheet.spent.strikes) not in known.carrying_on:
        known.carrying_on[made] = [
            each for each in known.actions if each.ability and budget.fits(sheet, (*made, each.name))
        ]
    return known.carrying_on[made]


def open_candidates(state: State, one: Fighter, known: Repertoire) -> list[Candidate]:
    """What one who is up, and able to act, can still pay for."""
    sheet, spent = one.sheet, one.sheet.spent
    if not spent.action:
        candidates = list(known.actions)
    elif spent.owed or (one.effects and budget.has_extra_action(one)):
        candidates = [each for each in known.actions if _can_act_with(state, one, each)]
    elif spent.strikes and known.routines:
        candidates = list(_carrying_on(sheet, known))
    else:
        candidates = []
    if known.extras:
        candidates += [candidate for candidate in known.extras if candidate.cost == "free" or not spent.bonus]
    if one.effects:
        if not spent.bonus and condition_rules.grant_on(one, BONUS_ATTACK):
            candidates += known.bonus_attacks
        if curbed := [cost for cost in _COSTS if budget.curb(one, cost)]:
            candidates = [candidate for candidate in candidates if candidate.cost not in curbed]
    return [candidate for candidate in candidates if not candidate.limited or candidate.is_ready(state, one)]


def can_help(state: State, candidate: Candidate, one: Fighter, ally: Fighter) -> bool:
    sheet = ally.sheet
    if candidate.spell and candidate.spell.gives == "stability":
        return sheet.status == "dying"
    is_hurt = sheet.hp != condition_rules.hit_point_maximum(state, ally) or sheet.taken > 0
    return admits(candidate.aim, one, ally) and (is_hurt if candidate.healing else sheet.status == "up")


def duty(state: State, one: Fighter) -> Command | None:
    """What goes without choosing: a death save, or getting up."""
    if dying.owes_death_save(one):
        return Command(hit_points.deathsave, {}, (one.id,))
    return Command(movement.stand, {}, (one.id,)) if movement.can_stand(state, one) else None


def escaping(one: Fighter) -> Command | None:
    hold = None if one.sheet.spent.action or budget.curb(one, "action") else maneuvers.hold_on(one)
    return Command(maneuvers.escape, {}, (one.id,)) if hold and maneuvers.has_known_difficulty(hold) else None


def dodging(state: State, one: Fighter) -> Command | None:
    return None if budget.objection(state, one, "action") else Command(actions.dodge, {}, (one.id,))


def _aimed(state: State, one: Fighter, candidate: Candidate) -> Iterator[Command]:
    """An area is listed once, on as many as it catches. The rules accept any others in their place."""
    if candidate.kindly:
        targets = [ally.id for ally in allies_of(state, one) if can_help(state, candidate, one, ally)]
    else:
        targets = [foe.id for foe in foes_of(state, one) if admits(candidate.aim, one, foe)]
    if one.zone:
        targets = [target for target in targets if aiming.reaches(state, one, candidate, state[target])]
    if candidate.aim.most == 1:
        yield from (candidate.command(one.id, (target,)) for target in targets)
    elif targets:
        yield candidate.command(one.id, tuple(targets[: candidate.aim.most]))


def _commands(state: State, one: Fighter) -> list[Command]:
    if due := duty(state, one):
        return [due, PASS]
    if condition_rules.hindrance(one):
        return [PASS]
    candidates = (
        command
        for candidate in open_candidates(state, one, repertoire(one.sheet))
        for command in _aimed(state, one, candidate)
    )
    steps = (positioning.going(one, way) for way in steps_from(state, one) if positioning.can_walk(state, one, way))
    return [*candidates, *steps, *filter(None, (escaping(one), dodging(state, one))), PASS]


def choices(state: State) -> Choices | None:
    if state.active is None:
        return None
    one = state.combatants[state.active]
    if one.sheet.finished and all(other.sheet.finished for other in state.lineup()):
        return None
    return Choices(one.id, Deferred(_commands, state, one))
