"""The questions that the other rules ask about a creature's conditions and features. The answers are in data."""

from collections.abc import Collection

from rules.core.dice import Bonus, sum_of
from rules.core.features import query
from rules.core.features.query import UNCHANGED, Adjustment, Occasion
from rules.londolon.mechanics.words import CANNOT_ACT, CANNOT_MOVE, CANNOT_REACT, LOSES_TURN, WORDS
from rules.londolon.state import Fighter, State

CONCENTRATING = "concentrating"
DISENGAGED = "disengaged"
DODGING = "dodging"
EXHAUSTION = "exhaustion"
GRAPPLED = "grappled"
HELPED = "helped"
HIDING = "hiding"
PRONE = "prone"
SURPRISED = "surprised"
UNCONSCIOUS = "unconscious"
DEADLY_EXHAUSTION = 6


def has_rules(state: State, one: Fighter, key: str) -> bool:
    """Whether anything may bear on this subject, moment or grant. For most creatures nothing does."""
    return bool(query.candidates(WORDS, state, one, key))


def has_any_rules(one: Fighter) -> bool:
    return bool(one.effects or one.zone or query.index_of(WORDS, one))


def adjustment(
    state: State, one: Fighter, subject: str, other: Fighter | None = None, kinds: Collection[str] = ()
) -> Adjustment:
    if not has_rules(state, one, subject):
        return UNCHANGED
    return query.adjustment(WORDS, Occasion(state, one, other, kinds), subject)


def grant_on(one: Fighter, key: str) -> str:
    """The name of what gives it a grant that has no test, or nothing."""
    return query.grant_on(WORDS, one, key)


def is_granted(state: State, one: Fighter, key: str, kinds: Collection[str] = ()) -> bool:
    return has_rules(state, one, key) and bool(query.in_force(WORDS, Occasion(state, one, None, kinds), key))


def incapacity(one: Fighter) -> str:
    """The status or condition that leaves a creature incapacitated, or nothing."""
    return grant_on(one, CANNOT_ACT) if one.sheet.status == "up" else one.sheet.status


def hindrance(one: Fighter) -> str:
    """Why a creature can take no action or reaction, or nothing."""
    if one.sheet.status == "up" and not query.index_of(WORDS, one):
        return ""
    return incapacity(one) or grant_on(one, LOSES_TURN)


def daze(one: Fighter) -> str:
    """The condition that takes away only a creature's reactions, or nothing."""
    return grant_on(one, CANNOT_REACT)


def immobility(one: Fighter) -> str:
    """Why a creature cannot move, or nothing."""
    return grant_on(one, CANNOT_MOVE) if one.sheet.status == "up" else one.sheet.status


def exhaustion(one: Fighter) -> int:
    return next((effect.amount for effect in one.effects if effect.name == EXHAUSTION), 0)


def _usual_speed(one: Fighter) -> int:
    return one.sheet.speed or (one.sheet.block.flight if one.zone else 0)


def speed_shifts(state: State, one: Fighter) -> list[Bonus]:
    return adjustment(state, one, "speed").shifts(_usual_speed(one))


def speed(state: State, one: Fighter) -> int:
    return 0 if immobility(one) else max(0, _usual_speed(one) + sum_of(speed_shifts(state, one)))


def wards(state: State, one: Fighter, attacker: Fighter | None = None, kinds: Collection[str] = ()) -> list[Bonus]:
    """Each change to its AC. Of an AC that is not known, only what is added can be told."""
    change = adjustment(state, one, "ac", attacker, kinds)
    return list(change.bonuses) if one.sheet.ac is None or change is UNCHANGED else change.shifts(one.sheet.ac)


def armour_class(state: State, one: Fighter) -> int | None:
    return None if one.sheet.ac is None else one.sheet.ac + sum_of(wards(state, one))


def maximum_shifts(state: State, one: Fighter) -> list[Bonus]:
    return adjustment(state, one, "maximum").shifts(one.sheet.max_hp or 0)


def hit_point_maximum(state: State, one: Fighter) -> int | None:
    if not has_rules(state, one, "maximum"):
        return one.sheet.max_hp
    return one.sheet.max_hp and max(1, one.sheet.max_hp + sum_of(maximum_shifts(state, one)))


def concentration(one: Fighter) -> str | None:
    """The spell that a creature is concentrating on."""
    return next((effect.tie or "a spell" for effect in one.effects if effect.name == CONCENTRATING), None)
