"""Resistance, immunity and vulnerability."""

from collections.abc import Iterable

from rules.core.encounter import OBJECT
from rules.londolon.blows import Hurt, Impact
from rules.londolon.sheet import Fighter
from rules.londolon.statblock import Defence

QUALITIES = ("magical", "silvered", "adamantine")
_HARMLESS_TO_OBJECTS = ("poison", "psychic")


def qualities(*, magical: bool, silvered: bool, adamantine: bool) -> tuple[str, ...]:
    return tuple(name for name, has in zip(QUALITIES, (magical, silvered, adamantine), strict=True) if has)


def _covers(defences: Iterable[Defence], damage_type: str, impact: Impact) -> bool:
    return any(damage_type in each.types and set(each.unless).isdisjoint(impact.qualities) for each in defences)


def is_defenceless(one: Fighter) -> bool:
    """Whether all damage is sure to reach it unchanged."""
    block = one.sheet.block
    return not (block.resistances or block.immunities or block.vulnerabilities or one.effects or one.side == OBJECT)


def after_defences(one: Fighter, impact: Impact) -> tuple[tuple[Hurt, ...], tuple[str, ...]]:
    """What gets through, with like types added together first, and a word for each defence that applied."""
    if len(impact.hurts) == 1 and is_defenceless(one):
        return impact.hurts, ()
    by_type: dict[str, int] = {}
    for hurt in impact.hurts:
        by_type[hurt.type] = by_type.get(hurt.type, 0) + hurt.amount
    block, petrified = one.sheet.block, one.has("petrified")
    hurts, applied = [], []
    for kind, amount in by_type.items():
        lifeless = (one.side == OBJECT and kind in _HARMLESS_TO_OBJECTS) or (petrified and kind == "poison")
        if lifeless or (block.immunities and _covers(block.immunities, kind, impact)):
            applied.append(f"immune to {amount}")
            amount = 0
        else:
            if petrified or (block.resistances and _covers(block.resistances, kind, impact)):
                applied.append(f"resists {amount}")
                amount //= 2
            if block.vulnerabilities and _covers(block.vulnerabilities, kind, impact):
                applied.append(f"vulnerable to {amount}")
                amount *= 2
        hurts.append(Hurt(amount, kind))
    return tuple(hurts), tuple(applied)
