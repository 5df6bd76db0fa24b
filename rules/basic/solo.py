"""How strong Basic's creatures are, so that solo mode can size its foes."""

from collections.abc import Sequence

from rules.basic.mechanics.attack import AttackRules
from rules.basic.state import Attack, BasicSheet, Fighter, Scene, State
from rules.core.dice import Roll
from rules.core.events import SUCCESSES
from rules.core.odds.outcomes import count_outcomes, outcomes
from rules.core.play import rolled
from rules.core.solo_rules import MOST_CAUGHT
from rules.solo.system_parts import HitPointRules

# Dice that can fall in more ways than this are taken to roll their mean.
_MOST_OUTCOMES = 1000


class BasicSolo(HitPointRules[BasicSheet, Scene]):
    edge, doubt, luck = -0.02, 0.02, 0.05

    def __init__(self, rules: AttackRules) -> None:
        self._rules = rules

    def endurance(self, one: Fighter) -> float:
        return one.sheet.hp or 1

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        best = max((self._expected(state, one, foe, attack) for attack in one.sheet.attacks), default=0)
        return (best * one.sheet.attacks_a_turn,) * MOST_CAUGHT

    def _expected(self, state: State, one: Fighter, foe: Fighter, attack: Attack) -> float:
        dice = self._rules.attack_dice(state, one, foe).plus(attack.bonus)
        if count_outcomes(dice) > _MOST_OUTCOMES:
            rolls = [(Roll(round(dice.mean)), 1.0)]
        else:
            rolls = [(rolled(dice, each.faces), float(each.chance)) for each in outcomes(dice)]
        results = ((self._rules.attack_outcome(roll, foe.sheet.ac or 0), chance) for roll, chance in rolls)
        return sum(chance * self._rules.damage_dice(attack, word).mean for word, chance in results if word in SUCCESSES)
