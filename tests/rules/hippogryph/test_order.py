"""Hand-off, the one action, and waiting on a choice."""

import pytest

from rules.core.errors import AgainstRules
from tests.support import Table

CAST = """
pc Ysolde element=Proud
pc Piet
add Lurker group=later
add Brute
start Brute
"""
ROLL = "attack Ysolde @ 10 5"
HIT = f"{ROLL}\naccept"


@pytest.fixture
def table():
    return Table("hippogryph", CAST)


def turn(table):
    return table.state["round"], table.state["active"]


def test_the_last_to_act_picks_anyone_to_open_the_next_round(table):
    table.run("handoff Piet")
    assert "pick Ysolde" in table.refusal("next Brute", AgainstRules)
    table.run("next\novercome 0\nnext Ysolde")
    assert turn(table) == (2, "Ysolde")
    assert table["Ysolde"]["budget"] == {"action": 1}


def test_newcomers_take_their_place_in_tag_order(table):
    assert "has not entered" in table.refusal("next Lurker")
    table.run("enter later\nnext\nnext\nnext")
    assert table.state["order"] == ["Ysolde", "Piet", "Lurker", "Brute"]
    assert turn(table) == (1, "Lurker")


def test_those_who_are_out_are_neither_picked_nor_waited_for(table):
    table.run("Ysolde: concede")
    assert "out of the scene" in table.refusal("next Ysolde")
    table.run("next\nnext Brute")
    assert turn(table) == (2, "Brute")


def test_one_action_and_only_on_your_turn(table):
    assert "not Piet's turn" in table.refusal("Piet: overcome 5", AgainstRules)
    table.run("overcome 0")
    assert "one action" in table.refusal("attack Piet", AgainstRules)
    table.run("Piet: overcome 0 force\nnext Piet")
    assert table["Piet"]["budget"] == {"action": 1}


@pytest.mark.parametrize(("setup", "awaited"), [(ROLL, "Brute to accept"), (HIT, "Ysolde to absorb 2")])
@pytest.mark.parametrize(
    "command",
    ["next", "handoff Piet", "end", "overcome 5", "attack Piet", "advantage X", "compel A Proud", "Piet: concede"],
)
def test_other_actions_wait(table, setup, awaited, command):
    table.run(setup)
    assert awaited in table.refusal(command, AgainstRules)


@pytest.mark.parametrize(("setup", "pending"), [(ROLL, "roll"), (HIT, "absorb")])
def test_bookkeeping_does_not_wait(table, setup, pending):
    table.run(setup)
    table.run("note hm\nroll d6\nset A dex=1\nrename A Yso\ncondition A prone\nelement Rain\nadd Crony\nremove Piet")
    assert table.state["pending"] == pending


def test_forcing_on_settles_the_choice_the_default_way(table):
    table.run(f"{ROLL}\nnext force")
    assert (table["Ysolde"]["stress"]["physical"], table.state["pending"]) == (2, None)


@pytest.mark.parametrize("leaving", ["remove Ysolde", "remove Brute", "set Ysolde status=out", "Ysolde: concede force"])
def test_a_roll_is_void_when_someone_in_it_leaves(table, leaving):
    table.run(f"{ROLL}\n{leaving}")
    assert table.state["pending"] is None


def test_a_hit_outlives_its_source_but_not_its_target(table):
    table.run(f"{HIT}\nremove Brute\nabsorb mild=Cut")
    assert table["Ysolde"]["complications"]["mild"] == "Cut"
    table.run("undo\nremove Ysolde")
    assert table.state["pending"] is None


def test_undo_works_at_every_point(table):
    states = []
    for command in (ROLL, "Ysolde: invoke Proud", "invoke Proud reroll force @ 19", "accept", "absorb", "next", "end"):
        states.append(table.state)
        table.run(command)
    for state in reversed(states):
        table.run("undo")
        assert table.state == state
