"""Orlandia's saved types: a listed attack, a creature's sheet and the scene."""

import re
from collections.abc import Mapping
from contextlib import suppress

from attrs import field, frozen

from rules.core.body import ABILITIES, Body
from rules.core.copying import changed
from rules.core.dice import Dice, Pool, parse_dice
from rules.core.encounter import Combatant, Encounter, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event
from rules.core.language.kinds import LONGEST_NAME
from rules.core.play import Play
from rules.core.text import MINUS_SIGNS, shorten

SUBDUAL = "subdual"
DAMAGE_TYPES = (
    *(SUBDUAL, "slashing", "piercing", "bludgeoning", "fire", "cold", "acid", "lightning", "electricity"),
    *("poison", "sonic", "thunder", "holy", "unholy", "radiant", "necrotic", "psychic", "falling"),
)
HIGHEST_SPELL = 9
TRAITS = ("ranged", "reach", "natural", "alone", "silvered")

_RANGE = re.compile(r" *(\d{1,3}) *- *(\d{1,4}) *", re.ASCII)
_TIMES = re.compile(r"[x×]([1-9]\d?)", re.ASCII)
_BONUS = re.compile(r"[+-]\d+")
_REAL_DICE = (4, 6, 8, 10, 12, 20)
_MOST_DAMAGE_WORDS = 9


@frozen
class Attack:
    name: str
    damage: Dice
    ranged: bool = False
    reach: bool = False
    natural: bool = False
    # Made in place of a monster's routine, and not as part of it.
    alone: bool = False
    # How often it strikes in one attack action.
    times: int = 1
    damage_type: str = ""
    silvered: bool = False


def parse_damage(text: str) -> Dice:
    """Read dice, a number, or a range such as `2-8`, which becomes the dice that a table would pick up for it."""
    found = _RANGE.fullmatch(text.translate(MINUS_SIGNS))
    if found and (low := int(found[1])) < (high := int(found[2])):
        return _dice_spanning(low, high)
    dice = parse_dice(text)
    if dice.maximum < 0:
        raise NotUnderstood(f'"{shorten(text)}" is less than nothing')
    return dice


def _dice_spanning(low: int, high: int) -> Dice:
    # As many dice as the lowest result need no bonus, so they are tried first: 2-8 is 2d4, and 2-7 is 1d6+1.
    for count in filter(None, (low, *range(1, low))):
        steps, spare = divmod(high - low, count)
        if not spare and steps + 1 in _REAL_DICE:
            return Dice((Pool(count, steps + 1),), low - count)
    return Dice((Pool(1, high - low + 1),), low - 1)


def parse_attack(text: str) -> Attack:
    """Read a name, its damage, then any traits, as in `Pike 1d8 reach` or `Claw 1-4 natural x2`."""
    words = text.replace(",", " ").split()
    traits: set[str] = set()
    times, damage_type = 1, ""
    while words:
        last = words[-1].lower()
        if last in TRAITS:
            traits.add(last)
        elif last in DAMAGE_TYPES:
            damage_type = last
        elif repeated := _TIMES.fullmatch(last):
            times = int(repeated[1])
        else:
            break
        words.pop()
    name, damage = _name_and_damage(words, text)
    ranged, reach, natural, alone, silvered = (trait in traits for trait in TRAITS)
    return Attack(name, damage, ranged, reach, natural, alone, times, damage_type, silvered)


def _name_and_damage(words: list[str], text: str) -> tuple[str, Dice]:
    for start in range(max(1, len(words) - _MOST_DAMAGE_WORDS), len(words)):
        damage = None
        with suppress(NotUnderstood):
            damage = parse_damage(" ".join(words[start:]))
        if damage is None:
            continue
        if _BONUS.fullmatch(words[start - 1]) or _BONUS.fullmatch(words[start]):
            raise NotUnderstood("An attack lists no bonus to hit: that comes from bth=, str=, dex= and magic=")
        if len(name := " ".join(words[:start])) > LONGEST_NAME:
            raise NotUnderstood(f"The limit is {LONGEST_NAME} characters in a name")
        return name, damage
    raise NotUnderstood(f'"{shorten(text)}" is not a name, damage and traits, such as "Pike 1d8 reach" or "Bite 1-4"')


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
class OrlandiaSheet(Body):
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
    # Spells a day, from first level up, and the level of each one cast today.
    slots: tuple[int, ...] = ()
    cast: tuple[int, ...] = ()
    # What the autopilot may cast, if not all of its class's.
    spells: tuple[str, ...] = ()
    # The name of a power for each use of it today.
    used: tuple[str, ...] = ()
    temp_hp: int = 0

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
    def slots_left(self) -> list[int]:
        return [max(0, most - self.cast.count(level)) for level, most in enumerate(self.slots, 1)]

    @property
    def readies_a_day(self) -> int:
        return (self.rank + 2) // 3

    @property
    def readies_left(self) -> int:
        return max(0, self.readies_a_day - self.times_readied)


FREE, SIMPLE, NORMAL, EXTENDED = COSTS = ("free", "simple", "normal", "extended")
NO_COST = "none"
FREE_ACTIONS = 2


@frozen(slots=False)
class Budget:
    """What one combatant has left this round. An Extended action is the Normal and the Simple one together."""

    normal: int = 1
    simple: int = 1
    free: int = FREE_ACTIONS
    moved: int = 0
    # The strikes of a routine that are paid for and still to come, as places in the list of attacks.
    routine: tuple[int, ...] = ()

    @property
    def extended(self) -> int:
        return min(self.normal, self.simple)

    def allows(self, cost: str) -> bool:
        return cost == NO_COST or bool(getattr(self, cost))

    def after(self, cost: str, feet: int = 0) -> "Budget":
        return changed(
            self,
            normal=0 if cost in (NORMAL, EXTENDED) else self.normal,
            simple=0 if cost in (SIMPLE, EXTENDED) else self.simple,
            free=max(0, self.free - (cost == FREE)),
            moved=self.moved + feet,
        )


_UNSPENT = Budget()


@frozen(slots=False)
class Scene:
    """What lasts for one round."""

    budgets: Mapping[Id, Budget] = field(factory=dict)
    delaying: tuple[Id, ...] = ()
    # Those who go before anyone else: delayers who have stepped back in, and whoever they interrupted.
    resuming: tuple[Id, ...] = ()

    def budget(self, who: Id) -> Budget:
        return self.budgets.get(who, _UNSPENT)


Fighter = Combatant[OrlandiaSheet]
State = Encounter[OrlandiaSheet, Scene]
OrlandiaPlay = Play[OrlandiaSheet, Scene]


def standing_foes(state: State, of: Fighter) -> list[Fighter]:
    return [foe for foe in state.opponents(of) if foe.sheet.status == UP]


@frozen
class SceneCleared(Event):
    tag = "scene-cleared"

    def apply(self, state: State) -> State:
        return changed(state, scene=Scene(), engaged={})
