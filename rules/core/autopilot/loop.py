"""The autopilot's loop: ask the system who must decide, ask its tactics what they do, and do it by the rules."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from rules.core.autopilot.morale import FEARLESS, despair, morale_of, yields
from rules.core.autopilot.tactics import Move
from rules.core.encounter import RANDOM, AnyCombatant, AnyEncounter, Id
from rules.core.events import Event, Voice
from rules.core.play import AnyPlay
from rules.core.verbs import Command
from rules.core.views import Tone

if TYPE_CHECKING:
    from rules.core.system import AnySystem

MOST_ROUNDS = 100
# Far more than any turn buys. It stops a tactic that keeps choosing something free.
_MOST_MOVES = 100
_MOST_ANSWERS = 3


@frozen
class Chose(Event):
    """Comes before each of the autopilot's commands, unless that only passes on a turn that it has been playing."""

    tag = "autopilot-chose"
    cue = True
    who: Id
    why: str = ""
    # The ability, spell or action that it uses, if any.
    deed: str = ""

    def tell(self, voice: Voice) -> str:
        return self.why and f"Auto: {voice.name(self.who)} {self.why}"

    def tone(self) -> Tone:
        return "dim"


def unbeaten(system: "AnySystem", state: AnyEncounter) -> list[AnyCombatant]:
    """Those who are fighting, and those who are down but not yet out, as a troll is."""
    return [
        one
        for one in state.combatants.values()
        if one.fighting or (not (one.sheet.finished or one.waiting) and system.tactics.may_rise(state, one))
    ]


def sides_left(system: "AnySystem", state: AnyEncounter) -> set[str]:
    return {one.side for one in unbeaten(system, state)}


class Pilot:
    """Makes every decision of those `flown`, and for those `covered` only the ones that the rules wait for."""

    def __init__(self, play: AnyPlay, flown: Collection[Id], covered: Collection[Id] = ()) -> None:
        self.play = play
        self._tactics = play.system.tactics
        self._pass = Move(Command(play.system.verbs["next"]))
        self._flown, self._covered = list(flown), covered
        self._flies_all = all(one.id in flown or one.waiting for one in play.state.combatants.values())
        self.take_stock()
        # Set once a player could answer a move, and must be given the chance.
        self.interrupted = False
        self._rivals: tuple[Id, ...] = ()

    def take_stock(self) -> None:
        """Note who is here, and who needs watching."""
        play = self.play
        self._known = set(play.state.combatants)
        self._deciders = play.piloted = frozenset((*self._flown, *self._covered))
        self._fearful = {who for who in self._deciders if morale_of(play.system, play[who]) < FEARLESS}
        # Those who may act off their turns: of ours, and of the heroes whom players are running.
        self._alert = [who for who in self._flown if self._tactics.acts_off_turn(play[who])]
        players = (one for one in play.state.combatants.values() if one.hero and one.id not in self._deciders)
        self._players = [one.id for one in players if self._tactics.acts_off_turn(one)]

    def _take_on_newcomers(self) -> None:
        """Those who have been summoned, or have split off."""
        new = (one for one in self.play.state.combatants.values() if one.id not in self._known)
        self._flown += [one.id for one in new if one.auto or self._flies_all]
        self.take_stock()

    def play_on(self) -> None:
        """Play turn after turn, until a choice is someone else's, one side is left or MOST_ROUNDS have passed."""
        last_round = self.play.state.round + MOST_ROUNDS
        going = self._is_contested()
        while going and self.play.state.round < last_round:
            going = self.play_turn(unless_won=True)

    def play_turn(self, passing: Command | None = None, *, unless_won: bool = False) -> bool:
        """Play the rest of this turn and pass it on, by `passing` if that is given. False if it stopped short."""
        play, next_ = self.play, self._pass.command.verb
        round_, active = play.state.round, play.state.active
        if not self._known.issuperset(play.state.combatants):
            self._take_on_newcomers()
        if self._alert:
            self._beset()
        interjected = not self._alert
        # With nobody who could answer a move, there is no need to look for an answer after each.
        unopposed = interjected and not self._players
        make = self.carry_out if unopposed else self.make
        closing, is_idle = self._pass, True
        for _ in range(_MOST_MOVES):
            state = play.state
            if self.interrupted:
                return False
            if state.active != active or state.round != round_:
                return True
            choices = play.system.choices(state)
            if choices is None or choices.who not in self._deciders:
                return False
            one = state.combatants[choices.who]
            may_flee = is_idle and one.id in self._fearful and one.id == active
            move = (may_flee and self._rout(one)) or self._choose(one, choices.commands)
            if move.command.verb is not next_:
                make(one.id, move)
                is_idle = False
                if move.last and unopposed:
                    break
            elif interjected or not (interjected := self.interject()):
                # Nobody acted before the turn's end, so the choice to pass still stands.
                closing = move
                break
        if unless_won and not self._is_contested():
            return False
        make(one.id, Move(passing) if passing else closing, is_idle)
        return True

    def _is_contested(self) -> bool:
        combatants = self.play.state.combatants
        if len(self._rivals) > 1:
            # While the same two stand, there is no need to look at everyone.
            first, second = combatants.get(self._rivals[0]), combatants.get(self._rivals[1])
            if first and second and first.fighting and second.fighting:
                return True
        self._rivals = tuple({one.side: one.id for one in unbeaten(self.play.system, self.play.state)}.values())
        return len(self._rivals) > 1

    def answer(self) -> None:
        """React to the step's events so far, and make the off-turn choices that are waiting."""
        self._react(0)
        for _ in range(_MOST_MOVES):
            choices = self.play.system.choices(self.play.state)
            if choices is None or choices.who == self.play.state.active or choices.who not in self._deciders:
                return
            self.make(choices.who, self._choose(self.play[choices.who], choices.commands))

    def _beset(self) -> None:
        """Use whatever waits for someone to say that it reaches whoever is up."""
        play = self.play
        for who in self._alert:
            for move in self._tactics.as_turn_begins(play.state, play[who]):
                self.make(who, move)

    def interject(self) -> bool:
        """Give everyone else their chance before the turn ends, and say whether anyone took it."""
        play, before = self.play, len(self.play.events)
        for who in self._alert:
            waiting = who != play.state.active and who in play.state.combatants and not self.interrupted
            if waiting and (move := self._tactics.interject(play.state, play[who])):
                self.make(who, move)
        return len(play.events) > before

    def make(self, who: Id, move: Move, cued: bool = True) -> None:
        """Carry out a move, and let others answer it. One that is not `cued` logs no `Chose` unless it has a reason."""
        since = len(self.play.events)
        self.carry_out(who, move, cued)
        if self._alert:
            self._react(since)
        if self._players:
            state, events = self.play.state, self.play.events[since:]
            present = (state[who] for who in self._players if who in state.combatants)
            self.interrupted |= any(self._tactics.could_react(state, one, events) for one in present)

    def carry_out(self, who: Id, move: Move, cued: bool = True) -> None:
        if cued or move.why:
            verb, given = move.command.verb, move.command.arguments
            self.play.emit(Chose(who, move.why, verb.cost and (given.get("name") or given.get("with_") or verb.name)))
        self.play.do(move.command)

    def _react(self, since: int) -> None:
        """One answer may call for another, as when a smite fells a zombie."""
        play, react = self.play, self._tactics.react
        for _ in range(_MOST_ANSWERS):
            events = play.events[since:]
            for who in self._alert:
                one = play.state.combatants.get(who)
                if one and (move := react(play.state, one, events)):
                    self.carry_out(who, move)
            if len(play.events) == since + len(events):
                return

    def _choose(self, one: AnyCombatant, commands: Sequence[Command]) -> Move:
        if one.tactic != RANDOM:
            return self._tactics.choose(self.play.state, one, commands)
        acts = [command for command in commands if command.verb.name != "next"] or list(commands)
        # A die makes the pick, so that the step records it and an amendment can keep it.
        command = acts[self.play.dice.face(len(acts)) - 1] if len(acts) > 1 else acts[0]
        return Move(command, "" if command.verb.name == "next" else "picks at random")

    def _rout(self, one: AnyCombatant) -> Move | None:
        why = despair(self.play.system, self.play.state, one)
        if not why:
            return None
        leaving = Command(self.play.system.verbs["remove"], {"targets": (one.id,)})
        if yields(self.play.system, self.play.state, one):
            return Move(leaving, f"yields: {why}")
        command = self._tactics.give_up(self.play.state, one)
        if command is None and self._tactics.slips_away(self.play.state, one):
            command = leaving
        deed = "flees" if one.zone and not one.hero else "gives up the fight"
        return Move(command, f"{deed}: {why}") if command else None
