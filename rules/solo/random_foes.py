"""Drawing a band of foes that gives the party a chosen margin, by their strength on paper."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from rules.core import roster
from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, AnyEncounter
from rules.core.library import transfer
from rules.core.system import AnySystem
from rules.solo.strength import Scales

T = TypeVar("T")
Band = Sequence[AnyCombatant]

# A band within this many standard deviations of the margin that is wanted will do.
_NEAR_ENOUGH = 0.08
# A creature may be this much frailer or sturdier than its kind. Only if nothing fits is it stretched further.
_USUAL_BUILDS, _STRETCHED_BUILDS = (0.7, 1.4), (0.15, 6.0)
_HALVINGS = 6
_MOST_FOES = 8
# A longer fight is a chore.
_MOST_ROUNDS = 7
# Reading a stat block takes a few milliseconds, and no key may wait.
_MOST_KINDS = 40


def shuffled(things: Iterable[T], seed: str) -> list[T]:
    random = Random(seed).random
    return sorted(things, key=lambda _: random())


def roaming(system: AnySystem, state: AnyEncounter, seed: str) -> Iterator[AnyCombatant]:
    """The bestiary's creatures that may be met anywhere, in a random order. Each is read only when its turn comes."""
    bestiary, stage = system.bestiary(), transfer.offstage(system, state)
    for name in shuffled(bestiary.names(), seed):
        if (creature := bestiary.creature(name)) and system.roams(creature.sheet):
            yield roster.with_keys(stage, roster.draft_of(creature), {"auto": True}, fresh=True)


class Draw:
    """The search for a band. It weighs a few dozen at most, and plays no fight."""

    def __init__(self, system: AnySystem, scales: Scales, margin: float) -> None:
        self._system = system
        self._scales = scales
        self._margin = margin
        self._most = min(_MOST_FOES, 2 * len(scales.party) + 1, len(scales.party) + 3)

    def of_one_kind(self, kinds: Iterable[AnyCombatant]) -> Band:
        """Nothing, if none of them makes a fight of it."""
        return self._first_to_fit(self._filled([], kind) for kind in self._able(kinds))

    def of_two_kinds(self, kinds: Iterable[AnyCombatant]) -> Band:
        """As many of one kind as the party can take, and any room that is left goes to another."""
        able = list(self._able(kinds))
        return self._first_to_fit(self._backed(self._filled([], kind, self._most // 2), able) for kind in able)

    def under_a_leader(self, leaders: Iterable[AnyCombatant], followers: Iterable[AnyCombatant]) -> Band:
        """The strongest leader that leaves the party its margin comes first, with followers to make up the rest."""
        able = list(self._able(followers))
        ranked = sorted(self._able(leaders), key=lambda leader: self._excess([leader]))
        suited = [leader for leader in ranked if self._excess(self._built([leader], _USUAL_BUILDS[0])) >= 0]
        bands = (self._backed([leader], able) for leader in suited or ranked[-1:])
        return self._first_to_fit(bands)

    def _able(self, kinds: Iterable[AnyCombatant]) -> Iterator[AnyCombatant]:
        armed = (kind for kind in islice(kinds, _MOST_KINDS) if not self._system.tactics.missing(kind))
        return filter(self._scales.makes_a_fight, armed)

    def _excess(self, band: Band) -> float:
        """Above 0, the band is too easy."""
        return self._scales.margin(band) - self._margin

    def _filled(self, band: Band, kind: AnyCombatant, most: int = _MOST_FOES) -> Band:
        """The band, with the number of this kind that brings it nearest. It is never empty."""
        room = min(most, self._most - len(band))
        bands = [[*band, *[kind] * count] for count in range(not band, max(room, not band) + 1)]
        return min(bands, key=lambda each: abs(self._excess(each)))

    def _backed(self, band: Band, kinds: Sequence[AnyCombatant]) -> Band:
        """With the first other kind that fills it out, or else the one that comes nearest."""
        bands = (self._filled(band, kind) for kind in kinds if kind.kind != band[0].kind)
        return self._nearest(bands, lambda each: len(each) > len(band) and abs(self._excess(each)) < 0.3) or band

    def _nearest(self, bands: Iterable[Band], will_do: Callable[[Band], bool]) -> Band:
        seen = []
        for band in bands:
            if will_do(band):
                return band
            seen.append(band)
        return min(seen, key=lambda band: abs(self._excess(band)), default=())

    def _fits(self, band: Band) -> bool:
        return abs(self._excess(band)) < _NEAR_ENOUGH and self._scales.weigh(band).rounds <= _MOST_ROUNDS

    def _first_to_fit(self, bands: Iterable[Band]) -> Band:
        band = self._nearest((self._tuned(each, *_USUAL_BUILDS) for each in bands), self._fits)
        return band if not band or self._fits(band) else self._tuned(band, *_STRETCHED_BUILDS)

    def _built(self, band: Band, factor: float) -> Band:
        toughened = self._system.solo.toughened
        return [changed(one, sheet=toughened(one.sheet, factor)) for one in band]

    def _tuned(self, band: Band, least: float, most: float) -> Band:
        tried = [band]
        for _ in range(_HALVINGS * (abs(self._excess(band)) >= _NEAR_ENOUGH)):
            factor = (least * most) ** 0.5
            tried.append(self._built(band, factor))
            least, most = (factor, most) if self._excess(tried[-1]) > 0 else (least, factor)
        return min(tried, key=lambda each: abs(self._excess(each)))
