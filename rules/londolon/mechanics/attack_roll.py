"""An attack's d20: what bears on it, and whether it hits."""

from collections.abc import Collection, Sequence

from rules.core.body import ask_whether_hit
from rules.core.copying import changed
from rules.core.dice import Bonus, Roll, sum_of
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Tested
from rules.core.features import query, rolls
from rules.core.features.query import DISADVANTAGE, UNCHANGED, Adjustment, Occasion
from rules.core.language.kinds import read_whole
from rules.core.text import quote
from rules.londolon.mechanics import (
    d20,
    hero_words,
    reach,
    trait_words,
    weapons,
    words,
)
from rules.londolon.mechanics.condition_rules import adjustment, grant_on, is_granted, wards
from rules.londolon.mechanics.d20 import USUAL, AttackOptions
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Attack
from rules.londolon.state import Fighter, LondolonPlay, State

_ON_A_ROLL = frozenset(("attack", "attacked"))


def is_ranged(attack: Attack, options: AttackOptions) -> bool:
    return not attack.melee or options.ranged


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


def _require_someone_to_ask(play: LondolonPlay, target: Fighter) -> None:
    # Where nobody can be asked, whether the command stands must not depend on how the die falls.
    if not (play.answers and (play.answers.can_ask or play.answers.given)):
        raise NotUnderstood(f"{target.name}'s AC is not known: set {quote(target.name)} ac=N")


def _armour(play: LondolonPlay, attacker: Fighter, target: Id, kinds: Sequence[str]) -> tuple[int | None, list[Bonus]]:
    """The AC to beat, and what has been added to it for this attack."""
    one = play[target]
    shifts, ac = wards(play.state, one, attacker, kinds) if kinds else [], one.sheet.ac
    return None if ac is None else ac + sum_of(shifts), shifts


def roll_to_hit(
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
