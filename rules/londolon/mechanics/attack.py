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
from rules.londolon.mechanics import conditions, d20, damage, resources, saves
from rules.londolon.mechanics.condition_rules import armour_class, rules_on, wards
from rules.londolon.mechanics.d20 import USUAL, AttackOptions
from rules.londolon.reader import small_print
from rules.londolon.statblock import DAMAGE_TYPES, Ability, Attack, Damage
from rules.londolon.state import Fighter, Hit, LondolonPlay, LondolonSheet, Payload

# Stands in for an attack that is on the player's sheet and not on ours.
UNLISTED = Ability(name="attack", attack=Attack(bonus=0, ranged=True))


def is_ranged(attack: Attack, options: AttackOptions) -> bool:
    return not attack.melee or options.ranged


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


def attack_throw(
    attacker: Fighter, name: str, attack: Attack, target: Fighter, options: AttackOptions = USUAL
) -> d20.D20Roll:
    if options is USUAL and not (attacker.effects or target.effects):
        return d20.plain_throw(name, (name, attack.bonus))
    ranged = is_ranged(attack, options)
    leans = [(condition, rule.attacks) for condition, rule in rules_on(attacker)]
    leans += [(f"target {c}", rule.ranged_against if ranged else rule.melee_against) for c, rule in rules_on(target)]
    return d20.prepare(name, ((name, attack.bonus),), leans, options.roll).with_spells_on(attacker)


def with_called_total(play: LondolonPlay, attacker: Fighter, options: AttackOptions, otherwise: str) -> AttackOptions:
    """Ask for the attack roll of one whose bonus is not known."""
    if options.roll.total is not None or options.critical:
        return options
    prompt = f"What is {attacker.name}'s attack total?"
    answer = play.ask(f"{attacker.name}: attack", prompt, "the total, or crit", otherwise=otherwise, about=attacker.id)
    if answer.lower() in ("c", "crit", "critical"):
        return changed(options, critical=True)
    return changed(options, roll=changed(options.roll, total=read_whole(answer)))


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


def qualities_of(sheet: LondolonSheet, name: str, attack: Attack, options: AttackOptions = USUAL) -> tuple[str, ...]:
    found = options.qualities + sheet.weapon_qualities.get(name, ())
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
    play: LondolonPlay, attacker: Fighter, name: str, attack: Attack, target: Fighter, options: AttackOptions
) -> tuple[Roll, str]:
    throw, ac = attack_throw(attacker, name, attack, target, options), armour_class(target)
    if options.critical:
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
        exposed = target.effects and not is_ranged(attack, options) and any(r.exposes for _, r in rules_on(target))
        outcome = "miss" if not hits else "critical" if natural == 20 or exposed else "hit"
    if play.witnessed:
        play.emit(Tested(attacker.id, throw.purpose, roll, ac, outcome, "AC", target.id, attack=True))
    if attacker.effects or target.effects:
        _use_up_conditions(play, attacker, target)
    return roll, outcome


def _miss(
    play: LondolonPlay, attacker: Fighter, ability: Ability, attack: Attack, target: Id, options: AttackOptions
) -> None:
    miss = small_print.miss_of(ability.text)
    half, inflicts = (miss.half and not attack.miss, miss.inflicts) if miss else (False, ())
    if not (attack.miss or half or inflicts):
        if miss:
            play.emit(Remarked(f"{ability.name}, on a miss: {miss.text}"))
        return
    parts = _own_damage(play, attacker, ability, attack, options) if half else attack.miss
    average = options.takes_average(play.state, attacker)
    hurts = damage.roll_damage(play, attacker.id, parts, average=average)
    inflicted = conditions.effects_of(play.state, inflicts, attacker.id, target, None, sustained=options.sustained)
    impact = Payload(hurts, inflicted, qualities_of(attacker.sheet, ability.name, attack, options))
    damage.land(play, Hit(target=target, source=attacker.id, impact=impact.halved() if half else impact))


def strike(play: LondolonPlay, who: Id, ability: Ability, target: Id, options: AttackOptions) -> None:
    attacker, victim, attack = play[who], play[target], ability.attack
    assert attack
    check_target(play, attacker, ability, victim)
    if options.ranged and not attack.ranged:
        play.forbid(f"{ability.name} is a melee attack, and cannot be made at range")
    if options.alternative and all(each.when != options.alternative for each in attack.alternatives):
        raise NotUnderstood(f"{ability.name} has no {options.alternative} damage")
    if is_ranged(attack, options):
        resources.shoot(play, who, ability.name)
    if ability is UNLISTED:
        missing = f"{attacker.name} has no listed attack, so give the totals, as in attack WHO 17 9"
        options = with_called_total(play, attacker, options, missing)

    roll, outcome = _roll_to_hit(play, attacker, ability.name, attack, victim, options)
    if outcome == "miss":
        if attack.miss or "Miss" in ability.text:
            _miss(play, attacker, ability, attack, target, options)
        return
    average = options.takes_average(play.state, attacker)
    qualities = qualities_of(attacker.sheet, ability.name, attack, options)
    critical = outcome == "critical"
    parts = _damage(play, attacker, ability, attack, options)
    hurts = damage.roll_damage(play, who, parts, average=average, critical=critical)
    save, inflicts = ability.save, attack.inflicts
    if (save or inflicts) and small_print.spares(ability.text, victim):
        save, inflicts = None, ()
    inflicted = inflicts and conditions.effects_of(play.state, inflicts, who, target, save, sustained=options.sustained)
    impact = Payload(hurts, inflicted or (), qualities, critical)
    ac = armour_class(play[target])
    margin = None if ac is None or options.critical or (critical and roll.natural == 20) else roll.total - ac
    ranged = is_ranged(attack, options)
    blow = Hit(target=target, source=who, impact=impact, if_missed=attack.miss, roll=roll, margin=margin, ranged=ranged)
    if save:
        hurts = damage.roll_damage(play, who, save.damage, average=average)
        failure, success = map(impact.plus, saves.stakes(play, who, target, save, hurts, options))
        saved = d20.roll_saves(play, [target], save.ability, save.dc, magical=attack.spell)[target]
        blow = changed(blow, impact=success) if saved else changed(blow, impact=failure, if_saved=success)
        if not (saved or save.damage or save.inflicts):
            play.emit(Remarked(f"{ability.name}: {small_print.hit_text(ability.text)}"))
    damage.land(play, blow)
