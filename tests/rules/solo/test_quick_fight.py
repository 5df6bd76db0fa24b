from statistics import NormalDist

import pytest

from rules.core import roster
from rules.core.errors import AgainstRules
from rules.core.library import transfer
from rules.core.odds.preview import preview
from rules.solo.forecast import play_fights
from rules.solo.quick_fight import DIFFICULTIES
from rules.solo.random_foes import Draw, roaming
from rules.solo.strength import Scales
from tests.support import Table

HEROES = {
    "londolon": 'pc Aria hp=30 ac=16 attack="Axe +6 1d12+4"',
    "orlandia": 'pc Aria class=fighter level=3 hp=20 ac=15 str=16 attack="Axe 1d8"',
    "hippogryph": 'pc Aria str=2 skill="Fight +2" attack=str,fight',
}


@pytest.mark.parametrize(
    ("system", "difficulty"),
    [("londolon", "deadly"), ("londolon", "easy"), ("orlandia", "fair"), ("hippogryph", "hard")],
)
def test_played_fights_bear_out_the_difficulty(system, difficulty):
    game = Table(system, HEROES[system]).game
    scales, wins = Scales(game.system, game.state, game.state.present()), 0
    for seed in "abcdefgh":
        draw = Draw(game.system, scales, NormalDist().inv_cdf(DIFFICULTIES[difficulty]))
        stage = transfer.offstage(game.system, game.state)
        roster.enlist(stage, draw.of_one_kind(roaming(game.system, game.state, seed)))
        wins += play_fights(game.system, stage.state, 1, range(15)).wins
    assert wins / 120 == pytest.approx(DIFFICULTIES[difficulty], abs=0.18)


def test_no_pack_animal_roams_and_no_foe_is_drawn_that_a_hero_cannot_hurt():
    game = Table("londolon", HEROES["londolon"].replace("1d12+4", "1d12+4 slashing")).game
    bestiary, scales = game.system.bestiary(), Scales(game.system, game.state, game.state.present())
    assert not any(game.system.roams(bestiary.creature(name).sheet) for name in ("Mule", "Camel", "Draft Horse"))
    orc, werewolf = (roster.draft_of(bestiary.creature(name)) for name in ("Orc", "Werewolf"))
    assert (scales.makes_a_fight(orc), scales.makes_a_fight(werewolf)) == (True, False)


@pytest.mark.parametrize("system", HEROES)
def test_one_step_clears_the_field_rests_the_hero_and_starts_again(system):
    table = Table(system, f"{HEROES[system]}\nsolo easy")
    assert table.state["options"]["solo"] == "easy"
    assert "not over" in table.refusal("solo", AgainstRules)
    table.run("condition Aria cursed\nauto all")
    finished = table.state
    table.run("solo")
    assert "Back to full strength: Aria" in table.log
    assert table["Aria"]["conditions"] == []
    assert [one["tag"] for one in table.state["combatants"]][:2] == ["A", "B"]
    assert table.last.result["difficulty"] == "easy"
    table.run("undo")
    assert table.state == finished


def test_a_dead_hero_rises_for_the_next_fight():
    table = Table("londolon", f"{HEROES['londolon']}\nsolo easy\ndamage Aria 500\nsolo")
    assert table["Aria"]["status"] == "up"


def test_it_does_not_wipe_a_campaign_unasked():
    assert "not a solo save" in Table("londolon", f"{HEROES['londolon']}\nadd ogre").refusal("solo", AgainstRules)


def test_it_names_what_the_hero_lacks():
    assert "pc adds a hero" in Table("londolon").refusal("solo")
    assert "Aria has no ac and attack" in Table("londolon", "pc Aria hp=9").refusal("solo")


def test_an_army_is_refused_at_once():
    assert "The limit is 6" in Table("londolon", "add 50 guard side=party").refusal("solo")


def test_the_preview_draws_no_foes():
    assert preview(Table("londolon", HEROES["londolon"]).game, "solo hard") == ["The dice decide"]


@pytest.mark.parametrize("system", HEROES)
def test_the_foes_stand_when_an_earlier_step_is_amended(system, monkeypatch):
    table = Table(system, f"{HEROES[system]}\nsolo easy")
    foes = [one["name"] for one in table.state["combatants"][1:]]
    monkeypatch.delattr("rules.solo.random_foes.Draw")
    table.run(f"amend 1 {HEROES[system].replace('Aria', 'Bo')} dex=3")
    assert [one["name"] for one in table.state["combatants"]] == ["Bo", *foes]


def test_amending_solo_itself_draws_again():
    table = Table("orlandia", f"{HEROES['orlandia']}\nsolo easy\namend 2 solo deadly")
    assert [each.difficulty for each in table.game.timeline.steps[1].events if hasattr(each, "percent_won")] == [
        "deadly"
    ]


def test_a_wight_is_no_foe_for_a_hero_with_no_magic_weapon():
    table = Table("orlandia", f"{HEROES['orlandia']}\nadd wight")
    system, state = table.game.system, table.game.state
    assert not Scales(system, state, [state[1]]).makes_a_fight(state[2])
    table.run("set Aria magic=1")
    assert Scales(system, table.game.state, [table.game.state[1]]).makes_a_fight(state[2])
