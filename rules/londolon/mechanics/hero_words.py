"""The facts, moments and grants that class features need, and what a feature `requires` before it can be used."""

from fractions import Fraction

from rules.core.features import query
from rules.core.features.clauses import Grant
from rules.core.features.parser import REFACING
from rules.core.features.query import Case, Occasion
from rules.core.features.wording import describe_test
from rules.core.text import fold
from rules.londolon.mechanics import resources, weapons
from rules.londolon.mechanics.condition_rules import speed
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability
from rules.londolon.state import Fighter, State

# Among the kinds of an attack whose total was called out.
CALLED = "called"
# The chore of one whose attacks are no longer among its `strikes`.
ATTACKED = "attacked"
PROFICIENT = "proficient"

WORDS.lists |= {"PROPERTY": weapons.PROPERTIES, REFACING: ("reroll", "floor", "extra")}
WORDS.kind("training", (PROFICIENT,))
WORDS.subject("healing", "healing that it gives")

WHEN_FAILING_CHECK = WORDS.moment("when failing a check", "when it fails a check", passive=True)
ON_HEALING_ANOTHER = WORDS.moment("on healing another", "when it heals another")

REQUIRES = WORDS.grant("requires TEST", "only if {0}", plain=True)
DENIES_ADVANTAGE = WORDS.grant("denies advantage", "no attack has advantage against it")
MAGIC_FISTS = WORDS.grant("magic unarmed strikes", "its unarmed strikes are magical", plain=True)
QUICKENED = WORDS.grant("casts as a bonus action", "casts as a bonus action what takes an action", plain=True)
NO_SLOT = WORDS.grant("casts without a slot", "casts without spending a slot", plain=True)
SILENT = WORDS.grant("casts silently", "casts without speaking", plain=True)
HALF_ON_SAVE = WORDS.grant("deals half on a save", "deals half damage to those who save")


def unmet(state: State, one: Fighter, ability: Ability) -> str:
    """Why it cannot be used just now, by its own `requires`, or nothing."""
    if REQUIRES not in (ability.does or ""):
        return ""
    for rule in query.rules_of(WORDS, ability.name, ability.does or ""):
        if isinstance(rule.clause, Grant) and rule.clause.key == REQUIRES:
            (test,) = rule.clause.phrase.arguments
            if Case(WORDS, rule, Occasion(state, one)).holds(test) is False:
                return f"{one.name} can use {ability.name} only {describe_test(WORDS, test)}"
    return ""


def ability_called(one: Fighter, name: str) -> Ability | None:
    """A line of the effects language has its names in lower case."""
    return next((each for each in one.sheet.block.abilities if fold(each.name) == name), None)


@WORDS.fact("weapon is PROPERTY", "the weapon is {0}", guess=lambda case, wanted: True)
def _weapon_is(case: Case, wanted: str) -> bool | None:
    kinds = case.occasion.kinds
    return True if weapons.kind(wanted) in kinds else None if weapons.UNKNOWN in kinds else False


@WORDS.fact("rolled with advantage", "it had advantage")
def _rolled_with_advantage(case: Case) -> bool | None:
    kinds = case.occasion.kinds
    return True if "advantage" in kinds else None if CALLED in kinds else False


@WORDS.fact("WHO cr at most RATING", "{0} has a challenge rating of at most {1}")
def _rated_at_most(case: Case, one: Fighter, most: str) -> bool:
    rating = one.sheet.block.challenge
    return {rating, most} <= set(WORDS.lists["RATING"]) and most[0].isdecimal() and Fraction(rating) <= Fraction(most)


@WORDS.fact("has attacked", "it has attacked this turn")
def _has_attacked(case: Case) -> bool:
    spent = case.owner.sheet.spent
    return not case.state.round or bool(spent.strikes) or ATTACKED in spent.chores


@WORDS.fact("just used NAME", "it has used {0} this turn")
def _just_used(case: Case, name: str) -> bool:
    return any(who == case.owner.id and fold(used) == name for who, used, *_ in case.state.fired)


@WORDS.fact("out of NAME", "it has no {0} left")
def _out_of(case: Case, name: str) -> bool:
    ability = ability_called(case.owner, name)
    return ability is not None and resources.uses_left(case.owner.sheet, ability) == 0


@WORDS.fact("moved over half", "it has moved over half its speed")
def _moved_over_half(case: Case) -> bool:
    return bool(case.owner.sheet.spent.moved * 2 > speed(case.state, case.owner))


def _uses_gone(case: Case) -> int:
    """Of the feature itself, counting the use under way."""
    return int(case.state[case.owner.id].sheet.used.get(case.rule.name, 0))


WORDS.quantities |= {"used": _uses_gone, "spell_level": lambda case: case.occasion.amount}
WORDS.fact("used at most N", "at most {0} are spent")(lambda case, most: _uses_gone(case) <= most)
WORDS.fact("slot left", "it has a spell slot left")(lambda case: any(resources.slots_left(case.owner.sheet)))
WORDS.fact("slot spent", "it has spent a spell slot")(lambda case: bool(resources.slots_spent(case.owner.sheet)))
WORDS.fact("outside a fight", "it is outside a fight")(lambda case: not case.state.round)
WORDS.fact("no listed attack", "its attacks are not listed")(lambda case: not case.owner.sheet.listed_attacks)
WORDS.fact("WHO lacks NAME", "{0} has no {1}")(lambda case, one, name: not one.has(name))
