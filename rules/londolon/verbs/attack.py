"""`attack` and `multiattack`, opportunity attacks included."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.language.kinds import Dealt, Number, Several, whole
from rules.core.text import plural
from rules.core.verbs import verb
from rules.core.zones import apart, whereabouts
from rules.londolon.arguments import DamageType, OwnAttack, Points, find_ability
from rules.londolon.keys import EXTRA_DAMAGE
from rules.londolon.mechanics import budget, resources
from rules.londolon.mechanics.abilities import Used, pay_for, take_effect
from rules.londolon.mechanics.attack import strike
from rules.londolon.mechanics.attack_damage import UNLISTED
from rules.londolon.mechanics.attack_roll import is_ranged
from rules.londolon.mechanics.condition_rules import grant_on
from rules.londolon.mechanics.d20 import USUAL, AttackOptions, Circumstances
from rules.londolon.mechanics.defences import qualities
from rules.londolon.mechanics.hit_record import forget_blows
from rules.londolon.mechanics.words import UNPROVOKING
from rules.londolon.statblock import Ability, Damage, Routine, Strikes
from rules.londolon.state import Fighter, LondolonPlay, State

NO_MULTIATTACK = "An opportunity attack is a single melee attack, never a Multiattack"
_BARE = frozenset({"target", "with_"})


def default_attack(state: State, one: Fighter, *, melee: bool = False, ranged: bool = False) -> Ability:
    """The next attack of the Multiattack under way, or else the first that can be made."""
    listed = one.sheet.listed_attacks
    if not listed:
        return UNLISTED
    if not (melee or ranged) and (owed := budget.owed_attack(one.sheet)):
        return owed
    fitting = [a for a in listed if a.attack and (a.attack.melee or not melee) and (a.attack.ranged or not ranged)]
    ready = [each for each in fitting if resources.is_ready(state, one, each)]
    if one.sheet.spent.strikes and not melee and state.is_up(one.id):
        ready = [each for name in budget.still_to_come(one.sheet) for each in ready if each.name == name] or ready
    return ([each for each in ready if each.section == "action"] or ready or fitting or listed)[0]


def pick_attack(state: State, one: Fighter, name: str, options: AttackOptions, *, melee: bool = False) -> Ability:
    if name:
        exact = one.sheet.ability(name)
        return exact if exact and exact.attack else find_ability(one, name, one.sheet.listed_attacks, "attack")
    ability = default_attack(state, one, melee=melee, ranged=options.ranged)
    misfit = ability.attack and ((melee and not ability.attack.melee) or (options.ranged and not ability.attack.ranged))
    # Called totals need no listed attack, so they may be for a weapon that we have not been told of.
    return UNLISTED if misfit and one.hero and options.roll.total is not None else ability


def _begin_blows(play: LondolonPlay) -> None:
    """Several attackers' blows all stay open to a reaction."""
    if len(play.command.actors) < 2:
        forget_blows(play)


def _for_another_zone(play: LondolonPlay, usual: Ability, target: Fighter) -> Ability:
    """A bow takes the place of a sword unasked, but nothing is thrown away unasked."""
    one = play.actor
    if usual is UNLISTED or not (usual.attack and usual.attack.melee):
        return usual
    reaching = [each for each in one.sheet.listed_attacks if each.attack and each.attack.ranged]
    shots = (each for each in reaching if each.attack and not each.attack.melee)
    shot = next((each for each in shots if resources.is_ready(play.state, one, each)), None)
    if shot is None and reaching and (missile := reaching[0]).attack and missile.attack.melee:
        play.forbid(f"Melee needs the same zone: {whereabouts(one, target)}. Add ranged to throw the {missile.name}")
    return shot or usual


def _take_opportunity(play: LondolonPlay, ability: Ability, target: Fighter, options: AttackOptions) -> None:
    if ability.attack and is_ranged(ability.attack, options):
        play.forbid("An opportunity attack is a single melee attack")
    if why := grant_on(target, UNPROVOKING):
        play.forbid(f"{target.name} has {why.title()}, and draws no opportunity attacks")
    budget.pay(play, play.actor.id, budget.flagged(play, "reaction"))
    resources.expend(play, play.actor.id, ability)


@verb("attack", "Make one attack, or give a player's totals: attack WHO 17 9.", cost="action", key="a")
def attack(
    play: LondolonPlay,
    target: Dealt,
    total: Number | None = None,
    damage: Points | None = None,
    type_: DamageType = "",
    *,
    with_: OwnAttack = "",
    adv: bool = False,
    dis: bool = False,
    mod: Number = 0,
    average: bool = False,
    crit: bool = False,
    plus: Annotated[tuple[Damage, ...], EXTRA_DAMAGE] = (),
    opportunity: bool = False,
    ranged: bool = False,
    two_handed: bool = False,
    other: bool = False,
    magical: bool = False,
    silvered: bool = False,
    adamantine: bool = False,
) -> None:
    one, options = play.actor, USUAL
    # Most attacks, and nearly all of the autopilot's, say only at whom and with what.
    if not _BARE.issuperset(play.command.arguments):
        options = AttackOptions(
            roll=Circumstances(adv, dis, mod, total),
            damage=damage,
            damage_type=type_,
            extra=plus,
            critical=crit,
            average=average,
            ranged=ranged,
            alternative="two-handed" if two_handed else "other" if other else "",
            qualities=qualities(magical=magical, silvered=silvered, adamantine=adamantine),
            kinds=("opportunity",) * opportunity,
        )
    if opportunity and with_.lower().startswith("multi"):
        raise NotUnderstood(NO_MULTIATTACK)
    ability = pick_attack(play.state, one, with_, options, melee=opportunity)
    if one.zone and not (with_ or ranged or opportunity) and apart(one, play[target]):
        ability = _for_another_zone(play, ability, play[target])
    _begin_blows(play)
    if opportunity:
        _take_opportunity(play, ability, play[target], options)
    else:
        pay_for(play, ability)
    strike(play, one.id, ability, target, options)


def _ability_for(state: State, one: Fighter, part: Strikes, wanted: str, *, ranged: bool) -> Ability | None:
    """The best of a part's choices that can still be used."""
    named = (one.sheet.ability(name) for name in sorted(part.names, key=lambda name: name != wanted))
    ready = [each for each in named if each and resources.is_ready(state, one, each)]
    if ranged:
        ready = [each for each in ready if each.attack and each.attack.ranged and _has_ammo(state, one, each)]
    return ready[0] if ready else None


def _has_ammo(state: State, one: Fighter, ability: Ability) -> bool:
    return resources.ammo_left(state, one, ability.name) != 0


def pick_routine(state: State, one: Fighter, wanted: str = "", *, ranged: bool = False) -> Routine | None:
    """The first routine that can be made in full, or failing that in part."""
    in_part = None
    for routine in budget.routines_of(one.sheet):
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
    return bool(made) and budget.remainder(routine, made) == budget.remainder(routine, ())


def can_multiattack(state: State, one: Fighter) -> bool:
    """Whether a routine, or every extra attack, can be made now."""
    routine = pick_routine(state, one)
    if routine is None and (one.sheet.attacks or 1) > 1:
        first = default_attack(state, one)
        routine = _extra_attacks(state, one, "", ranged=False) if resources.is_ready(state, one, first) else None
    if routine is None or budget.off_turn(state, one):
        return False
    return not budget.objection(state, one, "free" if _is_opened(one, routine) else "action")


def _pay_for_routine(play: LondolonPlay, one: Fighter, routine: Routine) -> bool:
    """Whether it is this turn's action, so that the attacks are counted against it."""
    if not _is_opened(one, routine) or budget.off_turn(play.state, one) or budget.objection(play.state, one, "free"):
        budget.take(play, "multiattack")
    return budget.flagged(play, "action") == "action"


def _make_routine(
    play: LondolonPlay,
    who: Id,
    routine: Routine,
    targets: Sequence[Id],
    wanted: str,
    options: AttackOptions,
    *,
    counted: bool,
) -> None:
    """Each target takes one attack and the last takes the rest. Nobody is struck again after falling."""
    at_first = {target: play[target].sheet.status for target in targets}
    parts = [part for part in routine.parts if not part.optional for _ in range(part.count)]
    if why := budget.makes_one_attack(play[who]):
        play.emit(Remarked(f"{play[who].name} makes only one attack under {why}"))
        parts, counted = parts[:1], False
    for index, part in enumerate(parts):
        standing = [t for t in (*targets[index:], *reversed(targets)) if play[t].sheet.status == at_first[t]]
        if not standing:
            play.emit(Remarked(f"{play[who].name} has {plural(len(parts) - index, 'attack')} left"))
            return
        if ability := _ability_for(play.state, play[who], part, wanted, ranged=options.ranged):
            if counted:
                budget.record(play, who, strikes=(*play[who].sheet.spent.strikes, ability.name))
            resources.expend(play, who, ability)
            take_effect(
                play, who, ability, standing[:1], options if ability.attack else AttackOptions(average=options.average)
            )


def use_multiattack(
    play: LondolonPlay,
    targets: Sequence[Id],
    options: AttackOptions,
    wanted: str = "",
    routine: Routine | None = None,
    described: Ability | None = None,
) -> None:
    one, state = play.actor, play.state
    from_afar = one.zone and all(apart(one, play[target]) for target in targets)
    if from_afar and (pick_routine(state, one, wanted, ranged=True) or not budget.routines_of(one.sheet)):
        options = changed(options, ranged=True)
    if described and described is not budget.multiattack_of(one.sheet) and described.routines:
        routine = described.routines[0]
    described = described or budget.multiattack_of(one.sheet)
    routine = routine or pick_routine(state, one, wanted, ranged=options.ranged)
    routine = routine or _extra_attacks(state, one, wanted, ranged=options.ranged)
    _begin_blows(play)
    if routine is not None:
        counted = _pay_for_routine(play, one, routine)
        _make_routine(play, one.id, routine, targets, wanted, options, counted=counted)
    elif described is None:
        raise NotUnderstood(f"{one.name} has no Multiattack: attack makes one attack")
    elif described.routines:
        raise NotUnderstood(f"{one.name}'s Multiattack has no such attacks to make: {described.text}")
    else:
        # The routine is only prose, so the GM makes the rest of its attacks one at a time.
        first = pick_attack(state, one, wanted, options)
        pay_for(play, first)
        play.emit(Used(one.id, described.name, text=described.text))
        strike(play, one.id, first, targets[0], options)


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
    known = budget.routines_of(one.sheet) if routine else []
    if routine and routine > len(known):
        raise NotUnderstood(f"{one.name}'s Multiattack has {plural(len(known), 'routine')}")
    wanted = with_ and find_ability(one, with_, one.sheet.listed_attacks, "attack").name
    options = AttackOptions(roll=Circumstances(adv, dis, mod), average=average, ranged=ranged)
    use_multiattack(play, targets, options, wanted, known[routine - 1] if routine else None)
