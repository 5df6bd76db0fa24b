"""Picking the best of a creature's open deeds, and its targets."""

from collections.abc import Iterable, Sequence

from attrs import define

from rules.londolon import conditions, routines
from rules.londolon.afflictions import ON_CONCENTRATION
from rules.londolon.piloting.choices import allies_of, can_help
from rules.londolon.piloting.deeds import Deed, Targets
from rules.londolon.piloting.repertoire import Repertoire, follows_a_hit, repertoire
from rules.londolon.piloting.worth import WORTH, exchange_rate, fight_length, to_an_ally
from rules.londolon.sheet import Fighter, State
from rules.londolon.statblock import Routine, Strikes


@define
class Plan:
    deed: Deed
    targets: Targets
    worth: float
    # It opens or carries on a routine, and `worth` is that of all that is left of it.
    in_routine: bool = False


def _worth(plan: Plan) -> float:
    return plan.worth


def best(plans: Iterable[Plan]) -> Plan | None:
    return max(plans, key=_worth, default=None)


def _is_sustaining(state: State, one: Fighter) -> bool:
    """Whether it is concentrating on something that still does any good."""
    if (spell := conditions.concentration(one)) is None:
        return False
    known = repertoire(one.sheet)
    own = [deed for deed in (*known.actions, *known.extras) if deed.name == spell]
    held = (effect for other in state.combatants.values() if other.fighting for effect in other.effects)
    is_felt = any(effect.source == one.id and effect.tie == ON_CONCENTRATION for effect in held)
    # A spell that the autopilot would not have cast is the GM's, and is left to run.
    return is_felt or not own or any(deed.again for deed in own)


def plans_for(state: State, one: Fighter, deeds: Iterable[Deed], foes: Sequence[Fighter]) -> list[Plan]:
    """Each deed on its best targets, leaving out any that would achieve nothing."""
    plans, worth = [], WORTH[one.tactic]
    allies = [ally for ally in allies_of(state, one) if ally.fighting] or [one]
    rounds = fight_length(allies, foes)
    for deed in deeds:
        if deed.spell and deed.spell.concentration and not deed.again and _is_sustaining(state, one):
            continue
        if deed.kindly:
            rate, helped = exchange_rate(one, allies, foes), (each for each in allies if can_help(deed, one, each))
            ranked = [(-rate * to_an_ally(one, deed, ally, rounds), ally.id) for ally in helped]
        else:
            ranked = [(-worth(one, deed, foe, rounds), foe.id) for foe in foes]
        if deed.aim.most == 1:
            if ranked and (first := min(ranked))[0]:
                plans.append(Plan(deed, (first[1],), -first[0]))
        elif caught := [each for each in sorted(ranked)[: deed.aim.most] if each[0]]:
            plans.append(Plan(deed, tuple(who for _, who in caught), -sum(loss for loss, _ in caught)))
    return plans


def _parts_left(state: State, one: Fighter, routine: Routine) -> list[Strikes]:
    """One entry for each use still to come, in the order written."""
    made = one.sheet.spent.strikes
    required = routines.remainder(routine, made)
    if required is None:
        return []
    left = []
    for part in routine.parts:
        if not part.optional:
            left += [each for each in required if each is part]
        elif routines.remainder(routine, (*made, part.names[0])) is not None and _may_follow(state, one, routine, part):
            left.append(part)
    return left


def _may_follow(state: State, one: Fighter, routine: Routine, part: Strikes) -> bool:
    needs_a_hit = part is routine.parts[-1] and follows_a_hit(one.sheet)
    return not needs_a_hit or not one.sheet.spent.strikes or bool(state.scene.blows)


def _routine_plan(state: State, one: Fighter, routine: Routine, by_name: dict[str, Plan]) -> Plan | None:
    each_part = (best(by_name[name] for name in p.names if name in by_name) for p in _parts_left(state, one, routine))
    steps = [plan for plan in each_part if plan]
    return Plan(steps[0].deed, steps[0].targets, sum(map(_worth, steps)), in_routine=True) if steps else None


def best_action(state: State, one: Fighter, known: Repertoire, plans: Sequence[Plan]) -> Plan | None:
    """The next thing to do with the action, weighing a whole routine against anything that takes the action alone."""
    if not known.routines:
        return best(plans)
    by_name = {plan.deed.name: plan for plan in plans if plan.deed.ability}
    wholes = [whole for routine in known.routines if (whole := _routine_plan(state, one, routine, by_name))]
    return best(wholes if one.sheet.spent.strikes else (*wholes, *plans))
