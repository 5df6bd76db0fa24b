"""Folding like monsters together, for a list that has too few rows."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from rules.core.encounter import AnyCombatant, in_tag_order

T = TypeVar("T")


def is_named(one: AnyCombatant) -> bool:
    """A hero, or a monster with a name of its own."""
    return one.hero or one.name not in (one.kind, f"{one.kind} {one.number}")


def likeness(one: AnyCombatant) -> Hashable:
    """Equal for those who may share a row."""
    return one.id if is_named(one) else (one.kind, one.side, one.waiting)


def gathered(keyed: Iterable[tuple[Hashable, T]]) -> list[list[T]]:
    """Those with one key together, where the first of them stood."""
    folds: dict[Hashable, list[T]] = {}
    for key, each in keyed:
        folds.setdefault(key, []).append(each)
    return list(folds.values())


def counted(words: Iterable[str], among: int) -> list[str]:
    """`2 prone`, or just `prone` if all of them are. The commonest come first."""
    return [word if count == among else f"{count} {word}" for word, count in Counter(words).most_common()]


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def tag_range(members: Sequence[AnyCombatant]) -> str:
    first, *rest = in_tag_order(members)
    return f"{first.tag}–{rest[-1].tag}" if rest else first.tag
