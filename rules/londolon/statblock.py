"""A stat block as data: what the reader makes of prose, and what the rules run."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

from rules.core.body import SIZES
from rules.core.dice import Dice
from rules.core.encounter import Origin

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
QUALITIES = ("magical", "silvered", "adamantine")
_SKILLS_BY_ABILITY = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}
USUAL_LEGENDARY_ACTIONS = 3

Section = Literal["trait", "action", "bonus", "reaction", "legendary", "lair"]


@frozen
class Damage:
    dice: Dice
    # One of DAMAGE_TYPES, or empty if the text gives none.
    type: str = ""
    # The printed average.
    average: int | None = None


@frozen
class Alternative:
    """Damage that replaces an attack's first damage, and is never added to it."""

    when: Literal["two-handed", "ranged", "bloodied", "other"]
    damage: Damage
    # Each replaces the added damage of its type, as when a bloodied swarm's poison is halved too.
    added: tuple[Damage, ...] = ()


@frozen(slots=False)
class Inflicted:
    """A condition that an ability causes. With neither `rounds` nor `until`, it lasts until cleared."""

    condition: str
    rounds: int | None = None
    # An edge of the next turn of the target, or of the ability's user.
    until: Literal["target-start", "target-end", "user-start", "user-end"] | None = None
    # The target repeats the save at the end of each of its turns.
    repeat_save: bool = False
    escape_dc: int | None = None
    # Rules of its own, in the effects language.
    does: str = ""
    spell: Origin | None = None
    # Another of the ability's conditions, which it comes and goes with.
    under: str = ""


@frozen(slots=False)
class Save:
    """A saving throw, and what failing it brings."""

    ability: str
    dc: int
    damage: tuple[Damage, ...] = ()
    half: bool = False
    inflicts: tuple[Inflicted, ...] = ()
    # The damage comes in full on a success too, as in "takes 7 (2d6) fire damage and must succeed on...".
    regardless: bool = False


@frozen
class Area:
    """`feet` is its radius if it is `round`, and otherwise the length of a cone, line or cube."""

    feet: int
    round: bool = False
    # Its user picks whom it touches.
    chosen: bool = False


@frozen(kw_only=True)
class Aim:
    """Whom something is for."""

    # How many it is taken to catch where there is no map.
    most: int = 1
    # A condition that the target must be in, or "self", "down", "subdued" or "loose".
    need: str = ""
    largest: str = SIZES[-1]
    most_hp: int | None = None
    # The only creature types that it affects, and those that it never does.
    kinds: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    # It needs something that the tracker does not know of, such as water.
    situational: bool = False


ANYONE = Aim()


@frozen
class Miss:
    """What an attack does when it misses, besides any damage of its own."""

    text: str
    # It deals half of a hit's damage.
    half: bool = False
    inflicts: tuple[Inflicted, ...] = ()


@frozen(kw_only=True)
class Attack:
    bonus: int
    melee: bool = True
    ranged: bool = False
    spell: bool = False
    reach: int | None = None
    # Normal and long range, in feet.
    range: tuple[int, ...] = ()
    # "One creature", which cannot be an object, as against "one target".
    creature_only: bool = False
    # Added together on a hit.
    damage: tuple[Damage, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    # On a hit, with no save.
    inflicts: tuple[Inflicted, ...] = ()
    miss: tuple[Damage, ...] = ()
    on_miss: Miss | None = None
    ammunition: Literal["thrown", "projectile"] | None = None
    # Those whom a hit's save and conditions are for. Others take only its damage.
    proviso: Aim | None = None


@frozen(slots=False)
class Strikes:
    """Part of a Multiattack: `count` uses, each of any one of the named abilities."""

    names: tuple[str, ...]
    count: int = 1
    # "Can use its Frightful Presence": allowed within the action, but not one of its attacks.
    optional: bool = False


@frozen(slots=False)
class Routine:
    """One way to take a Multiattack, in the order written."""

    parts: tuple[Strikes, ...]


@frozen(slots=False)
class Limit:
    """How often an ability can be used. A "roll" limit returns on a d6 from `recharge` to `recharge_to`."""

    per: Literal["day", "rest", "roll", "turn"]
    uses: int = 1
    recharge: int | None = None
    # Printed as "Recharges after a Long Rest", which plays as once a day.
    long_rest: bool = False
    recharge_to: int = 6
    # How many a long rest gives back, if not all.
    back: int = 0

    @property
    def faces(self) -> str:
        """Those of the d6 that recharge it, as "5–6" or "6"."""
        return "6" if self.recharge == 6 else f"{self.recharge}–{self.recharge_to}"


@frozen(kw_only=True)
class Ability:
    """Anything on a stat block with a name. What could not be automated has only its `text`."""

    name: str
    text: str = ""
    section: Section = "action"
    # In legendary actions.
    cost: int = 1
    limit: Limit | None = None
    attack: Attack | None = None
    # With an attack, the save that a hit calls for.
    save: Save | None = None
    # A save that the text calls for on a later turn, or from the user itself. Using the ability does not roll it.
    deferred_save: Save | None = None
    # Multiattack's alternatives. The first is the default.
    routines: tuple[Routine, ...] = ()
    # The ability that this one uses, as in "makes a tail attack".
    uses: str = ""
    # The ability whose limit this one draws on, as with each of a metallic dragon's Breath Weapons.
    shares: str = ""
    # How many of those uses, or of its own, it takes.
    spends: int = 1
    # The class, subclass, race or item that gives it. Such a feature is made afresh when the hero changes.
    origin: str = ""
    # Standard actions, by verb name, that this lets the creature take as a bonus action.
    bonus_actions: tuple[str, ...] = ()
    healing: Dice | None = None
    # The rest of its rules, in the effects language. None until the reader has looked for any.
    does: str | None = None
    # For one that is not an attack. A touch is 0 feet, and an area that spreads from the user has no range.
    range: int | None = None
    area: Area | None = None
    aim: Aim | None = None
    # What prompts a trait's or a reaction's save: its owner's death, or a creature's turn starting near it.
    cue: Literal["death", "turn start"] | None = None
    # Its save is against magic.
    magical: bool = False
    # Who is then immune to it for a day: one who makes the save, or any whom it is used on.
    inures: Literal["success", "any"] | None = None
    # Its place among options that must be used in turn, as a sphinx's roars are.
    in_order: int | None = None
    # A Multiattack whose last part needs a hit first.
    follows_a_hit: bool = False


@frozen(slots=False)
class Defence:
    """A resistance, immunity or vulnerability. With no `types`, it is only text."""

    text: str
    types: tuple[str, ...] = ()
    # Any of "magical", "silvered" and "adamantine" that gets past it.
    unless: tuple[str, ...] = ()


@frozen(slots=False, kw_only=True)
class Spellcasting:
    ability: str = ""
    dc: int | None = None
    attack_bonus: int | None = None
    level: int | None = None
    # From first level up.
    slots: tuple[int, ...] = ()
    # Lower-case names: those cast with slots, cantrips included, then the innate ones.
    prepared: tuple[str, ...] = ()
    at_will: tuple[str, ...] = ()
    per_day: Mapping[str, int] = field(factory=dict)


@frozen(slots=False, kw_only=True)
class StatBlock:
    """The part of a creature that play does not change. Hit points, AC, speed, size and scores are on its sheet."""

    type: str = ""
    challenge: str = ""
    xp: int | None = None
    hit_dice: Dice | None = None
    proficiency: int = 2
    # Printed totals, by three-letter ability and by lower-case skill.
    saves: Mapping[str, int] = field(factory=dict)
    skills: Mapping[str, int] = field(factory=dict)
    # The printed initiative bonus, if it is not simply Dex.
    initiative: int | None = None
    resistances: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    vulnerabilities: tuple[Defence, ...] = ()
    condition_immunities: tuple[str, ...] = ()
    speeds: str = ""
    # With zones, one that cannot walk moves at this speed.
    flight: int = 0
    senses: str = ""
    languages: str = ""
    abilities: tuple[Ability, ...] = ()
    legendary_actions: int = 0
    spellcasting: Spellcasting | None = None
