"""What resistance, immunity and vulnerability let through."""

from collections.abc import Iterable, Sequence

from rules.core.effects import IMMUNE
from rules.core.encounter import OBJECT, Id
from rules.core.features import query
from rules.core.features.query import Occasion
from rules.core.features.standard import RESIST, VULNERABLE
from rules.londolon.mechanics.words import ABSORB, WORDS
from rules.londolon.statblock import QUALITIES, Defence
from rules.londolon.state import (
    DamagePart,
    Fighter,
    Payload,
    State,
)

_DEFENCES = frozenset((RESIST, IMMUNE, VULNERABLE, ABSORB))
_HARMLESS_TO_OBJECTS = ("poison", "psychic")


def qualities(*, magical: bool, silvered: bool, adamantine: bool) -> tuple[str, ...]:
    return tuple(name for name, has in zip(QUALITIES, (magical, silvered, adamantine), strict=True) if has)


def is_defenceless(one: Fighter) -> bool:
    """Whether all damage is sure to reach it unchanged."""
    block = one.sheet.block
    if block.resistances or block.immunities or block.vulnerabilities or one.side == OBJECT:
        return False
    return not query.may_have(WORDS, one, _DEFENCES)


def _defence(occasion: Occasion, key: str, printed: Iterable[Defence], damage_type: str) -> str | None:
    """What gives it this defence, which is nothing for one that its stat block prints. None if it has none."""
    for each in printed:
        if damage_type in each.types and set(each.unless).isdisjoint(occasion.kinds):
            return ""
    for rule, (types,) in query.granted(WORDS, occasion, key):
        if damage_type in types or "all" in types:
            return f" by {rule.reason}"
    return None


def after_defences(
    state: State, one: Fighter, impact: Payload, source: Id | None = None, kinds: Sequence[str] = ()
) -> tuple[tuple[DamagePart, ...], tuple[str, ...]]:
    """What gets through, with like types added together first, and a word for each defence that applied."""
    if len(impact.hurts) == 1 and is_defenceless(one):
        return impact.hurts, ()
    by_type: dict[str, int] = {}
    for hurt in impact.hurts:
        by_type[hurt.type] = by_type.get(hurt.type, 0) + hurt.amount
    block, hurts, applied = one.sheet.block, [], []
    occasion = Occasion(state, one, None if source is None else state[source], (*kinds, *impact.qualities))
    for kind, amount in by_type.items():
        immunity = _defence(occasion, IMMUNE, block.immunities, kind)
        immunity = _defence(occasion, ABSORB, (), kind) if immunity is None else immunity
        if immunity is not None or (one.side == OBJECT and kind in _HARMLESS_TO_OBJECTS):
            applied.append(f"immune to {amount}{immunity or ''}")
            amount = 0
        else:
            if (why := _defence(occasion, RESIST, block.resistances, kind)) is not None:
                applied.append(f"resists {amount}{why}")
                amount //= 2
            if (why := _defence(occasion, VULNERABLE, block.vulnerabilities, kind)) is not None:
                applied.append(f"vulnerable to {amount}{why}")
                amount *= 2
        hurts.append(DamagePart(amount, kind))
    return tuple(hurts), tuple(applied)
