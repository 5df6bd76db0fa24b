"""Putting off a turn, and taking it later."""

from collections.abc import Iterable
from itertools import chain

from attrs import frozen

from rules.core import events, turns
from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.text import either
from rules.orlandia.mechanics.attack import roll_off
from rules.orlandia.mechanics.budget import AS, able_actors, action, hindrance_to, spend
from rules.orlandia.mechanics.groups import require_turn
from rules.orlandia.state import NO_COST, UP, Fighter, OrlandiaPlay, State


def _without(members: tuple[Id, ...], who: Id) -> tuple[Id, ...]:
    return tuple(member for member in members if member != who)


@frozen
class Delayed(PublicEvent):
    tag = "delayed"
    who: Id

    def apply(self, state: State) -> State:
        delaying = (*_without(state.scene.delaying, self.who), self.who)
        return changed(state, sharing=_without(state.sharing, self.who)).with_scene(delaying=delaying)

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} delays"


@frozen
class DelayEnded(Event):
    tag = "delay-ended"
    who: Id

    def apply(self, state: State) -> State:
        return state.with_scene(delaying=_without(state.scene.delaying, self.who))


@frozen
class Requeued(PublicEvent):
    """A combatant's turn is to come again this round, ahead of the usual order."""

    tag = "requeued"
    who: Id
    resuming: tuple[Id, ...]
    order: tuple[Id, ...]

    def apply(self, state: State) -> State:
        state = changed(state, order=self.order, acted=state.acted - {self.who})
        return state.with_scene(resuming=self.resuming, delaying=_without(state.scene.delaying, self.who))

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} goes after this turn"


def queue(state: State) -> Iterable[Id]:
    return (who for who in chain(state.scene.resuming, state.order) if who not in state.acted)


def delayers(state: State) -> list[Fighter]:
    here = (state.combatants.get(who) for who in state.scene.delaying)
    return [one for one in here if one and one.sheet.status == UP]


def go_next(play: OrlandiaPlay, who: Id, *, first: bool = False) -> None:
    """Queue a turn after the one in progress: `first`, or behind others who are waiting to go."""
    state = play.state
    if state.active is None or who == state.active or who not in state.order:
        return
    waiting = tuple(each for each in state.scene.resuming if each not in state.acted and each != who)
    resuming = (who, *waiting) if first else (*waiting, who)
    # The order follows suit, so that the Initiative pane still reads from top to bottom.
    others = [each for each in state.order if each not in resuming]
    cut = others.index(state.active) + 1
    play.emit(Requeued(who, resuming, (*others[:cut], *resuming, *others[cut:])))


@action("delay", NO_COST, "Wait, then act or interrupt. Wait out the round for initiative 10.", key="y")
def delay(play: OrlandiaPlay) -> None:
    if not play.state.round:
        raise NotUnderstood("There is no turn to delay outside a fight: ready is for that")
    require_turn(play, play.actor)
    actor = spend(play)
    if not play.state.scene.budget(actor.id).extended:
        play.forbid(f"A delay puts off a whole turn, and {actor.name} has begun to act")
    play.emit(Delayed(actor.id))
    if actor.id == able_actors(play)[-1] and play.state.active in play.state.scene.delaying:
        turns.hand_on(play)


def _delayer_and_active(play: OrlandiaPlay) -> tuple[Fighter, Fighter]:
    """Who steps back in, and whose turn it is. The name may be left out when only one is delaying."""
    if AS.name in play.command.riders:
        raise NotUnderstood(f"{play.command.verb.name} only brings the turn back: give as= on what is done with it")
    waiting = delayers(play.state)
    if play.named is None and len(waiting) > 1:
        names = either(one.name for one in waiting)
        raise NotUnderstood(f"Say who, as in {waiting[0].tag}: {play.command.verb.name}. It could be {names}")
    if play.named is None and not waiting:
        raise NotUnderstood("Nobody is delaying")
    one = waiting[0] if play.named is None else play.actor
    active = play.state.active
    if active is None or active == one.id or one.id not in play.state.order or one.sheet.status != UP:
        raise NotUnderstood(f"{one.name} has no delayed turn to take")
    if one.id not in play.state.scene.delaying:
        play.forbid(f"Only someone who has delayed can {play.command.verb.name}, and {one.name} has not")
    if hindrance := hindrance_to(one, play.command.verb.name):
        play.forbid(f"{one.name} is {hindrance}, and cannot act")
    return one, play[active]


@action("act", NO_COST, "End a delay: go when the turn in progress is over.")
def act(play: OrlandiaPlay) -> None:
    one, _ = _delayer_and_active(play)
    go_next(play, one.id)


@action("interrupt", NO_COST, "End a delay: win a d10 roll-off to go before the enemy who is up.")
def interrupt(play: OrlandiaPlay) -> None:
    one, enemy = _delayer_and_active(play)
    if enemy.side == one.side:
        play.forbid(f"Only an enemy can be interrupted: with act, {one.name} goes after {enemy.name}")
    if roll_off(play, one.id, enemy.id):
        go_ahead_of(play, one.id, enemy.id)
    else:
        go_next(play, one.id, first=True)


def go_ahead_of(play: OrlandiaPlay, who: Id, enemy: Id) -> None:
    """Begin a delayer's turn in the middle of the enemy's, which goes on afterwards with what it had left."""
    order = list(_without(play.state.order, who))
    order.insert(order.index(enemy), who)
    play.emit(events.Ordered(tuple(order)))
    play.emit(DelayEnded(who))
    turns.begin_turn(play, who)
    go_next(play, enemy, first=True)
