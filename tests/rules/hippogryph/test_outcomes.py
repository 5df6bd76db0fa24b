"""Every cell of the action-by-outcome table."""

import re

import pytest

from rules.core import events
from rules.core.errors import AgainstRules, NotUnderstood
from tests.support import Table

CAST = """
pc Ysolde
pc Piet
add Brute physical=9
element Fog
"""
ACTIONS = {
    "attack": "attack Brute",
    "existing": "advantage Fog vs=Brute",
    "new": "advantage Smoke vs=Brute",
    "overcome": "overcome vs=Brute",
}
# The actor's face and the defender's, and the outcome for the actor.
FACES = {
    "5 12": "failure",
    "9 9": "tie",
    "14 7": "success",
    "20 19": "critical",
    "19 20": "failure",
    "20 20": "tie",
}


def rolled(action, faces):
    table = Table("hippogryph", CAST)
    table.run(f"Ysolde: {ACTIONS[action]} @ {faces}")
    return table


def invokes(table, name):
    found = [each["invokes"] for each in table.state["elements"] if each["name"] == name]
    return (found[0]["party"], found[0]["foes"]) if found else None


def spoils(table):
    """The brute's stress, the free invokes on Fog and on Smoke, and the actor's hero points."""
    assert table.state["pending"] is None
    stress = table["Brute"]["stress"]["physical"]
    return stress, invokes(table, "Fog"), invokes(table, "Smoke"), table["Ysolde"]["hero_points"]


NOTHING = (0, (0, 0), None, 3)
ACCEPTED = {
    ("attack", "success"): (3, (0, 0), None, 3),
    ("attack", "critical"): (1, (0, 0), None, 4),
    ("existing", "success"): (0, (1, 0), None, 3),
    ("existing", "critical"): (0, (2, 0), None, 3),
    ("new", "success"): (0, (0, 0), (1, 0), 3),
    ("new", "critical"): (0, (0, 0), (2, 0), 3),
    ("overcome", "critical"): (0, (0, 0), None, 4),
}
BOUGHT = {
    "attack": (1, (0, 0), None, 3),
    "existing": (0, (1, 0), None, 3),
    "new": (0, (0, 0), (0, 1), 3),
    "overcome": NOTHING,
}


@pytest.mark.parametrize("faces", FACES)
@pytest.mark.parametrize("action", ACTIONS)
def test_accepting(action, faces):
    table = rolled(action, faces)
    opened = table.last.result
    assert opened["outcome"] == FACES[faces]
    assert table.state["pending"] == "roll"
    assert table.run("accept") == opened
    assert spoils(table) == ACCEPTED.get((action, FACES[faces]), NOTHING)


@pytest.mark.parametrize("faces", FACES)
@pytest.mark.parametrize("action", ACTIONS)
def test_buying_success(action, faces):
    table, outcome = rolled(action, faces), FACES[faces]
    if outcome in ("success", "critical"):
        assert "no cost to pay" in table.refusal("accept cost", NotUnderstood)
    elif (action, outcome) == ("attack", "failure"):
        assert "failed attack" in table.refusal("accept cost", AgainstRules)
    else:
        table.run('accept cost "a torn cloak"')
        assert table.log[0] == f"Ysolde succeeds at a {'minor' if outcome == 'tie' else 'major'} cost: a torn cloak"
        assert spoils(table) == BOUGHT[action]


@pytest.mark.parametrize("action", ["overcome", "advantage Fog", "advantage Smoke"])
@pytest.mark.parametrize(
    ("difficulty", "face", "outcome"),
    [(10, 9, "failure"), (10, 10, "tie"), (10, 11, "success"), (30, 20, "critical"), (20, 20, "critical")],
)
def test_against_a_difficulty(action, difficulty, face, outcome):
    result = Table("hippogryph", CAST).run(f"Ysolde: {action} difficulty={difficulty} @ {face}")
    assert result == {"outcome": outcome, "total": face, "against": difficulty}


@pytest.mark.parametrize(
    ("modifiers", "faces", "outcome"),
    [
        ((0, 30), "20 19", "critical"),
        ((30, 0), "19 20", "failure"),
        ((30, 0), "20 20", "tie"),
        ((9, 0), "1 5", "success"),
    ],
)
def test_a_twenty_outweighs_the_totals_and_a_one_does_not(modifiers, faces, outcome):
    table = Table("hippogryph", f"pc Ysolde dex={modifiers[0]}\nadd Brute dex={modifiers[1]}")
    assert table.run(f"Ysolde: attack Brute using=dex @ {faces}")["outcome"] == outcome


@pytest.mark.parametrize("action", ["attack", "overcome"])
def test_a_critical_can_be_an_advantage_in_place_of_the_point(action):
    table = rolled(action, "20 19")
    table.run("accept advantage=Smoke on=Brute")
    assert spoils(table)[2:] == ((1, 0), 3)
    assert table.state["elements"][-1]["on"] == "Brute"


@pytest.mark.parametrize(("action", "faces"), [("attack", "14 7"), ("attack", "20 20"), ("new", "20 3")])
def test_only_a_critical_attack_or_overcome_has_that_choice(action, faces):
    assert "Only a critical" in rolled(action, faces).refusal("accept advantage=Dust")


def test_a_foes_critical_feeds_the_guides_pool():
    table = Table("hippogryph", CAST + "Brute: overcome 10 @ 20\naccept")
    assert table.state["guide_points"] == table["Brute"]["hero_points"] == 3


def test_the_acting_side_chooses():
    table = rolled("overcome", "9 9")
    assert "acting side" in table.refusal("Brute: accept cost", AgainstRules)
    table.run("Piet: accept cost mental=2")
    assert (table["Ysolde"]["stress"]["mental"], table["Piet"]["stress"]["mental"]) == (2, 0)


def test_a_cost_too_big_for_the_boxes_must_be_absorbed():
    table = rolled("overcome", "2 9")
    table.run("accept cost physical=5")
    assert table.state["pending"] == "absorb"
    table.run("absorb")
    assert table["Ysolde"]["complications"]["mild"] == "Bruised"


@pytest.mark.parametrize("command", ["accept physical=1", 'accept "words"', "accept stress=2", "accept on=Piet"])
def test_arguments_that_would_be_ignored_are_refused(command):
    assert rolled("overcome", "9 9").refusal(command, NotUnderstood)


@pytest.mark.parametrize(
    ("name", "number"), [("easy", 5), ("Average", 10), ("tough", 15), ("chall", 20), ("formidable", 25), ("imp", 30)]
)
def test_the_ladder(name, number):
    assert Table("hippogryph", CAST).run(f"Ysolde: overcome {name}")["against"] == number


@pytest.mark.parametrize("difficulty", ["0", "very easy", "difficulty=very-easy", 'difficulty="Very Easy"'])
def test_very_easy_is_a_plain_success_with_no_roll(difficulty):
    table = Table("hippogryph", CAST)
    assert table.run(f"Ysolde: overcome {difficulty} @ 20")["outcome"] == "success"
    assert not table.last.record.dice
    assert spoils(table) == NOTHING


def test_a_secret_difficulty_is_kept_from_the_players():
    table = Table("hippogryph", CAST + "Ysolde: overcome 17 @ 3")
    assert "17" in " ".join(table.players_log)
    table.run("accept\nYsolde: overcome 17 secret @ 3")
    told = table.players_log
    table.run("invoke Fog")
    assert "17" not in " ".join(told + table.players_log)
    assert "secret difficulty 17" in table.log[-1]


def test_a_changed_roll_is_restated_and_not_counted_again():
    table = rolled("attack", "9 9")
    table.run("invoke Fog\naccept")
    tests = [each for step in table.game.timeline.steps for each in step.events if isinstance(each, events.Tested)]
    assert [(each.outcome, each.restated, each.opposing.natural) for each in tests] == [
        ("tie", False, 9),
        ("success", True, 9),
    ]


@pytest.mark.parametrize("command", ["overcome 0 secret", "advantage Fog difficulty=very-easy secret"])
def test_a_secret_difficulty_of_nothing_is_kept_from_them_too(command):
    table = Table("hippogryph", f"{CAST}Ysolde: {command}")
    assert "secret difficulty 0 (Very Easy)" in table.log[0]
    assert table.players_log[0].endswith(": success")
    assert not re.search("0|Easy|no roll", " ".join(table.players_log))
