"""What a saving throw brings, and the saves that shake off a condition."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect, Id
from rules.core.text import listed
from rules.londolon.mechanics import conditions, d20, damage
from rules.londolon.mechanics.condition_rules import UNCONSCIOUS
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.damage import living
from rules.londolon.statblock import Save
from rules.londolon.state import DamagePart, Hit, LondolonPlay, Payload


def stakes(
    play: LondolonPlay, user: Id | None, target: Id, save: Save, hurts: tuple[DamagePart, ...], options: AttackOptions
) -> tuple[Payload, Payload]:
    """What a failed save brings, and what a successful one does."""
    inflicted = conditions.effects_of(play.state, save.inflicts, user, target, save, sustained=options.sustained)
    if options.lulls:
        inflicted = tuple(changed(e, tie=conditions.ON_SLEEP) if e.name == UNCONSCIOUS else e for e in inflicted)
    failed = Payload(hurts, inflicted, options.qualities)
    if not save.half:
        return failed, changed(failed, effects=()) if save.regardless else Payload()
    if save.ability == "dex" and play[target].sheet.ability("Evasion"):
        return failed.halved(), Payload()
    return failed, changed(failed.halved(), effects=())


def call_for_saves(
    play: LondolonPlay, user: Id | None, save: Save, targets: Sequence[Id], options: AttackOptions
) -> dict[Id, bool]:
    """Roll the damage once, then every save, and only then any concentration saves. Returns who saved."""
    if not (targets := living(play, targets)):
        return {}
    called = options.called_damage(save.damage)
    parts = (called,) if called else save.damage
    average = options.takes_average(play.state, None if user is None else play[user])
    hurts = damage.roll_damage(play, user, parts, average=average)
    saved = d20.roll_saves(play, targets, save.ability, save.dc, options.roll, magical="magical" in options.qualities)
    for who in targets:
        failure, success = stakes(play, user, who, save, hurts, options)
        if not saved[who]:
            damage.land(play, Hit(target=who, source=user, impact=failure, if_saved=success))
        elif success.hurts:
            damage.land(play, Hit(target=who, source=user, impact=success))
    return saved


def shake_off(play: LondolonPlay, who: Id) -> None:
    """Repeat each save that can end a condition. Conditions with one cause share one save."""
    causes: dict[tuple[Id | None, str, int], list[Effect]] = {}
    for effect in play[who].effects:
        if effect.save:
            causes.setdefault((effect.source, *effect.save), []).append(effect)
    if causes:
        damage.forget_blows(play)
    for (_, ability, dc), held in causes.items():
        magical = held[0].tie == conditions.ON_CONCENTRATION
        if d20.roll_saves(play, [who], ability, dc, magical=magical, against=listed(e.name for e in held))[who]:
            for effect in held:
                effects.lift_effect(play, who, effect)
        else:
            damage.land(play, Hit(target=who, if_saved=Payload(), shakes_off=tuple(held)))
