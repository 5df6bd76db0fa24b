"""What a roll is worth to whoever makes it, counted in stress. The tactics compare these figures."""

from functools import lru_cache
from statistics import fmean

from attrs import frozen

from rules.hippogryph.absorption import capacity
from rules.hippogryph.harm import Scale
from rules.hippogryph.outcomes import victim
from rules.hippogryph.scene import Contest, Effort, State, outcome_of
from rules.hippogryph.sheet import Approach, Character
from rules.hippogryph.traits import rating

FACES = range(1, 21)
# Beyond its stress, any hit is worth a little, and one that ends someone's turns is worth much more.
_LANDING = 0.25
_TAKING_OUT = 2.0
_ADVANTAGE = 1.0
_OVERCOMING = 2.0


@frozen(cache_hash=True)
class Stakes:
    """A hit, against someone who can absorb `capacity`."""

    scale: Scale
    capacity: int

    def worth(self, margin: int, face: int | None, opposing_face: int | None) -> float:
        if outcome_of(margin, face, opposing_face) in ("failure", "tie"):
            return 0
        stress = self.scale.stress(margin)
        return self.capacity + 1 + _TAKING_OUT if stress > self.capacity else stress + _LANDING


@lru_cache(maxsize=4096)
def _expected(stakes: Stakes, edge: int) -> float:
    return fmean(stakes.worth(mine + edge - theirs, mine, theirs) for mine in FACES for theirs in FACES)


def of_attack(scale: Scale, attacker: Character, approach: Approach, target: Character) -> float:
    edge = rating(attacker, approach.traits) - rating(target, target.defends_with(approach.track))
    return _expected(Stakes(scale, capacity(target, approach.track)), edge)


@lru_cache(maxsize=256)
def invokes_expected(added: int, difficulty: int) -> float:
    """From creating an advantage."""
    earned = {"success": 1, "critical": 2}
    return fmean(earned.get(outcome_of(face + added - difficulty, face, None), 0) for face in FACES)


class OpenRoll:
    """The open roll's worth to its actor: as it is, and as one end of it might change it."""

    def __init__(self, state: State, contest: Contest) -> None:
        self._contest = contest
        aim, target = contest.aim, victim(contest)
        scale = Scale.of(state, aim.stress)
        self._stakes = None if target is None else Stakes(scale, capacity(state[target].sheet, aim.track))
        self.now = self.after_shift(0)

    def _worth(self, margin: int, face: int | None, opposing_face: int | None) -> float:
        if self._stakes:
            return self._stakes.worth(margin, face, opposing_face)
        if outcome_of(margin, face, opposing_face) in ("failure", "tie"):
            return 0
        return _ADVANTAGE if self._contest.aim.element else _OVERCOMING

    def after_shift(self, change: int) -> float:
        return self._worth(self._contest.margin + change, *self._contest.faces)

    def after_reroll(self, effort: Effort) -> float:
        contest = self._contest
        added, (mine, theirs) = sum(amount for _, amount in effort.bonuses), contest.faces
        if effort is contest.actor:
            return fmean([self._worth(face + added - contest.against, face, theirs) for face in FACES])
        return fmean([self._worth(contest.actor.roll.total - face - added, mine, face) for face in FACES])
