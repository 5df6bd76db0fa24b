"""The possible results of a roll, grouped where no rule can tell them apart."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from rules.core.dice import Dice, Pool

Faces = tuple[int, ...]


class Outcome(NamedTuple):
    """One throw that stands for all with its total and its natural d20, and the chance of any of them."""

    faces: Faces
    chance: Fraction


class _Ways(NamedTuple):
    total: int
    naturals: tuple[int, ...]
    faces: Faces
    ways: int


def count_outcomes(dice: Dice) -> int:
    """At least as many as `outcomes` would give, found without the work."""
    return prod(
        comb(pool.count + pool.sides - 1, pool.count) if pool.keep else pool.count * (pool.sides - 1) + 1
        for pool in dice.pools
    )


@lru_cache(maxsize=256)
def outcomes(dice: Dice) -> list[Outcome]:
    """From the lowest total to the highest."""
    throws = prod(dice.sides())
    return [Outcome(each.faces, Fraction(each.ways, throws)) for each in _added(map(_pool_ways, dice.pools))]


def _pool_ways(pool: Pool) -> list[_Ways]:
    sides = range(1, pool.sides + 1)
    if pool.keep:
        hands = combinations_with_replacement(sides, pool.count)
        found = _merged(_Ways(pool.value(hand), (), hand, _orderings(hand)) for hand in hands)
    else:
        found = _added([[_Ways(pool.sign * face, (), (face,), 1) for face in sides]] * pool.count)
    # Rules read a d20's own face as well as the total.
    return [each._replace(naturals=(each.total,)) for each in found] if pool.sides == 20 else found


def _orderings(hand: Faces) -> int:
    return factorial(len(hand)) // prod(map(factorial, Counter(hand).values()))


def _added(terms: Iterable[list[_Ways]]) -> list[_Ways]:
    sums = [_Ways(0, (), (), 1)]
    for term in terms:
        sums = _merged(
            _Ways(a.total + b.total, a.naturals + b.naturals, a.faces + b.faces, a.ways * b.ways)
            for a in sums
            for b in term
        )
    return sums


def _merged(found: Iterable[_Ways]) -> list[_Ways]:
    alike: dict[tuple[tuple[int, ...], int], _Ways] = {}
    for each in found:
        first = alike.get(key := (each.naturals, each.total))
        alike[key] = first._replace(ways=first.ways + each.ways) if first else each
    return [alike[key] for key in sorted(alike)]
