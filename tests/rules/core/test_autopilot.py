import pytest

from rules.core.autopilot.loop import Chose
from rules.core.errors import AgainstRules, NotUnderstood, Question
from rules.core.events import Overruled
from rules.core.odds.preview import preview
from rules.core.play import Answers
from tests.support import Table

ARIA = 'pc Aria hp=400 ac=15 attack="Longsword +5 1d8+3 slashing"'


def ambush(*more, seed=1):
    """Aria goes first, and then two ogres."""
    return Table("londolon", "\n".join([f"{ARIA} init=20", "add 2 ogre init=5", *more, "start"]), seed)


def attackers(table):
    return [line.split(" →")[0] for line in table.log if " → " in line and " vs AC" in line]


def test_auto_plays_one_turn_as_one_step_and_says_why():
    table = ambush()
    before = table.state
    table.run("auto")
    assert attackers(table) == ["Aria"]
    assert table.log[0].startswith("Auto: Aria ")
    assert not any("Auto" in line for line in table.players_log)
    assert table.state["active"] == "Ogre 1"
    table.run("undo")
    assert table.state == before


def test_auto_all_stops_with_one_side_left_and_does_not_end_the_fight():
    table = ambush()
    result = table.run("auto all")
    assert result["winner"] == "party"
    assert table.state["round"] == result["round"] > 1
    assert table["Ogre 1"]["status"] == table["Ogre 2"]["status"] == "dead"
    assert table.log[-2].endswith("dead")
    assert table.log[-1] == "Only the party is left standing"
    assert not any(isinstance(event, Overruled) for event in table.last.record.events)
    assert "not two sides" in table.refusal("auto all")


def test_auto_all_gives_up_after_a_hundred_rounds():
    table = Table("londolon", "add frog side=party\nadd frog\nstart")
    assert table.run("auto all") == {"winner": None, "round": 101}
    assert table.log[-1] == "Neither side has won after 100 rounds"


def test_auto_needs_a_fight_and_the_actors_own_turn():
    assert "start" in Table("londolon", ARIA).refusal("auto")
    assert ambush().refusal("Ogre 1: auto") == "It is not Ogre 1's turn"


def test_next_plays_automatic_turns_and_stops_at_anyone_elses():
    table = ambush("set foes auto=on")
    table.run("next")
    assert attackers(table) == ["Ogre 1", "Ogre 2"]
    assert (table.state["round"], table.state["active"]) == (2, "Aria")
    table.run("set Ogre 2 auto=off\nnext")
    assert attackers(table) == ["Ogre 1"]
    assert table.state["active"] == "Ogre 2"


def test_next_plays_an_automatic_turn_that_has_begun_and_does_not_skip_it():
    table = Table("londolon", f"{ARIA} init=1\nadd ogre init=5 auto=on\nstart")
    assert table.state["active"] == "Ogre"
    table.run("next")
    assert attackers(table) == ["Ogre"]
    assert (table.state["round"], table.state["active"]) == (1, "Aria")


def test_auto_carries_on_through_the_automatic_turns_that_follow():
    table = ambush("set foes auto=on")
    table.run("auto")
    assert attackers(table) == ["Aria", "Ogre 1", "Ogre 2"]


def test_next_only_passes_the_turn_once_one_side_is_left():
    table = ambush("add wolf side=party init=10 auto=on")
    table.run("damage foes 99\nnext")
    assert (table.state["round"], table.state["active"]) == (1, "Wolf")


def test_a_hero_with_too_few_numbers_is_named_with_what_is_missing():
    table = Table("londolon", "pc Aria init=20\npc Bron hp=20 ac=12 init=10\nadd ogre init=1\nstart")
    assert "Aria has no hp, ac and attack; Bron has no attack" in table.refusal("auto all", NotUnderstood)
    assert "Aria has no attack." in table.refusal("auto", NotUnderstood)


def test_next_stops_at_an_automatic_creature_with_too_few_numbers_and_the_gm_may_skip_it():
    table = ambush("add Thing hp=9 init=10 auto=on")
    table.run("next")
    assert table.state["active"] == "Thing"
    assert "Thing has no attack" in table.refusal("next", AgainstRules)
    table.run("force next")
    assert table.state["active"] == "Ogre 1"


def test_a_monster_on_autopilot_asks_about_an_armour_class_that_it_does_not_know():
    table = Table("londolon", "pc Aria init=1\nadd ogre init=5\nstart")
    assert "Aria's AC is not known" in table.refusal("auto")
    with pytest.raises(Question, match="hit Aria"):
        table.game.decide("auto", Answers(can_ask=True))


def test_only_heroes_at_the_table_are_asked_to_roll():
    table = Table("londolon", f'{ARIA} init=20\nadd "red dragon wyrmling" init=5\nstart\noption players-roll=on')
    table.game.decide("auto all", Answers(can_ask=True))
    table.run("auto", Answers(can_ask=True))
    with pytest.raises(Question, match="Aria, Dex save"):
        table.game.decide("auto", Answers(can_ask=True))


def hippogryph_hit():
    """A giant's automatic attack has hit Maja, who has more than one way to absorb it."""
    for seed in range(50):
        table = Table("hippogryph", "pc Maja physical=6\nadd Giant str=4 tactic=brute\nstart Giant\nauto", seed)
        if table.state["pending"]:
            return table
    raise AssertionError("The giant never hit")


def test_auto_stops_for_a_players_choice_until_that_is_handed_over():
    table = hippogryph_hit()
    assert table.state["active"] == "Giant"
    assert "The choice is Maja's" in table.refusal(f"{table.state['active']}: auto")
    table.run("Maja: auto")
    assert not table.state["pending"]
    assert table.state["active"] == "Maja"


def test_an_automatic_foe_makes_its_own_choices_in_a_players_turn():
    table = Table("hippogryph", "pc Maja\nadd Giant physical=6 auto=on\nstart Maja\nattack Giant @ 12 10")
    if table.state["pending"]:
        table.run("accept")
    assert not table.state["pending"]
    assert table["Giant"]["stress"]["physical"] > 0
    assert table.state["active"] == "Maja"


@pytest.mark.parametrize("tactic", ["cunning", "random"])
def test_an_automatic_step_is_decided_again_with_the_same_dice_when_an_earlier_one_is_amended(tactic):
    table = ambush(f"set foes auto=on tactic={tactic}")
    table.run("damage Aria 10\nnext\nauto")
    hp = {one["name"]: one["hp"] for one in table.state["combatants"]}
    table.run(f"amend {len(table.game.timeline) - 2} damage Aria 3")
    assert {one["name"]: one["hp"] for one in table.state["combatants"]} == hp | {"Aria": hp["Aria"] + 7}


def test_a_preview_shows_the_choice_and_no_die():
    lines = preview(ambush().game, "auto")
    assert lines[0].startswith("Auto: Aria")
    assert "vs 11" in lines[-1]


def test_every_automatic_turn_is_cued_for_replay_even_if_it_only_passes():
    table = ambush("condition Aria stunned")
    table.run("auto")
    assert isinstance(table.last.record.events[0], Chose)
    assert table.log == ["Ogre 1's turn"]


def names(table):
    return [one["name"] for one in table.state["combatants"]]


def test_a_coward_leaves_at_half_health_and_others_fight_on():
    table = ambush("set Ogre 1 tactic=cowardly", "set foes auto=on")
    table.run("damage foes 29\nnext")
    assert attackers(table) == ["Ogre 1", "Ogre 2"]
    table.run("damage foes 1\nnext")
    assert "Auto: Ogre 1 gives up the fight: too badly hurt" in table.log
    assert attackers(table) == ["Ogre 2"]
    assert names(table) == ["Aria", "Ogre 2"]


def test_a_rout_spreads_as_those_who_fled_count_among_the_losses():
    table = Table("londolon", f"{ARIA} init=20\nadd 4 goblin init=5 auto=on morale=50\nset B morale=25\nstart")
    table.run("damage E 7\nnext")
    assert names(table) == ["Aria", "Goblin 4"]
    assert table.log.count("Auto: Goblin 3 gives up the fight: too many allies lost") == 1


def test_a_hero_whose_morale_breaks_is_never_removed():
    table = ambush("set Aria tactic=cowardly hp=100")
    table.run("auto")
    assert "Aria" in names(table)
    assert not attackers(table)


def test_bad_values_are_refused_by_name():
    table = ambush()
    assert "cunning" in table.refusal("set Aria tactic=sly")
    assert "too high" in table.refusal("set Aria morale=101")


@pytest.mark.parametrize("system", ["londolon", "orlandia"])
def test_the_line_offered_for_missing_numbers_can_be_typed_as_it_is(system):
    table = Table(system, "pc Aria\nadd orc\nstart")
    table.run(table.refusal("auto all").partition("as in ")[2])
    table.run("auto all")
    assert "up" not in {table["Aria"]["status"]} & {table["Orc"]["status"]}
