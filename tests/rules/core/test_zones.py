"""The field, placing, and distance, which every system shares."""

import pytest

from rules.core import zones
from rules.registry import SYSTEMS
from tests.support import Table


@pytest.fixture
def table():
    return Table("londolon", "zones Gate Yard Hall Tower\npc Aria hp=9 at=Gate\npc Bron hp=9 at=ya\npc Cato hp=9")


def ways(table):
    return {zone["name"]: zone["next"] for zone in table.state["zones"]}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_has_places(system):
    table = Table(system, "pc Aria")
    assert (table.state["zones"], table["Aria"]["zone"], table["Aria"]["engaged"]) == ([], None, [])
    table.run("zones Gate Yard\nset Aria at=gate\nAria: move Yard")
    assert table["Aria"]["zone"] == "Yard"


@pytest.mark.parametrize("line", ['Gate "Great Hall"', "Gate, Great Hall", '"Gate", "Great Hall"'])
def test_a_name_may_have_spaces(line):
    assert ways(Table("londolon", f"zones {line}")) == {"Gate": ["Great Hall"], "Great Hall": ["Gate"]}


def test_zone_adds_joins_parts_and_removes(table):
    table.run("zone Loft next=Yard,Tower difficult\nzone Gate next=Loft\nzone Hall next=none\nzone Yard remove")
    assert ways(table) == {"Gate": ["Loft"], "Hall": [], "Tower": ["Loft"], "Loft": ["Gate", "Tower"]}
    assert table["Bron"]["zone"] is None
    assert "No way leads from Gate to Hall" in table.refusal("Aria: move Hall")


def test_a_new_field_keeps_only_those_whose_zone_is_still_there(table):
    table.run("zones Cellar gate")
    assert (table["Aria"]["zone"], table["Bron"]["zone"]) == ("Gate", None)
    table.run("zones none")
    assert (table.state["zones"], table["Aria"]["zone"]) == ([], None)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("zones Gate gate", "named twice"),
        ("zones 1 2", "needs a letter"),
        ("zones Gate next=Yard", "only names"),
        ("zone Gate next=Gate", "itself"),
        ("set Aria at=Yrad", "Did you mean Yard"),
        ("Aria: move Gate", "already"),
        ("Cato: move Gate", "in no zone"),
        ("damage Tower 1", "Nobody is in Tower"),
    ],
)
def test_a_slip_is_refused_by_name(table, command, cause):
    assert cause in table.refusal(command)


def test_a_zones_name_stands_for_those_in_it(table):
    table.run("set Cato at=Yard\ndamage Yard 2")
    assert [table[name]["hp"] for name in ("Aria", "Bron", "Cato")] == [9, 7, 7]


@pytest.mark.parametrize(
    ("zone", "least"), [("Gate", 10), ("Yard", 30), ("Hall", 55), ("Tower", 80)], ids=lambda value: str(value)
)
def test_the_bands_of_an_aura(table, zone, least):
    table.run(f"set Bron at={zone}")
    assert [zones.within(table.game.state, 1, 2, feet) for feet in (least - 5, least)] == [False, True]
    assert zones.within(table.game.state, 1, 3, least) is None
