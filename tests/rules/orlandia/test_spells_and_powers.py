"""What each of Orlandia's spells and special powers does, and how the autopilot uses them."""

import pytest

from rules.core.copying import changed
from rules.core.features.parser import check
from rules.orlandia import data
from rules.orlandia.library.bestiary import Bestiary, with_powers
from rules.orlandia.mechanics.powers import spells
from rules.orlandia.mechanics.words import WORDS
from tests.support import Table

CIRCLE = """
    pc Mage class=wizard level=5 hp=20 ac=10 attack="Staff 1d6"
    pc Kara class=fighter level=2 hp=10/40 ac=14 attack="Sword 1d8"
    add Thug hd=2 hp=40 ac=12 attack="Club 1d6"
    add Brute hd=3 hp=40 ac=12 attack="Club 1d6"
"""
THUG_HITS_MAGE, KARA_HITS_THUG = "Thug: attack Mage @ 10 1", "Kara: attack Thug @ 10 1"
# The casting, what follows it, and what is then so. A save needs 18 + 5, less the hit dice.
SPELLS = {
    "Burning Hands": ("Thug,Brute @ 1 20 3", "", {"Thug.hp": 32, "Brute.hp": 36}),
    "Magic Missile": ("Thug @ 1 2 3", "", {"Thug.hp": 31}),
    "Shield": ("", "", {"Mage.ac_melee": 12, "Mage.ac_ranged": 14}),
    "Shocking Grasp": ("Thug @ 9 4", "", {"Thug.hp": 31}),
    "Sleep": ("foes", "", {"Thug.conditions": ["sleeping"], "Brute.conditions": []}),
    "Acid Arrow": ("Thug @ 2 2", "start @ 1 2 9 3 4", {"Thug.hp": 32}),
    "Blur": ("", THUG_HITS_MAGE, {"total": 9, "Mage.hp": 20}),
    "Invisibility": ("Kara", f"Thug: attack Kara @ 17\n{KARA_HITS_THUG}", {"Kara.hp": 10, "Kara.conditions": []}),
    "Web": ("Thug,Brute @ 5 20", "", {"Thug.ac": 10, "Brute.conditions": []}),
    "Fireball": ("foes @ 1 20 6 6 6 1 1", "", {"Thug.hp": 20, "Brute.hp": 30}),
    "Haste": ("Kara", KARA_HITS_THUG, {"total": 14, "Kara.ac": 16}),
    "Lightning Bolt": ("Thug @ 1 2 2 2 2 2", "", {"Thug.hp": 30}),
    "Slow": ("Thug @ 1", THUG_HITS_MAGE, {"total": 10, "Thug.ac": 10}),
    "Fear": ("Thug,Brute @ 1 20", "", {"Thug.conditions": ["frightened"], "Brute.conditions": []}),
    "Ice Storm": ("Thug @ 1 2 3", "", {"Thug.hp": 34}),
    "Bless": ("party", KARA_HITS_THUG, {"total": 13}),
    "Cure Light Wounds": ("Kara @ 6", "", {"Kara.hp": 16}),
    "Protection from Evil": ("Kara", "save Kara wis @ 10", {"total": 14, "Kara.ac": 16}),
    "Aid": ("Kara @ 5", "damage Kara 7", {"Kara.hp": 8, "Kara.conditions": ["bless"]}),
    "Barkskin": ("Kara", "", {"Kara.ac": 17}),
    "Hold Person": ("Thug @ 1", KARA_HITS_THUG, {"total": 22}),
    "Remove Paralysis": ("Kara", "", {"Kara.conditions": []}),
    "Cure Serious Wounds": ("Kara @ 6 6 6", "", {"Kara.hp": 28}),
    "Prayer": ("party", KARA_HITS_THUG, {"total": 13, "Thug.hp": 38}),
    "Restoration": ("Kara", "", {"Kara.conditions": []}),
}
AILMENTS = {"Remove Paralysis": "condition Kara paralysed", "Restoration": "condition Kara weakened"}


def figures(table, result, wanted):
    return {key: table[key.split(".")[0]][key.split(".")[1]] if "." in key else result[key] for key in wanted}


@pytest.mark.parametrize("name", [spell.name for spell in spells().values()])
def test_what_each_spell_does(name):
    casting, then, wanted = SPELLS[name]
    table = Table("orlandia", CIRCLE + AILMENTS.get(name, ""))
    check(WORDS, spells()[name.lower()].line(table.game.state[1].sheet))
    assert figures(table, table.run(f"Mage: cast {name} {casting}\n{then}"), wanted) == wanted


def test_a_level_with_no_targets_only_pays_as_it_always_did():
    table = Table("orlandia", CIRCLE + "set Mage slots=2\nMage: cast 1 Shield\nMage: cast 1 Magic Missile Thug @ 1 1 1")
    assert (table["Mage"]["conditions"], table["Mage"]["slots"], table["Thug"]["hp"]) == ([], [0], 34)


@pytest.mark.parametrize(
    ("casting", "why"),
    [
        ("magic missile", "Name those whom Magic Missile reaches"),
        ("magic missile foes", "1 creature at most"),
        ("1 fireball foes", "level 3"),
        ("firebal Thug extra", "not one spell"),
        ("12", "from 0 to 9"),
    ],
)
def test_a_casting_that_cannot_be_is_refused(casting, why):
    assert why in Table("orlandia", CIRCLE).refusal(f"Mage: cast {casting}")


def test_a_touch_that_misses_does_nothing_and_a_sleeper_wakes_when_hurt():
    table = Table("orlandia", CIRCLE + "Mage: cast shocking grasp Thug @ 2\nMage: cast sleep Thug\ndamage Thug 1")
    assert (table["Thug"]["hp"], table["Thug"]["conditions"]) == (39, [])


KARA = 'pc Kara class=fighter level=2 hp=40 ac=10 attack="Sword 1d8" attack="Knife 1d4 silvered" init=1'
HIT, SWORD = "B: attack Kara @ 19 1", "Kara: attack B @ 19 6"
# Each monster's script, and what is then so. `lost` is what the monster has lost.
POWERS = {
    "Basilisk": ("B: use gaze Kara @ 17", {"conditions": ["petrified"], "status": "unconscious"}),
    "Cockatrice": (f"{HIT} 9\nclear Kara slow\n{HIT} 8", {"conditions": ["slow", "petrified"]}),
    "Gargoyle": (f"{SWORD}\nset Kara magic=1\n{SWORD}", {"lost": 10}),
    "Ghoul": (f"{HIT} 19 1 1 15", {"conditions": ["paralysed"], "hp": 38}),
    "Giant Centipede": (f"{HIT} 1\n{SWORD}", {"conditions": ["weakened"], "lost": 2}),
    "Giant Snake": (f"{HIT} 1\nset B init=0\nstart @ 5", {"hp": 34}),
    "Giant Spider": (f"{HIT} 18 4\n{HIT} 19", {"hp": 34}),
    "Harpy": ("B: use song Kara @ 1", {"conditions": ["entranced"]}),
    "Hell Hound": ("B: use fiery Kara @ 20 3 3\ndamage B 9 fire", {"hp": 37, "lost": 0}),
    "Medusa": (f"{HIT} 1 3\nB: use gaze Kara @ 1", {"hp": 36, "conditions": ["petrified"]}),
    "Mummy": (f"{HIT} 1\nheal Kara 5\n{SWORD}\ndamage B 4 fire", {"hp": 39, "lost": 11}),
    "Shadow": (f"{HIT} 1\n{SWORD}", {"conditions": ["weakened"], "lost": 4}),
    "Stirge": (f"damage B 2\n{HIT} 3", {"hp": 36, "lost": 0}),
    "Troll": ("damage B 9\nset B init=5\nstart\ndamage B 1 fire\nnext\nnext @ 1 9\nnext\nnext @ 1 9", {"lost": 6}),
    "Werewolf": (f"{SWORD}\nKara: attack B with=Knife @ 19 3", {"lost": 3}),
    "Wight": (f"{SWORD}\ndamage B 5\nset Kara magic=1\n{SWORD}", {"lost": 12}),
    "Wraith": (f"{SWORD}\n{HIT} 1\n{HIT} 16", {"lost": 0, "status": "dead", "conditions": ["drained"]}),
    "Young Dragon": ("B: use fiery Kara @ 1 1 2 3 4 5 6", {"hp": 19}),
}


@pytest.mark.parametrize("name", data.load("powers"))
def test_what_each_power_does(name):
    script, wanted = POWERS[name]
    for power in Bestiary().creature(name).sheet.features:
        check(WORDS, power.does)
    table = Table("orlandia", f"{KARA}\nadd {name}\n{script}")
    found = table["Kara"] | {"lost": table[name]["damage_taken"]}
    assert {key: found[key] for key in wanted} == wanted


def test_a_breath_runs_out_until_a_rest():
    table = Table("orlandia", f"{KARA}\nadd Hell Hound\n" + "B: use fiery Kara @ 1 1 1\n" * 3)
    assert "no use of Fiery Breath left" in table.refusal("B: use fiery Kara")
    table.run("rest")
    assert table["Hell Hound"]["uses"]["Fiery Breath"] == 3


def test_stone_is_neither_hurt_nor_healed_awake_until_it_is_cleared():
    table = Table("orlandia", f"{KARA}\ndamage Kara 5\ncondition Kara petrified\ndamage Kara 9\nheal Kara 1")
    assert (table["Kara"]["hp"], table["Kara"]["status"]) == (36, "unconscious")
    table.run("clear Kara petrified")
    assert table["Kara"]["status"] == "up"


def test_a_troll_that_was_saved_with_a_reminder_regenerates():
    troll = Bestiary().creature("Troll").sheet
    old = changed(troll, features=(), special="Heal it by 2 each round, unless fire or acid did the harm.")
    assert with_powers(old) == troll


WIZARD = 'pc Mage class=wizard level=5 hp=20 ac=12 slots=2,1,1 attack="Staff 1d6" init=9'
CLERIC = 'pc Mage class=cleric level=3 hp=20 ac=15 slots=1 attack="Mace 1d8" init=9'


@pytest.mark.parametrize(
    ("script", "deed"),
    [
        (f"{WIZARD}\nadd 4 ogre init=1", "Fireball"),
        (f'{WIZARD} spells="fireball, lightning bolt"\nadd 4 hell hound init=1', "Lightning Bolt"),
        (f'{WIZARD} spells="sleep, magic missile"\nadd 4 orc init=1', "Sleep"),
        (f'{WIZARD} spells="sleep, magic missile"\nadd 4 zombie init=1', "Magic Missile"),
        (f"{CLERIC}\n{KARA}\nadd ogre init=2\ndamage Kara 41", "Cure Light Wounds"),
        (f"{KARA}\nadd young dragon init=9\npc Bron hd=3 hp=30 ac=18 attack='Axe 1d8' init=2", "Fiery Breath"),
    ],
)
def test_the_autopilot_picks_the_spell_that_fits(script, deed):
    table = Table("orlandia", script.replace("'", '"') + "\nstart\nauto")
    assert f"can do most with {deed}" in table.log[0]


def test_the_autopilot_keeps_a_slot_that_would_do_less_than_its_weapon():
    table = Table("orlandia", f"{CLERIC} str=18\nadd kobold init=1\nstart\nauto")
    assert table["Mage"]["slots"] == [1]


def test_a_blast_passes_over_the_dead_and_says_so():
    table = Table("orlandia", CIRCLE + "damage Thug 40\nMage: cast fireball Thug,Brute @ 1 1 1 1 1 1")
    assert table["Brute"]["hp"] == 35
    assert "Fireball does nothing to Thug" in table.log
