"""Monsters who are down but not out, such as a troll."""

from rules.core.features import query, triggers
from rules.core.features.clauses import Trigger
from rules.londolon.mechanics.condition_rules import grant_on
from rules.londolon.mechanics.words import CANNOT_HEAL, WORDS
from rules.londolon.state import Fighter, State


def fates(state: State, one: Fighter) -> set[str]:
    """Which of `heal`, `rise` and `die` await a fallen monster as its turn starts."""
    if one.hero or one.sheet.status == "up":
        return set()
    rules = query.in_force(WORDS, query.Occasion(state, one), triggers.TURN_START)
    due = {each.term.key for rule in rules if isinstance(rule.clause, Trigger) for each in rule.clause.outcomes}
    return due & ({"rise", "die"} if grant_on(one, CANNOT_HEAL) else {"heal", "rise", "die"})
