"""Quick estimates of what one combatant's blows do to another. They rank choices, and never decide a roll."""

from collections.abc import Iterable

from rules.core.copying import changed
from rules.core.dice import Bonus, Dice, parse_dice
from rules.orlandia.armour import shifts
from rules.orlandia.conditions import PINNED, exposure
from rules.orlandia.repertoire import repertoire
from rules.orlandia.scene import Fight, Fighter
from rules.orlandia.strikes import weapon_force, weapon_skill
from rules.orlandia.weapons import Attack

# Stand-ins for numbers that the GM has not given.
_USUAL_AC = 14
_USUAL_HP_A_LEVEL = 5
_USUAL_ATTACK = (Attack("", parse_dice("1d6")),)


def total(bonuses: Iterable[Bonus]) -> int:
    return sum([amount for _, amount in bonuses])


def staying_power(one: Fighter) -> int:
    """The damage that would bring it down."""
    sheet = one.sheet
    hp = _USUAL_HP_A_LEVEL * sheet.rank - sheet.taken if sheet.hp is None else sheet.hp
    return max(1, hp - sheet.subdual)


def chance_to_roll(needed: int) -> float:
    """On an attack's d20, where a 20 always hits and a 1 always misses."""
    return min(19, max(1, 21 - needed)) / 20


def chance_to_outmuscle(one: Fighter, other: Fighter, margin: int) -> float:
    lead = margin - one.sheet.modifier("str") + other.sheet.modifier("str")
    return sum(min(20, max(0, face - lead)) for face in range(1, 21)) / 400


class Matchup:
    def __init__(self, state: Fight, attacker: Fighter, target: Fighter) -> None:
        self.attacker = attacker
        self.target = target
        self.hp = staying_power(target)
        if target.effects:
            # To strike, the attacker must let go of its own pin.
            kept = (each for each in target.effects if each.name != PINNED or each.source != attacker.id)
            target = changed(target, effects=tuple(kept))
        self.exposure = total(exposure(state, target))
        self._terms: dict[bool, tuple[int, int]] = {}

    def _needed_and_force(self, attack: Attack) -> tuple[int, int]:
        """The face that hits, and what is added to damage. They are the same for all missiles, and for all else."""
        if attack.ranged not in self._terms:
            attacker, target = self.attacker, self.target
            ac = _USUAL_AC if target.sheet.ac is None else target.sheet.ac
            ac += total(shifts(target, ranged=attack.ranged, attacker=attacker.id))
            needed = ac - self.exposure - total(weapon_skill(attacker, attack))
            self._terms[attack.ranged] = needed, total(weapon_force(attacker, attack))
        return self._terms[attack.ranged]

    def chance(self, attack: Attack, shift: int = 0) -> float:
        return chance_to_roll(self._needed_and_force(attack)[0] - shift)

    def on_a_hit(self, attack: Attack, extra: int = 0) -> tuple[float, float]:
        """The damage that is not wasted, and the chance that it fells."""
        return self.harm_from(attack.damage, self._needed_and_force(attack)[1] + extra)

    def harm_from(self, dice: Dice, bonus: int) -> tuple[float, float]:
        # Every total is taken as equally likely, which is exact for one die.
        mean, high = max(1, dice.mean + bonus), max(1, dice.maximum + bonus)
        if high < self.hp:
            return mean, 0
        totals, felling = max(1, 2 * (high - mean) + 1), high - self.hp + 1
        if felling >= totals:
            return self.hp, 1
        return max(1, mean - felling * (felling - 1) / 2 / totals), felling / totals

    def each_round(self, shift: int = 0) -> float:
        """The damage to expect from the attacker's best attack action."""
        actions = repertoire(self.attacker).actions.values() or (_USUAL_ATTACK,)
        return max(sum([self.chance(each, shift) * self.on_a_hit(each)[0] for each in strikes]) for strikes in actions)
