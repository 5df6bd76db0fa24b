"""Who is engaged with whom, and who holds whom."""

from attrs import frozen

from rules.core.effects import lift_effect
from rules.core.encounter import Effect, Id, in_tag_order
from rules.core.events import Event
from rules.orlandia.mechanics.conditions import GRAPPLED, PINNED, SENSELESS, first_of
from rules.orlandia.state import UP, Fighter, OrlandiaPlay, State

_NOBODY: frozenset[Id] = frozenset()


@frozen
class Engaged(Event):
    tag = "engaged"
    who: Id
    other: Id

    def apply(self, state: State) -> State:
        engaged = dict(state.scene.engaged)
        for one, other in ((self.who, self.other), (self.other, self.who)):
            engaged[one] = engaged.get(one, _NOBODY) | {other}
        return state.with_scene(engaged=engaged)


@frozen
class Parted(Event):
    """A combatant is out of melee with everyone."""

    tag = "parted"
    who: Id

    def apply(self, state: State) -> State:
        engaged = dict(state.scene.engaged)
        for other in engaged.pop(self.who, _NOBODY):
            engaged[other] -= {self.who}
        return state.with_scene(engaged=engaged)


def engaged_with(state: State, who: Id) -> list[Fighter]:
    return in_tag_order([state[other] for other in state.scene.engaged.get(who, _NOBODY)])


def foes_in_melee(state: State, one: Fighter) -> list[Fighter]:
    return [other for other in engaged_with(state, one.id) if other.side != one.side]


def can_engage(one: Fighter) -> bool:
    return one.sheet.status == UP and not one.waiting


def engage(play: OrlandiaPlay, one: Fighter, other: Fighter) -> None:
    is_new = one.id != other.id and other.id not in play.state.scene.engaged.get(one.id, _NOBODY)
    if is_new and can_engage(one) and can_engage(other):
        play.emit(Engaged(one.id, other.id))


def part(play: OrlandiaPlay, who: Id) -> None:
    if play.state.scene.engaged.get(who):
        play.emit(Parted(who))


def holders(one: Fighter, hold: str) -> list[Id]:
    """Those who have this combatant `GRAPPLED`, or `PINNED`."""
    return [effect.source for effect in one.effects if effect.name == hold and effect.source is not None]


def held_by(state: State, holder: Id, hold: str) -> list[Fighter]:
    return [one for one in state.combatants.values() if one.effects and holder in holders(one, hold)]


def let_go(play: OrlandiaPlay, holder: Id, victim: Id, hold: str = GRAPPLED) -> None:
    for effect in play[victim].effects:
        if effect.name == hold and effect.source == holder:
            lift_effect(play, victim, effect)


def let_go_of_all(play: OrlandiaPlay, holder: Id, hold: str = GRAPPLED) -> None:
    for victim in held_by(play.state, holder, hold):
        let_go(play, holder, victim.id, hold)


def after_effect(play: OrlandiaPlay, who: Id, ended: Effect) -> None:
    """A pin cannot outlast the grapple that it grew from."""
    if ended.name == GRAPPLED and ended.source is not None:
        let_go(play, ended.source, who, PINNED)


def loosen_limp_grips(play: OrlandiaPlay) -> None:
    """The sleeping and the paralysed hold nobody."""
    for one in play.state.combatants.values():
        if first_of(one, SENSELESS):
            let_go_of_all(play, one.id)


def release_everyone(play: OrlandiaPlay) -> None:
    for one in play.state.combatants.values():
        for holder in holders(one, GRAPPLED):
            let_go(play, holder, one.id)


def drop_out(play: OrlandiaPlay, who: Id) -> None:
    """End every engagement and hold of someone who has fallen or left."""
    part(play, who)
    let_go_of_all(play, who)
    for holder in holders(play[who], GRAPPLED):
        let_go(play, holder, who)
