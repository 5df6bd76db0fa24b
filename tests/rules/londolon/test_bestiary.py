import pytest

from rules.londolon.library.bestiary import CORRECTIONS, Bestiary
from rules.londolon.reader.printing import draft_of
from rules.londolon.reader.statblock import read_creature
from rules.registry import load_system
from tests.bench.bestiary_figures import measure
from tests.rules.londolon.reader.gist import gist

BESTIARY = Bestiary()


@pytest.fixture(scope="module")
def tallies():
    return measure()


@pytest.mark.parametrize(
    ("what", "count", "least"),
    [
        ("attacks", 533, 0.99),
        ("recharges on a roll", 65, 1),
        ("recharges on a rest", 12, 1),
        ("uses per day", 40, 1),
        ("Multiattacks", 148, 0.9),
    ],
)
def test_enough_is_automated(tallies, what, count, least):
    assert tallies[what].count == count
    assert tallies[what].share >= least, tallies[what].misses


def test_all_334_monsters_load_and_read_back_from_their_printed_form():
    monsters = [BESTIARY.creature(name) for name in BESTIARY.names()]
    assert len({monster.name for monster in monsters}) == 334
    assert [each.name for each in monsters if not (each.sheet.ac and each.sheet.max_hp)] == []
    assert [each.name for each in monsters if read_creature(draft_of(each)) != each] == []


def test_the_quick_listing_agrees_with_the_stat_blocks():
    listing = load_system("londolon").sheet_format().listing
    assert BESTIARY.listings(listing) == [listing(BESTIARY.creature(name)) for name in BESTIARY.names()]


@pytest.mark.parametrize(
    ("monster", "ability", "meaning"),
    [
        ("Kraken", "Tentacle", "+17 3d6+10 bludgeoning grappled escape 18, restrained escape 18"),
        ("Ancient White Dragon", "Cold Breath", "con 22 16d8 cold half"),
        ("Black Dragon Wyrmling", "Acid Breath", "dex 11 5d8 acid half"),
        ("Red Dragon Wyrmling", "Fire Breath", "dex 13 7d6 fire half"),
        ("Adult Red Dragon", "Fire Breath", "dex 21 18d6 fire half"),
        ("Pit Fiend", "Mace", "+14 2d6+8 bludgeoning + 6d6 fire"),
        ("Hydra", "Multiattack", "5 Bite"),
    ],
)
def test_abilities_that_the_package_gets_wrong(monster, ability, meaning):
    assert gist(BESTIARY.creature(monster).sheet.ability(ability)) == meaning


def test_figures_that_the_package_gets_wrong():
    sheets = {name: BESTIARY.creature(name).sheet for name in BESTIARY.names()}
    assert [sheets[name].ac for name in ("Basilisk", "Azer", "Lizardfolk")] == [15, 17, 15]
    assert sheets["Cult Fanatic"].max_hp == 33
    assert sheets["Iron Golem"].ability("Poison Breath").limit.recharge == 6
    deaf = [name for name, part, *_ in CORRECTIONS if part == "condition_immunities"]
    assert {"deafened" in sheets[name].block.condition_immunities for name in deaf} == {True}


def test_a_shapechangers_plain_name_is_its_fighting_form():
    assert BESTIARY.creature("werewolf").sheet == BESTIARY.creature("Werewolf, Hybrid Form").sheet
