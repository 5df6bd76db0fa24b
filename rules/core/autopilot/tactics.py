"""The hook through which a system tells the autopilot how its game is meant to be played."""

from collections.abc import Sequence
from typing import Generic

from attrs import define

from rules.core.encounter import C, Combatant, Encounter, S
from rules.core.events import Event
from rules.core.verbs import Command


@define
class Move:
    """A command, and a few words on why, which follow the creature's name in the log: "goes for the weakest"."""

    command: Command
    why: str = ""
    # Nothing is left to do after it, so the turn passes without another look at the choices.
    last: bool = False


class Tactics(Generic[S, C]):
    """Every method is a pure function of its arguments. The defaults play any system, though not well."""

    def example(self, key: str) -> str:
        """A value to show for a key that is `missing`."""
        return "15"

    def choose(self, state: Encounter[S, C], one: Combatant[S], commands: Sequence[Command]) -> Move:
        """One of the `commands` that `System.choices` gave, as `one.tactic` would pick it.

        It is asked again until it passes the turn. The random tactic never gets here.
        """
        return Move(commands[0])

    def missing(self, one: Combatant[S]) -> Sequence[str]:
        """The keys, such as "hp", without which it cannot fight unattended."""
        return ()

    def missing_to_act(self, one: Combatant[S]) -> Sequence[str]:
        """Those of them that even one turn of its own needs."""
        return ()

    def left_out(self, one: Combatant[S]) -> Sequence[str]:
        """The names of its abilities and spells that might change a fight, and that the autopilot never uses."""
        return ()

    def may_rise(self, state: Encounter[S, C], one: Combatant[S]) -> bool:
        """Whether one who is down has yet to get up or die by itself, so that the fight is not over."""
        return False

    def openings(self, state: Encounter[S, C]) -> Sequence[Command]:
        """Equally likely ways to begin a simulated fight, where the story and not a die says who goes first."""
        return ()

    def creature_type(self, one: Combatant[S]) -> str:
        """Such as "beast" or "humanoid". With zones, it decides how soon the creature flees or yields."""
        return ""

    def give_up(self, state: Encounter[S, C], one: Combatant[S]) -> Command | None:
        """The command by which one whose morale has broken leaves the fight on its turn, if the system has one."""
        return None

    def slips_away(self, state: Encounter[S, C], one: Combatant[S]) -> bool:
        """Whether, with no such command, it is simply removed."""
        # Removing a hero would take them out of the campaign, and not only out of this fight.
        return not one.hero

    def acts_off_turn(self, one: Combatant[S]) -> bool:
        """Whether the four hooks below are worth asking. It must not depend on what has been spent."""
        return False

    def react(self, state: Encounter[S, C], one: Combatant[S], events: Sequence[Event]) -> Move | None:
        """An optional answer to the command that has just caused these events, such as a parry."""
        return None

    def could_react(self, state: Encounter[S, C], one: Combatant[S], events: Sequence[Event]) -> bool:
        """Whether a hero whom a player is running has an answer, so that the autopilot must stop for them."""
        return self.react(state, one, events) is not None

    def as_turn_begins(self, state: Encounter[S, C], one: Combatant[S]) -> Sequence[Move]:
        """What it brings to bear as anyone's turn begins, such as a gaze. It may be asked twice in a turn."""
        return ()

    def interject(self, state: Encounter[S, C], one: Combatant[S]) -> Move | None:
        """An optional act as someone else's turn is about to end, such as a legendary action."""
        return None
