"""Random foes of a chosen difficulty, found by playing the fight out against one band after another."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Literal, NamedTuple

from rules.core import roster
from rules.core.copying import changed
from rules.core.encounter import FOES, PARTY, AnyCombatant, AnyEncounter, Creature
from rules.core.errors import NotUnderstood
from rules.core.library import transfer
from rules.core.system import AnySystem
from rules.solo.simulation import Outcome, play_out

# A few fights show most bands to be far out. The rest are played in stages, and dropped as soon as they stray.
_GLANCE = 5
_MOST_GAP = 1.2
_STAGES = (12, 30, 60, 120)
_TOLERANCE = 0.06
# After this many fights in all, the nearest band so far will do.
_MOST_FIGHTS = 600
_MOST_FOES_A_HERO = 4
# A longer fight is a chore.
_MOST_ROUNDS_ON_AVERAGE = 12

Band = Sequence[AnyCombatant]
Verdict = Literal["easy", "hard", "slow", "right"]


class _Tried(NamedTuple):
    # How far it may be from the chance that is wanted, at worst.
    out_by: float
    band: Band
    won: float


def random_foes(system: AnySystem, state: AnyEncounter, chance: float, seed: str) -> tuple[Band, float]:
    """Foes for `roster.enlist` that the party beats with about this chance, and the share of trials that it won."""
    return _Search(system, state, chance, seed).run()


class _Search:
    def __init__(self, system: AnySystem, state: AnyEncounter, chance: float, seed: str) -> None:
        self._system = system
        self._state = state
        self._chance = chance
        self._seed = seed
        self._fights = 0
        # The latest word on each band, by its members' names.
        self._tried: dict[tuple[str, ...], _Tried] = {}
        self._verdicts: dict[tuple[str, ...], Verdict] = {}

    def run(self) -> tuple[Band, float]:
        most = _MOST_FOES_A_HERO * sum(one.side == PARTY for one in self._state.present())
        kinds = self._kinds()
        for kind in kinds:
            band = [kind]
            while (verdict := self._judge(band)) == "easy" and len(band) < most:
                band = [*band, kind]
            # One more of the same was too many, so try a stranger in its place.
            if verdict == "hard" and len(band) > 1 and (stranger := next(kinds, None)):
                verdict = self._judge(band := [*band[:-1], stranger])
            if verdict == "right" or self._fights >= _MOST_FIGHTS:
                break
        if not self._tried:
            raise NotUnderstood(f"{self._system.title} has no creature that makes a fight of it with this party")
        return min(self._tried.values(), key=lambda each: each.out_by)[1:]

    def _kinds(self) -> Iterator[AnyCombatant]:
        """The bestiary, shuffled afresh a few times over. A stat block is read only when its turn comes."""
        random, bestiary = Random(self._seed).random, self._system.bestiary()
        for _ in range(3):
            for name in sorted(bestiary.names(), key=lambda _: random()):
                creature = bestiary.creature(name)
                if creature and self._system.roams(creature.sheet) and (foe := self._foe(creature)):
                    yield foe

    def _foe(self, creature: Creature) -> AnyCombatant | None:
        foe = roster.with_keys(transfer.offstage(self._system, self._state), roster.draft_of(creature), {}, fresh=True)
        return None if self._system.tactics.missing(foe) else changed(foe, auto=True)

    def _judge(self, band: Band) -> Verdict:
        names = tuple(sorted(foe.name for foe in band))
        if names not in self._verdicts:
            self._verdicts[names] = self._try_out(band, names)
        return self._verdicts[names]

    def _try_out(self, band: Band, names: tuple[str, ...]) -> Verdict:
        stage = transfer.offstage(self._system, self._state)
        roster.enlist(stage, band)
        outcomes: list[Outcome] = []
        for count in (_GLANCE, *_STAGES):
            while len(outcomes) < count:
                self._fights += 1
                outcomes.append(play_out(self._system, stage.state, f"{self._seed}:{self._fights}"))
                if sum(each.round for each in outcomes) > _MOST_ROUNDS_ON_AVERAGE * (len(outcomes) + 1):
                    return "slow"
            won = fmean(each.party_wins for each in outcomes)
            out_by, doubt = abs(won - self._chance), sqrt(self._chance * (1 - self._chance) / count)
            self._tried[names] = _Tried(out_by + 2 * doubt, band, won)
            if count == _GLANCE:
                if abs(gap := self._gap(outcomes)) > _MOST_GAP:
                    return "easy" if gap > 0 else "hard"
            elif out_by > _TOLERANCE + doubt * (count < _STAGES[-1]):
                return "easy" if won > self._chance else "hard"
        return "right"

    def _gap(self, outcomes: Sequence[Outcome]) -> float:
        """How far the party's lead in health is from what the chance calls for, in standard deviations.

        How much health is left says far more after five fights than who won them.
        """
        leads = [self._health(each.state, PARTY) - self._health(each.state, FOES) for each in outcomes]
        return fmean(leads) / max(0.25, stdev(leads)) - NormalDist().inv_cdf(self._chance)

    def _health(self, state: AnyEncounter, side: str) -> float:
        members = [one for one in state.present() if one.side == side]
        return sum(self._system.health(one).share or 0 for one in members if one.fighting) / max(1, len(members))
