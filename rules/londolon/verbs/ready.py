"""Readying an attack or a spell, and releasing it as a reaction."""

from typing import Annotated, Literal

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Name, Number, Several, one_of
from rules.core.verbs import verb
from rules.londolon.arguments import DamageType, Difficulty, Points, Words, find_ability
from rules.londolon.magic import cost
from rules.londolon.magic.resolve import Casting
from rules.londolon.magic.running import spell_options
from rules.londolon.magic.spell import Spell
from rules.londolon.mechanics import areas, budget, conditions, resources, turns
from rules.londolon.mechanics.attack import strike
from rules.londolon.mechanics.d20 import AttackOptions, Circumstances
from rules.londolon.mechanics.hit_record import forget_blows
from rules.londolon.state import LondolonPlay, Plan
from rules.londolon.verbs import cast
from rules.londolon.verbs.attack import pick_attack
from rules.londolon.verbs.cast import look_up, release_spell


def _spend_slot(play: LondolonPlay, name: str, level: int | None) -> tuple[Spell, int]:
    spell = cast.look_up(play, name)
    if spell.cost != "action" or spell.seconds:
        play.forbid(f"Only a spell that takes one action can be readied, and {spell.name} does not")
    slot = cost.usual_slot(play.actor.sheet, spell) if level is None else level
    cost.spend(play, spell, slot)
    return spell, slot


@verb("ready", "Hold an attack or a spell for a trigger. It lapses when your next turn starts.", cost="action")
def ready(
    play: LondolonPlay,
    kind: Annotated[Literal["attack", "spell"], one_of("attack", "spell")],
    trigger: Words,
    *,
    with_: Name = "",
    level: cast.Slot | None = None,
) -> None:
    if level is not None and not (kind == "spell" and with_):
        raise NotUnderstood("level= goes with a spell named by with=")
    one = budget.take(play, "ready")
    turns.drop_plan(play, one.id, lapsed=True)
    plan = Plan(kind, trigger)
    if with_ and kind == "attack":
        plan = Plan(kind, trigger, find_ability(one, with_, one.sheet.listed_attacks, "attack").name)
    elif with_:
        spell, slot = _spend_slot(play, with_, level)
        plan = Plan(kind, trigger, spell.name, slot)
    if kind == "spell":
        conditions.concentrate(play, one.id, turns.HELD_SPELL)
    play.emit(turns.Readied(one.id, plan))


def _as_holder(play: LondolonPlay) -> None:
    """With nobody named, it is whoever alone holds a readied action."""
    holders = [one for one in play.state.present() if one.sheet.readied]
    if play.named is None and len(holders) == 1:
        play.named = holders[0].id


@verb("release", "Take the readied action, now that its trigger has come.", cost="reaction")
def release(
    play: LondolonPlay,
    targets: Several = (),
    total: Number | None = None,
    damage: Points | None = None,
    type_: DamageType = "",
    *,
    with_: Name = "",
    dc: Difficulty | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
    crit: bool = False,
    average: bool = False,
    ranged: bool = False,
) -> None:
    _as_holder(play)
    one = play.actor
    if one.sheet.readied is None:
        play.forbid(f"{one.name} has no readied action")
    plan = one.sheet.readied or Plan("attack", "")
    roll = Circumstances(adv, dis, mod, total)
    options = AttackOptions(roll=roll, damage=damage, damage_type=type_, critical=crit, average=average, ranged=ranged)
    budget.pay(play, one.id, budget.flagged(play, "reaction"))
    turns.drop_plan(play, one.id, lapsed=False)
    if plan.kind == "spell" and (plan.name or with_):
        spell, slot = (look_up(play, plan.name), plan.level) if plan.name else _spend_slot(play, with_, None)
        spell = spell.as_cast(slot or 0)
        options = spell_options(spell, options)
        targets = areas.aim(play, spell.name, spell.range, spell.shape, targets, kindly=spell.gives == "healing")
        cast = Casting(caster=one.id, spell=spell, slot=slot or 0, targets=targets, options=options, dc=dc)
        release_spell(play, cast)
    elif plan.kind == "attack" and targets:
        if len(targets) > 1:
            raise NotUnderstood("A readied attack is one attack, so name one target")
        ability = pick_attack(play.state, one, with_ or plan.name, options)
        forget_blows(play)
        resources.expend(play, one.id, ability)
        strike(play, one.id, ability, targets[0], options)
