"""A creature's numbers, and those that follow from them."""

from attrs import frozen

from rules.core.body import ABILITIES, Body
from rules.core.dice import Dice
from rules.orlandia.weapons import Attack

UP, UNCONSCIOUS, DYING, DEAD = STATUSES = ("up", "unconscious", "dying", "dead")
UNDEAD = "undead"
# Those of the starter bestiary. Any other is allowed too.
TYPES = ("animal", "dragon", "giant", "humanoid", "monster", UNDEAD)

_LOW_MODIFIERS = (-4, -4, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1)


@frozen
class Profession:
    """A character class. Its BtH is (level + `head_start`) / `pace`, rounded down."""

    head_start: int
    pace: int
    hit_die: int


CLASSES = {
    "fighter": Profession(0, 1, 10),
    **dict.fromkeys(("ranger", "knight", "paladin", "bard"), Profession(-1, 1, 10)),
    **dict.fromkeys(("barbarian", "monk"), Profession(-1, 1, 12)),
    **dict.fromkeys(("cleric", "druid"), Profession(0, 2, 8)),
    **dict.fromkeys(("rogue", "assassin"), Profession(1, 3, 6)),
    **dict.fromkeys(("wizard", "illusionist"), Profession(2, 4, 4)),
}


@frozen(slots=False, kw_only=True)
class Stats(Body):
    """None marks a number that nobody has given."""

    profession: str = ""
    # What sort of creature it is, such as "undead".
    type: str = ""
    level: int | None = None
    hit_dice: Dice | None = None
    # Given by hand, in place of what class, level or hit dice would make it.
    bth: int | None = None
    primes: tuple[str, ...] = ()
    magic: int = 0
    ward: int = 0
    weight: int | None = None
    spell_level: int | None = None
    attacks: tuple[Attack, ...] = ()
    special: str = ""
    subdual: int = 0
    times_readied: int = 0

    def modifier(self, ability: str) -> int:
        score = self.scores[ABILITIES.index(ability)]
        return _LOW_MODIFIERS[score] if score < len(_LOW_MODIFIERS) else (score - 12) // 2

    @property
    def rank(self) -> int:
        """Level, or else the number of hit dice, or else 1."""
        if self.level is not None:
            return self.level
        return sum(pool.count for pool in self.hit_dice.pools) if self.hit_dice else 1

    @property
    def rank_is_known(self) -> bool:
        return self.level is not None or self.hit_dice is not None

    def base_to_hit(self, *, hero: bool) -> int:
        if self.bth is not None:
            return self.bth
        if profession := CLASSES.get(self.profession):
            return max(0, (self.rank + profession.head_start) // profession.pace)
        return 0 if hero and self.hit_dice is None else self.rank

    @property
    def bth_is_known(self) -> bool:
        """Whether a hero's BtH rests on numbers that were given."""
        return self.bth is not None or self.hit_dice is not None or (bool(self.profession) and self.level is not None)

    @property
    def readies_a_day(self) -> int:
        return (self.rank + 2) // 3

    @property
    def readies_left(self) -> int:
        return max(0, self.readies_a_day - self.times_readied)
