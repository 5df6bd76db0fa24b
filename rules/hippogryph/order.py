"""Turn order by hand-off, and the one action that a turn allows."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve, frozen

from rules.core import turns
from rules.core.copying import changed
from rules.core.encounter import OBJECT, Id, in_tag_order
from rules.core.errors import NotUnderstood
from rules.core.events import Event
from rules.core.language.kinds import WHO, Who
from rules.core.text import either
from rules.core.verbs import verb
from rules.hippogryph.scene import Member, State, Table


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


def in_scene(member: Member) -> bool:
    return not member.sheet.finished and not member.waiting


def takes_turns(member: Member) -> bool:
    return in_scene(member) and member.side != OBJECT


def has_action(state: State, member: Member) -> bool:
    return not member.sheet.finished and member.id not in state.scene.spent


def yet_to_act(state: State) -> list[Member]:
    return [one for one in state.lineup() if one.id not in state.acted and takes_turns(one)]


def pickable(state: State) -> list[Member]:
    """Those yet to act or, once everyone has, all who could open the next round."""
    return yet_to_act(state) or [one for one in state.lineup() if takes_turns(one)]


Successor = Annotated[Id, evolve(WHO, suggest=lambda scope: [one.name for one in pickable(scope.state)])]


def absence(member: Member) -> str:
    return f"{member.name} {'has not entered' if member.waiting else 'is out of'} the scene"


def require_present(play: Table, who: Id) -> None:
    if not in_scene(play[who]):
        play.forbid(absence(play[who]))


def spend_action(play: Table) -> None:
    actor, state = play.actor, play.state
    require_present(play, actor.id)
    if not state.round:
        return
    if actor.id != state.active:
        play.forbid(f"It is not {actor.name}'s turn, and only defending happens off-turn")
    elif actor.id in state.scene.spent:
        play.forbid(f"{actor.name} has acted already: a turn has one action")
    play.emit(ActionSpent(actor.id))


def join(play: Table, joining: Sequence[Id]) -> None:
    everyone = in_tag_order(play[who] for who in dict.fromkeys((*play.state.order, *joining)))
    play.emit(turns.Ordered(tuple(one.id for one in everyone)))


def _require_able(member: Member) -> None:
    if not takes_turns(member):
        raise NotUnderstood(f"{member.name} is an object, and takes no turn" if in_scene(member) else absence(member))


def _hand_off(play: Table, to: Id | None) -> None:
    state = play.state
    if to is not None and state.round:
        _require_able(play[to])
        if to in state.acted and (waiting := yet_to_act(state)):
            play.forbid(f"{play[to].name} has had a turn this round: pick {either(one.name for one in waiting)}")
    turns.pass_turn(play, to)


@verb("start", "Begin taking turns, with whoever the story says goes first.")
def start(play: Table, who: Who | None = None) -> None:
    if who is not None:
        _require_able(play[who])
    turns.start_fight(play, who)


@verb("next", "End this turn, and pick who goes next. The default is tag order.", key="n")
def next_(play: Table, who: Successor | None = None) -> None:
    _hand_off(play, who)


@verb("handoff", "Give the next turn to someone, or the first turn if nobody is up.", key="h")
def handoff(play: Table, who: Successor) -> None:
    if play.state.round:
        _hand_off(play, who)
    else:
        start.handler(play, who)
