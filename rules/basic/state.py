"""Basic's saved types: a listed attack, a creature's sheet and the scene."""

from attrs import frozen

from rules.core.body import Body
from rules.core.dice import Dice
from rules.core.encounter import Combatant, Encounter
from rules.core.play import Play

UP, DOWN, DEAD = STATUSES = ("up", "down", "dead")


@frozen
class Attack:
    name: str
    bonus: int
    damage: Dice
    ranged: bool = False
    damage_type: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.bonus:+} {self.damage} {self.damage_type}".rstrip() + " ranged" * self.ranged


@frozen(slots=False, kw_only=True)
class BasicSheet(Body):
    init_bonus: int = 0
    attacks: tuple[Attack, ...] = ()
    attacks_a_turn: int = 1
    temp_hp: int = 0


@frozen(slots=False, kw_only=True)
class Scene:
    # By whoever is up, this turn.
    attacks_made: int = 0


Fighter = Combatant[BasicSheet]
State = Encounter[BasicSheet, Scene]
BasicPlay = Play[BasicSheet, Scene]
