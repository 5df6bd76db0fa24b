"""What the package's structured fields miss or get wrong about a spell, as fields of `Spell`."""

from typing import Any

from rules.londolon.statblock import Inflicted


def _causes(*conditions: str, repeat: bool = False) -> dict[str, Any]:
    return {"inflicts": tuple(Inflicted(name, repeat_save=repeat) for name in conditions)}


def _rising(level: int, dice: int, sides: int, more: int = 1, every: int = 1, rest: str = "") -> dict[str, Any]:
    """`more` dice for `every` so many levels of slot above the spell's own."""
    return {"amounts": {slot: f"{dice + (slot - level) // every * more}d{sides}{rest}" for slot in range(level, 10)}}


# The roll belongs to a later moment, or to a use of the spell that is rare in a fight.
_NO_ROLL: dict[str, Any] = {"attack": None, "save": "", "amounts": {}}
_ROLLED_LATER = (
    *("Branding Smite", "Contact Other Plane", "Control Water", "Delayed Blast Fireball", "Dimension Door"),
    *("Dispel Evil and Good", "Divine Favor", "Dream", "Fire Shield", "Hallow", "Light", "Magic Circle"),
    *("Magic Jar", "Prismatic Spray", "Reverse Gravity", "Storm of Vengeance"),
)
_ENSNARES = {**_causes("restrained"), "escapable": True}
_CHARMS = (
    *("Animal Friendship", "Charm Person", "Dominate Beast"),
    *("Dominate Monster", "Dominate Person", "Geas"),
)

PARTICULARS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(_ROLLED_LATER, _NO_ROLL),
    **dict.fromkeys(_CHARMS, _causes("charmed")),
    **{name: {"willing": True} for name in ("Enlarge/Reduce", "Polymorph", "Resilient Sphere")},
    **{name: {"again": "free"} for name in ("Blade Barrier", "Cloudkill", "Guardian of Faith", "Incendiary Cloud")},
    **{name: {"again": "free", "area": True} for name in ("Insect Plague", "Moonbeam", "Wall of Thorns")},
    **{name: {"area": True} for name in ("Bane", "Mass Heal", "Mass Healing Word", "Prayer of Healing")},
    "Acid Arrow": {"note": "A hit deals half as many dice again after the target's next turn; a miss, half damage"},
    "Aid": {"gives": "vigour"},
    "Arcane Sword": {"again": "bonus"},
    "Black Tentacles": {**_ENSNARES, "again": "free"},
    "Blindness/Deafness": _causes("blinded", repeat=True),
    "Call Lightning": {"save": "dex", "half": True, "again": "action"},
    "Chain Lightning": {"area": True},
    "Chill Touch": {"inflicts": (Inflicted("chill touch", until="user-start"),)},
    "Confusion": _causes("confusion", repeat=True),
    "Contagion": {"save": ""},
    "Disintegrate": {**_rising(6, 10, 6, more=3, rest="+40"), "area": False},
    "Eldritch Blast": {"rays": 1},
    "Entangle": _ENSNARES,
    "Faithful Hound": {"again": "free"},
    "False Life": {"gives": "temporary"},
    "Fear": _causes("frightened"),
    "Feeblemind": {"save": "", "note": "The target also makes an Int save, or its Int and Cha become 1"},
    "Flame Blade": {"attack": "melee", "again": "action", **_rising(2, 3, 6, every=2)},
    "Flame Strike": {"types": ("fire", "radiant"), **_rising(5, 4, 6, rest="+4d6")},
    "Flaming Sphere": {"save": "dex", "half": True, "again": "bonus"},
    "Flesh to Stone": {**_causes("restrained"), "note": "It saves after each turn: three failures petrify it"},
    "Freezing Sphere": _rising(6, 10, 6),
    "Grease": {**_causes("prone"), "again": "free"},
    "Greater Invisibility": _causes("invisible"),
    "Guiding Bolt": {"inflicts": (Inflicted("guiding bolt", until="user-end"),)},
    "Heat Metal": {"save": "", "again": "bonus", "note": "Its holder makes a Con save or drops the object"},
    "Hideous Laughter": _causes("incapacitated", "prone", repeat=True),
    "Hold Monster": _causes("paralyzed", repeat=True),
    "Hold Person": _causes("paralyzed", repeat=True),
    "Hypnotic Pattern": {**_causes("charmed", "incapacitated"), "area": True, "note": "Damage or a shake ends it"},
    "Ice Storm": {"types": ("bludgeoning", "cold")},
    "Invisibility": {**_causes("invisible"), "note": "It ends on a creature that attacks or casts a spell"},
    "Magic Missile": {"rays": 3},
    "Meteor Swarm": {"types": ("fire", "bludgeoning")},
    "Phantasmal Killer": {**_causes("frightened", repeat=True), "amounts": {}, "note": "A later failure deals 4d10"},
    "Plane Shift": {**_NO_ROLL, "note": "An unwilling target needs a melee spell attack, and makes a Cha save"},
    "Produce Flame": {"rounds": None},
    "Ray of Enfeeblement": {"save": "", "note": "A Con save after each of its turns ends it"},
    "Scorching Ray": {"attack": "ranged", "rays": 3},
    "Shield": {"inflicts": (Inflicted("shield", until="user-start"),)},
    "Shocking Grasp": {"inflicts": (Inflicted("shocking grasp", until="target-start"),)},
    "Sleep": {"gives": "sleep", **_rising(1, 5, 8, more=2)},
    "Slow": _causes("slow", repeat=True),
    "Spare the Dying": {"gives": "stability"},
    "Spirit Guardians": {"save": "wis", "half": True, "area": True, "types": ("radiant",), "again": "free"}
    | _rising(3, 3, 8),
    "Spiritual Weapon": {"again": "bonus", **_rising(2, 1, 8, every=2, rest="+MOD")},
    "Stinking Cloud": {"inflicts": (Inflicted("retching", until="target-end"),), "again": "free"},
    "Sunbeam": {"inflicts": (Inflicted("blinded", until="user-start"),), "again": "action"},
    "Sunburst": {"inflicts": (Inflicted("blinded", 10, repeat_save=True),)},
    "Vampiric Touch": {"again": "action", "note": "The caster heals half of the damage dealt"},
    "Vicious Mockery": {"inflicts": (Inflicted("mocked", until="target-end"),)},
    "Wall of Fire": {**_rising(4, 5, 8), "again": "free"},
    "Web": {"save": "dex", **_ENSNARES, "again": "free"},
    "Weird": {**_causes("frightened", repeat=True), "note": "A later failure deals 4d10 psychic damage"},
}
