"""When legendary and lair actions fall due, between one turn and the next."""

from rules.londolon import abilities, budget
from rules.londolon.sheet import Fighter, State
from rules.londolon.statblock import Ability

LAIR_COUNT = 20


def is_lair_time(state: State) -> bool:
    """The count has passed 20, which loses ties, or this turn is the last before the round ends."""
    if state.active is None:
        return False
    to_come = (one for one in state.lineup() if one.id not in state.acted and not one.sheet.finished)
    return (state[state.active].initiative or 0) < LAIR_COUNT or next(to_come, None) is None


def has_just_passed_lair_count(state: State) -> bool:
    earlier = (one for one in state.lineup() if one.id in state.acted and one.id != state.active)
    return all(one.sheet.finished or (one.initiative or 0) >= LAIR_COUNT for one in earlier)


def legendary_due(state: State, one: Fighter) -> list[Ability]:
    """One is offered for each other creature's turn."""
    if not one.sheet.block.legendary_actions or budget.turn_chore(state) in one.sheet.spent.chores:
        return []
    return [each for each in one.sheet.section("legendary") if abilities.can_use(state, one, each)]


def lair_due(state: State, one: Fighter) -> list[Ability]:
    listed = one.sheet.section("lair")
    return [each for each in listed if abilities.can_use(state, one, each)] if listed and is_lair_time(state) else []
