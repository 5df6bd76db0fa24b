import pytest

from rules.core.errors import AgainstRules, NotUnderstood
from tests.rules.orlandia.tables import NEXT_ROUND, armour, duel


@pytest.mark.parametrize(("feet", "acs"), [(30, (16, 16)), (31, (14, 16)), (60, (14, 16)), (61, (12, 18))])
def test_running_changes_ac_until_the_next_turn(feet, acs):
    fight = duel(f"move {feet}\nnext")
    assert armour(fight) == acs
    assert fight.run("attack Hild @ 2")["against"] == acs[0]
    assert fight.run("undo\nattack Hild with=sling @ 2")["against"] == acs[1]
    fight.run("next @ 9 3")
    assert armour(fight) == (16, 16)


def test_runs_outside_a_fight_do_not_add_up():
    assert armour(duel("end\nHild: move 60\nHild: move 120")) == (12, 18)


def test_a_short_move_takes_the_normal_action_when_the_simple_one_is_gone():
    assert duel("item\nmove 5")["Hild"]["budget"]["normal"] == 0


def test_two_moves_stay_within_normal_movement():
    assert "stay within 30 ft" in duel("move 20").refusal("move 15", AgainstRules)
    assert duel("move 20\nmove 10")["Hild"]["budget"]["simple"] == 0


@pytest.mark.parametrize(
    ("before", "most"),
    [
        ("", 120),
        ("option terrain=difficult", 30),
        ("option visibility=limited", 30),
        ("condition Hild blind", 30),
        ("option terrain=difficult terrain-limit=2", 60),
    ],
)
@pytest.mark.parametrize("verb", ["move", "disengage hasty"])
def test_the_furthest_that_one_can_go(verb, before, most):
    fight = duel(before)
    assert f"no more than {most} ft" in fight.refusal(f"{verb} {most + 1}", AgainstRules)
    fight.run(f"{verb} {most}")


def test_a_fighting_disengage_is_short_and_safe():
    fight = duel("attack Raider @ 2\n" + NEXT_ROUND)
    assert fight["Raider"]["engaged"] == ["Hild"]
    assert "half of normal movement" in fight.refusal("disengage fighting 16", AgainstRules)
    fight.run("disengage fighting 15 @ 20 6")
    assert (fight["Hild"]["hp"], armour(fight), fight["Raider"]["engaged"]) == (30, (16, 16), [])


def test_a_hasty_disengage_draws_a_free_attack_from_each_foe_in_tag_order():
    fight = duel("add orc init=5\nadd ogre init=1\nengage orc,Raider\ndisengage hasty 120 @ 12 6 13 8")
    assert (fight["Hild"]["hp"], armour(fight), fight["Hild"]["engaged"]) == (16, (14, 14), [])
    assert fight["Orc"]["budget"]["extended"] == 1
    fight.run("next\nnext\nnext\nnext @ 1 2 3 4")
    assert armour(fight) == (16, 16)


def test_whoever_disengages_does_nothing_else():
    assert "does nothing else" in duel("door").refusal("disengage fighting", AgainstRules)


def test_falling_ends_an_engagement():
    assert duel("engage Raider\ndamage Raider 40")["Hild"]["engaged"] == []


def test_evading_guards_against_one_foe_until_the_next_turn():
    fight = duel("add orc init=1\nevade Raider\nnext")
    assert fight.run("attack Hild with=sling @ 2")["against"] == 20
    assert fight.run("next\nattack Hild @ 2")["against"] == 16
    assert fight.run("next @ 9 3 1\nnext\nattack Hild @ 2")["against"] == 16


def test_dropping_prone_lasts_until_one_stands():
    fight = duel(f"drop-prone\n{NEXT_ROUND}")
    assert fight["Hild"]["conditions"] == ["prone"]
    fight.run("stand")
    assert fight["Hild"]["conditions"] == []
    assert "not prone" in duel().refusal("stand", AgainstRules)


def test_a_monster_that_flees_leaves_unless_the_free_attack_fells_it():
    fight = duel("set Raider hp=3\nengage Raider")
    assert "disengage hasty" in fight.refusal("flee", NotUnderstood)
    fight.run("next\nflee @ 7 1")
    assert fight["Raider"]["status"] == "dead"
    fight.run("undo\nflee @ 6")
    assert (fight.state["order"], fight.state["round"]) == (["Hild"], 2)
    assert "whole round" in duel("next\nitem").refusal("flee", AgainstRules)


@pytest.mark.parametrize(
    "script",
    [
        "end\nHild: engage Raider\nset Raider group=late",
        "add orc group=late\nengage orc force",
        "add orc group=late\norc: engage Hild force",
    ],
)
def test_nobody_is_in_melee_with_one_who_has_not_entered(script):
    assert duel(script)["Hild"]["engaged"] == []
