"""How the autopilot plays Londolon."""

from collections.abc import Sequence

from rules.core.autopilot.positions import at_hand
from rules.core.autopilot.tactics import Move, Tactics
from rules.core.copying import changed, shared
from rules.core.encounter import BRUTE, COWARDLY, CUNNING, Id
from rules.core.events import Event
from rules.core.features.clauses import Trigger
from rules.core.field import Occupants
from rules.core.verbs import Command
from rules.londolon.autopilot import aiming, auras, choices, positioning, reactions, rising
from rules.londolon.autopilot.options import Candidate, Repertoire, left_out, repertoire
from rules.londolon.autopilot.scoring import Plan, best, best_action, best_for_a_plain_attack, outlook_of, plans_for
from rules.londolon.magic.entries import HIGHEST_SLOT
from rules.londolon.mechanics import budget, condition_rules, d20
from rules.londolon.mechanics.attack import rules_of
from rules.londolon.statblock import ANYONE
from rules.londolon.state import Fighter, LondolonSheet, Scene, State
from rules.londolon.verbs import maneuvers
from rules.londolon.verbs.abilities import use

_PASS = Move(choices.PASS)


def _rescue(state: State, one: Fighter, candidates: Sequence[Candidate]) -> Move | None:
    """Any healing brings a fallen ally round, so the cheapest will do."""
    fallen = [ally for ally in choices.allies_of(state, one) if ally.sheet.status != "up"]
    fallen.sort(key=lambda ally: (ally.sheet.status != "dying", -ally.sheet.failures))
    too_far: list[Fighter] = []
    for candidate in (
        sorted(candidates, key=lambda candidate: (not candidate.healing, candidate.cost == "action", candidate.slot))
        if fallen
        else ()
    ):
        curable = [ally for ally in fallen if candidate.kindly and choices.can_help(state, candidate, one, ally)]
        if helped := [ally.id for ally in curable if aiming.reaches(state, one, candidate, ally)]:
            return Move(candidate.command(one.id, tuple(helped[: candidate.aim.most])), "sees to a fallen ally")
        too_far += curable
    return positioning.to_the_fallen(state, one, too_far) if too_far else None


def _out_of_reach(state: State, one: Fighter, candidates: Sequence[Candidate], foes: Sequence[Fighter]) -> Move | None:
    """If it can do nothing to those in its zone, it looks for the foes whom it would pick with no zones."""
    if not one.sheet.spent.action and at_hand(one, foes):
        plans = plans_for(state, changed(one, zone=""), (each for each in candidates if not each.kindly), foes)
        foes = [state[who] for plan in plans for who in plan.targets]
    return positioning.out_of_reach(state, one, foes)


def _break_free(state: State, one: Fighter, *, idle: bool) -> Move | None:
    """Worth the action if the hold hampers it and will probably break, or if there is nothing else to do."""
    command, hold = choices.escaping(one), maneuvers.hold_on(one)
    if command is None or hold is None:
        return None
    likely = d20.best_skill(state, one, ("athletics", "acrobatics")).bonus + 9 >= hold.amount
    worthwhile = likely and one.has("restrained") and one.tactic != BRUTE
    return Move(command, "tries to break free") if idle or worthwhile else None


def _next_plan(state: State, one: Fighter, known: Repertoire, plans: Sequence[Plan]) -> Plan | None:
    actions = [plan for plan in plans if plan.candidate.cost == "action"]
    action = best_action(state, one, known, actions)
    charged = [
        plan for plan in actions if plan.candidate.recharges and plan.candidate.save and plan.candidate.save.damage
    ]
    if charged and not one.sheet.spent.action:
        action = best(charged)
    if len(actions) == len(plans):
        return action
    if action and action.candidate.is_weapon_attack and (first := best(p for p in plans if p.candidate.sharpens)):
        return first
    extra = best(plan for plan in plans if plan.candidate.cost != "action" and not plan.candidate.sharpens)
    if extra and extra.candidate.again and extra.candidate.cost == "free":
        # What costs nothing may fell a foe, and leave the action for another.
        return extra
    if (
        action
        and extra
        and action.candidate.slot
        and extra.candidate.spell
        and extra.candidate.cost == "bonus"
        and not extra.candidate.again
    ):
        # Two spells with slots do not fit in one turn, so the bonus action's goes first if it is the better part.
        lesser = best_action(state, one, known, [plan for plan in actions if not plan.candidate.slot])
        return extra if extra.worth + (lesser.worth if lesser else 0) > action.worth else action
    return action or extra


def _thrifty_plan(
    state: State, one: Fighter, known: Repertoire, candidates: Sequence[Candidate], foes: Sequence[Fighter]
) -> Plan | None:
    """A hero has the rest of the day to think of, unless nothing else would do any good."""
    outlook = outlook_of(state, one, foes)
    cheap = candidates
    if one.hero and not outlook.is_worth_spending(HIGHEST_SLOT):
        cheap = [each for each in candidates if not each.precious or outlook.is_worth_spending(each.slot)]
    plan = _next_plan(state, one, known, plans_for(state, one, cheap, foes, outlook)) if cheap else None
    if plan is None and len(cheap) < len(candidates) and not one.sheet.spent.action:
        return _next_plan(state, one, known, plans_for(state, one, candidates, foes, outlook))
    return plan


def _true_form(state: State, one: Fighter, known: Repertoire) -> Move | None:
    """For a shapechanger in a form that it cannot fight in."""
    if budget.objection(state, one, "action") or any(each.attack and each.aim is ANYONE for each in known.actions):
        return None
    for ability in one.sheet.block.abilities:
        clauses = (rule.clause for rule in rules_of(ability) if isinstance(rule.clause, Trigger))
        if any(each.term.key == "shift shape" for clause in clauses for each in clause.outcomes):
            return Move(Command(use, {"name": ability.name, "form": "true"}, (one.id,)), "cannot fight in this form")
    return None


def _whom(one: Fighter, target: Fighter, foes: Sequence[Fighter]) -> str:
    if len(foes) == 1:
        return "the only foe"
    if one.tactic != CUNNING:
        return {BRUTE: "the biggest foe", COWARDLY: "the easiest mark"}[one.tactic]
    if target.effects and condition_rules.incapacity(target):
        return "a helpless foe"
    if target.sheet.hp != target.sheet.max_hp:
        return "a wounded foe"
    return "the foe most worth felling"


def _why(state: State, one: Fighter, plan: Plan, foes: Sequence[Fighter]) -> str:
    candidate = plan.candidate
    if candidate.kindly:
        boon = "presses its advantage" if plan.targets == (one.id,) else "strengthens its side"
        return "tends the badly hurt" if candidate.healing else boon
    if one.sheet.spent.strikes and candidate.cost == "action":
        return ""
    if candidate.again:
        return f"keeps {candidate.name} at work"
    if candidate.recharges:
        return f"has {candidate.name} charged"
    if plan.in_routine:
        return "gets most from a full round of attacks"
    if isinstance(plan.targets, Occupants):
        return f"can fill {plan.targets.zone} and harm no friend"
    if len(plan.targets) > 1:
        return f"can catch {len(plan.targets)} at once"
    harms = candidate.damage or (candidate.save and candidate.save.damage)
    return f"{'goes for' if harms else 'tries to hamper'} {_whom(one, state[plan.targets[0]], foes)}"


@shared
def _plain_attack(candidate: Candidate, who: Id, target: Id, whom: str) -> Move:
    return Move(candidate.command(who, (target,)), f"goes for {whom}", last=True)


class LondolonTactics(Tactics[LondolonSheet, Scene]):
    """It weighs the deeds that `choices` is made from, so that the list of commands need never be built."""

    def choose(self, state: State, one: Fighter, commands: Sequence[Command]) -> Move:
        known = repertoire(one.sheet)
        if one.effects or one.sheet.status != "up":
            if due := choices.duty(state, one):
                return Move(due)
            if condition_rules.hindrance(one):
                return _PASS
        candidates = choices.open_candidates(state, one, known) if one.sheet.spent.action else None
        if candidates == [] and not one.zone:
            return _PASS
        foes = choices.foes_of(state, one)
        fallen = [each for each in state.combatants.values() if each.sheet.status == "stable" and each.side != one.side]
        if known.staple and not (candidates or one.effects or one.zone or fallen) and one.tactic == CUNNING:
            attack, mean = known.staple.attack, known.staple.mean
            if attack and (foe := best_for_a_plain_attack(attack.bonus, mean, foes)):
                return _plain_attack(known.staple, one.id, foe.id, _whom(one, foe, foes))
        candidates = choices.open_candidates(state, one, known) if candidates is None else candidates
        if known.heals and one.tactic != BRUTE and (rescue := _rescue(state, one, candidates)):
            return rescue
        for foe in fallen:
            if blow := rising.finish_off(state, one, candidates, foe):
                return blow
        if one.zone and (move := positioning.before_acting(state, one, foes)):
            return move
        plan = _thrifty_plan(state, one, known, candidates, foes) if candidates and foes else None
        if one.effects and (escape := _break_free(state, one, idle=plan is None)):
            return escape
        if plan is None and foes and not one.sheet.spent.action and (shift := _true_form(state, one, known)):
            return shift
        if plan is None and one.zone and (move := _out_of_reach(state, one, candidates, foes)):
            return move
        if plan is None:
            return Move(choices.PASS, "can do nothing to its foes") if foes and not one.sheet.spent.action else _PASS
        return Move(plan.candidate.command(one.id, plan.targets), _why(state, one, plan, foes))

    def example(self, key: str) -> str:
        return '"Sword +5 1d8+3"' if key == "attack" else super().example(key)

    def missing(self, one: Fighter) -> Sequence[str]:
        unknown = [key for key, value in (("hp", one.sheet.hp), ("ac", one.sheet.ac)) if value is None]
        return [*unknown, *self.missing_to_act(one)]

    def missing_to_act(self, one: Fighter) -> Sequence[str]:
        # A whole stat block with no attack, such as a frog's, lacks nothing.
        known = repertoire(one.sheet)
        armed = one.sheet.block.challenge or any(not candidate.kindly for candidate in (*known.actions, *known.extras))
        return () if armed else ("attack",)

    def left_out(self, one: Fighter) -> Sequence[str]:
        return left_out(one.sheet)

    def may_rise(self, state: State, one: Fighter) -> bool:
        return bool(rising.fates(state, one))

    def creature_type(self, one: Fighter) -> str:
        return one.sheet.block.type.partition(" ")[0]

    def give_up(self, state: State, one: Fighter) -> Command | None:
        return choices.dodging(state, one) if one.hero else None

    def slips_away(self, state: State, one: Fighter) -> bool:
        return not (one.hero or condition_rules.immobility(one))

    def acts_off_turn(self, one: Fighter) -> bool:
        # A hero whom a player runs must be given the chance of an opportunity attack.
        return repertoire(one.sheet).is_alert or (bool(one.zone) and one.hero and not one.auto)

    def react(self, state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
        return reactions.to_events(state, one, events, thrifty=one.hero)

    def could_react(self, state: State, one: Fighter, events: Sequence[Event]) -> bool:
        return reactions.to_events(state, one, events, thrifty=False) is not None

    def as_turn_begins(self, state: State, one: Fighter) -> Sequence[Move]:
        return auras.as_turn_begins(state, one)

    def interject(self, state: State, one: Fighter) -> Move | None:
        return reactions.between_turns(state, one)
