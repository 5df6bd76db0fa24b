"""Effects that call for a saving throw, and the saves that shake off a condition."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.body import AbilityName
from rules.core.copying import changed
from rules.core.effects import Condition, Rounds
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Number, Several
from rules.core.text import listed
from rules.core.verbs import verb
from rules.londolon import afflictions, d20, harm
from rules.londolon.arguments import DamageType, Difficulty, Points
from rules.londolon.blows import Blow, Hurt, Impact
from rules.londolon.conditions import UNCONSCIOUS
from rules.londolon.hitpoints import living
from rules.londolon.manner import Manner
from rules.londolon.sheet import LondolonPlay
from rules.londolon.statblock import Damage, Inflicted, Save


def stakes(
    play: LondolonPlay, user: Id | None, target: Id, save: Save, hurts: tuple[Hurt, ...], manner: Manner
) -> tuple[Impact, Impact]:
    """What a failed save brings, and what a successful one does."""
    inflicted = afflictions.effects_of(play.state, save.inflicts, user, target, save, sustained=manner.sustained)
    if manner.lulls:
        inflicted = tuple(changed(e, tie=afflictions.ON_SLEEP) if e.name == UNCONSCIOUS else e for e in inflicted)
    failed = Impact(hurts, inflicted, manner.qualities)
    if not save.half:
        return failed, changed(failed, effects=()) if save.regardless else Impact()
    if save.ability == "dex" and play[target].sheet.ability("Evasion"):
        return failed.halved(), Impact()
    return failed, changed(failed.halved(), effects=())


def call_for_saves(
    play: LondolonPlay, user: Id | None, save: Save, targets: Sequence[Id], manner: Manner
) -> dict[Id, bool]:
    """Roll the damage once, then every save, and only then any concentration saves. Returns who saved."""
    if not (targets := living(play, targets)):
        return {}
    called = manner.called_damage(save.damage)
    parts = (called,) if called else save.damage
    average = manner.takes_average(play.state, None if user is None else play[user])
    hurts = harm.roll_damage(play, user, parts, average=average)
    saved = d20.roll_saves(play, targets, save.ability, save.dc, manner.roll, magical="magical" in manner.qualities)
    for who in targets:
        failure, success = stakes(play, user, who, save, hurts, manner)
        if not saved[who]:
            harm.land(play, Blow(target=who, source=user, impact=failure, if_saved=success))
        elif success.hurts:
            harm.land(play, Blow(target=who, source=user, impact=success))
    return saved


def shake_off(play: LondolonPlay, who: Id) -> None:
    """Repeat each save that can end a condition. Conditions with one cause share one save."""
    causes: dict[tuple[Id | None, str, int], list[Effect]] = {}
    for effect in play[who].effects:
        if effect.save:
            causes.setdefault((effect.source, *effect.save), []).append(effect)
    if causes:
        harm.forget_blows(play)
    for (_, ability, dc), held in causes.items():
        magical = held[0].tie == afflictions.ON_CONCENTRATION
        if d20.roll_saves(play, [who], ability, dc, magical=magical, against=listed(e.name for e in held))[who]:
            for effect in held:
                effects.lift_effect(play, who, effect)
        else:
            harm.land(play, Blow(target=who, if_saved=Impact(), shakes_off=tuple(held)))


@verb("save", "Call for saving throws. Damage is rolled once, and each saves against it.", key="s", on_selection=True)
def save(
    play: LondolonPlay,
    targets: Several,
    ability: AbilityName,
    dc: Difficulty,
    damage: Points | None = None,
    type_: DamageType = "",
    *,
    half: bool = False,
    magical: bool = False,
    adv: bool = False,
    dis: bool = False,
    mod: Number = 0,
    total: Number | None = None,
    condition: Condition = "",
    rounds: Rounds | None = None,
    repeat: bool = False,
) -> None:
    if (half or type_) and damage is None:
        raise NotUnderstood("The damage is missing, as in save C,D dex 15 8d6 fire half")
    if (rounds or repeat) and not condition:
        raise NotUnderstood("rounds= and repeat need condition=NAME")
    if total is not None and len(targets) > 1:
        raise NotUnderstood("total= is one creature's roll: give each its own save, or the faces after @")
    harm.forget_blows(play)
    parts = () if damage is None else (Damage(damage, type_),)
    inflicts = (Inflicted(condition, rounds, repeat_save=repeat),) if condition else ()
    manner = Manner(roll=d20.Circumstances(adv, dis, mod, total), qualities=("magical",) if magical else ())
    call_for_saves(play, play.named, Save(ability, dc, parts, half, inflicts), targets, manner)
