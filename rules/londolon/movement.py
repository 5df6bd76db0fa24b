"""Moving and standing up. There is no map, so only the feet are counted."""

from typing import Annotated

from attrs import frozen

from rules.core import effects
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import whole
from rules.core.verbs import verb
from rules.londolon import budget, conditions
from rules.londolon.actions import Acted
from rules.londolon.conditions import PRONE
from rules.londolon.sheet import Fighter, LondolonPlay, State


@frozen
class Moved(PublicEvent):
    tag = "moved"
    who: Id
    feet: int
    crawling: bool = False

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} {'crawls' if self.crawling else 'moves'} {self.feet} feet"


def objection(state: State, one: Fighter, feet: int, *, free: bool = False) -> str:
    if why := conditions.immobility(one):
        return f"{one.name} is {why} and cannot move"
    if free or not state.round:
        return ""
    if why := budget.off_turn(state, one):
        return why
    left = budget.movement_left(one)
    return f"{one.name} has {left} feet of movement left, and needs {feet}" if left < feet else ""


def standing_cost(one: Fighter) -> int:
    return max(1, conditions.speed(one) // 2)


def can_stand(state: State, one: Fighter) -> bool:
    return one.has(PRONE) and not objection(state, one, standing_cost(one))


def _spend(play: LondolonPlay, feet: int) -> None:
    one, free = play.actor, "free" in play.command.riders
    if "bonus" in play.command.riders:
        raise NotUnderstood("Movement is not a bonus action: dash bonus gives more of it")
    if why := objection(play.state, one, feet, free=free):
        play.forbid(why)
    if not free:
        budget.record(play, one.id, moved=one.sheet.spent.moved + feet)


@verb("move", "Move some feet. Crawling and difficult ground each cost a foot more for every foot.", cost="movement")
def move(play: LondolonPlay, feet: Annotated[int, whole(1)], *, difficult: bool = False) -> None:
    crawling = play.actor.has(PRONE)
    _spend(play, feet * (1 + crawling + difficult))
    play.emit(Moved(play.actor.id, feet, crawling))


@verb("stand", "Get up from prone, for half your speed.", cost="movement")
def stand(play: LondolonPlay) -> None:
    one = play.actor
    if not one.has(PRONE):
        raise NotUnderstood(f"{one.name} is not prone")
    _spend(play, standing_cost(one))
    play.emit(Acted(one.id, "stand"))
    effects.lift(play, one.id, PRONE)
