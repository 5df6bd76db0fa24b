"""The Attack action and opportunity attacks."""

from typing import Annotated

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Number, Who
from rules.core.verbs import verb
from rules.londolon import budget, harm, limits, routines
from rules.londolon.abilities import pay_for
from rules.londolon.arguments import DamageType, OwnAttack, Points, find_ability
from rules.londolon.conditions import DISENGAGED
from rules.londolon.d20 import Circumstances
from rules.londolon.defences import qualities
from rules.londolon.manner import USUAL, Manner
from rules.londolon.notation import EXTRA_DAMAGE
from rules.londolon.sheet import Fighter, LondolonPlay, State
from rules.londolon.statblock import Ability, Damage
from rules.londolon.striking import UNLISTED, is_ranged, strike

NO_MULTIATTACK = "An opportunity attack is a single melee attack, never a Multiattack"
_BARE = frozenset({"target", "with_"})


def default_attack(state: State, one: Fighter, *, melee: bool = False, ranged: bool = False) -> Ability:
    """The next attack of the Multiattack under way, or else the first that can be made."""
    listed = one.sheet.listed_attacks
    if not listed:
        return UNLISTED
    fitting = [a for a in listed if a.attack and (a.attack.melee or not melee) and (a.attack.ranged or not ranged)]
    ready = [each for each in fitting if limits.is_ready(state, one, each)]
    if one.sheet.spent.strikes and not melee and state.active == one.id:
        ready = [each for name in routines.still_to_come(one.sheet) for each in ready if each.name == name] or ready
    return ([each for each in ready if each.section == "action"] or ready or fitting or listed)[0]


def pick_attack(state: State, one: Fighter, name: str, manner: Manner, *, melee: bool = False) -> Ability:
    if name:
        exact = one.sheet.ability(name)
        return exact if exact and exact.attack else find_ability(one, name, one.sheet.listed_attacks, "attack")
    ability = default_attack(state, one, melee=melee, ranged=manner.ranged)
    misfit = ability.attack and ((melee and not ability.attack.melee) or (manner.ranged and not ability.attack.ranged))
    # Called totals need no listed attack, so they may be for a weapon that we have not been told of.
    return UNLISTED if misfit and one.hero and manner.roll.total is not None else ability


def _take_opportunity(play: LondolonPlay, ability: Ability, target: Fighter, manner: Manner) -> None:
    if ability.attack and is_ranged(ability.attack, manner):
        play.forbid("An opportunity attack is a single melee attack")
    if target.has(DISENGAGED):
        play.forbid(f"{target.name} has Disengaged, and draws no opportunity attacks")
    budget.pay(play, play.actor.id, budget.flagged(play, "reaction"))
    limits.expend(play, play.actor.id, ability)


@verb("attack", "Make one attack, or give a player's totals: attack WHO 17 9.", cost="action", key="a")
def attack(
    play: LondolonPlay,
    target: Who,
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
    one, manner = play.actor, USUAL
    # Most attacks, and nearly all of the autopilot's, say only at whom and with what.
    if not _BARE.issuperset(play.command.arguments):
        manner = Manner(
            roll=Circumstances(adv, dis, mod, total),
            damage=damage,
            damage_type=type_,
            extra=plus,
            critical=crit,
            average=average,
            ranged=ranged,
            alternative="two-handed" if two_handed else "other" if other else "",
            qualities=qualities(magical=magical, silvered=silvered, adamantine=adamantine),
        )
    if opportunity and with_.lower().startswith("multi"):
        raise NotUnderstood(NO_MULTIATTACK)
    ability = pick_attack(play.state, one, with_, manner, melee=opportunity)
    harm.forget_blows(play)
    if opportunity:
        _take_opportunity(play, ability, play[target], manner)
    else:
        pay_for(play, ability)
    strike(play, one.id, ability, target, manner)
