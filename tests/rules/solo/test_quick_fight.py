import pytest

from rules.core import roster
from rules.core.errors import AgainstRules
from rules.core.library import transfer
from rules.core.odds.preview import preview
from rules.solo.forecast import play_fights
from rules.solo.quick_fight import DIFFICULTIES
from rules.solo.random_foes import random_foes
from tests.support import Table

HEROES = {
    "londolon": 'pc Aria hp=30 ac=16 attack="Axe +6 1d12+4"',
    "orlandia": 'pc Aria class=fighter level=3 hp=20 ac=15 str=16 attack="Axe 1d8"',
    "hippogryph": 'pc Aria str=2 skill="Fight +2" attack=str,fight',
}


@pytest.fixture
def quick_foes(monkeypatch):
    """Any foes will do."""
    monkeypatch.setattr("rules.solo.random_foes._STAGES", (6,))
    monkeypatch.setattr("rules.solo.random_foes._MOST_FIGHTS", 30)


@pytest.mark.parametrize(
    ("system", "difficulty"),
    [("londolon", "deadly"), ("londolon", "easy"), ("orlandia", "fair"), ("hippogryph", "hard")],
)
def test_fresh_fights_bear_out_the_difficulty(system, difficulty):
    game = Table(system, HEROES[system]).game
    foes, _ = random_foes(game.system, game.state, DIFFICULTIES[difficulty], "test")
    stage = transfer.offstage(game.system, game.state)
    roster.enlist(stage, foes)
    won = play_fights(game.system, stage.state, 1, range(200)).chance
    assert won == pytest.approx(DIFFICULTIES[difficulty], abs=0.18)


@pytest.mark.parametrize("system", HEROES)
def test_one_step_clears_the_field_rests_the_hero_and_starts_again(system, quick_foes):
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


def test_a_dead_hero_rises_for_the_next_fight(quick_foes):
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
def test_the_foes_stand_when_an_earlier_step_is_amended(system, quick_foes, monkeypatch):
    table = Table(system, f"{HEROES[system]}\nsolo easy")
    foes = [one["name"] for one in table.state["combatants"][1:]]
    monkeypatch.delattr("rules.solo.random_foes.random_foes")
    table.run(f"amend 1 {HEROES[system].replace('Aria', 'Bo')} dex=3")
    assert [one["name"] for one in table.state["combatants"]] == ["Bo", *foes]


def test_amending_solo_itself_draws_again(quick_foes):
    table = Table("orlandia", f"{HEROES['orlandia']}\nsolo easy\namend 2 solo deadly")
    assert [each.difficulty for each in table.game.timeline.steps[1].events if hasattr(each, "percent_won")] == [
        "deadly"
    ]
