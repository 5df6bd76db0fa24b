"""The autopilot's loop: ask the system who must decide, ask its tactics what they do, and do it by the rules."""

from collections.abc import Collection, Sequence

from attrs import frozen

from rules.core.encounter import RANDOM, AnyCombatant, AnyEncounter, Id
from rules.core.events import Event, Voice
from rules.core.morale import FEARLESS, despair, morale_of
from rules.core.play import AnyPlay
from rules.core.tactics import Move
from rules.core.verbs import Command
from rules.core.views import Tone

MOST_ROUNDS = 100
# Far more than any turn buys. It stops a tactic that keeps choosing something free.
_MOST_MOVES = 100


@frozen
class Chose(Event):
    """Comes before each of the autopilot's commands, unless that only passes on a turn that it has been playing."""

    tag = "autopilot-chose"
    cue = True
    who: Id
    why: str = ""

    def tell(self, voice: Voice) -> str:
        return self.why and f"Auto: {voice.name(self.who)} {self.why}"

    def tone(self) -> Tone:
        return "dim"


def sides_left(state: AnyEncounter) -> set[str]:
    return {one.side for one in state.combatants.values() if one.fighting}


def _rivals(state: AnyEncounter) -> tuple[Id, ...]:
    """One who is still fighting on each side."""
    return tuple({one.side: one.id for one in state.combatants.values() if one.fighting}.values())


class Pilot:
    """Makes every decision of those `flown`, and for those `covered` only the ones that the rules wait for."""

    def __init__(self, play: AnyPlay, flown: Collection[Id], covered: Collection[Id] = ()) -> None:
        self.play = play
        self._tactics = play.system.tactics
        self._next = play.system.verbs["next"]
        self._pass = Move(Command(self._next))
        self._deciders = play.piloted = frozenset((*flown, *covered))
        self._alert = [who for who in flown if self._tactics.acts_off_turn(play[who])]
        self._fearful = {who for who in self._deciders if morale_of(play[who]) < FEARLESS}
        players = (one for one in play.state.combatants.values() if one.hero and one.id not in self._deciders)
        self._players = [one.id for one in players if self._tactics.acts_off_turn(one)]
        # Set once a player could answer a move, and must be given the chance.
        self.interrupted = False

    def play_on(self) -> None:
        """Play turn after turn, until a choice is someone else's, one side is left or MOST_ROUNDS have passed."""
        play = self.play
        last_round = play.state.round + MOST_ROUNDS
        rivals = _rivals(play.state)
        while len(rivals) > 1 and play.state.round < last_round and self.play_turn():
            # While the same two stand, there is no need to look at everyone.
            first, second = play.state.combatants.get(rivals[0]), play.state.combatants.get(rivals[1])
            if not (first and second and first.fighting and second.fighting):
                rivals = _rivals(play.state)

    def play_turn(self, passing: Command | None = None) -> bool:
        """Play the rest of this turn, and pass it on by `passing` if given. False if it stopped for someone else."""
        play = self.play
        round_, active = play.state.round, play.state.active
        interjected = not self._alert
        unopposed = interjected and not self._players
        make = self.carry_out if unopposed else self.make
        for count in range(_MOST_MOVES):
            state = play.state
            if self.interrupted:
                return False
            if state.active != active or state.round != round_:
                return True
            choices = play.system.choices(state)
            if choices is None or choices.who not in self._deciders:
                return False
            one = state.combatants[choices.who]
            may_flee = not count and one.id in self._fearful and one.id == active
            move = (may_flee and self._rout(one)) or self._choose(one, choices.commands)
            if move.command.verb is not self._next:
                make(one.id, move, True)
                if move.last and unopposed:
                    make(one.id, self._pass if passing is None else Move(passing), False)
                    return True
            elif interjected or not (interjected := self.interject()):
                make(one.id, Move(passing) if passing else move, not count)
                return True
        play.do(self._pass.command)
        return True

    def answer(self, since: int) -> None:
        """React to the events from that index on, and make the off-turn choices that they have left waiting."""
        self._react(since)
        for _ in range(_MOST_MOVES):
            choices = self.play.system.choices(self.play.state)
            if choices is None or choices.who == self.play.state.active or choices.who not in self._deciders:
                return
            self.make(choices.who, self._choose(self.play[choices.who], choices.commands))

    def interject(self) -> bool:
        """Give everyone else their chance before the turn ends, and say whether anyone took it."""
        play, before = self.play, len(self.play.events)
        for who in self._alert:
            waiting = who != play.state.active and who in play.state.combatants and not self.interrupted
            if waiting and (move := self._tactics.interject(play.state, play[who])):
                self.make(who, move)
        return len(play.events) > before

    def make(self, who: Id, move: Move, cued: bool = True) -> None:
        since = len(self.play.events)
        self.carry_out(who, move, cued)
        if self._alert:
            self._react(since)
        if self._players:
            events = self.play.events[since:]
            self.interrupted |= any(self._answer_of(who, events) for who in self._players)

    def carry_out(self, who: Id, move: Move, cued: bool = True) -> None:
        if cued or move.why:
            self.play.emit(Chose(who, move.why))
        self.play.do(move.command)

    def _react(self, since: int) -> None:
        events = self.play.events[since:]
        for who in self._alert:
            if move := self._answer_of(who, events):
                self.carry_out(who, move)

    def _answer_of(self, who: Id, events: Sequence[Event]) -> Move | None:
        one = self.play.state.combatants.get(who)
        return None if one is None else self._tactics.react(self.play.state, one, events)

    def _choose(self, one: AnyCombatant, commands: Sequence[Command]) -> Move:
        if one.tactic != RANDOM:
            return self._tactics.choose(self.play.state, one, commands)
        acts = [command for command in commands if command.verb is not self._next] or list(commands)
        # A die makes the pick, so that the step records it and an amendment can keep it.
        command = acts[self.play.dice.face(len(acts)) - 1] if len(acts) > 1 else acts[0]
        return Move(command, "" if command.verb is self._next else "picks at random")

    def _rout(self, one: AnyCombatant) -> Move | None:
        why = despair(self.play.system, self.play.state, one)
        command = self._tactics.give_up(self.play.state, one) if why else None
        return Move(command, f"gives up the fight: {why}") if command else None
