import pytest

from tests.support import Table

AMBUSH = """
pc Aria hp=40 ac=15 init=5
pc Bron hp=40 ac=15 init=4
add 3 goblin init=12
start
"""
HIT = "15 1 "


@pytest.fixture
def fight():
    return Table("londolon", AMBUSH)


def hit_points(fight):
    return [fight[name]["hp"] for name in ("Aria", "Bron")]


def next_up(fight):
    fight.run("next")
    return fight.state["active"]


def test_targets_are_dealt_out_and_summed_and_next_passes_them_all(fight):
    fight.run(f"goblin*: attack Aria,Bron @ {HIT * 3}")
    assert fight.log[-1] == "3 attacks, 3 hits: Aria takes 6 and Bron takes 3"
    assert (fight.state["active"], next_up(fight)) == ("Goblin 1", "Aria")


@pytest.mark.parametrize(
    ("command", "following"),
    [
        ("C,D: attack Aria", "Goblin 3"),
        ("D,E: dodge", "Aria"),
        ("C: attack Aria", "Goblin 2"),
        ("force C,D,E: attack Aria", "Goblin 2"),
        ("D,E: attack Aria opportunity", "Goblin 2"),
        ("C,D,E: check stealth dc=10", "Goblin 2"),
    ],
)
def test_next_passes_only_those_who_have_acted_together(fight, command, following):
    fight.run(command)
    assert next_up(fight) == following


def test_each_has_a_whole_turn_and_no_more(fight):
    fight.run("C,D,E: move 10\nC,D,E: attack Aria @ 1 1 1\nD: disengage bonus\nE: move 20")
    assert fight["Goblin 3"]["budget"]["movement"] == 0
    assert "used the action" in fight.refusal("C,D,E: attack Aria")
    fight.run("next\nnext\nnext\nC,D,E: attack Aria @ 1 1 1")
    assert fight.log[-1] == "3 attacks, 0 hits"


def test_others_may_not_join(fight):
    fight.run("add wolf init=12\nadd goblin init=3")
    for command in ("D: attack Aria", "C,F: attack Aria", "C,G: attack Aria"):
        assert "turn" in fight.refusal(command)
    fight.refusal("C: attack Aria,Bron")


def test_the_dead_the_helpless_and_the_empty_handed_sit_out(fight):
    fight.run("add goblin init=12\nkill D\ncondition E stunned\nset F ammo=Shortbow:0")
    fight.run(f"goblin*: attack Aria with=Shortbow @ {HIT * 3}")
    assert (hit_points(fight), next_up(fight)) == ([37, 40], "Aria")


def test_blows_pass_over_the_fallen_and_stop_with_the_last(fight):
    fight.run(f"set A hp=1\nset B hp=1\nC,D,E: attack party @ {HIT * 3}")
    assert (hit_points(fight), fight["Aria"]["death_saves"]["failures"]) == ([0, 0], 0)
    assert next_up(fight) == "Goblin 3"


def test_conditions_end_at_the_edges_of_a_shared_turn(fight):
    fight.run("condition D slowed until=start of=D\ncondition E marked until=end of=E\nC,D,E: dodge")
    assert "slowed" not in fight["Goblin 2"]["conditions"]
    assert "marked" in fight["Goblin 3"]["conditions"]
    fight.run("next")
    assert "marked" not in fight["Goblin 3"]["conditions"]


def test_each_multiattack_goes_to_one_target():
    fight = Table("londolon", AMBUSH.replace("goblin", "brown bear"))
    fight.run(f"C,D: multiattack party average @ {'19 ' * 4}")
    assert (hit_points(fight), next_up(fight)) == ([21, 21], "Brown Bear 3")


def test_a_reaction_can_answer_any_blow_of_the_volley(fight):
    fight.run(f"C,D: attack Aria,Bron @ {HIT * 2}\nAria: revise miss")
    assert hit_points(fight) == [40, 37]


def test_a_volley_with_a_hidden_member_is_not_summed_for_the_players(fight):
    fight.run(f"set E hidden=yes\nC,D,E: attack Aria @ {HIT * 3}")
    assert not any("3 attacks" in line for line in fight.players_log)


def test_a_breath_is_summed_up_by_fate(fight):
    fight.run("set C hp=30\nsave A,B,C,D,E dex 15 20 fire half @ 20 1 1 1 1")
    assert (
        fight.log[-1].removeprefix("1 of 5 saved: ")
        == "Aria takes 10; Bron, Goblin 1 take 20 each; Goblin 2, Goblin 3 take 20 each (dead)"
    )
    assert fight.players_log[-1] == "1 of 5 saved: Aria takes 10 and Bron takes 20"


def test_what_happens_as_a_turn_starts_happens_to_each(fight):
    fight.run(f"condition D burning 9 fire\ngoblin*: attack Aria @ {HIT * 3}")
    assert (fight["Goblin 2"]["status"], hit_points(fight)) == ("dead", [34, 40])


def test_a_spell_needs_no_caster_to_be_saved_against(fight):
    fight.run(f"save A,B fireball 15 level=4 @ {'2 ' * 9} 1 20")
    assert hit_points(fight) == [22, 31]
    assert "own level" in fight.refusal("save A fireball 15 level=2")
