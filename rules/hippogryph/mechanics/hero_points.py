"""Hero points: each hero's own, and the one pool that the guide keeps for all foes."""

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import PARTY, Id
from rules.core.events import Event, Voice
from rules.core.text import plural
from rules.hippogryph.state import Fighter, HippogryphPlay, State


def _movement(change: int) -> str:
    points = "a hero point" if abs(change) == 1 else plural(abs(change), "hero point")
    return f"{'gains' if change > 0 else 'spends'} {points}"


@frozen
class PointsChanged(Event):
    tag = "points-changed"
    who: Id
    points: int
    reason: str

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, hero_points=self.points))

    def tell(self, voice: Voice) -> str:
        change = self.points - voice.before[self.who].sheet.hero_points
        return f"{voice.name(self.who)} {_movement(change)} {self.reason}, and has {self.points}"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.who) else ""


@frozen
class PoolChanged(Event):
    """With no `reason`, the pool was set by hand."""

    tag = "pool-changed"
    shift: int
    reason: str = ""

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, pool_shift=self.shift))

    def tell(self, voice: Voice) -> str:
        points = guide_points(voice.after)
        if not self.reason:
            return f"The guide has {plural(points, 'hero point')}"
        return f"The guide {_movement(points - guide_points(voice.before))} {self.reason}, and has {points}"


@frozen
class PointOwed(Event):
    tag = "point-owed"
    who: Id

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, owed=(*state.scene.owed, self.who)))

    def tell(self, voice: Voice) -> str:
        return f"That point goes to {voice.name(self.who)} when the scene ends"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if voice.is_open(self.who) else ""


def uses_pool(member: Fighter) -> bool:
    return not member.hero and member.side != PARTY


def _heroes_in_scene(state: State) -> int:
    return sum(one.hero and not one.waiting for one in state.combatants.values())


def guide_points(state: State) -> int:
    return max(0, _heroes_in_scene(state) + state.scene.pool_shift)


def points_of(state: State, member: Fighter) -> int:
    return guide_points(state) if uses_pool(member) else member.sheet.hero_points


def set_pool(play: HippogryphPlay, points: int, reason: str = "") -> None:
    play.emit(PoolChanged(points - _heroes_in_scene(play.state), reason))


def award(play: HippogryphPlay, who: Id, change: int, reason: str) -> None:
    points = points_of(play.state, play[who]) + change
    if uses_pool(play[who]):
        set_pool(play, points, reason)
    else:
        play.emit(PointsChanged(who, points, reason))


def spend(play: HippogryphPlay, who: Id, reason: str) -> bool:
    """Pay a hero point. Returns False if there was none, and the GM let it pass."""
    if points_of(play.state, play[who]) < 1:
        play.forbid(f"{'The guide' if uses_pool(play[who]) else play[who].name} has no hero point to spend {reason}")
        return False
    award(play, who, -1, reason)
    return True
