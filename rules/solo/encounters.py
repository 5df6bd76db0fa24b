"""Random foes of a chosen difficulty, found by playing the fight out against one band after another."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev

from rules.core import roster, travel
from rules.core.copying import changed
from rules.core.encounter import FOES, PARTY, AnyCombatant, AnyEncounter, Creature
from rules.core.errors import NotUnderstood
from rules.core.system import AnySystem
from rules.solo.simulation import Outcome, play_out

# A few fights show most bands to be far out. The rest are played in stages, and dropped as soon as they stray.
_GLANCE = 5
_STAGES = (12, 30, 80)
_TOLERANCE = 0.06
# After this many fights in all, the nearest band so far will do.
_MOST_FIGHTS = 500
_MOST_FOES_A_HERO = 4
_LONGEST_FUN_ROUNDS = 12

Band = Sequence[AnyCombatant]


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
        # How far out it may be, the band, and the share of fights won.
        self._nearest: tuple[float, Band, float] | None = None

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
        if self._nearest is None:
            raise NotUnderstood(f"{self._system.title} has no creature that makes a fight of it with this party")
        return self._nearest[1:]

    def _kinds(self) -> Iterator[AnyCombatant]:
        """The bestiary, shuffled afresh a few times over. A stat block is read only when its turn comes."""
        random, bestiary = Random(self._seed).random, self._system.bestiary()
        for _ in range(3):
            for name in sorted(bestiary.names(), key=lambda _: random()):
                creature = bestiary.creature(name)
                if creature and self._system.roams(creature.sheet) and (foe := self._foe(creature)):
                    yield foe

    def _foe(self, creature: Creature) -> AnyCombatant | None:
        foe = roster.with_keys(travel.offstage(self._system, self._state), roster.draft_of(creature), {}, fresh=True)
        return None if self._system.tactics.missing(foe) else changed(foe, auto=True)

    def _judge(self, band: Band) -> str:
        """Whether it is too "easy", too "hard", too "slow" or "right"."""
        stage = travel.offstage(self._system, self._state)
        roster.enlist(stage, band)
        outcomes: list[Outcome] = []
        for count in (_GLANCE, *_STAGES):
            while len(outcomes) < count:
                self._fights += 1
                outcomes.append(play_out(self._system, stage.state, f"{self._seed}:{self._fights}"))
                if sum(each.round for each in outcomes) > _LONGEST_FUN_ROUNDS * (len(outcomes) + 1):
                    return "slow"
            won = fmean(each.party_wins for each in outcomes)
            doubt = sqrt(self._chance * (1 - self._chance) / count)
            last = count == _STAGES[-1]
            strays = abs(won - self._chance) > _TOLERANCE + (0 if last else doubt)
            self._consider(band, won, abs(won - self._chance) + 2 * doubt if strays else 0 if last else 1)
            if count == _GLANCE:
                if abs(gap := self._gap(outcomes)) > 1.2:
                    return "easy" if gap > 0 else "hard"
            elif strays:
                return "easy" if won > self._chance else "hard"
        return "right"

    def _consider(self, band: Band, won: float, out_by: float) -> None:
        if self._nearest is None or out_by < self._nearest[0]:
            self._nearest = out_by, band, won

    def _gap(self, outcomes: Sequence[Outcome]) -> float:
        """How far the party's lead in health is from what the chance calls for, in standard deviations.

        How much health is left says far more after five fights than who won them.
        """
        leads = [self._health(each.state, PARTY) - self._health(each.state, FOES) for each in outcomes]
        return fmean(leads) / max(0.25, stdev(leads)) - NormalDist().inv_cdf(self._chance)

    def _health(self, state: AnyEncounter, side: str) -> float:
        members = [one for one in state.present() if one.side == side]
        return sum(self._system.health(one).share or 0 for one in members if one.fighting) / max(1, len(members))
