"""Experience, loot and prepared rooms."""

import pytest

from rules.core.loot import counted, healing_of, one_and_the_rest
from tests.support import Table

HEROES = "pc Aria hp=10/40 ac=15 level=1 init=20\npc Bron hp=40 ac=15 init=19\n"


def xp(table):
    return [one["xp"] for one in table.state["combatants"] if one["side"] == "party"]


def test_the_fallen_are_shared_out_even_if_they_were_cleared_away():
    table = Table(
        "londolon", HEROES + "add 3 goblin\nadd ogre\nadd wolf group=den\nstart\nkill C,D,Ogre\nremove C\nend"
    )
    assert xp(table) == [275, 275]
    assert table.players_log[-1] == "275 XP each to Aria and Bron"
    table.run("start\nkill E\nend")
    assert table.log[-2:] == ["25 XP each to Aria and Bron", "Aria can go up to level 2"]
    assert (table["Aria"]["can_level"], table["Bron"]["can_level"]) == (True, False)


def test_the_dead_have_no_share_and_a_table_may_count_no_xp():
    assert xp(Table("londolon", HEROES + "add ogre xp=7\nstart\nkill Ogre,Bron\nend")) == [7, 0]
    assert xp(Table("londolon", HEROES + "option xp=off\nadd ogre\nstart\nkill Ogre\nend")) == [0, 0]


def test_a_hero_is_credited_with_the_xp_of_their_level():
    table = Table("londolon", "pc Aria level=5\nxp 7499")
    assert (table["Aria"]["xp"], table["Aria"]["can_level"]) == (7499, False)
    assert table.run("xp 1") is None
    assert table.log[-1] == "Aria can go up to level 6"
    table.run("set Aria level=6\nxp 8999")
    assert not table["Aria"]["can_level"]


def test_a_foe_who_stays_knocked_out_counts_once():
    table = Table(
        "orlandia", "pc Kara class=rogue level=1 xp=1200\nadd Brute hd=3 hp=10\nstart\ndamage B 10 subdual\nend"
    )
    assert table.log[-2:] == ["50 XP to Kara", "Kara can go up to level 2"]
    table.run("start\nend")
    assert xp(table) == [1250]


def test_loot_is_held_handed_on_and_struck_off():
    table = Table("hippogryph", 'pc Mira\nloot 40 gp\nloot "silver key"\nloot key from=party to=Mira')
    assert (table.state["loot"], table["Mira"]["loot"]) == (["40 gp"], ["silver key"])
    assert "Mira has silver key" in table.refusal("loot gp from=Mira")
    table.run("loot gp spent")
    assert table.state["loot"] == []


def test_a_rooms_treasure_and_what_its_foes_carry_are_secret_until_taken():
    table = Table("londolon", HEROES + "add 2 skeleton group=crypt")
    for command in ('room "Cold." treasure="a ruby" group=crypt', 'loot "iron key" to=C', "enter crypt"):
        table.run(command)
        assert not any(word in line for line in table.players_log for word in ("Cold", "ruby", "key"))
    assert table.log[-1] == "The room: Cold. (Treasure: a ruby)"
    table.run("start\nkill crypt\nend")
    assert table.log[-1] == "There for the taking, with loot: a ruby and iron key"
    table.run("loot")
    assert table.state["loot"] == ["a ruby", "iron key"]
    assert "No treasure" in table.refusal("loot")


def test_a_groups_name_gives_way_to_someone_on_stage():
    table = Table("londolon", 'add "Crypt Keeper" hp=9\nadd 2 skeleton group=crypt\nremove crypt')
    assert [one["name"] for one in table.state["combatants"]] == ["Skeleton 1", "Skeleton 2"]
    table.run("remove crypt")
    assert table.state["combatants"] == []


def test_a_name_that_had_no_number_gets_none_when_it_comes_back():
    table = Table("londolon", "add ogre\nadd 2 wolf\nremove foes\nadd ogre\nadd wolf")
    assert table.state["order"] == ["Ogre", "Wolf 3"]


@pytest.mark.parametrize(
    ("item", "one", "rest"),
    [
        ("3 potions of healing", "potion of healing", "2 potions of healing"),
        ("2x healing potions", "healing potion", "healing potion"),
        ("1 torch", "torch", ""),
        ("rope", "rope", ""),
    ],
)
def test_one_is_taken_from_several(item, one, rest):
    assert one_and_the_rest(item) == (one, rest)


def test_a_potion_heals_by_its_strength_or_by_the_dice_in_its_name():
    potions = {"greater": "4d4+4", "": "2d4+2"}
    names = ("Potion of Greater Healing", "healing potion", "potion of healing (3d6)", "potion of flying")
    assert [str(healing_of(name, potions)) for name in names] == ["4d4+4", "2d4+2", "3d6", "None"]


def test_in_hippogryph_a_potion_takes_the_action_and_clears_physical_stress():
    table = Table("hippogryph", 'pc Mira\nloot "healing draught"\nstress Mira 2\nabsorb\nstart\nuse draught')
    assert (table["Mira"]["stress"]["physical"], table["Mira"]["budget"], table.state["loot"]) == (0, {"action": 0}, [])


def test_coins_are_shown_added_up():
    assert counted(["40 gp", "rope", "1,200gp", "5 sp", "rope"]) == ["1,240 gp", "5 sp", "rope ×2"]


def test_in_londolon_a_potion_takes_the_action_and_may_be_given_to_the_dying():
    table = Table("londolon", HEROES + 'loot "2 potions of healing" to=Aria')
    table.run("Aria: use potion @ 2 2\ndamage Bron 40\nstart\nuse healing potion Bron @ 1 1")
    assert (table["Aria"]["hp"], table["Bron"]["hp"], table["Aria"]["budget"]["action"]) == (16, 4, 0)
    assert "potion" in table.refusal("force use potion")
