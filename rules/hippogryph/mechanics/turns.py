"""Turn order by hand-off, and the one action that a turn allows."""

from collections.abc import Sequence

from attrs import frozen

from rules.core import events
from rules.core.copying import changed
from rules.core.encounter import OBJECT, Id, in_tag_order
from rules.core.events import Event
from rules.hippogryph.state import Fighter, HippogryphPlay, State


@frozen
class ActionSpent(Event):
    tag = "action-spent"
    who: Id

    def apply(self, state: State) -> State:
        return changed(state, scene=changed(state.scene, spent=state.scene.spent | {self.who}))


@frozen
class ActionsRestored(Event):
    """For one character or, with nobody named, for all."""

    tag = "actions-restored"
    who: Id | None = None

    def apply(self, state: State) -> State:
        spent = frozenset() if self.who is None else state.scene.spent - {self.who}
        return changed(state, scene=changed(state.scene, spent=spent))


def in_scene(member: Fighter) -> bool:
    return not member.sheet.finished and not member.waiting


def takes_turns(member: Fighter) -> bool:
    return in_scene(member) and member.side != OBJECT


def has_action(state: State, member: Fighter) -> bool:
    return not member.sheet.finished and member.id not in state.scene.spent


def yet_to_act(state: State) -> list[Fighter]:
    return [one for one in state.lineup() if one.id not in state.acted and takes_turns(one)]


def pickable(state: State) -> list[Fighter]:
    """Those yet to act or, once everyone has, all who could open the next round."""
    return yet_to_act(state) or [one for one in state.lineup() if takes_turns(one)]


def absence(member: Fighter) -> str:
    return f"{member.name} {'has not entered' if member.waiting else 'is out of'} the scene"


def require_present(play: HippogryphPlay, who: Id) -> None:
    if not in_scene(play[who]):
        play.forbid(absence(play[who]))


def spend_action(play: HippogryphPlay) -> None:
    actor, state = play.actor, play.state
    require_present(play, actor.id)
    if not state.round:
        return
    if actor.id != state.active:
        play.forbid(f"It is not {actor.name}'s turn, and only defending happens off-turn")
    elif actor.id in state.scene.spent:
        play.forbid(f"{actor.name} has acted already: a turn has one action")
    play.emit(ActionSpent(actor.id))


def join(play: HippogryphPlay, joining: Sequence[Id]) -> None:
    everyone = in_tag_order(play[who] for who in dict.fromkeys((*play.state.order, *joining)))
    play.emit(events.Ordered(tuple(one.id for one in everyone)))
