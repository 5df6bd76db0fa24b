"""One creature of our own, which samples/ holds in every fifth-edition format."""

from pathlib import Path

from saves.importers.reading import read_text
from tests.rules.londolon.reader.gist import gist

SAMPLES = {path.name: path for path in sorted(Path(__file__).with_name("samples").iterdir())}

LURKER = {
    "creature": ("Bog Lurker", "large", "monstrosity", "3", 700),
    "numbers": (14, 45, "6d10+12", 20, (16, 12, 14, 6, 11, 5)),
    "bonuses": (4, {"stealth": 3}),
    "resists": [(("cold",), ()), (("bludgeoning", "piercing", "slashing"), ("magical",))],
    "immune to": ("prone",),
    "legendary actions": 3,
    "abilities": [
        ("trait", "Murky", None, 1, ""),
        ("action", "Multiattack", None, 1, "1 Bite, 1 Tail"),
        ("action", "Bite", None, 1, "+5 2d6+3 piercing + 1d6 acid"),
        ("action", "Tail", None, 1, "+5 1d4-1 bludgeoning"),
        ("action", "Mud Spray", 5, 1, "dex 13 4d6 acid half"),
        ("legendary", "Lash", None, 2, "uses Tail"),
    ],
}


def sample(name):
    return SAMPLES[name].read_text(encoding="utf-8")


def read(text, name="pasted"):
    return read_text(text, name, "londolon")


def only(text, name="pasted"):
    (creature,) = read(text, name).creatures
    return creature


def facts(creature):
    sheet, block = creature.sheet, creature.sheet.block
    return {
        "creature": (creature.name, sheet.size, block.type, block.challenge, block.xp),
        "numbers": (sheet.ac, sheet.max_hp, str(block.hit_dice), sheet.speed, sheet.scores),
        "bonuses": (block.saves.get("con"), block.skills),
        "resists": [(each.types, each.unless) for each in block.resistances],
        "immune to": block.condition_immunities,
        "legendary actions": block.legendary_actions,
        "abilities": [
            (each.section, each.name, each.limit and each.limit.recharge, each.cost, gist(each))
            for each in block.abilities
        ],
    }
