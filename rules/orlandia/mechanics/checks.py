"""SIEGE checks and saves: d20 + modifier + level against 12 or 18, plus the challenge level."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.dice import D20, Bonus, Dice, Roll
from rules.core.effects import lift
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import SUCCESSES, Remarked, Tested
from rules.core.features import answers, query, rolls
from rules.core.features.query import Adjustment
from rules.orlandia.mechanics.attack import that_count
from rules.orlandia.mechanics.conditions import READY
from rules.orlandia.mechanics.damage import hurt, status_of
from rules.orlandia.mechanics.words import WORDS
from rules.orlandia.state import DEAD, Fighter, OrlandiaPlay, standing_foes

PRIME_BASE = 12
OTHER_BASE = 18


def challenge(one: Fighter, ability: str, level: int) -> int:
    return (PRIME_BASE if ability in one.sheet.primes else OTHER_BASE) + level


def _bonuses(one: Fighter, ability: str, mod: int) -> tuple[Bonus, ...]:
    return that_count((ability.capitalize(), one.sheet.modifier(ability)), ("level", one.sheet.rank), ("GM", mod))


def _change(play: OrlandiaPlay, one: Fighter, ability: str, subject: str) -> Adjustment:
    return query.change_to(WORDS, play.state, subject, one, kinds=(ability,))


def roll_against(
    play: OrlandiaPlay,
    one: Fighter,
    ability: str,
    against: int,
    purpose: str,
    subject: str = "checks",
    mod: int = 0,
    called: int | None = None,
) -> Roll:
    """`subject` is checks or saves."""
    if (change := _change(play, one, ability, subject)).fails:
        play.emit(Remarked(f"{one.name} fails with no roll: {change.fails}"))
        rolls.use_up(play, change)
        return Roll(min(0, against - 1))
    return rolls.roll(play, D20, one.id, purpose, _bonuses(one, ability, mod), change, called=called, against=against)


def roll_check(
    play: OrlandiaPlay, one: Fighter, ability: str, level: int, purpose: str, mod: int = 0, called: int | None = None
) -> Roll:
    return roll_against(play, one, ability, challenge(one, ability, level), purpose, "checks", mod, called)


def roll_checks(
    play: OrlandiaPlay,
    rollers: Sequence[Fighter],
    ability: str,
    purpose: str,
    mod: int = 0,
    level: int = 0,
    subject: str = "checks",
) -> dict[Id, Roll]:
    """A check for each, with one question for all the heroes."""
    against = {one.id: challenge(one, ability, level) for one in rollers}
    changes = {one.id: _change(play, one, ability, subject) for one in rollers}
    doomed = {
        one.id: roll_against(play, one, ability, against[one.id], purpose, subject)
        for one in rollers
        if changes[one.id].fails
    }
    bonuses = {one.id: _bonuses(one, ability, mod) for one in rollers if one.id not in doomed}
    return doomed | rolls.roll_each(play, D20, purpose, bonuses, changes, against)


def check_all(
    play: OrlandiaPlay,
    members: Sequence[Id],
    ability: str,
    level: int,
    subject: str,
    purpose: str,
    mod: int = 0,
    called: int | None = None,
) -> list[Tested]:
    """The dead are left out, unless there is nobody else."""
    named = [play[who] for who in members]
    rollers = [one for one in named if one.sheet.status != DEAD] or named
    if len(rollers) == 1:
        against = challenge(rollers[0], ability, level)
        made = {rollers[0].id: roll_against(play, rollers[0], ability, against, purpose, subject, mod, called)}
    elif called is not None:
        raise NotUnderstood("total= is one creature's roll, so name just one")
    else:
        made = roll_checks(play, rollers, ability, purpose, mod, level, subject)
    return [_logged(play, one, ability, level, purpose, made[one.id]) for one in rollers]


def after_saves(
    play: OrlandiaPlay,
    tests: Sequence[Tested],
    ability: str,
    damage: Dice | None,
    damage_type: str,
    dealer: Id | None,
    *,
    half: bool,
) -> None:
    """Deal any damage, with one roll for all, and leave each failure open to a bonus that was not known of."""
    is_rolled = damage is not None and (half or any(test.outcome not in SUCCESSES for test in tests))
    roll = play.roll(damage, purpose="damage") if damage and is_rolled else None
    for test in tests:
        one, saved, dealt = play[test.who], test.outcome in SUCCESSES, 0
        if roll and (half or not saved):
            amount, source = max(0, roll.total) // (1 + saved), None if dealer == one.id else dealer
            dealt = hurt(play, one.id, amount, damage_type, roll if roll.faces else None, source)
        sheet = one.sheet
        if half and not saved and sheet.hp is not None and play[one.id].sheet.hp != sheet.hp:
            hp = sheet.hp - max(0, dealt // 2 - sheet.temp_hp)
            sheet = changed(
                sheet, hp=hp if one.hero else max(0, hp), status=status_of(play.state, one, hp, sheet.subdual)
            )
        answers.leave_save_open(play, test, ability, one, sheet)


def judge(play: OrlandiaPlay, one: Fighter, ability: str, level: int, purpose: str, roll: Roll) -> bool:
    """Log a check's roll against a challenge level, and say whether it succeeded."""
    return _logged(play, one, ability, level, purpose, roll).outcome in SUCCESSES


def _logged(play: OrlandiaPlay, one: Fighter, ability: str, level: int, purpose: str, roll: Roll) -> Tested:
    against = challenge(one, ability, level)
    if one.hero and not one.sheet.rank_is_known and roll.faces:
        play.emit(Remarked(f"{one.name}'s level is taken as 1: set level="))
    if one.hero and not one.sheet.primes:
        play.emit(Remarked(f"{one.name} has no primes listed, so the base is {OTHER_BASE}: set primes="))
    label = f"{against - level} {'+' if level > 0 else '-'} CL {abs(level)} =" if level else ""
    play.emit(test := Tested(one.id, purpose, roll, against, "success" if roll.total >= against else "failure", label))
    return test


def quick_off_the_mark(play: OrlandiaPlay, fighters: Sequence[Fighter]) -> list[Id]:
    """Those who stood ready and pass their Wisdom check, which is against the weakest enemy."""
    if not (watchful := [one for one in fighters if one.has(READY)]):
        return []
    made, quick = roll_checks(play, watchful, "wis", "ready"), []
    for one in watchful:
        lift(play, one.id, READY)
        level = min((enemy.sheet.rank for enemy in standing_foes(play.state, one)), default=0)
        if judge(play, one, "wis", level, "ready", made[one.id]):
            quick.append(one.id)
    return quick
