"""The shape of a whole save: where its fights lie, who fell when, and each side's health at every frame."""

from bisect import bisect_right
from collections.abc import Sequence

from attrs import define, field, frozen

from rules.core.body import Body
from rules.core.encounter import FOES, PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.roster import Added, Entered
from rules.core.system import AnySystem
from tracker.views.frames import Frames

SIDES = (PARTY, FOES)
# A share from 0 to 1 for each of SIDES, or None while a side has nobody.
Strength = tuple[float | None, ...]


@frozen
class Fall:
    frame: int
    who: Id
    name: str
    side: str


@define
class Fight:
    """A fight with its preparation and aftermath, as frames `first` to `last`. Number 0 is one never started."""

    number: int
    first: int
    last: int
    # The frame in which each round begins.
    rounds: list[int] = field(factory=list)
    ended: int | None = None
    falls: list[Fall] = field(factory=list)


class Survey:
    def __init__(self, system: AnySystem, reel: Frames) -> None:
        self._system, self._reel = system, reel
        self._shares: dict[Id, tuple[object, float, int | None]] = {}
        self.fights = [Fight(0, 0, len(reel) - 1)]
        self.strengths: list[Strength] = []
        # Since a fight ended, the first frame that brought someone in: the next fight's preparation begins there.
        arrival: int | None = None
        for index, before, after in reel.walk():
            if before.round:
                arrival = None
            elif arrival is None and any(isinstance(event, Added | Entered) for event in reel.frames[index].events):
                arrival = index
            if after.fight > before.fight:
                self._begin(after.fight, index if arrival is None else arrival)
            self._note(index, before, after)

    def fight_at(self, index: int) -> Fight:
        return self.fights[bisect_right(self.fights, index, key=lambda fight: fight.first) - 1]

    def _begin(self, number: int, first: int) -> None:
        latest = self.fights[-1]
        if not latest.number:
            latest.number = number
            return
        self.fights.append(Fight(number, first, latest.last, falls=[f for f in latest.falls if f.frame >= first]))
        latest.last, latest.falls = first - 1, [fall for fall in latest.falls if fall.frame < first]

    def _note(self, index: int, before: AnyEncounter, after: AnyEncounter) -> None:
        fight = self.fights[-1]
        fight.rounds += [index] * (after.round - before.round)
        if before.round and not after.round:
            fight.ended = index
        # `end` retires the dead and may refresh the living, and the chart should finish as the fight did.
        if self.strengths and (fight.ended == index or before.combatants is after.combatants):
            self.strengths.append(self.strengths[-1])
            return
        self.strengths.append(self._strength(after))
        for who, one in after.combatants.items():
            if one.sheet.status != "up" and who in before.combatants and before[who].sheet.status == "up":
                fight.falls.append(Fall(index, who, one.name, one.side))
        # A blow that is taken back, as by a Shield spell, felled nobody.
        for harm in filter(None, (event.harm() for event in self._reel.frames[index].events)):
            if harm.amount < 0 and before[harm.target].sheet.status != "up" == after[harm.target].sheet.status:
                fight.falls = _without_last(fight.falls, harm.target)

    def _strength(self, state: AnyEncounter) -> Strength:
        """Those who leave a fight count as nothing, so that clearing away the dead does not heal their side."""
        left = [state.departed[who] for who in state.reserved if who in state.order]
        return tuple(
            _weighted(
                [self._share(one) for one in state.combatants.values() if one.side == side and not one.waiting]
                + [(0.0, self._share(one)[1]) for one in left if one.side == side]
            )
            for side in SIDES
        )

    def _share(self, one: AnyCombatant) -> tuple[float, int | None]:
        """Health and hit points. Someone whose maximum is unknown is whole until they fall."""
        known = self._shares.get(one.id)
        if known is None or known[0] is not one.sheet:
            share = self._system.health(one).share
            share = 0.0 if one.sheet.status != "up" else 1.0 if share is None else share
            known = self._shares[one.id] = one.sheet, share, one.sheet.max_hp if isinstance(one.sheet, Body) else None
        return known[1:]


def _without_last(falls: list[Fall], who: Id) -> list[Fall]:
    last = next((fall for fall in reversed(falls) if fall.who == who), None)
    return [fall for fall in falls if fall is not last]


def _weighted(members: Sequence[tuple[float, int | None]]) -> float | None:
    """The mean share by hit points. Whoever has none weighs as much as the others do on average."""
    weights = [weight for _, weight in members if weight]
    usual = sum(weights) / len(weights) if weights else 1
    total = sum(weight or usual for _, weight in members)
    return sum(share * (weight or usual) for share, weight in members) / total if members else None
