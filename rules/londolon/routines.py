"""How many attacks one action buys: extra attacks, and the routines of a Multiattack."""

from collections.abc import Sequence
from functools import lru_cache

from rules.londolon.sheet import Fighter, LondolonSheet
from rules.londolon.statblock import Ability, Routine, Strikes


def is_multiattack(ability: Ability) -> bool:
    return bool(ability.routines) or ability.name.startswith("Multiattack")


def multiattack_of(sheet: LondolonSheet) -> Ability | None:
    for ability in sheet.block.abilities:
        if is_multiattack(ability):
            return ability
    return None


def routines_of(sheet: LondolonSheet) -> list[Routine]:
    """A shapechanger may have a Multiattack for each form."""
    return [routine for ability in sheet.block.abilities for routine in ability.routines]


def has_unknown_features(one: Fighter) -> bool:
    """A hero with no listed attack is run from the player's own sheet, which the GM cannot see."""
    return one.hero and not one.sheet.listed_attacks


@lru_cache(maxsize=4096)
def _room_left(parts: tuple[Strikes, ...], counts: tuple[int, ...], names: tuple[str, ...]) -> tuple[int, ...] | None:
    if not names:
        return counts
    # The narrowest part is tried first, which leaves the widest choice for later.
    for index in sorted(range(len(parts)), key=lambda index: len(parts[index].names)):
        if counts[index] and names[0] in parts[index].names:
            fewer = (*counts[:index], counts[index] - 1, *counts[index + 1 :])
            if (left := _room_left(parts, fewer, names[1:])) is not None:
                return left
    return None


def remainder(routine: Routine, made: tuple[str, ...]) -> list[Strikes] | None:
    """One entry for each attack still to make after those `made`, in any order. None if they do not fit."""
    left = _room_left(routine.parts, tuple(part.count for part in routine.parts), made)
    if left is None:
        return None
    return [part for part, count in zip(routine.parts, left, strict=True) if not part.optional for _ in range(count)]


def _are_attacks(sheet: LondolonSheet, names: Sequence[str]) -> bool:
    return all((ability := sheet.ability(name)) is None or ability.attack for name in names)


def fits(sheet: LondolonSheet, made: tuple[str, ...]) -> bool:
    """Whether one action can buy all of these."""
    if len(made) <= (sheet.attacks or 1) and _are_attacks(sheet, made):
        return True
    return any(remainder(routine, made) is not None for routine in routines_of(sheet))


def attacks_left(sheet: LondolonSheet) -> int:
    """In the action under way."""
    if not (made := sheet.spent.strikes):
        return 0
    extra = (sheet.attacks or 1) - len(made) if _are_attacks(sheet, made) else 0
    return max(0, extra, *(len(remainder(routine, made) or ()) for routine in routines_of(sheet)))


def still_to_come(sheet: LondolonSheet) -> list[str]:
    """The names that would carry on the Multiattack under way, in the order written."""
    parts = (part for routine in routines_of(sheet) for part in remainder(routine, sheet.spent.strikes) or ())
    return list(dict.fromkeys(name for part in parts for name in part.names))


def describe(routine: Routine) -> str:
    def part(strikes: Strikes) -> str:
        said = " or ".join(strikes.names) + (f" ×{strikes.count}" if strikes.count > 1 else "")
        return f"[{said}]" if strikes.optional else said

    return ", ".join(map(part, routine.parts))
