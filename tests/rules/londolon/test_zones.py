"""Londolon with zones: moving, reach, areas, and what the autopilot makes of them."""

import pytest

from rules.core.odds.preview import Preview
from rules.core.zones import ran_up
from tests.bench.zone_figures import wizard_falls
from tests.support import Table

KEEP = """zones Gate Yard Hall Tower Roof
pc Aria hp=40 ac=15 attack="Longsword +5 1d8+3 slashing" attack="Javelin +5 1d6+3 piercing" init=20 at=Gate
"""
WREN = "pc Wren hp=30 ac=12 spell-dc=15 init=15 at=Gate\n"


def keep(script):
    return Table("londolon", KEEP + script)


def offered(table):
    return [offer.command for offer in table.game.system.offers(table.game.state)]


def test_the_cheapest_way_is_paid_for():
    table = keep("zone Yard difficult\nzone Lane next=Gate,Hall\nstart")
    assert "needs 50" in table.refusal("move Yard")
    table.run("dash\nmove Hall")
    assert table.log == ["Aria moves through Lane to Hall (50 feet)"]


@pytest.mark.parametrize(("name", "left"), [("zombie", 0), ("specter", 25)])
def test_the_slow_take_a_step_and_those_with_no_feet_fly(name, left):
    table = keep(f"add {name} init=25 at=Hall\nstart\nmove Yard")
    assert table[name.title()]["budget"]["movement"] == left


def test_range_is_counted_in_steps():
    table = keep("add ogre init=5 at=Yard\nstart")
    assert "same zone" in table.refusal("attack Ogre with=Longsword")
    assert "Add ranged to throw the Javelin" in table.refusal("attack Ogre")
    assert table.run("attack Ogre ranged @ 15 2")["total"] == 20
    assert table["Aria"]["engaged"] == []
    assert table.run("undo\nset Ogre at=Hall\nattack Ogre with=Javelin @ 15 2")["total"] == 7
    table.run("undo\noption zone-feet=70")
    assert "reaches 120 feet" in table.refusal("attack Ogre ranged")


def test_an_engagement_hampers_a_bow_and_ends_with_a_fall():
    table = keep("add 2 goblin init=5 at=Gate\nstart\nattack g1 @ 2\nnext")
    assert table.run("attack Aria with=Shortbow @ 15 2")["total"] == 6
    table.run("damage g1 99")
    assert table["Aria"]["engaged"] == []


def test_an_opportunity_attack_is_offered_after_the_mover_has_gone():
    table = keep("add ogre init=5 at=Gate\nstart\nengage Ogre\nmove Yard")
    (command,) = offered(table)
    table.run(f"{command} @ 15 1 1")
    assert (table["Aria"]["hp"], table["Aria"]["engaged"], offered(table)) == (34, [], [])


@pytest.mark.parametrize("moves", ["move Hall @ 15 1 1", "move Yard\nmove Hall @ 15 1 1"])
def test_crossing_a_zone_draws_a_blow_however_it_is_typed(moves):
    table = keep(f"add ogre init=5 at=Yard auto=on\nstart\ndash\n{moves}")
    assert (table["Aria"]["hp"], table["Aria"]["zone"]) == (34, "Hall")


def test_one_who_is_felled_on_the_way_goes_no_further():
    table = keep("add ogre init=5 at=Yard auto=on\nstart\ndamage Aria 39\ndash\nmove Hall @ 15 1 1")
    assert (table["Aria"]["status"], table["Aria"]["zone"]) == ("dying", "Yard")


def test_the_autopilot_stops_for_a_players_opportunity_attack():
    table = keep(
        """add scout hp=200 init=5 at=Gate auto=on
        add ogre init=1 at=Gate
        start
        engage Scout
        next"""
    )
    assert (table.state["active"], table["Scout"]["zone"]) == ("Scout", "Yard")
    assert offered(table) == ["A: attack B opportunity with=Longsword"]


def test_an_area_needs_size_and_range():
    table = keep(f"{WREN}add ogre at=Gate\nadd troll at=Hall")
    assert "name whom" in table.refusal("Wren: cast burning hands Gate")
    assert "same zone" in table.refusal("Wren: cast cure wounds Troll")
    assert "reaches 30 feet" in table.refusal("Wren: cast fear Hall")
    table.run("Wren: cast lightning bolt Gate @ 1 1 1 1 1 1 1 1 1 1")
    assert [table[name]["hp"] for name in ("Aria", "Wren", "Ogre")] == [32, 30, 51]
    table.run("Wren: cast fireball Gate @ 1 1 1 1 1 1 1 1 1 1 1")
    assert table["Wren"]["hp"] == 22


def test_a_breath_fills_a_zone_within_its_length():
    table = keep("add young red dragon at=Hall")
    assert "reaches 30 feet" in table.refusal('Young: use "Fire Breath" Gate')
    table.run('set Young at=Yard\nYoung: use "Fire Breath" Gate')
    assert table["Aria"]["hp"] < 40


def test_only_the_first_attack_after_a_move_has_a_run_up():
    table, had = keep("add ogre init=5 at=Yard\nstart"), []
    for command in ("note standing", "move Yard", "attack Ogre", "undo\nnext\nnext"):
        table.run(command)
        had.append(ran_up(table.game.state, 1))
    assert had == [False, True, False, False]


def test_the_autopilot_dashes_if_it_can_neither_reach_nor_shoot():
    assert keep("add zombie init=25 at=Tower\nstart\nauto")["Zombie"]["zone"] == "Yard"


def test_the_autopilot_keeps_friends_out_of_its_fireballs():
    table = keep("add mage init=25 at=Hall\nadd 3 guard side=party init=1 at=Gate\nstart\nauto")
    assert "Auto: Mage can fill Gate and harm no friend" in table.log
    table.run("undo\nadd zombie init=1 at=Gate\nauto")
    assert table["Zombie"]["hp"] == table["Zombie"]["max_hp"]


def test_the_autopilot_holds_a_line():
    table = keep("set Aria at=Yard\nadd scout side=party init=1 at=Gate\nadd zombie init=2 at=Roof\nstart")
    table.run('set Aria ammo="Javelin:0"\nauto')
    assert "Auto: Aria holds the line" in table.log


def test_a_shooter_falls_back_and_weighs_the_parting_blow():
    table = keep("add scout init=5 at=Gate\nadd ogre init=1 at=Gate\nstart\nengage Scout\nnext\nauto")
    assert (table["Scout"]["zone"], table["Scout"]["hp"]) == ("Yard", 16)
    assert "Scout disengages" in table.log


@pytest.mark.parametrize(("name", "deed"), [("bandit", "yields"), ("wolf", "flees"), ("zombie", "goes for")])
def test_a_beaten_creature_does_what_its_type_would(name, deed):
    table = keep(f"add {name} hp=20 init=5 at=Gate\nstart\nengage B\ndamage B 19\nnext\nauto")
    assert table.log[0].startswith(f"Auto: {name.title()} {deed}")


def test_a_wizard_behind_a_fighter_falls_less_than_half_as_often():
    assert wizard_falls("ogre a zone away", 40) < wizard_falls("no zones", 40) / 2


def test_a_grapple_needs_the_same_zone_and_ends_when_the_grappler_leaves():
    table = keep("add goblin init=5 at=Yard\nstart")
    assert "same zone" in table.refusal("maneuver grapple Goblin")
    table.run("set Goblin at=Gate\nmaneuver grapple Goblin @ 20 1")
    assert (table["Goblin"]["conditions"], table["Goblin"]["engaged"]) == (["grappled"], ["Aria"])
    table.run("move Yard")
    assert table["Goblin"]["conditions"] == []


def test_the_preview_of_an_area_names_everyone_in_it():
    table = keep(f"{WREN}set Wren at=Hall\nadd 12 kobold at=Gate")
    kobolds = ", ".join(f"Kobold {number}" for number in range(1, 13))
    assert f"In Gate: Aria (same side), {kobolds}" in Preview(table.game, "Wren: cast fireball Gate").lines


def test_an_amendment_decides_a_later_move_again():
    table = keep("add ogre init=5 at=Gate auto=on\nstart\nengage Ogre\nmove Yard @ 15 1 1")
    table.run("amend 5 note nothing")
    assert (table["Aria"]["zone"], table["Aria"]["hp"]) == ("Yard", 40)


def test_a_bow_is_picked_for_another_zone():
    table = keep("add goblin init=25 at=Hall\nstart\nattack Aria")
    assert "Shortbow" in " ".join(table.log)


@pytest.mark.parametrize(("attack", "deed"), [("Staff +2 1d4", "stays behind"), ("Fire Bolt +5 1d10 fire", "goes for")])
def test_a_frail_hero_leaves_the_melee_to_the_fighter(attack, deed):
    table = keep(f'set Aria at=Yard\npc Wren hp=14 ac=12 attack="{attack}" init=30 at=Gate\nadd ogre at=Yard init=1')
    table.run("start\nauto")
    assert table.log[0].startswith(f"Auto: Wren {deed}")
    assert table["Wren"]["zone"] == "Gate"
