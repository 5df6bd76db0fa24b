"""Attacks with a weapon, by one attacker or many, and the maneuvers that change one."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.copying import changed
from rules.core.dice import Dice, Roll, sum_of
from rules.core.effects import inflict
from rules.core.encounter import Effect, Id, in_tag_order
from rules.core.engagement import foes_in_melee
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features import harm, query, rolls
from rules.core.groups import dealt_target
from rules.core.language.kinds import NUMBER, Number, Several, Who, list_of
from rules.core.text import either
from rules.core.zones import apart
from rules.orlandia.mechanics.attack import (
    PLAIN,
    UNARMED,
    Aim,
    ask_damage,
    require_reach,
    require_target,
    roll_to_hit,
    skill,
    strike,
    that_count,
    weapon_force,
    weapon_kinds,
    weapon_skill,
)
from rules.orlandia.mechanics.budget import AS, BudgetSet, able_actors, action, spend
from rules.orlandia.mechanics.conditions import DISARMED, helplessness
from rules.orlandia.mechanics.damage import DAMAGE, Damage, DamageType, fell_just_now, hurt
from rules.orlandia.mechanics.groups import require_turn
from rules.orlandia.mechanics.weapons import (
    AttackName,
    at_hand,
    keep_to_hand,
    places_named,
    routine,
    strikes_left,
    wielded,
)
from rules.orlandia.state import DEAD, EXTENDED, NO_COST, NORMAL, UP, Fighter, OrlandiaPlay, standing_foes


def obvious_targets(play: OrlandiaPlay) -> tuple[Id, ...]:
    """Whom an attack that names nobody is for: the foe in melee, or for one of a group any foe who is up."""
    actor, state = play.actor, play.state
    near = foes_in_melee(state, actor)
    if len(play.command.actors) > 1:
        seen = in_tag_order([foe for foe in standing_foes(state, actor) if foe.seen])
        foes = near or [foe for foe in seen if not apart(actor, foe)] or seen
        return tuple(foe.id for foe in foes)
    if len(near) == 1:
        play.emit(Remarked(f"{actor.name} keeps to {near[0].name}"))
        return (near[0].id,)
    whom = either(f"{foe.name} ({foe.tag})" for foe in near) or f"{actor.name} is not in melee with anyone"
    raise NotUnderstood(f"WHO is missing: {whom}")


def nobody_left(play: OrlandiaPlay, targets: Sequence[Id]) -> bool:
    """Whether those who went earlier in this command have brought down the last of its targets."""
    all_down = all(play[who].sheet.status != UP for who in targets)
    return all_down and (not targets or any(fell_just_now(play, who) for who in targets))


TWO_WEAPON_PENALTIES = (("first hand", -3), ("off hand", -6))
DISARM_AC_FOR_WARRIORS = 18
DISARM_AC_FOR_OTHERS = 20


@action("attack", NORMAL, "d20 + BtH + Str or Dex against AC. flank adds 1, rear adds 2.", key="a", opens_line=True)
def attack(
    play: OrlandiaPlay,
    targets: Several = (),
    total: Number | None = None,
    damage: Damage | None = None,
    type_: DamageType = "",
    *,
    with_: AttackName = "",
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    """Several attackers, or the strikes of one routine, are dealt out among the targets in turn."""
    if not targets and total is not None:
        # A bare number can be the end of a name, so `attack 12 5` would mean Orc 12 in one fight and not in another.
        raise NotUnderstood("WHO is missing: attack WHO TOTAL [DAMAGE]")
    targets = targets or obvious_targets(play)
    said = flank or rear or mod or total is not None or damage or type_
    aim = Aim(flank, rear, mod, total, damage, type_) if said else PLAIN
    seat = able_actors(play).index(play.actor.id) if len(targets) > 1 else 0
    if len(play.command.actors) > 1 and nobody_left(play, targets):
        play.emit(Remarked(f"{play.actor.name} has nobody left to strike, and keeps its action"))
        return
    actor, strikes, chosen = _begin_attack(play, with_ or _missile_for(play, targets))
    for place in chosen[:1] if with_ or total is not None else chosen:
        target = dealt_target(play.state, actor.id, targets, seat)
        was_up = require_target(play, actor, target).sheet.status == UP
        strike(play, actor, target, actor.sheet.attacks[place], aim)
        strikes.remove(place)
        seat += 1
        fallen = all(play[who].sheet.status != UP for who in targets)
        if fallen and (was_up or play[target].sheet.status == DEAD):
            break
    if not chosen:
        target = dealt_target(play.state, actor.id, targets, seat)
        strike(play, actor, require_target(play, actor, target).id, None, aim)
    budget = play.state.scene.budget(actor.id)
    if play.state.round and tuple(strikes) != budget.routine and AS.name not in play.command.riders:
        play.emit(BudgetSet(actor.id, changed(budget, routine=tuple(strikes))))


def _missile_for(play: OrlandiaPlay, targets: Sequence[Id]) -> str:
    """The attack that is meant when none is named and every target is in another zone."""
    if not play.actor.zone or not all(apart(play.actor, play[who]) for who in targets):
        return ""
    return next((each.name for each in at_hand(play.actor) if each.ranged), "")


def _begin_attack(play: OrlandiaPlay, name: str) -> tuple[Fighter, list[int], list[int]]:
    """Pay for an attack action, or go on with a routine. Gives the actor, its strikes, and those that `name` picks."""
    actor = play.actor
    attacks = actor.sheet.attacks
    named = places_named(actor, name) if name else None
    left = strikes_left(actor, play.state.scene.budget(actor.id))
    if left and AS.name not in play.command.riders and (named is None or any(place in left for place in named)):
        require_turn(play, actor)
        actor, strikes = spend(play, cost=NO_COST), left
    else:
        actor = spend(play)
        strikes = routine(actor, named[-1] if named else 0) if attacks else []
    chosen = keep_to_hand(play, actor, [place for place in strikes if named is None or place in named])
    return actor, strikes, chosen


@action("called-shot", EXTENDED, "Take N off the roll, up to BtH, and add twice N to damage.", key="t")
def called_shot(
    play: OrlandiaPlay,
    target: Who,
    n: Number,
    total: Number | None = None,
    damage: Damage | None = None,
    *,
    with_: AttackName = "",
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    if n < 1:
        raise NotUnderstood("A called shot takes at least 1 off the roll")
    actor = spend(play)
    require_target(play, actor, target)
    most = actor.sheet.base_to_hit(hero=actor.hero)
    if n > most and (actor.sheet.bth_is_known or not actor.hero):
        play.forbid(f"A called shot takes off no more than BtH, and {actor.name}'s is {most:+}")
    weapon = wielded(play, actor, with_ or _missile_for(play, (target,)))
    to_hit = (*weapon_skill(actor, weapon), ("called shot", -n))
    aim = Aim(flank, rear, mod, total, damage)
    strike(play, actor, target, weapon, aim, to_hit=to_hit, extra_damage=(("called shot", 2 * n),))


@action("two-weapon", EXTENDED, "Two attacks, at -3 and -6, with Dex to hit and Str for damage.")
def two_weapon(
    play: OrlandiaPlay,
    target: Who,
    second: Who | None = None,
    total: Annotated[tuple[int, ...], list_of(NUMBER)] = (),
    damage: Annotated[tuple[Dice, ...], list_of(DAMAGE)] = (),
    *,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    """`total` has a number for each hand, and `damage` one for each hit."""
    if max(len(total), len(damage)) > len(TWO_WEAPON_PENALTIES):
        raise NotUnderstood("There are two attacks, so give at most two numbers, as in total=17,12 damage=6,3")
    actor = spend(play)
    victims = [require_target(play, actor, who) for who in (target, target if second is None else second)]
    weapons = actor.sheet.attacks[:2]
    if len(weapons) == 1 and not total:
        play.forbid(f"A two-weapon attack uses the first two listed attacks, and {actor.name} has only one")
    if actor.has(DISARMED) and not (weapons and all(weapon.natural for weapon in weapons)):
        play.forbid(f"{actor.name} is disarmed, and a two-weapon attack needs both weapons")
    totals, damages = iter(total), list(damage)
    for hand, (victim, penalty) in enumerate(zip(victims, TWO_WEAPON_PENALTIES, strict=True)):
        if hand and play[victim.id].sheet.status not in (UP, victim.sheet.status):
            break
        weapon = weapons[hand % len(weapons)] if weapons else None
        aim = Aim(flank, rear, mod, next(totals, None), damages[0] if damages else None)
        if strike(play, actor, victim.id, weapon, aim, to_hit=(*skill(actor, "dex", weapon=True), penalty)):
            del damages[:1]


@action("coup-de-grace", EXTENDED, "Hit a helpless foe for twice (maximum damage + Str + magic).", aliases=("coup",))
def coup_de_grace(play: OrlandiaPlay, target: Who, damage: Damage | None = None, *, with_: AttackName = "") -> None:
    # Asked first, because paying for this loosens the actor's own pin.
    at_mercy = helplessness(play[target])
    actor = spend(play, "deals a coup de grace to", target=target)
    victim = require_target(play, actor, target)
    if not at_mercy:
        play.forbid(f"A coup de grace needs a helpless, sleeping, bound, unconscious or pinned foe: not {victim.name}")
    require_reach(play, actor, victim)
    weapon = wielded(play, actor, with_, melee=not with_)
    kinds = weapon_kinds(actor, weapon, ranged=bool(weapon and weapon.ranged))
    if damage or weapon is None:
        roll, kind = play.roll(damage or ask_damage(play, actor), actor.id, "damage"), ""
    else:
        change = query.change_to(play.system.vocabulary, play.state, "damage", actor, victim, kinds)
        added = ((each.reason, each.dice.maximum) for each in change.added)
        terms = that_count(("maximum", weapon.damage.maximum), *weapon_force(actor, weapon), *change.bonuses, *added)
        once, kind = max(1, sum_of(terms)), weapon.damage_type
        roll = rolls.finish(play, Roll(2 * once, Dice(), (), (*terms, ("doubled", once))), changed(change, added=()))
    harm.landed(play, actor.id, target, kinds, hurt(play, target, max(0, roll.total), kind, roll, actor.id, kinds))


@action("disarm", EXTENDED, "Attack AC 18 + level + Dex; 20 if your BtH is below your level - 1.")
def disarm(
    play: OrlandiaPlay,
    target: Who,
    total: Number | None = None,
    *,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    actor = spend(play)
    victim = require_target(play, actor, target)
    if victim.sheet.attacks and all(each.natural for each in victim.sheet.attacks):
        play.emit(Remarked(f"{victim.name} has only natural attacks listed, and would lose none of them"))
    warrior = actor.sheet.base_to_hit(hero=actor.hero) >= actor.sheet.rank - 1
    base = DISARM_AC_FOR_WARRIORS if warrior else DISARM_AC_FOR_OTHERS
    formula = base, (("level", victim.sheet.rank), ("Dex", victim.sheet.modifier("dex")))
    aim = Aim(flank, rear, mod, total)
    if roll_to_hit(play, actor, target, "disarm", skill(actor, weapon=True), aim, formula=formula):
        inflict(play, target, Effect(DISARMED))
        harm.landed(play, actor.id, target, UNARMED)
