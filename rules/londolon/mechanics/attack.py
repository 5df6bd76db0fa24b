"""Resolving one attack, from its target to what it sets off. The caller pays for it."""

from rules.core.copying import changed
from rules.core.encounter import OBJECT, Id
from rules.core.errors import NotUnderstood
from rules.core.features import query, triggers
from rules.core.features.query import ADVANTAGE, DISADVANTAGE, Rule
from rules.core.zones import apart, ran_up
from rules.londolon.mechanics import (
    d20,
    decoys,
    hero_words,
    reach,
    resources,
    trait_words,
    words,
)
from rules.londolon.mechanics.attack_damage import UNLISTED, land_hit, land_miss
from rules.londolon.mechanics.attack_roll import attack_throw, is_ranged, kinds_of, roll_to_hit, with_called_total
from rules.londolon.mechanics.condition_rules import grant_on, has_any_rules, has_rules
from rules.londolon.mechanics.d20 import USUAL, AttackOptions
from rules.londolon.mechanics.spell_words import CANNOT_ATTACK
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability
from rules.londolon.state import Fighter, Hit, LondolonPlay, Payload, Shortfall

_LEANS = {0: (), ADVANTAGE: ("advantage",), DISADVANTAGE: ("disadvantage",)}


def is_charmed_by(one: Fighter, other: Id) -> bool:
    rules = query.index_of(WORDS, one).get(words.CANNOT_ATTACK_SOURCE, ())
    return any(rule.effect and rule.effect.source == other for rule in rules)


def rules_of(ability: Ability) -> tuple[Rule, ...]:
    return tuple(query.rules_of(WORDS, ability.name, ability.does)) if ability.does else ()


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
    roll, outcome, margin = roll_to_hit(play, attacker, throw, victim, kinds, options)
    if kinds:
        kinds += (
            trait_words.weapon_kind(ability.name),
            *_LEANS[throw.change.lean],
            *("critical",) * (outcome == "critical"),
            *(hero_words.CALLED,) * (roll.dice is None),
        )
    if outcome != "miss":
        land_hit(
            play,
            ability,
            attack,
            options,
            Hit(target=target, source=who, roll=roll, margin=margin, kinds=kinds),
            outcome,
        )
    elif attack.miss or attack.on_miss:
        land_miss(play, attacker, ability, attack, target, options)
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
    land_hit(play, ability, ability.attack, options, hit, "critical" if is_exposed else "hit")
