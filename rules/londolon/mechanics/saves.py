"""What a saving throw brings, and the saves that shake off a condition."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect, Id
from rules.core.events import Remarked
from rules.core.features import triggers
from rules.core.features.query import UNCHANGED
from rules.core.text import listed
from rules.londolon.mechanics import amounts, condition_rules, conditions, d20, damage
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.damage import living
from rules.londolon.mechanics.hero_words import HALF_ON_SAVE
from rules.londolon.mechanics.spell_words import DAMAGE_AGAINST
from rules.londolon.mechanics.trait_words import what_parts
from rules.londolon.mechanics.words import EVASION, ON_FAILED_SAVE, ON_MADE_SAVE
from rules.londolon.statblock import Save
from rules.londolon.state import DamagePart, Hit, LondolonPlay, Payload


def stakes(
    play: LondolonPlay, user: Id | None, target: Id, save: Save, hurts: tuple[DamagePart, ...], options: AttackOptions
) -> tuple[Payload, Payload]:
    """What a failed save brings, and what a successful one does."""
    inflicted = conditions.effects_of(play.state, save.inflicts, user, target, save, sustained=options.sustained)
    failed = Payload(hurts, inflicted, options.qualities)
    is_potent = user is not None and condition_rules.is_granted(play.state, play[user], HALF_ON_SAVE, options.kinds)
    if not (save.half or is_potent):
        return failed, changed(failed, effects=()) if save.regardless else Payload()
    if save.ability == "dex" and condition_rules.is_granted(play.state, play[target], EVASION):
        return failed.halved(), Payload()
    return failed, changed(failed.halved(), effects=())


def _within_reach(play: LondolonPlay, user: Id | None, targets: Sequence[Id]) -> Sequence[Id]:
    if user is None or play.command.force:
        return targets
    one = play[user]
    parted = {who: what_parts(one, play[who]) for who in targets if who != user and (one.effects or play[who].effects)}
    for why in filter(None, parted.values()):
        play.emit(Remarked(why))
    return [who for who in targets if not parted.get(who)]


def call_for_saves(
    play: LondolonPlay, user: Id | None, save: Save, targets: Sequence[Id], options: AttackOptions
) -> dict[Id, bool]:
    """Roll the damage once, then every save, and only then any concentration saves. Returns who saved."""
    if not (targets := _within_reach(play, user, living(play, targets))):
        return {}
    called = options.called_damage(save.damage)
    parts = (called,) if called else save.damage
    average = options.takes_average(play.state, None if user is None else play[user])
    change = UNCHANGED
    if user is not None and parts and options.kinds and not called:
        alone = play[targets[0]] if len(targets) == 1 else None
        change = condition_rules.adjustment(play.state, play[user], "damage", alone, kinds_of(save, options))
        if alone:
            change += condition_rules.adjustment(play.state, alone, DAMAGE_AGAINST, play[user], options.kinds)
    hurts = amounts.roll_damage(play, user, parts, average=average, change=change)
    kinds = kinds_of(save, options)
    short_by = d20.roll_saves(play, targets, save.ability, save.dc, options.roll, kinds=kinds, source=user)
    for who in targets:
        failure, success = stakes(play, user, who, save, hurts, options)
        hit, serial = Hit(target=who, source=user, impact=success, kinds=(save.ability, *kinds)), 0
        if short_by[who]:
            serial = damage.land(play, changed(hit, impact=failure, if_saved=success, short_by=short_by[who]))
        elif success.hurts:
            serial = damage.land(play, hit)
        follow_save(play, user, who, short_by[who], serial, options)
    return {who: not short for who, short in short_by.items()}


def kinds_of(save: Save, options: AttackOptions) -> tuple[str, ...]:
    """What a save is against, for the rules that ask."""
    types = [part.type for part in save.damage]
    threats = [*(each.condition for each in save.inflicts), *types]
    return (*options.kinds, *types, *d20.save_kinds(threats, magical="magical" in options.qualities))


def follow_save(
    play: LondolonPlay, user: Id | None, who: Id, short_by: int, serial: int, options: AttackOptions
) -> None:
    """Set off what the ability itself, or a feature of its user, does once the save is known."""
    if user is not None:
        moment, kinds = ON_FAILED_SAVE if short_by else ON_MADE_SAVE, (*options.kinds, *options.qualities)
        facts = {
            "own": options.rules,
            "kinds": kinds,
            "amount": damage.last_dealt(play, who) if serial else 0,
            "cause": serial,
        }
        triggers.fire(play, moment, user, who, now=True, short_by=short_by, **facts)


def shake_off(play: LondolonPlay, who: Id) -> None:
    """Repeat each save that can end a condition. Conditions with one cause share one save."""
    causes: dict[tuple[Id | None, str, int], list[Effect]] = {}
    for effect in play[who].effects:
        if effect.save:
            causes.setdefault((effect.source, *effect.save), []).append(effect)
    for (source, ability, dc), held in causes.items():
        magical = bool(held[0].spell) or held[0].tie == conditions.ON_CONCENTRATION
        kinds = d20.save_kinds((each.name for each in held), magical=magical)
        against = listed(each.name for each in held if not each.secret)
        if short_by := d20.roll_saves(play, [who], ability, dc, kinds=kinds, source=source, against=against)[who]:
            hit = Hit(
                target=who, if_saved=Payload(), shakes_off=tuple(held), short_by=short_by, kinds=(ability, *kinds)
            )
            damage.land(play, hit)
        else:
            for effect in held:
                effects.lift_effect(play, who, effect)
