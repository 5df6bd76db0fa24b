"""What an outcome of the effects language can be expected to cost those whom it befalls. These are only estimates."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.features.clauses import Amount, Duration, Phrase, Reach, Trigger
from rules.core.features.query import Case, Occasion, Rule
from rules.londolon.autopilot.sway import A_POINT_OF_AC, UNTIL_SAVED, branches_of, leaves, mean_of, rules_given, sway_of
from rules.londolon.magic.srd_spells import listed_spells
from rules.londolon.mechanics import budget, condition_rules, conditions, d20
from rules.londolon.mechanics.defences import after_defences, is_defenceless
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Damage, Inflicted
from rules.londolon.state import DamagePart, Fighter, Payload, State

# Stand-ins for a hero's unknown numbers. They pick a target, and never settle a roll.
USUAL_HP, USUAL_AC = 30, 14
# The rounds for which a condition counts if nothing ends it.
LASTING = 2.2
BADLY_HURT = 0.35
_FROM_A_POOL = 20
# What a creature brings, roughly, for each point of challenge rating and one more.
_HP_A_CHALLENGE, _DAMAGE_A_CHALLENGE, _USUAL_CHALLENGE = 18, 6, "2"
USUAL_CHANCE = 0.6
# How much a creature's guard matters beside its work, unhurt and at the point of falling.
_UNHURT, _FALLING = 0.7, 1.3


class Toll(NamedTuple):
    """What a creature loses: hit points, rounds of its own work, and damage that it would deal. A gain is below 0."""

    hp: float = 0
    rounds: float = 0
    damage: float = 0


def hp_of(one: Fighter) -> int:
    return (one.sheet.hp or USUAL_HP) + one.sheet.temp_hp


def chance_of(needed: float, dice: Dice) -> float:
    once = min(1.0, max(0.0, (21 - needed) / 20))
    keep = dice.pools[0].keep
    return once if not keep else 1 - (1 - once) ** 2 if keep > 0 else once**2


def chance_to_fail(state: State, one: Fighter, ability: str, dc: int, *, magical: bool = False) -> float:
    throw = d20.save_throw(state, one, ability, "", kinds=("magical",) * magical)
    return 1.0 if throw.change.fails else 1 - chance_of(dc - throw.bonus, throw.dice)


def through(state: State, one: Fighter, parts: Iterable[Damage], qualities: tuple[str, ...] = ()) -> float:
    """The mean damage that gets past its defences, reckoned in halves so that no half is rounded away."""
    if is_defenceless(one):
        return sum(part.dice.mean for part in parts)
    impact = Payload(tuple(DamagePart(int(2 * part.dice.mean), part.type) for part in parts), (), qualities)
    return sum(hurt.amount for hurt in after_defences(state, one, impact)[0]) / 2


def exposure_of(one: Fighter) -> float:
    sheet = one.sheet
    return _FALLING - (_FALLING - _UNHURT) * (sheet.hp / sheet.max_hp if sheet.hp and sheet.max_hp else 1)


def _per_round(one: Fighter, name: str, does: str, exposure: float) -> Toll:
    sway, sheet = sway_of(name, does), one.sheet
    guard = sway.guard + A_POINT_OF_AC * max(0, sway.least_ac - (sheet.ac or sway.least_ac))
    work = sway.work + sway.casting * bool(sway.casting and not sheet.attacks and listed_spells(sheet))
    hits = USUAL_CHANCE * (sheet.attacks or 1) * bool(sway.blow and sheet.listed_attacks)
    return Toll(sway.bleeding, -max(-1, work) - guard * exposure, -sway.blow * hits - sway.retort)


def _condition_toll(state: State, one: Fighter, name: str, does: str, rounds: float, exposure: float) -> Toll:
    sway = sway_of(name, does)
    if sway.removes or one.has(name) or conditions.is_immune(state, one, name):
        return Toll()
    each, rounds = _per_round(one, name, does, exposure), min(rounds, sway.rounds)
    active = 0 if one.effects and condition_rules.incapacity(one) else rounds
    return Toll(each.hp * rounds, each.rounds * active, each.damage * active)


def together(tolls: Iterable[Toll]) -> Toll:
    """Conditions that come together take the same rounds, so only the weightiest counts."""
    hp = rounds = damage = 0.0
    for each in tolls:
        hp, rounds, damage = hp + each.hp, max(rounds, each.rounds, key=abs), damage + each.damage
    return Toll(hp, rounds, damage)


def inflicted_toll(
    state: State, one: Fighter, inflicts: Iterable[Inflicted], longest: float = LASTING, exposure: float = _UNHURT
) -> Toll:
    def span(each: Inflicted) -> float:
        return 1 if each.until else UNTIL_SAVED if each.repeat_save else min(longest, each.rounds or longest)

    return together(_condition_toll(state, one, each.condition, each.does, span(each), exposure) for each in inflicts)


# Each outcome's estimate is given the case, whom it befalls, and the outcome.


def _amount(case: Case, outcome: Phrase) -> float:
    return next((case.dice(each).mean for each in outcome.arguments if isinstance(each, Amount)), 0)


def _harm(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    amount, *rest = outcome.arguments
    return Toll(through(case.state, one, [Damage(case.dice(amount), (rest and rest[0]) or "")]))


def _half_on_a_save(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    ability, dc, amount, damage_type = outcome.arguments
    share = (1 + chance_to_fail(case.state, one, ability, case.number(dc))) / 2
    return Toll(share * through(case.state, one, [Damage(case.dice(amount), damage_type or "")]))


def _become(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    name, duration, *rest = outcome.arguments
    assert duration is None or isinstance(duration, Duration)
    span = LASTING if duration is None else min(LASTING, duration.rounds or 1)
    is_saved_against = bool(rest) and rest[0] in WORDS.lists["ABILITY"]
    span = UNTIL_SAVED if is_saved_against else span
    return _condition_toll(case.state, one, name, rules_given(outcome), span, exposure_of(one))


def _clear(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    (names,) = outcome.arguments
    held = (each for each in one.effects if each.name in ((names,) if isinstance(names, str) else names))
    return Toll(
        0, -UNTIL_SAVED * max((_per_round(one, each.name, each.does, _UNHURT).rounds for each in held), default=0)
    )


def _drain(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    return Toll(hp_of(one) * _amount(case, outcome) / max(1, one.sheet.score(outcome.arguments[0])))


def _fell(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    return Toll(hp_of(one))


def _has_done(one: Fighter) -> bool:
    return one.sheet.spent.action and not budget.attacks_left(one.sheet)


def _more_attacks(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    return Toll(rounds=-outcome.arguments[0] / (1 + (one.sheet.attacks or 1)) * _has_done(one))


def _challenge(outcome: Phrase) -> float:
    ratings = (each for each in outcome.arguments if isinstance(each, str) and each.replace("/", "").isdecimal())
    return float(Fraction(next(ratings, _USUAL_CHALLENGE)))


def _transform(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    """A form is more hit points, for which a hero gives up its spells only once it is hurt."""
    sheet = one.sheet
    is_wanted = one.hero and sheet.form is None and (sheet.hp or 0) * 2 <= (sheet.max_hp or 0)
    return Toll(-is_wanted * _HP_A_CHALLENGE * (1 + _challenge(outcome)))


def _summon(case: Case, one: Fighter, outcome: Phrase) -> Toll:
    return Toll(damage=-LASTING * (_amount(case, outcome) or 1) * _DAMAGE_A_CHALLENGE * (1 + _challenge(outcome)))


Estimate = Callable[[Case, Fighter, Phrase], Toll]
# By the first words of an outcome. One that is not here counts for nothing.
_HARMS: dict[str, Estimate] = {
    "take": _harm,
    "save": _half_on_a_save,
    "drain": _drain,
    **dict.fromkeys(("die", "slain", "drop to 0"), _fell),
}
_HELPS: dict[str, Estimate] = {
    "temp": lambda case, one, outcome: Toll(min(0, one.sheet.temp_hp - _amount(case, outcome)) / 2),
    "gain an action": lambda case, one, outcome: Toll(rounds=-_has_done(one)),
    "gain": _more_attacks,
    "transform": _transform,
    "summon": _summon,
    **dict.fromkeys(("clear", "cure", "cure one of"), _clear),
}
_ESTIMATES: dict[str, Estimate] = {**_HARMS, **_HELPS, "become": _become}


def _first_branch(case: Case, one: Fighter, outcome: Phrase) -> float:
    """Its chance."""
    if outcome.term.key == "save":
        ability, dc, *_ = outcome.arguments
        return chance_to_fail(case.state, one, ability, case.number(dc), magical="magical" in case.occasion.kinds)
    return case.holds(outcome.arguments[0]) is not False if outcome.term.key == "if" else 0.5


def _tolls(case: Case, outcomes: Sequence[Phrase], subject: Fighter, chance: float) -> Iterator[tuple[Fighter, Toll]]:
    for outcome in outcomes:
        role = "target" if isinstance(outcome.who, Reach) else outcome.who
        if (one := case.who(role) if role else subject) is None:
            continue
        if branches := branches_of(outcome):
            first = _first_branch(case, one, outcome)
            for branch, share in zip(branches, (first, 1 - first), strict=False):
                yield from _tolls(case, branch, one, chance * share) if share else ()
        elif estimate := _ESTIMATES.get(outcome.term.key):
            hp, rounds, damage = estimate(case, one, outcome)
            yield one, Toll(chance * hp, chance * rounds, chance * damage)


def tolls_of(rule: Rule, occasion: Occasion) -> Iterator[tuple[Fighter, Toll]]:
    """What a trigger would do to each, unless it is known not to apply."""
    case = Case(WORDS, rule, occasion)
    if isinstance(rule.clause, Trigger) and case.applies() is not False:
        yield from _tolls(case, rule.clause.outcomes, occasion.one, 1)


def toll_on(target: Fighter, rules: Iterable[Rule], moment: str, occasion: Occasion) -> Toll:
    due = (rule for rule in rules if rule.clause.key == moment)
    return together(toll for rule in due for one, toll in tolls_of(rule, occasion) if one.id == target.id)


def _outcomes_in(rules: Iterable[Rule]) -> Iterator[tuple[Phrase, object]]:
    for clause in (rule.clause for rule in rules if isinstance(rule.clause, Trigger)):
        yield from ((outcome, who) for outcome, _, who in leaves(clause.outcomes))


def leanings(rules: Iterable[Rule]) -> Iterator[tuple[object, float]]:
    """For each outcome that can be weighed: whom it befalls, and above 0 if it is for their good."""
    for outcome, who in _outcomes_in(rules):
        key = outcome.term.key
        if key != "become":
            lean: float = (key in _HELPS) - (key in _HARMS)
        elif who == "target" and outcome.arguments[1] == Duration():
            # What another has only until this turn ends prepares for something else, which is not planned.
            lean = 0
        else:
            lean = sway_of(outcome.arguments[0], rules_given(outcome)).lean
        if lean:
            yield who, lean


def sharpens(rules: Iterable[Rule]) -> bool:
    """Whether they make their user's own attacks better."""
    own = (outcome for outcome, who in _outcomes_in(rules) if outcome.term.key == "become" and who in ("", "self"))
    return any(sway_of(each.arguments[0], rules_given(each)).sharpens for each in own)


def spends_a_slot(rules: Iterable[Rule]) -> bool:
    return any("a slot" in outcome.term.pattern for outcome, _ in _outcomes_in(rules))


def healing_in(rules: Iterable[Rule]) -> float:
    """Roughly what these rules heal their target for."""
    cures = (outcome for outcome, who in _outcomes_in(rules) if outcome.term.key.startswith("heal") and who == "target")
    return sum(next((mean_of(x) for x in each.arguments if isinstance(x, Amount)), _FROM_A_POOL) for each in cures)
