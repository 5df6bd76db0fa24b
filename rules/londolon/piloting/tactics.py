"""How the autopilot plays Londolon."""

from collections.abc import Sequence
from typing import Any

from rules.core.copying import shared
from rules.core.encounter import BRUTE, COWARDLY, CUNNING, Id
from rules.core.events import Event
from rules.core.piloting.tactics import Move, Tactics
from rules.core.verbs import Command
from rules.londolon import conditions, d20, maneuvers
from rules.londolon.piloting import choices, reactions
from rules.londolon.piloting.deeds import Deed
from rules.londolon.piloting.planning import Plan, best, best_action, plans_for
from rules.londolon.piloting.repertoire import Repertoire, repertoire
from rules.londolon.piloting.worth import best_for_a_plain_attack
from rules.londolon.sheet import Fighter, LondolonSheet, Scene, State

_PASS = Move(choices.PASS)


def _rescue(state: State, one: Fighter, deeds: Sequence[Deed]) -> Move | None:
    """Any healing brings a fallen ally round, so the cheapest will do."""
    fallen = [ally for ally in choices.allies_of(state, one) if ally.sheet.status != "up"]
    fallen.sort(key=lambda ally: (ally.sheet.status != "dying", -ally.sheet.failures))
    for deed in sorted(deeds, key=lambda deed: (not deed.healing, deed.cost == "action", deed.slot)) if fallen else ():
        if deed.kindly and (helped := [ally.id for ally in fallen if choices.can_help(deed, one, ally)]):
            return Move(deed.command(one.id, tuple(helped[: deed.aim.most])), "sees to a fallen ally")
    return None


def _break_free(one: Fighter, *, idle: bool) -> Move | None:
    """Worth the action if the hold hampers it and will probably break, or if there is nothing else to do."""
    command, hold = choices.escaping(one), maneuvers.hold_on(one)
    if command is None or hold is None:
        return None
    likely = d20.best_skill(one, ("athletics", "acrobatics")).bonus + 9 >= hold.amount
    worthwhile = likely and one.has("restrained") and one.tactic != BRUTE
    return Move(command, "tries to break free") if idle or worthwhile else None


def _next_plan(state: State, one: Fighter, known: Repertoire, plans: Sequence[Plan]) -> Plan | None:
    actions = [plan for plan in plans if plan.deed.cost == "action"] if known.extras else plans
    action = best_action(state, one, known, actions)
    charged = [plan for plan in actions if plan.deed.recharges and plan.deed.save and plan.deed.save.damage]
    if charged and not one.sheet.spent.action:
        action = best(charged)
    if len(actions) == len(plans):
        return action
    extra = best(plan for plan in plans if plan.deed.cost != "action")
    if (
        action
        and extra
        and action.deed.slot
        and extra.deed.spell
        and extra.deed.cost == "bonus"
        and not extra.deed.again
    ):
        # Two spells with slots do not fit in one turn, so the bonus action's goes first if it is the better part.
        lesser = best_action(state, one, known, [plan for plan in actions if not plan.deed.slot])
        return extra if extra.worth + (lesser.worth if lesser else 0) > action.worth else action
    return action or extra


def _with_a_partner(state: State, one: Fighter, known: Repertoire, deed: Deed) -> dict[str, Any]:
    """Pack Tactics, Sneak Attack and the like. With no map, any ally who can act is taken to be beside the target."""
    flags: dict[str, Any] = {}
    if known.hunts_in_packs and deed.attack:
        flags["adv"] = True
    if known.opportunism and deed.is_weapon_attack and not one.sheet.spent.strikes:
        flags["plus"] = known.opportunism
    allies = choices.allies_of(state, one) if flags else ()
    return flags if any(ally.id != one.id and not conditions.incapacity(ally) for ally in allies) else {}


def _whom(one: Fighter, target: Fighter, foes: Sequence[Fighter]) -> str:
    if len(foes) == 1:
        return "the only foe"
    if one.tactic != CUNNING:
        return {BRUTE: "the biggest foe", COWARDLY: "the easiest mark"}[one.tactic]
    if target.effects and conditions.incapacity(target):
        return "a helpless foe"
    if target.sheet.hp != target.sheet.max_hp:
        return "a wounded foe"
    return "the foe most worth felling"


def _why(state: State, one: Fighter, plan: Plan, foes: Sequence[Fighter]) -> str:
    deed = plan.deed
    if deed.kindly:
        return "tends the badly hurt" if deed.healing else "strengthens its side"
    if one.sheet.spent.strikes and deed.cost == "action":
        return ""
    if deed.again:
        return f"keeps {deed.name} at work"
    if deed.recharges:
        return f"has {deed.name} charged"
    if plan.in_routine:
        return "gets most from a full round of attacks"
    if len(plan.targets) > 1:
        return f"can catch {len(plan.targets)} at once"
    harms = deed.damage or (deed.save and deed.save.damage)
    return f"{'goes for' if harms else 'tries to hamper'} {_whom(one, state[plan.targets[0]], foes)}"


@shared
def _plain_attack(deed: Deed, who: Id, target: Id, whom: str) -> Move:
    return Move(deed.command(who, (target,)), f"goes for {whom}", last=True)


class LondolonTactics(Tactics[LondolonSheet, Scene]):
    """It weighs the deeds that `choices` is made from, so that the list of commands need never be built."""

    def choose(self, state: State, one: Fighter, commands: Sequence[Command]) -> Move:
        known = repertoire(one.sheet)
        if one.effects or known.regenerates or one.sheet.status != "up":
            if due := choices.duty(state, one):
                return Move(due)
            if conditions.hindrance(one):
                return _PASS
        if one.sheet.spent.action and not (known.routines or known.extras):
            return _PASS
        foes = choices.foes_of(state, one)
        if known.staple and not (one.effects or known.hunts_in_packs or known.opportunism) and one.tactic == CUNNING:
            attack, mean = known.staple.attack, known.staple.mean
            if attack and (foe := best_for_a_plain_attack(attack.bonus, mean, foes)):
                return _plain_attack(known.staple, one.id, foe.id, _whom(one, foe, foes))
        deeds = choices.open_deeds(state, one, known)
        if known.heals and one.tactic != BRUTE and (rescue := _rescue(state, one, deeds)):
            return rescue
        plan = _next_plan(state, one, known, plans_for(state, one, deeds, foes)) if deeds and foes else None
        if one.effects and (escape := _break_free(one, idle=plan is None)):
            return escape
        if plan is None:
            return Move(choices.PASS, "can do nothing to its foes") if foes and not one.sheet.spent.action else _PASS
        flags, why = _with_a_partner(state, one, known, plan.deed), _why(state, one, plan, foes)
        return Move(plan.deed.command(one.id, plan.targets, **flags), why and why + ", beside an ally" * bool(flags))

    def example(self, key: str) -> str:
        return '"Sword +5 1d8+3"' if key == "attack" else super().example(key)

    def missing(self, one: Fighter) -> Sequence[str]:
        unknown = [key for key, value in (("hp", one.sheet.hp), ("ac", one.sheet.ac)) if value is None]
        return [*unknown, *self.missing_to_act(one)]

    def missing_to_act(self, one: Fighter) -> Sequence[str]:
        # A whole stat block with no attack, such as a frog's, lacks nothing.
        known = repertoire(one.sheet)
        armed = one.sheet.block.challenge or any(not deed.kindly for deed in (*known.actions, *known.extras))
        return () if armed else ("attack",)

    def give_up(self, state: State, one: Fighter) -> Command | None:
        if one.hero:
            return choices.dodging(state, one)
        return None if conditions.immobility(one) else super().give_up(state, one)

    def acts_off_turn(self, one: Fighter) -> bool:
        return repertoire(one.sheet).is_alert

    def react(self, state: State, one: Fighter, events: Sequence[Event]) -> Move | None:
        return reactions.to_a_blow(state, one, events)

    def interject(self, state: State, one: Fighter) -> Move | None:
        return reactions.between_turns(state, one)
