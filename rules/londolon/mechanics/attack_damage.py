"""What an attack deals and inflicts, on a hit or a miss."""

from itertools import accumulate

from rules.core.copying import changed
from rules.core.dice import parse_dice
from rules.core.encounter import OBJECT, Id
from rules.core.events import Remarked
from rules.core.features import query, triggers
from rules.core.features.query import UNCHANGED, Adjustment, Occasion
from rules.londolon.mechanics import (
    aims,
    amounts,
    conditions,
    d20,
    damage,
    defences,
    hero_words,
    saves,
    trait_words,
    weapons,
    words,
)
from rules.londolon.mechanics.attack_roll import is_ranged
from rules.londolon.mechanics.condition_rules import adjustment
from rules.londolon.mechanics.d20 import USUAL, AttackOptions
from rules.londolon.mechanics.spell_words import DAMAGE_AGAINST
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import DAMAGE_TYPES, Ability, Attack, Damage
from rules.londolon.state import Fighter, Hit, LondolonPlay, Payload

# Stands in for an attack that is on the player's sheet and not on ours.
UNLISTED = Ability(name="attack", attack=Attack(bonus=0, ranged=True))


def _called_damage(play: LondolonPlay, attacker: Fighter, damage_type: str) -> Damage:
    missing = f"{attacker.name} has no listed attack, so give the damage too, as in attack WHO 17 9"
    prompt = f"A hit. How much damage does {attacker.name} deal?"
    answer = play.ask(
        f"{attacker.name}: damage", prompt, "a number or dice, then any type", otherwise=missing, about=attacker.id
    )
    amount, _, last = answer.lower().rpartition(" ")
    return Damage(parse_dice(amount), last) if last in DAMAGE_TYPES else Damage(parse_dice(answer), damage_type)


def listed_damage(attacker: Fighter, attack: Attack, options: AttackOptions = USUAL) -> tuple[Damage, ...]:
    sheet = attacker.sheet
    for each in attack.alternatives:
        bloodied = each.when == "bloodied" and sheet.hp is not None and sheet.hp * 2 <= (sheet.max_hp or 0)
        if bloodied or each.when == options.alternative or (each.when == "ranged" and is_ranged(attack, options)):
            instead = {part.type: part for part in each.added}
            return (each.damage, *(instead.get(part.type, part) for part in attack.damage[1:]))
    return attack.damage


def _own_damage(
    play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, options: AttackOptions
) -> list[Damage]:
    if ability is UNLISTED and options.damage is None:
        return [_called_damage(play, attacker, options.damage_type)]
    parts = list(listed_damage(attacker, attack, options))
    if called := options.called_damage(parts):
        return [called]
    if options.damage_type and parts:
        parts[0] = changed(parts[0], type=options.damage_type)
    return parts


def _damage(
    play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, options: AttackOptions
) -> list[Damage]:
    parts = _own_damage(play, attacker, ability, attack, options)
    for each in options.extra:
        parts.append(each if each.type or not parts else changed(each, type=parts[0].type))
    return parts


def qualities_of(one: Fighter, name: str, attack: Attack, options: AttackOptions = USUAL) -> tuple[str, ...]:
    found = options.qualities + one.sheet.weapon_qualities.get(name, ())
    index = query.index_of(WORDS, one)
    enchanted = attack.spell or words.MAGIC_WEAPONS in index
    if hero_words.MAGIC_FISTS in index and weapons.kind("unarmed") in weapons.kinds_of(name):
        enchanted = True
    return (*found, "magical") if enchanted and "magical" not in found else found


def land_miss(
    play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, target: Id, options: AttackOptions
) -> None:
    miss = attack.on_miss
    half, inflicts = (miss.half, miss.inflicts) if miss else (False, ())
    if not (attack.miss or half or inflicts):
        if miss:
            play.emit(Remarked(f"{ability.name}, on a miss: {miss.text}"))
        return
    parts = _own_damage(play, attacker, ability, attack, options) if half else attack.miss
    average = options.takes_average(play.state, attacker)
    hurts = amounts.roll_damage(play, attacker.id, parts, average=average)
    inflicted = conditions.effects_of(play.state, inflicts, attacker.id, target, None, sustained=options.sustained)
    impact = Payload(hurts, inflicted, qualities_of(attacker, ability.name, attack, options))
    damage.land(play, Hit(target=target, source=attacker.id, impact=impact.halved() if half else impact))


def _added_damage(play: LondolonPlay, occasion: Occasion, options: AttackOptions) -> Adjustment:
    """Nothing is added to called damage, nor are dice that have been typed with plus= added again."""
    if options.damage is not None:
        return UNCHANGED
    typed, change = [each.dice for each in options.extra], query.adjustment(WORDS, occasion, "damage")
    if occasion.other:
        change += adjustment(play.state, occasion.other, DAMAGE_AGAINST, occasion.one, occasion.kinds)
    return changed(change, added=tuple(each for each in change.added if each.dice not in typed)) if typed else change


def _spares(attack: Attack, attacker: Fighter, target: Fighter) -> bool:
    """Whether a hit brings only its damage, as a ghoul's claws do to the undead."""
    return target.side == OBJECT or (attack.proviso is not None and not aims.admits(attack.proviso, attacker, target))


def _felled_by(play: LondolonPlay, before: Fighter, hit: Hit) -> tuple[str, ...]:
    """If the hit dropped it, the kinds that say so, with the type of the damage that took its last hit point."""
    if before.sheet.status != "up" or play[before.id].sheet.status == "up":
        return ()
    left = (before.sheet.hp or 0) + before.sheet.temp_hp
    hurts, _ = defences.after_defences(play.state, before, hit.impact, hit.source, hit.kinds)
    last = (hurt.type for hurt, total in zip(hurts, accumulate(h.amount for h in hurts), strict=True) if total >= left)
    return trait_words.felled_kind(""), trait_words.felled_kind(next(last, ""))


def land_hit(
    play: LondolonPlay, ability: Ability, attack: Attack, options: AttackOptions, hit: Hit, outcome: str
) -> None:
    assert hit.source is not None
    who, target, critical = hit.source, hit.target, outcome == "critical"
    attacker, victim = play[who], play[target]
    average, qualities = (
        options.takes_average(play.state, attacker),
        qualities_of(attacker, ability.name, attack, options),
    )
    own = Occasion(play.state, attacker, victim, hit.kinds, 0, play.piloted, options.rules) if options.rules else None
    if own and not options.alternative and query.in_force(WORDS, own, trait_words.OTHER_DAMAGE):
        options = changed(options, alternative="other")
    parts, change, due = _damage(play, attacker, ability, attack, options), UNCHANGED, []
    if hit.kinds:
        kinds = (*hit.kinds, *qualities, *(part.type for part in parts))
        done = Occasion(play.state, attacker, victim, kinds, 0, play.piloted, options.rules)
        change = UNCHANGED if ability is UNLISTED else _added_damage(play, done, options)
        suffered = Occasion(play.state, victim, attacker, kinds)
        due = [*triggers.due(play, triggers.ON_HIT, done), *triggers.due(play, triggers.WHEN_HIT, suffered)]
    hurts = amounts.roll_damage(play, who, parts, average=average, critical=critical, change=change)
    save, inflicts, short_by = ability.save, attack.inflicts, 0
    if (save or inflicts) and _spares(attack, attacker, victim):
        save, inflicts = None, ()
    inflicted = inflicts and conditions.effects_of(play.state, inflicts, who, target, save, sustained=options.sustained)
    impact = Payload(hurts, inflicted or (), qualities, critical)
    hit = changed(hit, impact=impact, if_missed=attack.miss, ranged=is_ranged(attack, options))
    if save:
        hurts = amounts.roll_damage(play, who, save.damage, average=average)
        failure, success = map(impact.plus, saves.stakes(play, who, target, save, hurts, options))
        against = (*saves.kinds_of(save, options), *("magical",) * (attack.spell or ability.magical))
        short_by = d20.roll_saves(play, [target], save.ability, save.dc, kinds=against, source=who)[target]
        hit = (
            changed(hit, impact=failure, if_saved=success, short_by=short_by)
            if short_by
            else changed(hit, impact=success)
        )
        if short_by and not (save.damage or save.inflicts or ability.does):
            play.emit(Remarked(f"{ability.name}, by hand: {ability.text}"))
    serial = damage.land(play, hit)
    if save:
        saves.follow_save(play, who, target, short_by, serial, options)
    dealt, felled = (damage.last_dealt(play, target), _felled_by(play, victim, hit)) if due else (0, ())
    for rule, occasion in due:
        occasion.amount, occasion.cause, occasion.kinds = dealt, serial, (*occasion.kinds, *felled)
        triggers.set_off(play, [(rule, occasion)], now=rule in options.rules)
