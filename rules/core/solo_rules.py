"""The hook through which a system tells solo play how strong its creatures are, and what a player can try."""

from collections.abc import Sequence
from typing import Generic

from rules.core.encounter import C, Combatant, Encounter, S
from rules.core.verbs import Command
from rules.core.views import Offer

# The most foes that one blow is counted on to catch.
MOST_CAUGHT = 4


class SoloRules(Generic[S, C]):
    """The defaults suit any system, and take every creature to be as strong as every other."""

    # How a ratio of strengths becomes a chance to win. `python -m tests.bench.strength` fits all three.
    # The party's edge that the measure does not see, as the logarithm of a ratio.
    edge = 0.0
    # The variance of that logarithm: what the measure gets wrong, and the luck of a single turn.
    doubt = 0.1
    luck = 1.0

    def endurance(self, one: Combatant[S]) -> float:
        """The harm that would bring it down."""
        return 3

    def harm(self, state: Encounter[S, C], one: Combatant[S], foe: Combatant[S], rounds: int) -> Sequence[float]:
        """What it can expect to do in a round, to 1 such foe and up to MOST_CAUGHT, if it must last this long."""
        return (1,) * MOST_CAUGHT

    def toughened(self, sheet: S, factor: float) -> S:
        """A fresh creature's sheet, with about this many times the endurance."""
        return sheet

    def maneuvers(self, state: Encounter[S, C], one: Combatant[S], foe: Combatant[S]) -> Sequence[Offer]:
        """Whole commands worth showing beside the plain attacks. Any that the rules refuse is left out."""
        return ()

    def owed(self, one: Combatant[S]) -> Command | None:
        """A roll without which its turn cannot end, such as a death save. With no GM, `next` makes it."""
        return None
