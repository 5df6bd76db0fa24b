"""A fight played out many times from one moment, and what that comes to."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt

from attrs import field, frozen

from rules.core.autopilot.loop import sides_left
from rules.core.autopilot.morale import morale_of
from rules.core.copying import changed
from rules.core.encounter import BRUTE, FOES, OBJECT, PARTY, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.system import AnySystem
from rules.solo.simulation import play_out, require_playable

_Z_95 = 1.96
# To show how much hangs on tactics, each side in turn is played as brutes, in this many more fights.
TRIAL_FIGHTS = 200
TRIALS = (PARTY, FOES)
# With fewer fights than this, the dice's margin is about as wide as the range would be.
_FEWEST_FOR_TRIALS = 500


@frozen
class Tally:
    """Whole counts, so that tallies add up to the same in any order. The shares need at least one fight."""

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    # How many fights ended in each round, and in how many each hero fell.
    endings: Counter[int] = field(factory=Counter)
    falls: Counter[Id] = field(factory=Counter)
    # Apart from all those: the trials played and won, by the side that fought as brutes.
    trials: Counter[str] = field(factory=Counter)
    trial_wins: Counter[str] = field(factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.wins + other.wins,
            self.stalemates + other.stalemates,
            self.endings + other.endings,
            self.falls + other.falls,
            self.trials + other.trials,
            self.trial_wins + other.trial_wins,
        )

    @property
    def played(self) -> int:
        return self.fights + self.trials.total()

    @property
    def chances_as_brutes(self) -> dict[str, float]:
        """The party's chance with each side playing so. It is empty until every trial is in."""
        is_complete = self.trials.total() == TRIAL_FIGHTS * len(TRIALS)
        return {side: self.trial_wins[side] / TRIAL_FIGHTS for side in TRIALS if is_complete}

    @property
    def range_by_tactics(self) -> tuple[float, float] | None:
        others = self.chances_as_brutes.values()
        return (min(self.chance, *others), max(self.chance, *others)) if others else None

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
    if state.round and len(sides_left(system, state)) < 2:
        return
    if len(sides) < 2:
        raise NotUnderstood("There are no foes to fight: add adds some, and enter brings in a group")
    require_playable(system, state)


def fight_numbers(fights: int) -> range:
    """Those of a forecast of this size, in the order to play them. The trials come last, and are negative."""
    trials = TRIAL_FIGHTS * len(TRIALS) if fights >= _FEWEST_FOR_TRIALS else 0
    return range(fights - 1, -trials - 1, -1)


def _as_brutes(system: AnySystem, state: AnyEncounter, side: str) -> AnyEncounter:
    """Everyone outside the party counts among the foes. Each keeps the morale that it had."""
    for one in state.combatants.values():
        if (one.side == PARTY) == (side == PARTY):
            state = state.with_combatant(changed(one, tactic=BRUTE, morale=morale_of(system, one) or one.morale))
    return state


def play_fights(system: AnySystem, state: AnyEncounter, seed: int, numbers: Sequence[int]) -> Tally:
    """A fight's dice depend only on the seed and its number, so it does not matter who plays it, or when."""
    outcomes = [play_out(system, state, f"forecast:{seed}:{number}") for number in numbers if number >= 0]
    trials = {number: TRIALS[number % len(TRIALS)] for number in numbers if number < 0}
    starts = {side: _as_brutes(system, state, side) for side in set(trials.values())}
    won = (side for n, side in trials.items() if play_out(system, starts[side], f"forecast:{seed}:{n}").party_wins)
    return Tally(
        len(outcomes),
        sum(each.party_wins for each in outcomes),
        sum(each.stalemate for each in outcomes),
        Counter(each.round for each in outcomes),
        Counter(who for each in outcomes for who in each.fallen),
        Counter(trials.values()),
        Counter(won),
    )


def left_out(system: AnySystem, state: AnyEncounter) -> dict[str, list[str]]:
    """What the autopilot never uses, by the kind of creature that has it."""
    found: dict[str, list[str]] = {}
    for one in state.present():
        if not one.sheet.finished and (names := system.tactics.left_out(one)):
            found[one.kind] = list(dict.fromkeys((*found.get(one.kind, ()), *names)))
    return found


def chances_to_fall(state: AnyEncounter, tally: Tally) -> dict[str, float]:
    return {one.name: tally.falls[one.id] / tally.fights for one in state.present() if one.hero}
