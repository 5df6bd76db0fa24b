"""Multiattack: picking a routine, paying for it once, and making each of its attacks."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.language.kinds import Number, Several, whole
from rules.core.text import plural
from rules.core.verbs import verb
from rules.londolon import budget, harm, limits, routines
from rules.londolon.abilities import Used, pay_for, take_effect
from rules.londolon.arguments import OwnAttack, find_ability
from rules.londolon.attacking import NO_MULTIATTACK, default_attack, pick_attack
from rules.londolon.d20 import Circumstances
from rules.londolon.manner import Manner
from rules.londolon.sheet import Fighter, LondolonPlay, State
from rules.londolon.statblock import Ability, Routine, Strikes
from rules.londolon.striking import strike


def _ability_for(state: State, one: Fighter, part: Strikes, wanted: str, *, ranged: bool) -> Ability | None:
    """The best of a part's choices that can still be used."""
    named = (one.sheet.ability(name) for name in sorted(part.names, key=lambda name: name != wanted))
    ready = [each for each in named if each and limits.is_ready(state, one, each)]
    if ranged:
        ready = [each for each in ready if each.attack and each.attack.ranged and _has_ammo(state, one, each)]
    return ready[0] if ready else None


def _has_ammo(state: State, one: Fighter, ability: Ability) -> bool:
    return limits.ammo_left(state, one, ability.name) != 0


def pick_routine(state: State, one: Fighter, wanted: str = "", *, ranged: bool = False) -> Routine | None:
    """The first routine that can be made in full, or failing that in part."""
    in_part = None
    for routine in routines.routines_of(one.sheet):
        if not wanted or any(wanted in part.names for part in routine.parts):
            found = [_ability_for(state, one, p, wanted, ranged=ranged) for p in routine.parts if not p.optional]
            if found and all(found):
                return routine
            in_part = in_part or (routine if any(found) else None)
    return in_part


def _extra_attacks(state: State, one: Fighter, wanted: str, *, ranged: bool) -> Routine | None:
    name = wanted or default_attack(state, one, ranged=ranged).name
    return Routine((Strikes((name,), one.sheet.attacks),)) if one.sheet.attacks and one.sheet.ability(name) else None


def _is_opened(one: Fighter, routine: Routine) -> bool:
    """After only an opener such as Frightful Presence, the Multiattack has been paid for and is still to come."""
    made = one.sheet.spent.strikes
    return bool(made) and routines.remainder(routine, made) == routines.remainder(routine, ())


def can_multiattack(state: State, one: Fighter) -> bool:
    """Whether a routine, or every extra attack, can be made now."""
    routine = pick_routine(state, one)
    if routine is None and (one.sheet.attacks or 1) > 1:
        first = default_attack(state, one)
        routine = _extra_attacks(state, one, "", ranged=False) if limits.is_ready(state, one, first) else None
    if routine is None or budget.off_turn(state, one):
        return False
    return not budget.objection(state, one, "free" if _is_opened(one, routine) else "action")


def _pay_for_routine(play: LondolonPlay, one: Fighter, routine: Routine) -> bool:
    """Whether it is this turn's action, so that the attacks are counted against it."""
    if not _is_opened(one, routine) or budget.off_turn(play.state, one) or budget.objection(play.state, one, "free"):
        budget.take(play, "multiattack")
    return budget.flagged(play, "action") == "action"


def _make_routine(
    play: LondolonPlay, who: Id, routine: Routine, targets: Sequence[Id], wanted: str, manner: Manner, *, counted: bool
) -> None:
    """Each target takes one attack and the last takes the rest. Nobody is struck again after falling."""
    at_first = {target: play[target].sheet.status for target in targets}
    parts = [part for part in routine.parts if not part.optional for _ in range(part.count)]
    for index, part in enumerate(parts):
        standing = [t for t in (*targets[index:], *reversed(targets)) if play[t].sheet.status == at_first[t]]
        if not standing:
            play.emit(Remarked(f"{play[who].name} has {plural(len(parts) - index, 'attack')} left"))
            return
        if ability := _ability_for(play.state, play[who], part, wanted, ranged=manner.ranged):
            if counted:
                budget.record(play, who, strikes=(*play[who].sheet.spent.strikes, ability.name))
            limits.expend(play, who, ability)
            take_effect(play, who, ability, standing[:1], manner if ability.attack else Manner(average=manner.average))


def use_multiattack(
    play: LondolonPlay,
    targets: Sequence[Id],
    manner: Manner,
    wanted: str = "",
    routine: Routine | None = None,
    described: Ability | None = None,
) -> None:
    one, state = play.actor, play.state
    if described and described is not routines.multiattack_of(one.sheet) and described.routines:
        routine = described.routines[0]
    described = described or routines.multiattack_of(one.sheet)
    routine = routine or pick_routine(state, one, wanted, ranged=manner.ranged)
    routine = routine or _extra_attacks(state, one, wanted, ranged=manner.ranged)
    harm.forget_blows(play)
    if routine is not None:
        counted = _pay_for_routine(play, one, routine)
        _make_routine(play, one.id, routine, targets, wanted, manner, counted=counted)
    elif described is None:
        raise NotUnderstood(f"{one.name} has no Multiattack: attack makes one attack")
    elif described.routines:
        raise NotUnderstood(f"{one.name}'s Multiattack has no such attacks to make: {described.text}")
    else:
        # The routine is only prose, so the GM makes the rest of its attacks one at a time.
        first = pick_attack(state, one, wanted, manner)
        pay_for(play, first)
        play.emit(Used(one.id, described.name, text=described.text))
        strike(play, one.id, first, targets[0], manner)


@verb("multiattack", "Make every attack of the routine, in the order written.", cost="action", key="g")
def multiattack(
    play: LondolonPlay,
    targets: Several,
    *,
    with_: OwnAttack = "",
    routine: Annotated[int, whole(1)] | None = None,
    adv: bool = False,
    dis: bool = False,
    mod: Number = 0,
    average: bool = False,
    ranged: bool = False,
    opportunity: bool = False,
) -> None:
    one = play.actor
    if opportunity:
        play.forbid(NO_MULTIATTACK)
    known = routines.routines_of(one.sheet) if routine else []
    if routine and routine > len(known):
        raise NotUnderstood(f"{one.name}'s Multiattack has {plural(len(known), 'routine')}")
    wanted = with_ and find_ability(one, with_, one.sheet.listed_attacks, "attack").name
    manner = Manner(roll=Circumstances(adv, dis, mod), average=average, ranged=ranged)
    use_multiattack(play, targets, manner, wanted, known[routine - 1] if routine else None)
