"""How an attack or ability is used this once: the flags and numbers that came with the command."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.dice import Dice
from rules.core.options import ON_OFF, Option
from rules.londolon.d20 import PLAIN, Circumstances
from rules.londolon.sheet import Fighter, State
from rules.londolon.statblock import Damage

AVERAGE = Option("average", "off", ON_OFF, "Monsters always deal their printed average damage.")


@frozen(kw_only=True)
class Manner:
    # For the attack roll, or for the saves if there is no attack.
    roll: Circumstances = PLAIN
    # What a player called out, in place of the listed damage.
    damage: Dice | None = None
    damage_type: str = ""
    # Dealt as well on a hit, as with Sneak Attack. With no type, it is of the weapon's.
    extra: tuple[Damage, ...] = ()
    critical: bool = False
    average: bool = False
    ranged: bool = False
    # Which of an attack's alternative damages to deal.
    alternative: str = ""
    qualities: tuple[str, ...] = ()
    # Its conditions hang on the user's concentration.
    sustained: bool = False
    # Damage wakes those whom it puts to sleep.
    lulls: bool = False

    def takes_average(self, state: State, user: Fighter | None) -> bool:
        if self.damage is not None:
            return False
        return self.average or (user is not None and not user.hero and AVERAGE.is_on(state))

    def called_damage(self, listed: Sequence[Damage]) -> Damage | None:
        """What was called out in place of the `listed` damage, whose type it takes unless it was given one."""
        if self.damage is None:
            return None
        return Damage(self.damage, self.damage_type or (listed[0].type if listed else ""))


USUAL = Manner()
