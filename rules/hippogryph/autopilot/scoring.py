"""What a roll is worth to whoever makes it, counted in stress. The tactics compare these figures."""

from functools import lru_cache
from statistics import fmean

from attrs import frozen

from rules.core.dice import sum_of
from rules.hippogryph.mechanics import rolls, words
from rules.hippogryph.mechanics.damage import Scale, capacity
from rules.hippogryph.mechanics.skills import rating
from rules.hippogryph.state import Approach, Contest, Effort, Fighter, State, outcome_of
from rules.hippogryph.verbs.outcomes import victim

FACES = range(1, 21)
# Beyond its stress, any hit is worth a little, and one that ends someone's turns is worth much more.
_LANDING = 0.25
_TAKING_OUT = 2.0
_WINS = ("success", "critical")


@frozen(cache_hash=True)
class Prize:
    """What any success earns, whatever its margin."""

    value: float

    def worth(self, margin: int, face: int | None, opposing_face: int | None) -> float:
        return self.value if outcome_of(margin, face, opposing_face) in _WINS else 0


_ADVANTAGE = Prize(1.0)
_OVERCOMING = Prize(2.0)


@frozen(cache_hash=True)
class Stakes:
    """A hit, against someone who can absorb `capacity`."""

    scale: Scale
    capacity: int

    def worth(self, margin: int, face: int | None, opposing_face: int | None) -> float:
        if outcome_of(margin, face, opposing_face) not in _WINS:
            return 0
        stress = self.scale.stress(margin)
        return self.capacity + 1 + _TAKING_OUT if stress > self.capacity else stress + _LANDING


@lru_cache(maxsize=4096)
def _expected(stakes: Stakes, edge: int) -> float:
    return fmean(stakes.worth(mine + edge - theirs, mine, theirs) for mine in FACES for theirs in FACES)


def of_attack(state: State, scale: Scale, attacker: Fighter, approach: Approach, target: Fighter) -> float:
    defence = target.sheet.defends_with(approach.track)
    edge = rating(attacker.sheet, approach.traits) - rating(target.sheet, defence)
    if rolls.has_rules(attacker) or rolls.has_rules(target):
        kinds = words.attack_kinds(attacker, target, approach.traits, approach.track)
        edge += words.change_to(state, "attack", attacker, target, kinds, approach.traits).worth
        edge -= words.change_to(state, words.DEFEND, target, attacker, kinds, defence).worth
    return _expected(Stakes(scale, capacity(target.sheet, approach.track)), edge)


@lru_cache(maxsize=256)
def invokes_expected(added: int, difficulty: int) -> float:
    """From creating an advantage."""
    earned = {"success": 1, "critical": 2}
    return fmean(earned.get(outcome_of(face + added - difficulty, face, None), 0) for face in FACES)


@lru_cache(maxsize=8192)
def _after_new_die(stakes: Stakes | Prize, margin: int, other_face: int | None, *, acting: bool) -> float:
    """`margin` is what the roll comes to without that die."""
    if acting:
        return fmean(stakes.worth(margin + face, face, other_face) for face in FACES)
    return fmean(stakes.worth(margin - face, other_face, face) for face in FACES)


class OpenRoll:
    """The open roll's worth to its actor: as it is, and as one end of it might change it."""

    def __init__(self, state: State, contest: Contest) -> None:
        self._contest, self._margin, self._faces = contest, contest.margin, contest.faces
        aim, target = contest.aim, victim(contest)
        self._stakes: Stakes | Prize
        if target is None:
            self._stakes = _ADVANTAGE if aim.element else _OVERCOMING
        else:
            self._stakes = Stakes(Scale.of(state, aim.stress), capacity(state[target].sheet, aim.track))
        self.now = self.after_shift(0)

    def after_shift(self, change: int) -> float:
        return self._stakes.worth(self._margin + change, *self._faces)

    def after_reroll(self, effort: Effort) -> float:
        die = effort.roll.total - sum_of(effort.bonuses)
        if effort is self._contest.actor:
            return _after_new_die(self._stakes, self._margin - die, self._faces[1], acting=True)
        return _after_new_die(self._stakes, self._margin + die, self._faces[0], acting=False)
