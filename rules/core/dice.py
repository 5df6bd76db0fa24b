"""Dice notation, and the record of a roll."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import field, frozen

from rules.core.errors import NotUnderstood
from rules.core.text import MINUS_SIGNS, shorten

MOST_DICE = 1000
MOST_SIDES = 1_000_000

_TERM = re.compile(
    r" *(?P<signs>(?:[+-] *){0,2})"
    r"(?:(?P<count>\d{0,12})d(?P<sides>\d{1,12}|%)(?:k(?P<end>[hl]?)(?P<keep>\d{1,12}))?|(?P<flat>\d{1,9})) *",
    re.ASCII,
)

# A modifier and the reason for it, such as ("Dex", 2).
Bonus = tuple[str, int]


def sum_of(bonuses: Iterable[Bonus]) -> int:
    total = 0
    for _, amount in bonuses:
        total += amount
    return total


def spelled_out(terms: Iterable[Bonus]) -> str:
    """As in ` + 2 Dex - 1 cursed`."""
    return "".join(f" {'+' if n > 0 else '-'} {abs(n)} {reason}".rstrip() for reason, n in terms if n)


@frozen(cache_hash=True)
class Pool:
    """Like dice thrown together. `keep` counts the highest if positive, the lowest if negative, and 0 is all."""

    count: int
    sides: int
    keep: int = 0
    sign: int = 1

    def value(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return self.sign * sum(faces)

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{kept}"


@frozen(cache_hash=True)
class Dice:
    """A sum of pools and a number. With no pools it is just the number."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0
    # The sides of its die if it adds just one, as most rolls do, and otherwise 0.
    lone_die: int = field(init=False, eq=False, repr=False)

    @lone_die.default
    def _lone_die(self) -> int:
        return self.pools[0].sides if len(self.pools) == 1 and self.pools[0].count == self.pools[0].sign == 1 else 0

    def sides(self) -> list[int]:
        """The size of each die, in the order that they are thrown."""
        return [pool.sides for pool in self.pools for _ in range(pool.count)]

    def value(self, faces: Sequence[int]) -> int:
        """What the faces come to, without the flat number."""
        if len(self.pools) == 1:
            return self.pools[0].value(faces)
        total = start = 0
        for pool in self.pools:
            total += pool.value(faces[start : start + pool.count])
            start += pool.count
        return total

    def plus(self, amount: int) -> "Dice":
        return Dice(self.pools, self.flat + amount)

    def doubled(self) -> "Dice":
        """Twice the dice and the same flat number."""
        return Dice(tuple(Pool(p.count * 2, p.sides, p.keep * 2, p.sign) for p in self.pools), self.flat)

    @property
    def maximum(self) -> int:
        return self.flat + sum(p.value([p.sides if p.sign > 0 else 1] * p.count) for p in self.pools)

    @property
    def mean(self) -> float:
        """Exact unless a pool drops dice, when it is the mean of as many dice as are kept."""
        return self.flat + sum(p.sign * (abs(p.keep) or p.count) * (p.sides + 1) / 2 for p in self.pools)

    def __str__(self) -> str:
        terms = [f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools]
        if self.flat or not terms:
            terms.append(f"{self.flat:+}")
        return "".join(terms).removeprefix("+")


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    """Read notation such as `2d6 + 1d4 - 1`, `d%` or `4d6kh3`, whole or not at all."""
    notation = text.lower().translate(MINUS_SIGNS)
    pools: list[Pool] = []
    flat = position = 0
    while position < len(notation) or not position:
        term = _TERM.match(notation, position)
        if term is None or (position and not term["signs"]):
            raise NotUnderstood(f'"{shorten(text)}" is not a number or dice, such as 7, 2d6+1 or 4d6kh3')
        sign = -1 if term["signs"].count("-") == 1 else 1
        if term["flat"]:
            flat += sign * int(term["flat"])
        else:
            pools.append(_read_pool(term, sign))
        position = term.end()
    if sum(pool.count for pool in pools) > MOST_DICE:
        raise NotUnderstood(f"The limit is {MOST_DICE:,} dice in a roll")
    return Dice(tuple(pools), flat)


def _read_pool(term: re.Match[str], sign: int) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    keep = int(term["keep"] or 0)
    if count > MOST_DICE:
        raise NotUnderstood(f"The limit is {MOST_DICE:,} dice in a roll")
    if count < 1 or not 1 <= sides <= MOST_SIDES:
        raise NotUnderstood(f"{count}d{sides} cannot be rolled: it needs a die with 1 to {MOST_SIDES:,} sides")
    if term["keep"] and not 1 <= keep <= count:
        raise NotUnderstood(f"Cannot keep {keep} of {count}d{sides}")
    return Pool(count, sides, -keep if term["end"] == "l" else keep, sign)


D6 = parse_dice("d6")
D10 = parse_dice("d10")
D20 = parse_dice("d20")


@frozen(slots=False)
class Roll:
    """What was thrown and what it came to. A total that a player called out has no `dice`."""

    total: int
    dice: Dice | None = None
    faces: tuple[int, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    @property
    def natural(self) -> int | None:
        """The kept faces alone, or None if nobody saw them."""
        if not (self.dice and self.faces):
            return None
        return self.faces[0] if self.dice.lone_die else self.dice.value(self.faces)

    def __str__(self) -> str:
        """The arithmetic, as in `d20 12 + 4 Scimitar = 16`."""
        if self.dice is None:
            return str(self.total)
        terms = [(reason, amount) for reason, amount in (("", self.dice.flat), *self.bonuses) if amount]
        added = spelled_out(terms)
        if not self.faces:
            return f"{added.removeprefix(' + ').strip()} = {self.total}" if len(terms) > 1 else str(self.total)
        thrown = str(Dice(self.dice.pools))
        if len(self.faces) == 1:
            return f"{thrown.removeprefix('1')} {self.faces[0]}" + (f"{added} = {self.total}" if added else "")
        return f"{thrown} ({shorten(' '.join(map(str, self.faces)), 60)}){added} = {self.total}"
