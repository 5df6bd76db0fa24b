"""SIEGE checks and saves: d20 + modifier + level against 12 or 18, plus the challenge level."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve

from rules.core.body import ABILITY, AbilityName
from rules.core.dice import D20, Bonus, Roll
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.language.kinds import SEVERAL, Number, Scope
from rules.core.verbs import verb
from rules.orlandia.harm import Damage, DamageType, hurt
from rules.orlandia.scene import Fighter, FightPlay
from rules.orlandia.sheet import DEAD
from rules.orlandia.strikes import that_count

PRIME_BASE = 12
OTHER_BASE = 18


def challenge(one: Fighter, ability: str, level: int) -> int:
    return (PRIME_BASE if ability in one.sheet.primes else OTHER_BASE) + level


def _bonuses(one: Fighter, ability: str, mod: int) -> tuple[Bonus, ...]:
    return that_count((ability.capitalize(), one.sheet.modifier(ability)), ("level", one.sheet.rank), ("GM", mod))


def roll_check(
    play: FightPlay, one: Fighter, ability: str, level: int, purpose: str, mod: int = 0, called: int | None = None
) -> Roll:
    against = challenge(one, ability, level)
    return play.roll(D20, one.id, purpose, _bonuses(one, ability, mod), called=called, against=against)


def roll_checks(
    play: FightPlay, rollers: Sequence[Fighter], ability: str, purpose: str, mod: int = 0
) -> dict[Id, Roll]:
    """A check for each, with one question for all the heroes."""
    return play.roll_each(D20, purpose, {one.id: _bonuses(one, ability, mod) for one in rollers})


def judge(play: FightPlay, one: Fighter, ability: str, level: int, purpose: str, roll: Roll) -> bool:
    """Log a check's roll against a challenge level, and say whether it succeeded."""
    against = challenge(one, ability, level)
    if one.hero and not one.sheet.rank_is_known and roll.faces:
        play.emit(Remarked(f"{one.name}'s level is taken as 1: set level="))
    if one.hero and not one.sheet.primes:
        play.emit(Remarked(f"{one.name} has no primes listed, so the base is {OTHER_BASE}: set primes="))
    label = f"{against - level} {'+' if level > 0 else '-'} CL {abs(level)} =" if level else ""
    play.emit(Tested(one.id, purpose, roll, against, "success" if roll.total >= against else "failure", label))
    return roll.total >= against


def _check_all(
    play: FightPlay, members: Sequence[Id], ability: str, level: int, mod: int, called: int | None
) -> dict[Id, bool]:
    if not ability:
        raise NotUnderstood(f"ABILITY is missing: {play.command.verb.usage()}")
    purpose = f"{ability.capitalize()} {play.command.verb.name}"
    named = [play[who] for who in members] or [play.actor]
    rollers = [one for one in named if one.sheet.status != DEAD] or named
    if len(rollers) == 1:
        rolls = {rollers[0].id: roll_check(play, rollers[0], ability, level, purpose, mod, called)}
    elif called is not None:
        raise NotUnderstood("total= is one creature's roll, so name just one")
    else:
        rolls = roll_checks(play, rollers, ability, purpose, mod)
    return {one.id: judge(play, one, ability, level, purpose, rolls[one.id]) for one in rollers}


def _read_rollers(text: str, scope: Scope) -> tuple[Id, ...]:
    # In `check con`, the word is the ability even if Conan is here.
    try:
        ABILITY.read(text, scope)
    except NotUnderstood:
        return scope.several(text)
    raise NotUnderstood(f'"{text}" is an ability: name a combatant of that name by its tag')


Rollers = Annotated[tuple[Id, ...], evolve(SEVERAL, read=_read_rollers)]


@verb("check", "d20 + modifier + level against 12 if prime or 18 if not, plus cl=.", opens_line=True)
def check(
    play: FightPlay,
    targets: Rollers = (),
    ability: AbilityName = "",
    cl: Number = 0,
    *,
    mod: Number = 0,
    total: Number | None = None,
) -> None:
    _check_all(play, targets, ability, cl, mod, total)


@verb(
    "save",
    "Rolled as a check. Those who fail take damage=, and with half the rest take half.",
    key="s",
    on_selection=True,
    opens_line=True,
)
def save(
    play: FightPlay,
    targets: Rollers = (),
    ability: AbilityName = "",
    cl: Number = 0,
    damage: Damage | None = None,
    type_: DamageType = "",
    *,
    half: bool = False,
    mod: Number = 0,
    total: Number | None = None,
) -> None:
    if damage is None and (half or type_):
        raise NotUnderstood("Say how much damage the save is against, as in save foes dex 5 5d6 fire half")
    saved = _check_all(play, targets, ability, cl, mod, total)
    if damage is None or (all(saved.values()) and not half):
        return
    roll = play.roll(damage, purpose="damage")
    full, dealer = max(0, roll.total), play.state.active
    for who, made_it in saved.items():
        if half or not made_it:
            shown = roll if roll.faces else None
            hurt(play, who, full // 2 if made_it else full, type_, shown, None if dealer == who else dealer)
