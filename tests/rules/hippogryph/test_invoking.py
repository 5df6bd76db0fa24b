"""Elements, free invokes and hero points."""

import pytest

from rules.core.errors import AgainstRules, Ambiguous
from tests.support import Table

CAST = """
pc Ysolde dex=1 element="Sure-footed"
pc Piet
add Brute element="Slow to turn" physical=9
element "Thick fog"
"""


@pytest.fixture
def table():
    return Table("hippogryph", CAST)


def names(table):
    return [each["name"] for each in table.state["elements"]]


def test_free_invokes_belong_to_one_side_and_are_spent_first(table):
    table.run('element "thick fog" foes=1\nYsolde: attack Brute @ 10 10\ninvoke fog\naccept')
    assert table["Ysolde"]["hero_points"] == 2
    assert table.run("Piet: attack Brute @ 11 10\nBrute: invoke fog") == {
        "outcome": "failure",
        "total": 11,
        "against": 12,
    }
    assert table.state["guide_points"] == 2
    assert table.state["elements"][0]["invokes"] == {"party": 0, "foes": 0}


def test_a_reroll_keeps_the_bonuses_and_the_new_die_stands(table):
    table.run("Ysolde: overcome 15 using=dex @ 20\ninvoke sure")
    assert table.run("invoke fog reroll @ 4") == {"outcome": "failure", "total": 7, "against": 15}


def test_a_defender_can_reroll_into_a_twenty(table):
    assert table.run("Brute: attack Piet @ 20 3\nPiet: invoke fog reroll @ 20")["outcome"] == "tie"


def test_invoking_on_called_totals(table):
    assert table.run("Ysolde: overcome 15 using=dex total=14\ninvoke sure")["total"] == 16
    assert table.run("invoke fog reroll total=9")["total"] == 9


def test_each_element_counts_once_a_roll(table):
    table.run("Ysolde: attack Brute\ninvoke fog")
    assert "once" in table.refusal("invoke fog reroll", AgainstRules)
    assert "once" in table.refusal("Brute: invoke fog", AgainstRules)


def test_a_bystander_invokes_only_by_the_gms_ruling(table):
    table.run("Ysolde: attack Brute @ 10 10")
    assert "not in this roll" in table.refusal("Piet: invoke fog", AgainstRules)
    assert table.run("Piet: invoke fog force")["total"] == 12
    assert table["Piet"]["hero_points"] == 2


def test_the_guides_pool_is_shared_and_refills_each_scene(table):
    table.run("add Crony\nBrute: overcome 9\ninvoke fog\naccept force\nCrony: overcome 9 @ 1\ninvoke fog")
    table.run("pool 0")
    assert "The guide has no hero point" in table.refusal("invoke slow", AgainstRules)
    table.run("accept\nend")
    assert table["Crony"]["hero_points"] == table["Brute"]["hero_points"] == 2
    table.run("set Crony hero-points=5")
    assert table["Brute"]["hero_points"] == 5


def test_a_hostile_invoke_pays_its_victim_when_the_scene_ends(table):
    table.run("Brute: attack Ysolde @ 1 10\ninvoke sure\nYsolde: invoke slow\naccept")
    assert (table["Ysolde"]["hero_points"], table.state["guide_points"]) == (2, 1)
    table.run("end")
    assert (table["Ysolde"]["hero_points"], table.state["guide_points"]) == (3, 3)
    table.run("end")
    assert (table["Ysolde"]["hero_points"], table.state["guide_points"]) == (3, 2)


def test_free_invokes_and_bystanders_elements_pay_nobody(table):
    table.run("element Sure-footed foes=1\nBrute: attack Ysolde @ 1 10\ninvoke sure\naccept")
    table.run("Brute: attack Piet @ 1 10\ninvoke sure\naccept\nend")
    assert table["Ysolde"]["hero_points"] == 3


def test_among_namesakes_the_one_in_the_roll_is_meant(table):
    table.run("add 2 Crony element=Jumpy\nYsolde: attack c2 @ 5 5\ninvoke jumpy")
    assert 'invokes "Jumpy" on Crony 2' in table.log[0]
    table.run("accept\nYsolde: overcome 9")
    assert "on=" in table.refusal("invoke jumpy", Ambiguous)
    table.run("invoke jumpy on=c1")
    assert "on Crony 1" in table.log[0]


@pytest.mark.parametrize(
    ("command", "ysolde", "piet", "guide"),
    [
        ("compel Ysolde sure", 4, 3, 2),
        ("compel Ysolde fog refuse", 2, 3, 2),
        ("Brute: compel Ysolde sure", 4, 3, 2),
        ("Piet: compel Ysolde sure", 4, 2, 2),
        ("Piet: compel Brute slow", 3, 2, 3),
        ("Piet: compel Brute slow refuse", 3, 2, 1),
    ],
)
def test_compels(table, command, ysolde, piet, guide):
    table.run(f"start Piet\n{command}")
    assert (table["Ysolde"]["hero_points"], table["Piet"]["hero_points"]) == (ysolde, piet)
    assert table.state["guide_points"] == guide


def test_a_compel_needs_an_element_and_refusing_needs_a_point(table):
    table.run("set Ysolde hero-points=0")
    assert "no element" in table.refusal("compel Ysolde Greedy")
    assert "no hero point" in table.refusal("compel Ysolde sure refuse", AgainstRules)


def test_what_outlasts_a_scene(table):
    table.run("element Cursed on=Piet\nelement Soaked on=Piet brief\nYsolde: advantage Hidden on=Ysolde difficulty=0")
    table.run("end")
    assert names(table) == ["Sure-footed", "Cursed", "Slow to turn"]


def test_dropping_an_element(table):
    assert "true already" in table.refusal('element "THICK FOG"')
    table.run("drop fog\ndrop slow")
    assert names(table) == ["Sure-footed"]


def test_an_unseen_foes_elements_are_not_announced(table):
    table.run("add Lurker hidden=yes\nelement Patient on=Lurker")
    assert table.log
    assert not table.players_log
