"""Resolving one attack: the d20, its damage and its riders. The caller pays for it."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from rules.core.body import ask_whether_hit
from rules.core.copying import changed
from rules.core.dice import Bonus, Roll, parse_dice, sum_of
from rules.core.encounter import OBJECT, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.features import query, rolls, triggers
from rules.core.features.query import ADVANTAGE, DISADVANTAGE, UNCHANGED, Adjustment, Occasion, Rule
from rules.core.language.kinds import read_whole
from rules.core.text import quote
from rules.core.zones import apart, ran_up
from rules.londolon.mechanics import (
    aims,
    conditions,
    d20,
    damage,
    decoys,
    hero_words,
    reach,
    resources,
    saves,
    trait_words,
    weapons,
    words,
)
from rules.londolon.mechanics.condition_rules import adjustment, grant_on, has_any_rules, has_rules, is_granted, wards
from rules.londolon.mechanics.d20 import USUAL, AttackOptions
from rules.londolon.mechanics.spell_words import CANNOT_ATTACK, DAMAGE_AGAINST
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import DAMAGE_TYPES, Ability, Attack, Damage
from rules.londolon.state import Fighter, Hit, LondolonPlay, Payload, Shortfall, State

# Stands in for an attack that is on the player's sheet and not on ours.
UNLISTED = Ability(name="attack", attack=Attack(bonus=0, ranged=True))
_ON_A_ROLL = frozenset(("attack", "attacked"))
_LEANS = {0: (), ADVANTAGE: ("advantage",), DISADVANTAGE: ("disadvantage",)}


def is_ranged(attack: Attack, options: AttackOptions) -> bool:
    return not attack.melee or options.ranged


def is_charmed_by(one: Fighter, other: Id) -> bool:
    rules = query.index_of(WORDS, one).get(words.CANNOT_ATTACK_SOURCE, ())
    return any(rule.effect and rule.effect.source == other for rule in rules)


def rules_of(ability: Ability) -> tuple[Rule, ...]:
    return tuple(query.rules_of(WORDS, ability.name, ability.does)) if ability.does else ()


def kinds_of(attacker: Fighter, attack: Attack, options: AttackOptions, name: str = "") -> tuple[str, ...]:
    """An attack in the words of the effects language.

    A melee weapon goes by Strength, unless Dex is higher and it is a finesse weapon, or a monster's bonus says Dex.
    """
    distance, sheet = "ranged" if is_ranged(attack, options) else "melee", attacker.sheet
    if attack.spell:
        return distance, "spell", "magical", *(part.type for part in attack.damage), *options.kinds
    named = weapons.kinds_of(name)
    named += (weapons.kind("ranged"),) * (not attack.melee) + (weapons.kind("two-handed"),) * (
        options.alternative == "two-handed"
    )
    by_bonus = not attacker.hero and attack.bonus >= sheet.modifier("dex") + sheet.block.proficiency
    is_deft = sheet.score("dex") > sheet.score("str") and (by_bonus or weapons.kind("finesse") in named)
    ability = "dex" if is_deft or not attack.melee else "str"
    return distance, "weapon", ability, *named, *(part.type for part in attack.damage), *options.kinds


def _has_rules(attacker: Fighter, target: Fighter, options: AttackOptions) -> bool:
    """Whether anything but their numbers could bear on an attack."""
    return bool(options.rules) or has_any_rules(attacker) or has_any_rules(target)


def check_target(play: LondolonPlay, attacker: Fighter, ability: Ability, target: Fighter) -> None:
    if target.sheet.finished:
        play.forbid(f"{target.name} is dead already")
    if target.waiting:
        play.forbid(f"{target.name} has not entered yet")
    if target.id == attacker.id:
        play.forbid(f"{attacker.name} is the attacker: name someone else")
    if ability.attack and ability.attack.creature_only and target.side == OBJECT:
        play.forbid(f"{ability.name} aims at one creature, and {target.name} is an object")
    if (attacker.effects or target.effects) and (why := trait_words.what_parts(attacker, target)):
        play.forbid(why)
    if attacker.effects and (why := grant_on(attacker, CANNOT_ATTACK)):
        play.forbid(f"{attacker.name} cannot attack under {why}")
    if attacker.effects and is_charmed_by(attacker, target.id):
        play.forbid(f"{attacker.name} is charmed by {target.name}, and cannot attack the charmer")


def attack_throw(
    state: State,
    attacker: Fighter,
    name: str,
    attack: Attack,
    target: Fighter,
    options: AttackOptions = USUAL,
    guessed: Collection[Id] = (),
) -> d20.D20Roll:
    if options is USUAL and not (
        query.may_have(WORDS, attacker, _ON_A_ROLL) or query.may_have(WORDS, target, _ON_A_ROLL)
    ):
        return d20.plain_throw(name, (name, attack.bonus))
    kinds = (*kinds_of(attacker, attack, options, name), trait_words.weapon_kind(name))
    change = query.adjustment(WORDS, Occasion(state, attacker, target, kinds, 0, guessed, options.rules), "attack")
    against = query.adjustment(WORDS, Occasion(state, target, attacker, kinds, 0, guessed), "attacked")
    change += changed(against, leans=tuple((f"target {reason}", way) for reason, way in against.leans))
    if attacker.zone and is_ranged(attack, options):
        change += Adjustment(
            leans=tuple((why, DISADVANTAGE) for why in reach.hindrances(state, attacker, attack, target))
        )
    given = options.roll
    if is_granted(state, target, hero_words.DENIES_ADVANTAGE):
        change, given = changed(change, leans=tuple(e for e in change.leans if e[1] < 0)), changed(given, adv=False)
    return d20.prepare(name, ((name, attack.bonus),), change, given)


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


def qualities_of(one: Fighter, name: str, attack: Attack, options: AttackOptions = USUAL) -> tuple[str, ...]:
    found = options.qualities + one.sheet.weapon_qualities.get(name, ())
    index = query.index_of(WORDS, one)
    enchanted = attack.spell or words.MAGIC_WEAPONS in index
    if hero_words.MAGIC_FISTS in index and weapons.kind("unarmed") in weapons.kinds_of(name):
        enchanted = True
    return (*found, "magical") if enchanted and "magical" not in found else found


def _require_someone_to_ask(play: LondolonPlay, target: Fighter) -> None:
    # Where nobody can be asked, whether the command stands must not depend on how the die falls.
    if not (play.answers and (play.answers.can_ask or play.answers.given)):
        raise NotUnderstood(f"{target.name}'s AC is not known: set {quote(target.name)} ac=N")


def _armour(play: LondolonPlay, attacker: Fighter, target: Id, kinds: Sequence[str]) -> tuple[int | None, list[Bonus]]:
    """The AC to beat, and what has been added to it for this attack."""
    one = play[target]
    shifts, ac = wards(play.state, one, attacker, kinds) if kinds else [], one.sheet.ac
    return None if ac is None else ac + sum_of(shifts), shifts


def _roll_to_hit(
    play: LondolonPlay,
    attacker: Fighter,
    throw: d20.D20Roll,
    target: Fighter,
    kinds: Sequence[str],
    options: AttackOptions,
) -> tuple[Roll, str, int | None]:
    ac, shifts = _armour(play, attacker, target.id, kinds)
    critical = options.critical
    occasion = Occasion(play.state, attacker, target, kinds, own=options.rules) if kinds else None
    if critical:
        roll, outcome = Roll(20 + throw.bonus if throw.called is None else throw.called), "critical"
        rolls.use_up(play, throw.change)
    else:
        if ac is None:
            _require_someone_to_ask(play, target)
        ward = adjustment(play.state, target, "ac", attacker, kinds) if kinds else UNCHANGED
        roll = throw.make(play, attacker.id, ac)
        natural = roll.natural
        if ward is not UNCHANGED:
            shifts += [(each.reason, play.roll(each.dice, purpose=each.reason).total) for each in ward.added]
            rolls.use_up(play, ward)
        keen = natural is not None and natural >= _least_critical(play.state, attacker, target, kinds)
        certain = bool(occasion and query.in_force(WORDS, occasion, trait_words.ALWAYS_HITS))
        hits = True if keen or certain else False if natural == 1 else None
        if hits is None and ac is None:
            hits = ask_whether_hit(play, attacker.id, target.id, roll.total, shifts)
        usual = play[target.id].sheet.ac
        ac = None if usual is None else usual + sum_of(shifts)
        if hits is None:
            hits = roll.total >= (ac or 0)
        exposed = "melee" in kinds and grant_on(target, words.EXPOSED)
        deadly = keen or exposed or (occasion and query.in_force(WORDS, occasion, trait_words.ALWAYS_CRITICAL))
        outcome = "miss" if not hits else "critical" if deadly else "hit"
        ac_to_turn = None if keen or certain else ac
    if play.witnessed:
        play.emit(Tested(attacker.id, throw.purpose, roll, ac, outcome, "AC", target.id, attack=True))
    return roll, outcome, None if critical or ac_to_turn is None else roll.total - ac_to_turn


def _least_critical(state: State, attacker: Fighter, target: Fighter, kinds: Sequence[str]) -> int:
    found = query.granted(WORDS, Occasion(state, attacker, target, kinds), words.CRITICAL_ON) if kinds else ()
    return min(face for _, (face,) in found) if found else 20


def _miss(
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
    hurts = damage.roll_damage(play, attacker.id, parts, average=average)
    inflicted = conditions.effects_of(play.state, inflicts, attacker.id, target, None, sustained=options.sustained)
    impact = Payload(hurts, inflicted, qualities_of(attacker, ability.name, attack, options))
    damage.land(play, Hit(target=target, source=attacker.id, impact=impact.halved() if half else impact))


def strike(play: LondolonPlay, who: Id, ability: Ability, target: Id, options: AttackOptions) -> None:
    attacker, victim, attack = play[who], play[target], ability.attack
    assert attack
    check_target(play, attacker, ability, victim)
    if attacker.zone:
        options = changed(options, ranged=True) if attack.ranged and apart(attacker, victim) else options
        reach.close_in(play, attacker, ability.name, attack, victim, ranged=is_ranged(attack, options))
    if options.ranged and not attack.ranged:
        play.forbid(f"{ability.name} is a melee attack, and cannot be made at range")
    if options.alternative and all(each.when != options.alternative for each in attack.alternatives):
        raise NotUnderstood(f"{ability.name} has no {options.alternative} damage")
    if is_ranged(attack, options):
        resources.shoot(play, who, ability.name)
    if ability is UNLISTED:
        missing = f"{attacker.name} has no listed attack, so give the totals, as in attack WHO 17 9"
        options = with_called_total(play, attacker, options, missing)
    if ability.does:
        options = changed(options, rules=(*options.rules, *rules_of(ability)))
    # With no rules on either side, nothing will ask what kind of attack it is.
    kinds = kinds_of(attacker, attack, options, ability.name) if _has_rules(attacker, victim, options) else ()
    if kinds or options is not USUAL:
        throw = attack_throw(play.state, attacker, ability.name, attack, victim, options, play.piloted)
    else:
        throw = d20.plain_throw(ability.name, (ability.name, attack.bonus))
    if victim.effects and (decoys.is_warded_off(play, who, target) or decoys.goes_astray(play, who, target, throw)):
        triggers.fire(play, words.ON_ATTACK, who, target, kinds=kinds)
        return
    roll, outcome, margin = _roll_to_hit(play, attacker, throw, victim, kinds, options)
    if kinds:
        kinds += (
            trait_words.weapon_kind(ability.name),
            *_LEANS[throw.change.lean],
            *("critical",) * (outcome == "critical"),
            *(hero_words.CALLED,) * (roll.dice is None),
        )
    if outcome != "miss":
        _hit(
            play,
            ability,
            attack,
            options,
            Hit(target=target, source=who, roll=roll, margin=margin, kinds=kinds),
            outcome,
        )
    elif attack.miss or attack.on_miss:
        _miss(play, attacker, ability, attack, target, options)
    if kinds:
        if outcome == "miss":
            _keep_miss(play, ability, options, Hit(target=who, source=target, roll=roll, margin=margin, kinds=kinds))
            triggers.fire(play, words.ON_MISS, who, target, kinds=kinds, own=options.rules)
            triggers.fire(play, words.WHEN_MISSED, target, who, kinds=kinds)
        triggers.fire(play, words.ON_ATTACK, who, target, kinds=kinds)
    if attacker.zone and ran_up(play.state, who):
        play.emit(reach.RunUpSpent(who))


def _keep_miss(play: LondolonPlay, ability: Ability, options: AttackOptions, miss: Hit) -> None:
    """If either of them has something that might answer it."""
    assert miss.roll and miss.source is not None and ability.attack
    state, roll = play.state, miss.roll
    may_answer = has_rules(state, play[miss.target], words.ON_MISS) or has_rules(
        state, play[miss.source], words.WHEN_MISSED
    )
    if may_answer and miss.margin is not None:
        short = Shortfall(
            purpose=ability.name,
            roll=roll,
            against=roll.total - miss.margin,
            target=miss.source,
            ability=None if ability is UNLISTED else ability,
            called=options.called_damage(()),
            extra=options.extra,
            alternative=options.alternative,
            sustained=options.sustained,
        )
        impact = Payload(qualities=options.qualities)
        d20.keep_shortfall(play, Hit(target=miss.target, impact=impact, kinds=miss.kinds, shortfall=short))


def hit_after_all(play: LondolonPlay, miss: Hit, short: Shortfall) -> None:
    """damage= on the answer is what the player calls out for the hit."""
    ability, called = short.ability or UNLISTED, short.called
    assert ability.attack and short.target is not None
    options = AttackOptions(
        damage=play.command.arguments.get("damage") or (called.dice if called else None),
        damage_type=called.type if called else "",
        extra=short.extra,
        ranged="ranged" in miss.kinds,
        alternative=short.alternative,
        qualities=miss.impact.qualities,
        sustained=short.sustained,
        rules=rules_of(ability),
    )
    margin = short.roll.total - short.against
    hit = Hit(target=short.target, source=miss.target, roll=short.roll, kinds=miss.kinds)
    is_exposed = "melee" in miss.kinds and grant_on(play[short.target], words.EXPOSED)
    hit = changed(hit, margin=None if margin < 0 else margin)
    _hit(play, ability, ability.attack, options, hit, "critical" if is_exposed else "hit")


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
    hurts, _ = damage.after_defences(play.state, before, hit.impact, hit.source, hit.kinds)
    last = (hurt.type for hurt, total in zip(hurts, accumulate(h.amount for h in hurts), strict=True) if total >= left)
    return trait_words.felled_kind(""), trait_words.felled_kind(next(last, ""))


def _hit(play: LondolonPlay, ability: Ability, attack: Attack, options: AttackOptions, hit: Hit, outcome: str) -> None:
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
    hurts = damage.roll_damage(play, who, parts, average=average, critical=critical, change=change)
    save, inflicts, short_by = ability.save, attack.inflicts, 0
    if (save or inflicts) and _spares(attack, attacker, victim):
        save, inflicts = None, ()
    inflicted = inflicts and conditions.effects_of(play.state, inflicts, who, target, save, sustained=options.sustained)
    impact = Payload(hurts, inflicted or (), qualities, critical)
    hit = changed(hit, impact=impact, if_missed=attack.miss, ranged=is_ranged(attack, options))
    if save:
        hurts = damage.roll_damage(play, who, save.damage, average=average)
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
