"""`check` and `save`."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve

from rules.core.body import ABILITY, AbilityName
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Tested
from rules.core.language.kinds import SEVERAL, Number, Scope
from rules.core.verbs import verb
from rules.orlandia.mechanics.checks import after_saves, check_all
from rules.orlandia.mechanics.damage import Damage, DamageType
from rules.orlandia.state import OrlandiaPlay


def _check_all(
    play: OrlandiaPlay, members: Sequence[Id], ability: str, level: int, mod: int, called: int | None
) -> list[Tested]:
    if not ability:
        raise NotUnderstood(f"ABILITY is missing: {play.command.verb.usage()}")
    purpose = f"{ability.capitalize()} {play.command.verb.name}"
    subject = f"{play.command.verb.name}s"
    return check_all(play, members or (play.actor.id,), ability, level, subject, purpose, mod, called)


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
    tests = _check_all(play, targets, ability, cl, mod, total)
    after_saves(play, tests, ability, damage, type_, play.state.active, half=half)
