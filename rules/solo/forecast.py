"""A fight played out many times from one moment, and what that comes to."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from math import sqrt

from attrs import field, frozen

from rules.core.autopilot.loop import sides_left
from rules.core.encounter import OBJECT, PARTY, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.system import AnySystem
from rules.solo.simulation import play_out, require_playable

_Z_95 = 1.96


@frozen
class Tally:
    """Whole counts, so that tallies add up to the same in any order. The shares need at least one fight."""

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    # How many fights ended in each round, and in how many each hero fell.
    endings: Counter[int] = field(factory=Counter)
    falls: Counter[Id] = field(factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.wins + other.wins,
            self.stalemates + other.stalemates,
            self.endings + other.endings,
            self.falls + other.falls,
        )

    @property
    def chance(self) -> float:
        return self.wins / self.fights

    @property
    def margin(self) -> float:
        """From the chance to the further end of its 95% Wilson interval, which is never 0, even after a clean sweep."""
        share, weight = self.chance, _Z_95**2 / self.fights
        centre = (share + weight / 2) / (1 + weight)
        return abs(centre - share) + sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)

    @property
    def mean_round(self) -> float:
        return sum(number * count for number, count in self.endings.items()) / self.fights

    @property
    def likely_rounds(self) -> tuple[int, int]:
        """The first and last round to end in, leaving out the shortest and the longest tenth of the fights."""
        rounds = sorted(self.endings)
        ended = list(zip(rounds, accumulate(self.endings[number] for number in rounds), strict=True))
        first = next(number for number, count in ended if 10 * count > self.fights)
        return first, next(number for number, count in ended if 10 * count >= 9 * self.fights)


def require_forecast(system: AnySystem, state: AnyEncounter) -> None:
    """Refuse, naming the cause, unless there is something to forecast. A fight that is decided will do."""
    sides = {one.side for one in state.present()} - {OBJECT}
    if PARTY not in sides:
        raise NotUnderstood("There is no party to forecast for: pc adds a hero")
    if state.round and len(sides_left(state)) < 2:
        return
    if len(sides) < 2:
        raise NotUnderstood("There are no foes to fight: add adds some, and enter brings in a group")
    require_playable(system, state)


def play_fights(system: AnySystem, state: AnyEncounter, seed: int, numbers: Iterable[int]) -> Tally:
    """A fight's dice depend only on the seed and its number, so it does not matter who plays it, or when."""
    outcomes = [play_out(system, state, f"forecast:{seed}:{number}") for number in numbers]
    return Tally(
        len(outcomes),
        sum(each.party_wins for each in outcomes),
        sum(each.stalemate for each in outcomes),
        Counter(each.round for each in outcomes),
        Counter(who for each in outcomes for who in each.fallen),
    )


def chances_to_fall(state: AnyEncounter, tally: Tally) -> dict[str, float]:
    return {one.name: tally.falls[one.id] / tally.fights for one in state.present() if one.hero}
