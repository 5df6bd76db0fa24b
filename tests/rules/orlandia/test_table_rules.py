"""Leaving melee, surprise, spell slots, morale and potions."""

import pytest

from tests.support import Table


@pytest.fixture
def table():
    return Table(
        "orlandia",
        """
        pc Kara class=fighter level=5 hp=50/90 ac=16 attack="Sword 1d8" init=1
        add Brute hd=5 hp=200 ac=14 attack="Club 1d6" init=9
        """,
    )


def test_the_engaged_must_disengage_to_run_or_charge(table):
    table.run("start\nattack Kara @ 2\nnext")
    assert "must disengage" in table.refusal("move 31")
    assert "must disengage" in table.refusal("charge Brute")
    assert table.game.decide("move 30").record
    table.run("option run-from-melee=on\nmove 120")


def test_the_prone_must_stand_to_run_or_charge(table):
    table.run("start\ndrop-prone")
    assert all("must stand" in table.refusal(each) for each in ("move 31", "charge Kara", "disengage hasty 60"))


def test_the_surprised_lose_the_first_round_and_no_more(table):
    table.run("start surprised=Brute")
    assert table.state["active"] == "Kara"
    assert "surprised" in table.refusal("Brute: free shouts")
    table.run("next @ 1 9")
    assert (table.state["round"], table.state["active"], table["Brute"]["conditions"]) == (2, "Brute", [])


def test_when_all_are_surprised_the_fight_opens_in_the_second_round(table):
    table.run("start surprised=party,foes")
    assert table.state["round"] == 2


def test_slots_are_spent_by_level_and_come_back_with_a_new_day(table):
    table.run("set Kara slots=2,1\nKara: cast 2\nKara: cast 0")
    assert table["Kara"]["slots"] == [2, 0]
    assert all("no level" in table.refusal(f"Kara: cast {level}") for level in (2, 3))
    table.run("rest")
    assert table["Kara"]["slots"] == [2, 1]


def test_each_kind_checks_morale_once_and_the_undead_never_do(table):
    table.run("add 2 orc\nadd skeleton\nmorale @ 7 10")
    assert [one["name"] for one in table.state["combatants"] if one["conditions"]] == ["Orc 1", "Orc 2"]
    table.run("morale C @ 11")
    assert table["Orc 1"]["conditions"] == []


def test_on_autopilot_the_fleeing_flee(table):
    table.run("start\nmorale @ 1\nauto")
    assert table.state["order"] == ["Kara"]


def test_a_potion_is_drunk_once_from_ones_own_loot_or_the_partys(table):
    table.run('loot "2 potions of healing"\nKara: use potion @ 3\nKara: item potion @ 4')
    assert (table["Kara"]["hp"], table.state["loot"]) == (57, [])
    assert "has no" in table.refusal("Kara: use potion")
