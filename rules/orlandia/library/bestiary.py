"""The starter bestiary: common monsters, with numbers of our own."""

from collections.abc import Iterable
from functools import cache

from rules.core.copying import changed
from rules.core.encounter import Creature, Feature
from rules.core.library.creature_store import CreatureStore
from rules.core.text import fold
from rules.orlandia import data
from rules.orlandia.keys import build_sheet
from rules.orlandia.state import OrlandiaSheet

# Hit dice, AC, size, speed, primes, weight, and attacks. Every score is 10: brawn is in the damage dice.
_MONSTERS = {
    "Bandit": ("1d8", 12, "medium", 30, "p", 160, "Short sword 1d6; Light crossbow 1d6 ranged"),
    "Basilisk": ("6d8", 16, "medium", 20, "p", 300, "Bite 1d8 natural"),
    "Bear": ("5d8+3", 13, "large", 40, "p", 900, "Claw 1d6 natural x2; Bite 1d10 natural"),
    "Bugbear": ("3d8+2", 15, "medium", 30, "p", 280, "Morningstar 2d4+1; Javelin 1d6 ranged"),
    "Cockatrice": ("4d8", 14, "small", 20, "p", 25, "Peck 1d3 natural"),
    "Cultist": ("2d6", 11, "medium", 30, "m", 150, "Sickle 1d6"),
    "Dire Wolf": ("4d8", 14, "large", 50, "p", 450, "Bite 2d4+1 natural"),
    "Gargoyle": ("4d8+4", 15, "medium", 30, "p", 400, "Claw 1d4 natural x2; Horn 1d6 natural"),
    "Ghoul": ("2d8+2", 13, "medium", 30, "p", 130, "Claw 1d3 natural x2; Bite 1d4+1 natural"),
    "Giant Centipede": ("1d4", 12, "small", 30, "p", 20, "Bite 1d2 natural"),
    "Giant Rat": ("1d4+1", 12, "small", 30, "p", 35, "Bite 1d3 natural"),
    "Giant Snake": ("4d8", 14, "large", 30, "p", 150, "Bite 1d6 natural"),
    "Giant Spider": ("3d8", 14, "large", 30, "p", 220, "Bite 1d8 natural"),
    "Gnoll": ("2d8+1", 14, "medium", 30, "p", 240, "Flail 1d8; Short bow 1d6 ranged"),
    "Goblin": ("1d6+1", 13, "small", 20, "p", 45, "Hatchet 1d6; Sling 1d4 ranged"),
    "Guard": ("1d8+2", 15, "medium", 30, "p", 180, "Halberd 1d10 reach; Dagger 1d4 alone"),
    "Harpy": ("3d8", 12, "medium", 40, "m", 90, "Talon 1d4 natural x2"),
    "Hell Hound": ("4d8", 15, "medium", 40, "p", 120, "Bite 1d8 natural"),
    "Hill Giant": ("9d8+4", 16, "huge", 40, "p", 1200, "Tree limb 2d8+2 reach; Boulder 2d6+2 ranged"),
    "Hobgoblin": ("1d10+1", 15, "medium", 30, "p", 190, "Broadsword 2d4; Longbow 1d6 ranged"),
    "Kobold": ("1d4+1", 13, "small", 30, "p", 35, "Spear 1d4; Dart 1d3 ranged"),
    "Lizardfolk": ("2d8+1", 15, "medium", 30, "p", 220, "Club 1d6+1; Bite 1d4 natural alone; Javelin 1d6 ranged"),
    "Medusa": ("6d8", 14, "medium", 30, "m", 130, "Snakes 1d4 natural; Short bow 1d6 ranged"),
    "Minotaur": ("6d8+3", 15, "large", 30, "p", 700, "Great axe 1d12+1; Gore 1d6 natural"),
    "Mummy": ("6d10", 17, "medium", 20, "p", 120, "Fist 1d10 natural"),
    "Ogre": ("4d8+4", 15, "large", 30, "p", 600, "Great club 1d10+2; Rock 1d8 ranged"),
    "Orc": ("1d8+2", 13, "medium", 30, "p", 200, "Axe 1d8; Javelin 1d6 ranged"),
    "Shadow": ("3d10", 13, "medium", 40, "m", 0, "Cold touch 1d4+1 natural"),
    "Skeleton": ("1d10", 13, "medium", 30, "p", 30, "Rusty sword 1d6"),
    "Stirge": ("1d6", 13, "tiny", 40, "p", 2, "Beak 1d2 natural"),
    "Troll": ("6d8+8", 15, "large", 30, "p", 550, "Claw 1d4+2 natural x2; Bite 1d10 natural"),
    "Werewolf": ("4d8+4", 15, "medium", 40, "p", 190, "Bite 2d4 natural"),
    "Wight": ("4d10", 15, "medium", 30, "m", 140, "Grave touch 1d6 natural"),
    "Wolf": ("2d8", 13, "medium", 50, "p", 90, "Bite 1d6+1 natural"),
    "Wraith": ("5d10", 15, "medium", 40, "m", 0, "Cold touch 1d6 natural"),
    "Young Dragon": ("10d10", 19, "huge", 40, "p,m", 3000, "Claw 1d6 natural x2; Bite 3d6 natural reach"),
    "Zombie": ("2d8+3", 11, "medium", 20, "p", 160, "Slam 1d8 natural"),
}
# The rest are humanoids.
_TYPES = {
    **dict.fromkeys(("Bear", "Dire Wolf", "Giant Rat", "Giant Spider", "Wolf"), "animal"),
    **dict.fromkeys(("Giant Centipede", "Giant Snake", "Stirge"), "animal"),
    **dict.fromkeys(("Ghoul", "Mummy", "Shadow", "Skeleton", "Wight", "Wraith", "Zombie"), "undead"),
    **dict.fromkeys(("Hill Giant", "Ogre", "Troll"), "giant"),
    **dict.fromkeys(("Basilisk", "Cockatrice", "Gargoyle", "Harpy", "Hell Hound"), "monster"),
    **dict.fromkeys(("Medusa", "Minotaur", "Werewolf"), "monster"),
    "Young Dragon": "dragon",
}
_FLIERS = ("Cockatrice", "Gargoyle", "Harpy", "Stirge", "Wraith", "Young Dragon")
# What stood for a power in older saves and libraries.
_REMINDERS = {
    "Ghoul": "Anyone it hurts saves with Con or is paralysed for 4 rounds.",
    "Giant Spider": "Venom: anyone it bites saves with Con or takes 1d6 more.",
    "Harpy": "Flies. Those who hear its song save with Cha or walk towards it.",
    "Troll": "Heal it by 2 each round, unless fire or acid did the harm.",
    "Wight": "Only silver and magic hurt it.",
    "Young Dragon": "Flies. Breathes fire three times a day: 6d6, or half on a Dex save.",
}
_NAMES = {fold(name): name for name in _MONSTERS}


@cache
def _monster(name: str) -> Creature:
    hit_dice, ac, size, speed, primes, weight, attacks = _MONSTERS[name]
    special = "Flies." * (name in _FLIERS)
    sheet = build_sheet(
        hit_dice=hit_dice, ac=ac, size=size, speed=speed, primes=primes, attacks=attacks.split("; "), special=special
    )
    return Creature(name, changed(sheet, weight=weight, type=_TYPES.get(name, "humanoid"), features=_powers(name)))


def _powers(name: str) -> tuple[Feature, ...]:
    return tuple(Feature(*each) for each in data.load("powers").get(name, {}).items())


def with_powers(sheet: OrlandiaSheet) -> OrlandiaSheet:
    """A monster that was saved with only a reminder of its power gets the power."""
    if name := next((name for name, reminder in _REMINDERS.items() if reminder == sheet.special), None):
        return changed(sheet, special="Flies." * (name in _FLIERS), features=(*_powers(name), *sheet.features))
    return sheet


class Bestiary(CreatureStore):
    def names(self) -> Iterable[str]:
        return _MONSTERS.keys()

    def creature(self, name: str) -> Creature | None:
        return _monster(_NAMES[fold(name)]) if fold(name) in _NAMES else None
