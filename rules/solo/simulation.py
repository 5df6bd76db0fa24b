"""One fight played out on the autopilot, by the real rules, with nothing kept but how it ended."""

from attrs import frozen

from rules.core.autopilot.loop import Pilot, sides_left
from rules.core.autopilot.tactics import Move
from rules.core.autopilot.verb import too_few_numbers
from rules.core.dice_sources import SeededDice
from rules.core.encounter import PARTY, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.play import AnyPlay, Play
from rules.core.system import AnySystem


@frozen
class Outcome:
    # The sides with someone still fighting: two after a stalemate, and none if the last of each fell together.
    sides: frozenset[str]
    # The round in which it was decided, counted from the start of the fight.
    round: int
    # The heroes who were down at any moment, even if they got up again.
    fallen: frozenset[Id]
    state: AnyEncounter

    @property
    def party_wins(self) -> bool:
        return self.sides == {PARTY}

    @property
    def stalemate(self) -> bool:
        return len(self.sides) > 1


class _Onlooker(Pilot):
    """Gives no reasons, and notes who falls."""

    def __init__(self, play: AnyPlay) -> None:
        present = [one for one in play.state.combatants.values() if not one.waiting]
        super().__init__(play, [one.id for one in present])
        self._heroes = [one.id for one in present if one.hero]
        self.fallen = {who for who in self._heroes if not play[who].fighting}

    def take_stock(self) -> None:
        super().take_stock()
        self.play.witnessed = bool(self._alert)

    def carry_out(self, who: Id, move: Move, cued: bool = True) -> None:
        play = self.play
        play.do(move.command)
        for hero in self._heroes:
            if not play.state[hero].fighting:
                self.fallen.add(hero)


def require_playable(system: AnySystem, state: AnyEncounter) -> None:
    """Refuse, naming the cause, unless `play_out` can play from here."""
    if len(sides_left(system, state)) < 2:
        raise NotUnderstood("There are not two sides to fight")
    if why := too_few_numbers(system, state):
        raise NotUnderstood(why)


def play_out(system: AnySystem, state: AnyEncounter, seed: str) -> Outcome:
    """Play as `auto all` would, after `start` if no fight is under way. Call `require_playable` once beforehand."""
    play = Play(system, state, SeededDice(seed))
    if not state.round:
        system.solo.open_fight(play, "")
    onlooker = _Onlooker(play)
    onlooker.play_on()
    return Outcome(
        frozenset(sides_left(play.system, play.state)), play.state.round, frozenset(onlooker.fallen), play.state
    )
