"""The conditions that commands give by name, and what a combatant's conditions and features leave it able to do."""

from rules.core.dice import Bonus
from rules.core.features import query
from rules.core.features.clauses import Grant
from rules.core.features.query import Case, Occasion
from rules.orlandia.mechanics.words import CANNOT_ACT, EXPOSED, HELD_FAST, HELPLESS, WORDS
from rules.orlandia.options import HELPLESS_BONUS
from rules.orlandia.state import UP, Fighter, State

PRONE = "prone"
GRAPPLED = "grappled"
PINNED = "pinned"
DISARMED = "disarmed"
TURNED = "turned"
READY = "ready"
SURPRISED = "surprised"

SUGGESTED = (PRONE, "blind", "stunned", "helpless", "sleeping", "bound", "paralysed", "petrified", DISARMED, TURNED)


def has_rules(one: Fighter) -> bool:
    """False for most, and then no rule need be asked for."""
    return bool(one.effects or one.zone or one.sheet.features)


def grant_on(one: Fighter, key: str) -> str:
    """The name of whatever gives it this grant, or nothing."""
    return query.grant_on(WORDS, one, key) if one.effects or one.sheet.features else ""


def helplessness(one: Fighter) -> str:
    """What leaves a combatant at its enemies' mercy, or nothing."""
    return grant_on(one, HELPLESS) if one.sheet.status == UP else one.sheet.status


def inability(one: Fighter) -> str:
    """What keeps it from fighting, or nothing."""
    return grant_on(one, CANNOT_ACT) or grant_on(one, HELD_FAST) if one.sheet.status == UP else one.sheet.status


def speed_of(state: State, one: Fighter) -> int:
    return max(0, query.figure(WORDS, state, "speed", one, one.sheet.speed)) if has_rules(one) else one.sheet.speed


def exposure(state: State, target: Fighter) -> tuple[Bonus, ...]:
    """The bonus to hit that the target's state gives. Only the best counts."""
    if target.sheet.status != UP:
        return ((target.sheet.status, HELPLESS_BONUS.number(state)),)
    if not grant_on(target, EXPOSED):
        return ()
    openings = (
        (rule.reason, Case(WORDS, rule, Occasion(state, target)).number(*rule.clause.phrase.arguments))
        for rule in query.index_of(WORDS, target)[EXPOSED]
        if isinstance(rule.clause, Grant)
    )
    return (max(openings, key=lambda opening: opening[1]),)
