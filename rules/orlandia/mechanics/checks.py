"""SIEGE checks and saves: d20 + modifier + level against 12 or 18, plus the challenge level."""

from collections.abc import Sequence

from rules.core.dice import D20, Bonus, Roll
from rules.core.effects import lift
from rules.core.encounter import Id
from rules.core.events import Remarked, Tested
from rules.orlandia.mechanics.attack import that_count
from rules.orlandia.mechanics.conditions import READY
from rules.orlandia.state import Fighter, OrlandiaPlay, standing_foes

PRIME_BASE = 12
OTHER_BASE = 18


def challenge(one: Fighter, ability: str, level: int) -> int:
    return (PRIME_BASE if ability in one.sheet.primes else OTHER_BASE) + level


def _bonuses(one: Fighter, ability: str, mod: int) -> tuple[Bonus, ...]:
    return that_count((ability.capitalize(), one.sheet.modifier(ability)), ("level", one.sheet.rank), ("GM", mod))


def roll_check(
    play: OrlandiaPlay, one: Fighter, ability: str, level: int, purpose: str, mod: int = 0, called: int | None = None
) -> Roll:
    against = challenge(one, ability, level)
    return play.roll(D20, one.id, purpose, _bonuses(one, ability, mod), called=called, against=against)


def roll_checks(
    play: OrlandiaPlay, rollers: Sequence[Fighter], ability: str, purpose: str, mod: int = 0, level: int = 0
) -> dict[Id, Roll]:
    """A check for each, with one question for all the heroes."""
    against = {one.id: challenge(one, ability, level) for one in rollers}
    return play.roll_each(D20, purpose, {one.id: _bonuses(one, ability, mod) for one in rollers}, against)


def judge(play: OrlandiaPlay, one: Fighter, ability: str, level: int, purpose: str, roll: Roll) -> bool:
    """Log a check's roll against a challenge level, and say whether it succeeded."""
    against = challenge(one, ability, level)
    if one.hero and not one.sheet.rank_is_known and roll.faces:
        play.emit(Remarked(f"{one.name}'s level is taken as 1: set level="))
    if one.hero and not one.sheet.primes:
        play.emit(Remarked(f"{one.name} has no primes listed, so the base is {OTHER_BASE}: set primes="))
    label = f"{against - level} {'+' if level > 0 else '-'} CL {abs(level)} =" if level else ""
    play.emit(Tested(one.id, purpose, roll, against, "success" if roll.total >= against else "failure", label))
    return roll.total >= against


def quick_off_the_mark(play: OrlandiaPlay, fighters: Sequence[Fighter]) -> list[Id]:
    """Those who stood ready and pass their Wisdom check, which is against the weakest enemy."""
    if not (watchful := [one for one in fighters if one.has(READY)]):
        return []
    rolls, quick = roll_checks(play, watchful, "wis", "ready"), []
    for one in watchful:
        lift(play, one.id, READY)
        level = min((enemy.sheet.rank for enemy in standing_foes(play.state, one)), default=0)
        if judge(play, one, "wis", level, "ready", rolls[one.id]):
            quick.append(one.id)
    return quick
