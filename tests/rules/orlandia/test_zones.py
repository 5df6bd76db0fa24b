import pytest

from tests.support import Table


@pytest.fixture
def table():
    return Table(
        "orlandia",
        """zones Gate Yard Hall Keep
        pc Kara class=fighter level=4 hp=30 ac=16 attack="Sword 1d8" init=9 at=Gate
        add Brute hd=3 hp=30 ac=14 attack="Club 1d6" init=1 at=Hall
        start""",
    )


def test_a_step_is_priced_as_25_feet(table):
    table.run("move Yard")
    assert (table["Kara"]["budget"]["normal"], table["Kara"]["budget"]["simple"]) == (0, 1)
    table.run("undo\nmove Hall")
    assert table["Kara"]["ac_melee"] < 16


def test_melee_needs_the_same_zone_and_a_bow_is_picked_for_another(table):
    for command in ("attack Brute", "grapple Brute", "engage Brute", "pummel Brute"):
        assert "same zone" in table.refusal(command)
    table.run('set Kara attack="Sword 1d8" attack="Bow 1d6 ranged"\nattack Brute @ 15 4')
    assert (table["Brute"]["hp"], table["Kara"]["engaged"]) == (26, [])


def test_a_charge_needs_room_and_clear_ground(table):
    table.run("charge Brute @ 15 4")
    assert (table["Kara"]["zone"], table["Brute"]["hp"], table["Kara"]["engaged"]) == ("Hall", 24, ["Brute"])
    table.run("undo\nzone Yard difficult")
    assert "difficult" in table.refusal("charge Brute")
    table.run("undo\nset Brute at=Yard")
    assert "30 to 60 ft" in table.refusal("charge Brute")


def test_the_engaged_leave_only_by_disengaging(table):
    table.run("set Brute at=Gate\nengage Brute")
    assert "must disengage" in table.refusal("move Yard")
    table.run("disengage hasty Yard @ 19 3")
    assert (table["Kara"]["zone"], table["Kara"]["hp"], table["Kara"]["engaged"]) == ("Yard", 27, [])


def test_the_autopilot_charges_or_closes(table):
    table.run("set Brute at=Keep\nauto")
    assert table["Kara"]["zone"] == "Hall"
    table.run("undo\nundo\nauto")
    assert "charges" in " ".join(table.log)


def test_the_autopilot_waits_in_front_of_an_archer(table):
    table.run('pc Ash class=ranger level=2 hp=9 ac=12 attack="Bow 1d8 ranged" at=Gate init=2\nset Kara at=Yard\nauto')
    assert "Auto: Kara holds the line" in table.log
