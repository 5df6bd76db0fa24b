import pytest

from rules.core.errors import AgainstRules, Question
from rules.core.play import Answers
from tests.rules.orlandia.tables import HILD, RAIDER, duel, table
from tests.support import Table

THREE = "pc Hild hp=30 ac=16\npc Osk hp=30 ac=16\nadd orc"
BAND = "option initiative=group\npc Hild hp=30 ac=16\npc Osk hp=30 ac=16\nadd 4 orc\nstart @ 2 1 9"


def test_those_who_are_up_roll_again_every_round_in_tag_order():
    fight = table(f"{THREE}\nstart @ 2 9 5")
    assert fight.state["order"] == ["Osk", "Orc", "Hild"]
    fight.run("damage Hild 30\nnext\nnext @ 1 8")
    assert (fight.state["round"], fight.state["order"]) == (2, ["Orc", "Osk", "Hild"])


def test_ties_roll_off_until_they_are_settled():
    fight = table(f"{THREE}\nstart @ 5 5 5 3 7 7 1 2")
    assert fight.state["order"] == ["Orc", "Osk", "Hild"]
    assert fight["Hild"]["initiative"] == 5


def test_one_question_takes_every_heros_die_and_none_a_tie():
    fight = table(f"{THREE}\noption players-roll=on")
    with pytest.raises(Question) as asked:
        fight.game.decide("start", Answers(can_ask=True))
    fight.run("start", Answers({asked.value.key: "4 4"}, can_ask=True))
    assert (fight["Hild"]["initiative"], fight["Osk"]["initiative"]) == (4, 4)


def test_a_delayer_acts_after_the_turn_in_progress():
    fight = duel("add orc init=1\ndelay")
    assert "is delaying" in fight.refusal("Hild: item", AgainstRules)
    turns = [fight.run(command) or fight.state["active"] for command in ("act", "next", "next")]
    assert turns == ["Raider", "Hild", "Orc"]


@pytest.mark.parametrize(
    ("faces", "turns"), [("8 3", ["Hild", "Raider"]), ("3 8", ["Raider", "Hild"]), ("5 5 6 1", ["Hild", "Raider"])]
)
def test_the_winner_of_an_interrupt_goes_first_and_the_other_straight_after(faces, turns):
    fight = duel(f"add orc init=1\ndelay\nitem\nHild: interrupt @ {faces}")
    for name in [*turns, "Orc"]:
        assert (fight.state["active"], fight["Raider"]["budget"]["simple"]) == (name, 0)
        fight.run("next")


def test_only_a_delayer_interrupts_and_only_an_enemy():
    assert "has not" in duel().refusal("Raider: interrupt", AgainstRules)
    assert "Only an enemy" in duel("pc Osk init=5\ndelay").refusal("interrupt", AgainstRules)


def test_a_delay_into_the_next_round_gives_ten_for_that_round_alone():
    fight = duel("delay\nnext @ 7")
    assert (fight["Hild"]["initiative"], fight["Raider"]["initiative"]) == (10, 7)
    fight.run("next\nnext @ 1 2")
    assert fight["Hild"]["initiative"] == 1


@pytest.mark.parametrize(("faces", "initiative"), [("16 5 4", 10), ("15 2 5 4", 2)])
def test_ready_is_a_wisdom_check_against_the_weakest_enemy(faces, initiative):
    fight = table(f"pc Hild level=4\nadd gnoll\nadd troll\nHild: ready\nstart @ {faces}")
    assert (fight["Hild"]["initiative"], fight["Hild"]["conditions"]) == (initiative, [])


@pytest.mark.parametrize(("level", "uses"), [(1, 1), (3, 1), (4, 2), (6, 2), (7, 3)])
def test_ready_has_a_use_a_day_for_every_three_levels(level, uses):
    fight = table(f"pc Hild level={level}\n" + "Hild: ready\n" * uses)
    assert "a day" in fight.refusal("Hild: ready", AgainstRules)
    fight.run("rest")
    assert fight["Hild"]["uses"] == {"Ready": uses}


def test_ready_lapses_with_time_and_is_not_for_a_fight():
    assert table(f"{HILD}\n{RAIDER}\nHild: ready\nwait 1\nstart @ 20")["Hild"]["initiative"] == 9
    assert "outside initiative" in duel().refusal("ready", AgainstRules)


def test_one_question_takes_every_ready_check():
    fight = table(f"{THREE}\noption players-roll=on\nparty: ready")
    answers = {"Hild, Osk: ready #1": "19 18", "Osk: initiative #1": "3"}
    fight.run("start", Answers(answers, can_ask=True))
    assert (fight["Hild"]["initiative"], fight["Osk"]["initiative"]) == (10, 3)


def test_like_monsters_share_a_die_a_command_and_a_turn():
    fight = table(BAND)
    assert [one["initiative"] for one in fight.state["combatants"]] == [2, 1, 9, 9, 9, 9]
    fight.run("orc*: attack party @ 20 3 20 4 1 20 5")
    assert fight.log[-1] == "4 attacks, 3 hits: Hild takes 3 and Osk takes 9"
    assert fight.players_log[-1] == fight.log[-1]
    fight.run("next")
    assert fight.state["active"] == "Hild"


def test_without_the_option_a_refusal_points_to_it():
    assert "initiative=group" in table("pc Hild ac=9\nadd 2 orc\nstart @ 1 9 8").refusal("orc*: attack Hild")


def test_a_group_that_names_no_target_keeps_to_the_foes_it_is_fighting():
    fight = table(f"{BAND}\nOsk: engage C,D\norc*: attack @ 1 1 1 1")
    assert (fight["Osk"]["engaged"], fight["Hild"]["engaged"]) == (["Orc 1", "Orc 2", "Orc 4"], ["Orc 3"])


def test_a_group_passes_over_its_dead_and_stops_when_its_target_falls():
    fight = table(f"{BAND}\ndamage D 6\nset Hild hp=2\norc*: attack Hild @ 1 20 2 20 8")
    assert (fight["Hild"]["hp"], fight["Orc 4"]["budget"]["normal"]) == (0, 1)
    fight.run("next-group")
    assert fight.state["active"] == "Osk"


def test_a_newcomer_takes_the_die_of_its_like():
    assert table(f"{BAND}\nadd orc")["Orc 5"]["initiative"] == 9


def test_odds_come_to_an_end_where_a_tie_is_rolled_again():
    fight = duel("delay")
    assert fight.run("odds Hild: interrupt")["chance"] == pytest.approx(0.45)
    assert "no odds" in table("pc Ada\npc Bo").refusal("odds start")


def test_the_log_names_a_tie_break():
    fight = table("pc Ada\npc Bo\nstart @ 7 7 10 10 4 2")
    assert "Initiative. Ada: 7 (tie-break 10 then 4), Bo: 7 (tie-break 10 then 2)" in fight.log


@pytest.mark.parametrize(("lasting", "up_next"), [("", "Kara"), ("until=start", "Orc 3")])
def test_a_sleeper_is_passed_over_with_its_group_unless_it_is_due_to_wake(lasting, up_next):
    fight = table("option initiative=group\npc Kara hp=90 ac=15 init=1\nadd 3 orc init=9\nstart")
    fight.run(f"condition D asleep {lasting}")
    assert not any("no rules" in line for line in fight.log)
    fight.run("B,C: attack Kara\nnext")
    assert fight.state["active"] == up_next


def test_like_monsters_can_use_a_feature_together():
    table = Table("orlandia", 'pc Aria hp=30\nadd 2 Imp hp=5\nfeature B,C Sting does="on use: target take 2"\nstart')
    table.run("force B,C: use Sting Aria")
    assert table["Aria"]["hp"] == 26
