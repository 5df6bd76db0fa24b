"""The party's chance against some foes, worked out from their sheets with no fight played.

Each side brings down the other's most dangerous and least sturdy first. A side's might is how long its harm
keeps coming, and the chance follows from the ratio of the two mights and the number of turns that luck has.
"""

from collections.abc import Sequence
from math import log, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from rules.core.encounter import AnyCombatant, AnyEncounter
from rules.core.solo_rules import MOST_CAUGHT
from rules.core.system import AnySystem

# How long a fight is taken to be, for spreading out whatever runs out, such as spell slots.
ONE_FIGHT = 4
# A hero who would need longer than this to fell a foe cannot really hurt it.
_MOST_ROUNDS_TO_FELL = 60
_LEAST_HARM = 1e-3


class _Fighter(NamedTuple):
    # The harm that it does in a round, and the rounds that the whole other side needs to fell it.
    harm: float
    lasts: float


class Balance(NamedTuple):
    # The logarithm of the party's might over the foes'.
    lead: float
    rounds: float
    # The variance that luck adds, if one turn's is 1.
    swing: float


def _might(side: Sequence[_Fighter]) -> float:
    might = elapsed = 0.0
    for harm, lasts in sorted(side, key=lambda each: each.lasts / each.harm):
        elapsed += lasts
        might += harm * elapsed
    return might / sum(each.harm for each in side)


class Scales:
    """Weighs one party against any foes. Foes of one `kind` may differ only in endurance."""

    def __init__(
        self, system: AnySystem, state: AnyEncounter, party: Sequence[AnyCombatant], rounds: int = ONE_FIGHT
    ) -> None:
        """The party's spells and the like must last it for `rounds`."""
        self._rules = system.solo
        self._state = state
        self.party = party
        self._rounds = rounds
        self._exchanges: dict[str, list[tuple[Sequence[float], Sequence[float]]]] = {}

    def _exchange(self, foe: AnyCombatant) -> list[tuple[Sequence[float], Sequence[float]]]:
        """For each hero, the harm given and the harm taken."""
        if foe.kind not in self._exchanges:
            harm, state = self._rules.harm, self._state
            self._exchanges[foe.kind] = [
                (harm(state, hero, foe, self._rounds), harm(state, foe, hero, ONE_FIGHT)) for hero in self.party
            ]
        return self._exchanges[foe.kind]

    def makes_a_fight(self, foe: AnyCombatant) -> bool:
        """Whether every hero can hurt it, and it can hurt someone."""
        exchange = self._exchange(foe)
        least = self._rules.endurance(foe) / _MOST_ROUNDS_TO_FELL
        return all(given[0] > least for given, _ in exchange) and any(taken[0] > 0 for _, taken in exchange)

    def weigh(self, foes: Sequence[AnyCombatant]) -> Balance:
        at_foes, at_party = min(len(foes), MOST_CAUGHT) - 1, min(len(self.party), MOST_CAUGHT) - 1
        exchanges = [self._exchange(foe) for foe in foes]
        given = [[max(_LEAST_HARM, harm[at_foes]) for harm, _ in each] for each in exchanges]
        taken = [[max(_LEAST_HARM, harm[at_party]) for _, harm in each] for each in exchanges]
        band = [self._fighter(*each) for each in zip(foes, taken, given, strict=True)]
        columns = zip(self.party, zip(*given, strict=True), zip(*taken, strict=True), strict=True)
        party = [self._fighter(*each) for each in columns]
        ours, theirs = (sum(each.lasts for each in side) for side in (party, band))
        # An upset needs a longer fight than the likely one, and luck evens out over all of it.
        swing = (1 / len(party) + 1 / len(band)) / max(1, sqrt(ours * theirs))
        return Balance(log(_might(party) / _might(band)) / 2, min(ours, theirs), swing)

    def _fighter(self, one: AnyCombatant, does: Sequence[float], suffers: Sequence[float]) -> _Fighter:
        # The last blow is partly wasted.
        return _Fighter(fmean(does), (self._rules.endurance(one) + fmean(suffers) / 2) / sum(suffers))

    def margin(self, foes: Sequence[AnyCombatant]) -> float:
        """The party's lead, in standard deviations."""
        lead, _, swing = self.weigh(foes)
        return (lead + self._rules.edge) / sqrt(self._rules.doubt + self._rules.luck * swing)

    def chance(self, foes: Sequence[AnyCombatant]) -> float:
        return NormalDist().cdf(self.margin(foes))
