import pytest

from rules.core.errors import AgainstRules
from tests.support import Table

CAST = """
pc Ysolde element=Proud
pc Piet
add Brute physical=9
"""


def hit(stress, flag=""):
    return Table("hippogryph", f"{CAST}Brute: attack Ysolde {flag} @ 15 5\naccept stress={stress}")


def taken(table):
    hero = table["Ysolde"]
    return hero["stress"]["physical"], [severity for severity, words in hero["complications"].items() if words]


@pytest.mark.parametrize(
    ("options", "margin", "stress"),
    [("", 1, 1), ("", 3, 1), ("", 4, 2), ("", 18, 6), ("margin-per-stress=1", 7, 7), ("least-stress=2", 1, 2)],
)
def test_a_hit_does_a_share_of_the_margin(options, margin, stress):
    table = Table("hippogryph", CAST + (options and f"option {options}"))
    table.run(f"Ysolde: attack Brute @ {1 + margin} 1\naccept")
    assert table["Brute"]["stress"]["physical"] == stress


@pytest.mark.parametrize(
    ("stress", "boxes", "complications"),
    [
        (3, 3, []),
        (4, 2, ["mild"]),
        (5, 3, ["mild"]),
        (6, 2, ["moderate"]),
        (9, 3, ["mild", "moderate"]),
        (11, 3, ["mild", "severe"]),
        (15, 3, ["mild", "moderate", "severe"]),
    ],
)
def test_the_cheapest_way(stress, boxes, complications):
    table = hit(stress)
    assert table.run("absorb") == {"outcome": "success", "total": 15, "against": 5}
    assert taken(table) == (boxes, complications)
    assert table.state["pending"] is None


def test_too_much_takes_them_out_with_no_choice():
    table = hit(16)
    assert (table["Ysolde"]["status"], table.state["pending"]) == ("out", None)


def test_with_no_free_slot_there_is_no_choice():
    table = hit(12)
    table.run("absorb mild=A moderate=B severe=C\nstress Ysolde 2")
    assert (taken(table)[0], table.state["pending"]) == (2, None)


def test_a_mental_hit_marks_mental_boxes():
    table = hit(4, "mental")
    table.run("absorb")
    assert table["Ysolde"]["stress"] == {"physical": 0, "mental": 2}
    assert table["Ysolde"]["complications"]["mild"] == "Rattled"


def test_a_complication_is_an_element_with_a_free_invoke_for_the_attacker():
    table = hit(5)
    table.run('absorb moderate="Cracked rib"')
    assert taken(table) == (1, ["moderate"])
    assert {"name": "Cracked rib", "on": "Ysolde", "invokes": {"party": 0, "foes": 1}} in table.state["elements"]
    table.run('set Ysolde moderate="Bound rib"\nstress Ysolde 4')
    assert '"Bound rib"' in table.refusal("absorb moderate=Again")
    table.run("absorb\nrecover Ysolde moderate")
    assert [each["name"] for each in table.state["elements"]] == ["Proud", "Bruised"]
    assert "no moderate" in table.refusal("recover Ysolde moderate")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("absorb stress=3", "absorbs 3 of 5"),
        ("absorb stress=5", "only 3"),
        ("absorb stress=0 mild=Cut", "absorbs 2 of 5"),
        ("absorb mild=Cut moderate=cut", "already"),
        ("absorb severe=Proud", "already"),
        ("absorb mild=?", "Give words for Ysolde's mild complication"),
        ("absorb mild=Cut taken-out", "not both"),
        ("Piet: absorb", "Piet was not hit"),
        ("invoke Proud", "settled"),
    ],
)
def test_ways_that_do_not_work(command, why):
    assert why in hit(5).refusal(command)


def test_more_boxes_than_the_hit_is_a_slip():
    assert "only 1 stress" in hit(1).refusal("absorb stress=3", AgainstRules)


@pytest.mark.parametrize("command", ["taken-out", "absorb taken-out"])
def test_giving_in(command):
    table = hit(1)
    table.run(command)
    assert (table["Ysolde"]["status"], table["Ysolde"]["hero_points"], table.state["pending"]) == ("out", 3, None)


def test_several_hits_wait_in_turn():
    table = Table("hippogryph", CAST + "stress party 2 mental\nPiet: absorb")
    assert "Ysolde to absorb 2 mental" in table.refusal("start")
    table.run("absorb")
    assert table["Ysolde"]["stress"] == table["Piet"]["stress"] == {"physical": 0, "mental": 2}


def test_harm_is_reported_once_with_its_source():
    table = hit(5)
    table.run("absorb")
    harms = [harm for step in table.game.timeline.steps for event in step.events if (harm := event.harm())]
    assert [(harm.source, harm.target, harm.amount) for harm in harms] == [(3, 1, 5)]


def test_players_are_not_told_a_foes_boxes():
    table = Table("hippogryph", CAST + "stress Brute 4")
    assert table.players_log == ["Brute takes physical stress"]


def test_conceding_pays_only_for_this_scenes_complications():
    table = hit(4)
    assert "before a roll" in table.refusal("Ysolde: concede", AgainstRules)
    table.run("absorb\nend\nstress Ysolde 4\nabsorb\nYsolde: concede I drop my sword")
    assert table.log[0] == "Ysolde concedes: I drop my sword"
    assert (table["Ysolde"]["status"], table["Ysolde"]["hero_points"]) == ("out", 5)
    assert "out of the scene" in table.refusal("Ysolde: concede")


def test_the_end_of_a_scene_brings_heroes_back_and_retires_beaten_foes():
    table = hit(5)
    table.run("absorb\nYsolde: concede\nstress Brute 10\nend")
    assert table.state["order"] == ["Ysolde", "Piet"]
    assert (table["Ysolde"]["status"], *taken(table)) == ("up", 0, ["mild"])
