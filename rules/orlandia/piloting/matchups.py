"""Quick estimates of what one combatant's blows do to another. They rank choices, and never decide a roll."""

from functools import cache, lru_cache

from rules.core.copying import changed
from rules.core.dice import Dice, parse_dice, sum_of
from rules.orlandia.armour import shifts
from rules.orlandia.conditions import PINNED, exposure
from rules.orlandia.piloting.repertoire import repertoire
from rules.orlandia.scene import Fight, Fighter
from rules.orlandia.strikes import weapon_force, weapon_skill
from rules.orlandia.weapons import Attack

# Stand-ins for numbers that the GM has not given.
_USUAL_AC = 14
_USUAL_HP_A_LEVEL = 5
_USUAL_ATTACK = (Attack("", parse_dice("1d6")),)


def staying_power(one: Fighter) -> int:
    """The damage that would bring it down."""
    sheet = one.sheet
    hp = _USUAL_HP_A_LEVEL * sheet.rank - sheet.taken if sheet.hp is None else sheet.hp
    return max(1, hp - sheet.subdual)


def chance_to_roll(needed: int) -> float:
    """On an attack's d20, where a 20 always hits and a 1 always misses."""
    return 0.95 if needed < 2 else 0.05 if needed > 20 else (21 - needed) / 20


def chance_to_outmuscle(one: Fighter, other: Fighter, margin: int) -> float:
    return _chance_to_lead_by(margin - one.sheet.modifier("str") + other.sheet.modifier("str"))


@cache
def _chance_to_lead_by(lead: int) -> float:
    return sum(min(20, max(0, face - lead)) for face in range(1, 21)) / 400


@lru_cache(maxsize=8192)
def harm_from(dice: Dice, bonus: int, hp: int) -> tuple[float, float]:
    """The damage that is not wasted, and the chance that it fells. Each total is taken as equally likely."""
    mean, high = max(1, dice.mean + bonus), max(1, dice.maximum + bonus)
    if high < hp:
        return mean, 0
    totals, felling = max(1, 2 * (high - mean) + 1), high - hp + 1
    if felling >= totals:
        return hp, 1
    return max(1, mean - felling * (felling - 1) / 2 / totals), felling / totals


class Matchup:
    def __init__(self, state: Fight, attacker: Fighter, target: Fighter) -> None:
        self.attacker = attacker
        self.target = target
        self.arms = repertoire(attacker)
        self.hp = staying_power(target)
        if target.effects:
            # To strike, the attacker must let go of its own pin.
            kept = (each for each in target.effects if each.name != PINNED or each.source != attacker.id)
            target = changed(target, effects=tuple(kept))
        self.exposure = sum_of(exposure(state, target))
        self._terms: dict[bool, tuple[int, int]] = {}

    def _work_out(self, attack: Attack) -> tuple[int, int]:
        """The face that hits, and what is added to damage. They are the same for all missiles, and for all else."""
        attacker, target = self.attacker, self.target
        ac = _USUAL_AC if target.sheet.ac is None else target.sheet.ac
        ac += sum_of(shifts(target, ranged=attack.ranged, attacker=attacker.id))
        terms = ac - self.exposure - sum_of(weapon_skill(attacker, attack)), sum_of(weapon_force(attacker, attack))
        self._terms[attack.ranged] = terms
        return terms

    def blow(self, attack: Attack, shift: int = 0, extra: int = 0) -> tuple[float, float, float]:
        """The chance that it hits, and then the damage that is not wasted and the chance that it fells."""
        needed, force = self._terms.get(attack.ranged) or self._work_out(attack)
        damage, fells = harm_from(attack.damage, force + extra, self.hp)
        return chance_to_roll(needed - shift), damage, fells

    def each_round(self, shift: int = 0) -> float:
        """The damage to expect from the attacker's best attack action."""
        best = 0.0
        for strikes in self.arms.actions.values() or (_USUAL_ATTACK,):
            expected = 0.0
            for attack in strikes:
                chance, damage, _ = self.blow(attack, shift)
                expected += chance * damage
            best = max(best, expected)
        return best
