"""Who is in melee with whom, for the systems that keep track of it."""

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, AnyEncounter, C, Combatant, Encounter, Id, S, in_tag_order
from rules.core.events import Event
from rules.core.play import AnyPlay
from rules.core.zones import apart

_NOBODY: frozenset[Id] = frozenset()


@frozen
class Engaged(Event):
    tag = "engaged"
    who: Id
    other: Id

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        engaged = dict(state.engaged)
        for one, other in ((self.who, self.other), (self.other, self.who)):
            engaged[one] = engaged.get(one, _NOBODY) | {other}
        return changed(state, engaged=engaged)


@frozen
class Parted(Event):
    """A combatant is out of melee with everyone."""

    tag = "parted"
    who: Id

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        engaged = dict(state.engaged)
        for other in engaged.pop(self.who, _NOBODY):
            engaged[other] -= {self.who}
        return changed(state, engaged=engaged)


def engaged_with(state: Encounter[S, C], who: Id) -> list[Combatant[S]]:
    return in_tag_order([state[other] for other in state.engaged.get(who, _NOBODY)])


def foes_in_melee(state: Encounter[S, C], one: Combatant[S]) -> list[Combatant[S]]:
    return [other for other in engaged_with(state, one.id) if other.side != one.side]


def can_engage(one: AnyCombatant) -> bool:
    return one.sheet.status == "up" and not one.waiting


def engage(play: AnyPlay, one: AnyCombatant, other: AnyCombatant) -> None:
    is_new = one.id != other.id and other.id not in play.state.engaged.get(one.id, _NOBODY)
    if is_new and can_engage(one) and can_engage(other) and not apart(play[one.id], play[other.id]):
        play.emit(Engaged(one.id, other.id))


def part(play: AnyPlay, who: Id) -> None:
    if play.state.engaged.get(who):
        play.emit(Parted(who))
