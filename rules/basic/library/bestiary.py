"""Sample foes for solo mode. Their names keep them from standing in for the creatures of anyone's own game."""

from collections.abc import Iterable

from rules.basic.state import Attack, BasicSheet
from rules.core.dice import parse_dice
from rules.core.encounter import Creature
from rules.core.library.creature_store import CreatureStore
from rules.core.text import fold

# Hit points, armour class, the attack's name, bonus and damage, and attacks a turn.
_FOES = {
    "Sample rabble": (4, 10, "Club", 2, "1d4", 1),
    "Sample scout": (9, 13, "Bow", 4, "1d6+1", 1),
    "Sample soldier": (14, 15, "Spear", 4, "1d8+1", 1),
    "Sample beast": (20, 12, "Claw", 4, "1d4+2", 2),
    "Sample champion": (32, 16, "Sword", 6, "1d8+3", 1),
    "Sample giant": (55, 12, "Boulder", 6, "2d8+3", 1),
}


class Bestiary(CreatureStore):
    def __init__(self, sheet_type: type[BasicSheet]) -> None:
        self._sheet_type = sheet_type

    def names(self) -> Iterable[str]:
        return _FOES

    def creature(self, name: str) -> Creature | None:
        if (name := fold(name).capitalize()) not in _FOES:
            return None
        hp, ac, weapon, bonus, damage, times = _FOES[name]
        attacks = (Attack(weapon, bonus, parse_dice(damage)),)
        return Creature(name, self._sheet_type(hp=hp, max_hp=hp, ac=ac, attacks=attacks, attacks_a_turn=times))
