"""Fights, rounds and turns. The system decides the order, and is called at each edge."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from rules.core import effects, loot, rooms, xp
from rules.core.copying import changed, shared
from rules.core.encounter import FOES, OBJECT, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.features import query, triggers
from rules.core.groups import SharedTurnEnded, TurnShared
from rules.core.play import AnyPlay
from rules.core.text import plural
from rules.core.verbs import verb
from rules.core.views import Tone


@frozen
class FightStarted(PublicEvent):
    tag = "fight-started"
    heading = True
    order: tuple[Id, ...]

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, fight=state.fight + 1, order=self.order)

    def tell(self, voice: Voice) -> str:
        return "The fight begins" if voice.after.fight == 1 else f"Fight {voice.after.fight} begins"


@frozen
class RoundBegan(PublicEvent):
    tag = "round-began"
    heading = True

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, round=state.round + 1, active=None, acted=frozenset())

    def tell(self, voice: Voice) -> str:
        return f"Round {voice.after.round}"


@frozen
class TurnBegan(PublicEvent):
    """`who` is None when nobody is left to take a turn."""

    tag = "turn-began"
    who: Id | None
    skipped: tuple[Id, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        if state.trails:
            state = changed(state, trails={})
        acted = state.acted.union(self.skipped) if self.skipped else state.acted
        if state.fired or state.vouched:
            state = changed(state, fired=frozenset(), vouched=frozenset())
        return changed(state, active=self.who, acted=acted if self.who is None else acted | {self.who})

    def tell(self, voice: Voice) -> str:
        return "Nobody is left to take a turn" if self.who is None else f"{voice.name(self.who)}'s turn"

    def tone(self) -> Tone:
        return "accent"


_turn_began = shared(TurnBegan)


@frozen
class FightEnded(PublicEvent):
    tag = "fight-ended"
    heading = True
    retired: tuple[Id, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        retired = {who: state[who] for who in self.retired}
        staying = {
            who: one if one.waiting else changed(one, initiative=None)
            for who, one in state.combatants.items()
            if who not in retired
        }
        state = changed(state, combatants=staying, departed={**state.departed, **retired}, reserved=())
        return changed(state, order=(), round=0, active=None, acted=frozenset(), sharing=(), engaged={}, trails={})

    def tell(self, voice: Voice) -> str:
        rounds = voice.before.round
        return f"The fight ends after {plural(rounds, 'round')}" if rounds else "The scene ends"


def require_fight(play: AnyPlay) -> None:
    if not play.state.round:
        raise NotUnderstood("No fight is under way: start begins one")


def can_take_turn(play: AnyPlay, who: Id) -> bool:
    combatant = play.state.combatants.get(who)
    return combatant is not None and play.system.takes_turn(combatant)


def _anyone_is_left(play: AnyPlay) -> bool:
    active = play.state.active
    if active is not None and can_take_turn(play, active):
        return True
    return any(map(partial(can_take_turn, play), play.state.order))


def start_fight(play: AnyPlay, first: Id | None = None) -> None:
    if play.state.round:
        raise NotUnderstood("The fight has already started: next passes the turn, and end finishes it")
    order = tuple(one.id for one in play.state.present() if one.side != OBJECT)
    if not any(can_take_turn(play, who) for who in order):
        raise NotUnderstood("Nobody is here to fight: pc adds a hero, and add adds foes")
    play.emit(FightStarted(order))
    _open_round(play)
    hand_on(play, first)


def pass_turn(play: AnyPlay, to: Id | None = None) -> None:
    """End the turn in progress and begin the next, which is `to`'s if the system lets someone be picked."""
    require_fight(play)
    if not _anyone_is_left(play):
        raise NotUnderstood("Nobody is left to take a turn: end finishes the fight")
    finish_turn(play)
    hand_on(play, to)


def finish_turn(play: AnyPlay) -> None:
    if (who := play.state.active) is not None:
        _end_turn(play, who)
    if play.state.sharing:
        for fellow in play.state.sharing:
            _end_turn(play, fellow)
        play.emit(SharedTurnEnded())


def _end_turn(play: AnyPlay, who: Id) -> None:
    if who in play.state.combatants:
        play.system.end_turn(play, who)
        _fire(play, triggers.TURN_END, who)
    effects.expire_at_turn(play, (who,), "end")
    play.catch_up()


def _fire(play: AnyPlay, moment: str, who: Id) -> None:
    one = play.state.combatants.get(who)
    if one and query.candidates(play.system.vocabulary, play.state, one, moment) and not one.sheet.finished:
        triggers.fire(play, moment, who, now=True)
    if one and play.waiting:
        play.catch_up()


def hand_on(play: AnyPlay, to: Id | None = None) -> None:
    """Begin the next turn, and the next round first if this one has no turns left."""
    following, skipped = _next_up(play)
    while following is None:
        if not _anyone_is_left(play):
            play.emit(TurnBegan(None))
            return
        _close_round(play)
        _open_round(play)
        following, skipped = _next_up(play)
    if to is None:
        begin_turn(play, following, skipped)
    else:
        begin_turn(play, to)


def begin_turn(play: AnyPlay, who: Id, skipped: Sequence[Id] = ()) -> None:
    if skipped:
        effects.expire_at_turn(play, skipped, None)
    play.emit(_turn_began(who, tuple(skipped)))
    _start_turn(play, who)


def share_turn(play: AnyPlay, who: Id) -> None:
    """Begin a like monster's turn within the one in progress."""
    play.emit(TurnShared(who))
    _start_turn(play, who)


def _start_turn(play: AnyPlay, who: Id) -> None:
    effects.expire_at_turn(play, (who,), "start")
    play.system.begin_turn(play, who)
    _fire(play, triggers.TURN_START, who)


def _next_up(play: AnyPlay) -> tuple[Id | None, list[Id]]:
    skipped: list[Id] = []
    for who in play.system.queue(play.state):
        if can_take_turn(play, who):
            return who, skipped
        skipped.append(who)
    return None, skipped


def _open_round(play: AnyPlay) -> None:
    play.emit(RoundBegan())
    play.system.open_round(play)


def _close_round(play: AnyPlay) -> None:
    play.system.close_round(play)
    effects.expire_through(play, play.state.round)


def end_fight(play: AnyPlay) -> None:
    play.system.end_fight(play)
    effects.carry_past_fight(play)
    fallen = [one for one in play.state.combatants.values() if one.sheet.finished and not one.hero]
    beaten = xp.the_fallen(play.state)
    play.emit(FightEnded(tuple(one.id for one in fallen if one.side in (FOES, OBJECT))))
    xp.award_for(play, beaten)
    rooms.leave(play)
    loot.remind(play)


@verb("start", "Begin the fight.")
def start(play: AnyPlay) -> None:
    start_fight(play)


@verb("next", "End this turn and begin the next.", key="n")
def next_(play: AnyPlay) -> None:
    pass_turn(play)


@verb("end", "Finish the fight, share out XP and retire the dead foes. The save goes on.", key="$", opens_line=True)
def end(play: AnyPlay) -> None:
    if not play.state.round:
        raise NotUnderstood("No fight is under way")
    end_fight(play)
