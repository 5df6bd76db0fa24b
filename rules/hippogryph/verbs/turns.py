"""`start`, `next` and `handoff`."""

from typing import Annotated

from attrs import evolve

from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import WHO, Who
from rules.core.text import either
from rules.core.turns import pass_turn, start_fight
from rules.core.verbs import verb
from rules.hippogryph.mechanics.turns import absence, in_scene, pickable, takes_turns, yet_to_act
from rules.hippogryph.state import Fighter, HippogryphPlay

Successor = Annotated[Id, evolve(WHO, suggest=lambda scope: [one.name for one in pickable(scope.state)])]


def _require_able(member: Fighter) -> None:
    if not takes_turns(member):
        raise NotUnderstood(f"{member.name} is an object, and takes no turn" if in_scene(member) else absence(member))


def _hand_off(play: HippogryphPlay, to: Id | None) -> None:
    state = play.state
    if to is not None and state.round:
        _require_able(play[to])
        if to in state.acted and (waiting := yet_to_act(state)):
            play.forbid(f"{play[to].name} has had a turn this round: pick {either(one.name for one in waiting)}")
    pass_turn(play, to)


@verb("start", "Begin taking turns, with whoever the story says goes first.")
def start(play: HippogryphPlay, who: Who | None = None) -> None:
    if who is not None:
        _require_able(play[who])
    start_fight(play, who)


@verb("next", "End this turn, and pick who goes next. The default is tag order.", key="n")
def next_(play: HippogryphPlay, who: Successor | None = None) -> None:
    _hand_off(play, who)


@verb("handoff", "Give the next turn to someone, or the first turn if nobody is up.", key="h")
def handoff(play: HippogryphPlay, who: Successor) -> None:
    if play.state.round:
        _hand_off(play, who)
    else:
        start.handler(play, who)
