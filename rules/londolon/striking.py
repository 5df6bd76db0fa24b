"""One attack, from the d20 to its last consequence. Paying for it is the caller's business."""

from rules.core import effects
from rules.core.body import ask_whether_hit
from rules.core.copying import changed
from rules.core.dice import Roll, parse_dice
from rules.core.encounter import OBJECT, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.language.kinds import read_whole
from rules.core.text import quote
from rules.londolon import afflictions, d20, harm, limits, provisos, saving
from rules.londolon.blows import Blow, Impact
from rules.londolon.conditions import armour_class, rules_on, wards
from rules.londolon.manner import USUAL, Manner
from rules.londolon.sheet import Fighter, LondolonPlay, LondolonSheet
from rules.londolon.statblock import DAMAGE_TYPES, Ability, Attack, Damage

# Stands in for an attack that is on the player's sheet and not on ours.
UNLISTED = Ability(name="attack", attack=Attack(bonus=0, ranged=True))


def is_ranged(attack: Attack, manner: Manner) -> bool:
    return not attack.melee or manner.ranged


def is_charmed_by(one: Fighter, other: Id) -> bool:
    return any(effect.name == "charmed" and effect.source == other for effect in one.effects)


def check_target(play: LondolonPlay, attacker: Fighter, ability: Ability, target: Fighter) -> None:
    if target.sheet.finished:
        play.forbid(f"{target.name} is dead already")
    if target.waiting:
        play.forbid(f"{target.name} has not entered yet")
    if target.id == attacker.id:
        play.forbid(f"{attacker.name} is the attacker: name someone else")
    if ability.attack and ability.attack.creature_only and target.side == OBJECT:
        play.forbid(f"{ability.name} aims at one creature, and {target.name} is an object")
    if attacker.effects and is_charmed_by(attacker, target.id):
        play.forbid(f"{attacker.name} is charmed by {target.name}, and cannot attack the charmer")


def attack_throw(attacker: Fighter, name: str, attack: Attack, target: Fighter, manner: Manner = USUAL) -> d20.Throw:
    if manner is USUAL and not (attacker.effects or target.effects):
        return d20.plain_throw(name, (name, attack.bonus))
    ranged = is_ranged(attack, manner)
    leans = [(condition, rule.attacks) for condition, rule in rules_on(attacker)]
    leans += [(f"target {c}", rule.ranged_against if ranged else rule.melee_against) for c, rule in rules_on(target)]
    return d20.prepare(name, ((name, attack.bonus),), leans, manner.roll).with_spells_on(attacker)


def with_called_total(play: LondolonPlay, attacker: Fighter, manner: Manner, otherwise: str) -> Manner:
    """Ask for the attack roll of one whose bonus is not known."""
    if manner.roll.total is not None or manner.critical:
        return manner
    prompt = f"What is {attacker.name}'s attack total?"
    answer = play.ask(f"{attacker.name}: attack", prompt, "the total, or crit", otherwise=otherwise)
    if answer.lower() in ("c", "crit", "critical"):
        return changed(manner, critical=True)
    return changed(manner, roll=changed(manner.roll, total=read_whole(answer)))


def _called_damage(play: LondolonPlay, attacker: Fighter, damage_type: str) -> Damage:
    missing = f"{attacker.name} has no listed attack, so give the damage too, as in attack WHO 17 9"
    prompt = f"A hit. How much damage does {attacker.name} deal?"
    answer = play.ask(f"{attacker.name}: damage", prompt, "a number or dice, then any type", otherwise=missing)
    amount, _, last = answer.lower().rpartition(" ")
    return Damage(parse_dice(amount), last) if last in DAMAGE_TYPES else Damage(parse_dice(answer), damage_type)


def listed_damage(attacker: Fighter, attack: Attack, manner: Manner = USUAL) -> tuple[Damage, ...]:
    sheet = attacker.sheet
    for each in attack.alternatives:
        bloodied = each.when == "bloodied" and sheet.hp is not None and sheet.hp * 2 <= (sheet.max_hp or 0)
        if bloodied or each.when == manner.alternative or (each.when == "ranged" and is_ranged(attack, manner)):
            instead = {part.type: part for part in each.added}
            return (each.damage, *(instead.get(part.type, part) for part in attack.damage[1:]))
    return attack.damage


def _own_damage(
    play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, manner: Manner
) -> list[Damage]:
    if ability is UNLISTED and manner.damage is None:
        return [_called_damage(play, attacker, manner.damage_type)]
    parts = list(listed_damage(attacker, attack, manner))
    if called := manner.called_damage(parts):
        return [called]
    if manner.damage_type and parts:
        parts[0] = changed(parts[0], type=manner.damage_type)
    return parts


def _damage(play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, manner: Manner) -> list[Damage]:
    parts = _own_damage(play, attacker, ability, attack, manner)
    for each in manner.extra:
        parts.append(each if each.type or not parts else changed(each, type=parts[0].type))
    return parts


def qualities_of(sheet: LondolonSheet, name: str, attack: Attack, manner: Manner = USUAL) -> tuple[str, ...]:
    found = manner.qualities + sheet.weapon_qualities.get(name, ())
    enchanted = attack.spell
    for each in sheet.block.abilities:
        if each.section == "trait" and each.name.endswith("Weapons") and "are magical" in each.text:
            enchanted = True
    return (*found, "magical") if enchanted and "magical" not in found else found


def _require_someone_to_ask(play: LondolonPlay, target: Fighter) -> None:
    # Where nobody can be asked, whether the command stands must not depend on how the die falls.
    if not (play.answers and (play.answers.can_ask or play.answers.given)):
        raise NotUnderstood(f"{target.name}'s AC is not known: set {quote(target.name)} ac=N")


def _use_up_conditions(play: LondolonPlay, attacker: Fighter, target: Fighter) -> None:
    for condition, rule in rules_on(attacker):
        if rule.once and rule.attacks:
            effects.lift(play, attacker.id, condition)
    for condition, rule in rules_on(target):
        if rule.once and not rule.attacks:
            effects.lift(play, target.id, condition)


def _roll_to_hit(
    play: LondolonPlay, attacker: Fighter, name: str, attack: Attack, target: Fighter, manner: Manner
) -> tuple[Roll, str]:
    throw, ac = attack_throw(attacker, name, attack, target, manner), armour_class(target)
    if manner.critical:
        roll, outcome = Roll(20 + throw.bonus if throw.called is None else throw.called), "critical"
    else:
        if ac is None:
            _require_someone_to_ask(play, target)
        roll = throw.make(play, attacker.id, ac)
        natural = roll.natural
        hits = natural == 20 if natural in (1, 20) else None
        if hits is None and ac is None:
            hits = ask_whether_hit(play, attacker.id, target.id, roll.total, wards(target))
            ac = armour_class(play[target.id])
        if hits is None:
            hits = roll.total >= (ac or 0)
        exposed = target.effects and not is_ranged(attack, manner) and any(r.exposes for _, r in rules_on(target))
        outcome = "miss" if not hits else "critical" if natural == 20 or exposed else "hit"
    if play.witnessed:
        play.emit(Tested(attacker.id, throw.purpose, roll, ac, outcome, "AC", target.id, attack=True))
    if attacker.effects or target.effects:
        _use_up_conditions(play, attacker, target)
    return roll, outcome


def _miss(play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, target: Id, manner: Manner) -> None:
    miss = provisos.miss_of(ability.text)
    half, inflicts = (miss.half and not attack.miss, miss.inflicts) if miss else (False, ())
    if not (attack.miss or half or inflicts):
        if miss:
            play.emit(Remarked(f"{ability.name}, on a miss: {miss.text}"))
        return
    parts = _own_damage(play, attacker, ability, attack, manner) if half else attack.miss
    average = manner.takes_average(play.state, attacker)
    hurts = harm.roll_damage(play, attacker.id, parts, average=average)
    inflicted = afflictions.effects_of(play.state, inflicts, attacker.id, target, None, sustained=manner.sustained)
    impact = Impact(hurts, inflicted, qualities_of(attacker.sheet, ability.name, attack, manner))
    harm.land(play, Blow(target=target, source=attacker.id, impact=impact.halved() if half else impact))


def strike(play: LondolonPlay, who: Id, ability: Ability, target: Id, manner: Manner) -> None:
    attacker, victim, attack = play[who], play[target], ability.attack
    assert attack
    check_target(play, attacker, ability, victim)
    if manner.ranged and not attack.ranged:
        play.forbid(f"{ability.name} is a melee attack, and cannot be made at range")
    if manner.alternative and all(each.when != manner.alternative for each in attack.alternatives):
        raise NotUnderstood(f"{ability.name} has no {manner.alternative} damage")
    if is_ranged(attack, manner):
        limits.shoot(play, who, ability.name)
    if ability is UNLISTED:
        missing = f"{attacker.name} has no listed attack, so give the totals, as in attack WHO 17 9"
        manner = with_called_total(play, attacker, manner, missing)

    roll, outcome = _roll_to_hit(play, attacker, ability.name, attack, victim, manner)
    if outcome == "miss":
        if attack.miss or "Miss" in ability.text:
            _miss(play, attacker, ability, attack, target, manner)
        return
    average = manner.takes_average(play.state, attacker)
    qualities = qualities_of(attacker.sheet, ability.name, attack, manner)
    critical = outcome == "critical"
    parts = _damage(play, attacker, ability, attack, manner)
    hurts = harm.roll_damage(play, who, parts, average=average, critical=critical)
    save, inflicts = ability.save, attack.inflicts
    if (save or inflicts) and provisos.spares(ability.text, victim):
        save, inflicts = None, ()
    inflicted = inflicts and afflictions.effects_of(play.state, inflicts, who, target, save, sustained=manner.sustained)
    impact = Impact(hurts, inflicted or (), qualities, critical)
    ac = armour_class(play[target])
    margin = None if ac is None or manner.critical or (critical and roll.natural == 20) else roll.total - ac
    ranged = is_ranged(attack, manner)
    blow = Blow(
        target=target, source=who, impact=impact, if_missed=attack.miss, roll=roll, margin=margin, ranged=ranged
    )
    if save:
        hurts = harm.roll_damage(play, who, save.damage, average=average)
        failure, success = map(impact.plus, saving.stakes(play, who, target, save, hurts, manner))
        saved = d20.roll_saves(play, [target], save.ability, save.dc, magical=attack.spell)[target]
        blow = changed(blow, impact=success) if saved else changed(blow, impact=failure, if_saved=success)
        if not (saved or save.damage or save.inflicts):
            play.emit(Remarked(f"{ability.name}: {provisos.hit_text(ability.text)}"))
    harm.land(play, blow)
