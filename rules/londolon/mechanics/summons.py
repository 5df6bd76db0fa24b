"""Summons: creatures who fight on their summoner's side, and go when the effect that holds them is lifted."""

from attrs import frozen

from rules.core import roster, turns
from rules.core.copying import changed
from rules.core.encounter import Creature, Effect, Id
from rules.core.events import PublicEvent, Voice
from rules.core.text import listed
from rules.londolon.state import LondolonPlay, State

SUMMONED = "summoned"


@frozen
class Summoned(roster.Added):
    """Unlike `Added`, it is one part of a command that an amendment decides afresh."""

    tag = "summoned"

    def tell(self, voice: Voice) -> str:
        return f"Summoned {listed(f'{one.name} ({one.tag})' for one in self.combatants)}"


@frozen
class Dismissed(PublicEvent):
    """The last to go says it for them all."""

    tag = "dismissed"
    who: Id
    said_of: tuple[Id, ...] = ()

    def apply(self, state: State) -> State:
        return roster.Removed(self.who).apply(state)

    def tell(self, voice: Voice) -> str:
        return f"Gone: {listed(map(voice.name, self.said_of))}" if self.said_of else ""


@frozen
class Recalled(PublicEvent):
    """What dismissed it has been taken back."""

    tag = "recalled"
    who: Id

    def apply(self, state: State) -> State:
        departed = dict(state.departed)
        present = dict(sorted({**state.combatants, self.who: departed.pop(self.who)}.items()))
        reserved = tuple(who for who in state.reserved if who != self.who)
        return changed(state, combatants=present, departed=departed, reserved=reserved)

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} is still here"


def summon(play: LondolonPlay, summoner: Id, creature: Creature, count: int, hold: Effect) -> None:
    """They share one initiative roll. `hold` says how long they stay."""
    one = play[summoner]
    draft = roster.draft_of(changed(creature, hero=False))
    draft = changed(
        draft, side=one.side, zone=one.zone, auto=one.auto, effects=(changed(hold, name=SUMMONED, listed=False),)
    )
    draft = roster.with_keys(play, changed(draft, sheet=changed(draft.sheet, summoned=True)), {}, fresh=True)
    roster.enlist(play, [draft] * count, Summoned)


def after_lifting(play: LondolonPlay, who: Id, lifted: Effect) -> None:
    if lifted.name != SUMMONED or not play[who].sheet.summoned or who not in play.state.combatants:
        return
    play.system.leave(play, who)
    unsaid: list[Id] = []
    for event in play.events:
        if isinstance(event, Dismissed):
            unsaid = [] if event.said_of else [*unsaid, event.who]
    is_last = not any(lifted in each.effects for each in play.state.combatants.values())
    play.emit(Dismissed(who, (*unsaid, who) if is_last else ()))


def recall(play: LondolonPlay, who: Id, restored: Effect) -> None:
    if restored.name == SUMMONED and who in play.state.departed:
        play.emit(Recalled(who))


def pass_on(play: LondolonPlay) -> None:
    """One that has vanished during its own turn cannot finish it."""
    state = play.state
    if state.active is not None and state.active in state.departed and state[state.active].sheet.summoned:
        turns.finish_turn(play)
        turns.hand_on(play)


def clear_away(play: LondolonPlay) -> None:
    """The slain leave no bodies."""
    slain = [one.id for one in play.state.combatants.values() if one.sheet.summoned and one.sheet.finished]
    for who in slain:
        play.emit(Dismissed(who))
