"""`check` and `save`."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve

from rules.core.body import ABILITY, AbilityName
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import SEVERAL, Number, Scope
from rules.core.verbs import verb
from rules.orlandia.mechanics.checks import judge, roll_check, roll_checks
from rules.orlandia.mechanics.damage import Damage, DamageType, hurt
from rules.orlandia.state import DEAD, OrlandiaPlay


def _check_all(
    play: OrlandiaPlay, members: Sequence[Id], ability: str, level: int, mod: int, called: int | None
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
        rolls = roll_checks(play, rollers, ability, purpose, mod, level)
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
    play: OrlandiaPlay,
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
    play: OrlandiaPlay,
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
