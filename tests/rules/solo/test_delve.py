import pytest

from rules.core.autopilot.loop import sides_left
from rules.core.errors import AgainstRules
from rules.core.library.transfer import offstage
from rules.core.library.verbs import Kept
from rules.registry import SYSTEMS
from rules.solo.delve import fights
from rules.solo.delve.events import ClockMarked
from rules.solo.delve.theme import bundled_names, load_theme
from rules.solo.strength import Scales
from tests.support import Table

HEROES = {
    "londolon": 'pc Aria level=3 hp=30 ac=16 str=16 attack="Axe +6 1d12+4 slashing" attack="Longbow +4 1d8+2 piercing"',
    "orlandia": 'pc Aria class=fighter level=3 hp=24 ac=16 str=16 attack="Axe 1d8"',
    "hippogryph": 'pc Aria str=2 skill="Fight +2" attack=str,fight',
    "basic": 'pc Aria hp=30 ac=16 attack="Axe +6 1d12+4"',
}


def delve(table):
    return table.state["delve"]


def choose(table, label):
    labels = [each["label"] for each in delve(table)["choices"]]
    return next(f"choose {number}" for number, each in enumerate(labels, 1) if each.startswith(label))


def win_the_fight(table):
    table.run("remove foes")


def at_a_fork(system="londolon", script=""):
    """After the first fight, with Aria as the script leaves her."""
    table = Table(system, f"{HEROES[system]}\ndelve warren\nonward")
    win_the_fight(table)
    table.run(f"{script}\nchoose")
    return table


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_delve_on_autopilot_ends_and_each_onward_is_one_scene(system, seed):
    table = Table(system, f"{HEROES[system]}\ndelve", seed)
    assert (delve(table)["scene"], delve(table)["status"]) == (1, "going")
    while delve(table)["status"] == "going":
        scene = delve(table)["scene"]
        table.run("onward")
        assert delve(table)["scene"] == scene + 1 or delve(table)["status"] != "going"
        if table.game.state.round and len(sides_left(table.game.system, table.game.state)) > 1:
            table.run("auto all")
    assert delve(table)["scene"] <= delve(table)["scenes"] <= 8


@pytest.mark.parametrize("system", ["londolon", "orlandia", "hippogryph"])
def test_every_bundled_theme_has_foes_that_can_be_read_and_can_fight(system):
    game = Table(system).game
    assert len(bundled_names()) >= 6
    for name in bundled_names():
        theme = load_theme(game.store, name, system)
        foes = list(fights.drafts(offstage(game.system, game.state), theme, set(sum(theme.bands, theme.leaders))))
        assert len(foes) >= 4


def test_there_is_no_delve_until_one_begins():
    table = Table("londolon", HEROES["londolon"])
    assert table.state["delve"] is None
    assert "delve begins one" in table.refusal("onward")
    assert "Did you mean warren" in table.refusal("delve warrn")
    table.run("delve hard")
    assert delve(table)["difficulty"] == "hard"
    assert "not over" in table.refusal("delve", AgainstRules)
    assert "not over" in table.refusal("solo", AgainstRules)


def test_a_fight_has_zones_and_the_theme_s_foes_and_must_be_finished():
    table = Table("londolon", f"{HEROES['londolon']}\ndelve warren\nonward")
    theme = table.game.state.delve.theme
    foes = [one for one in table.game.state.present() if not one.hero]
    assert any({one.kind for one in foes} <= set(band) for band in theme.bands)
    assert all(one.auto and one.zone for one in foes)
    assert len(table.state["zones"]) >= 3
    assert "not over" in table.refusal("onward", AgainstRules)


def test_wounds_and_ammunition_carry_over_and_the_beaten_are_worth_xp():
    table = at_a_fork(script="set Aria hp=25 ammo=Longbow:7")
    table.run("choose 1")
    assert (table["Aria"]["hp"], table["Aria"]["ammo"]["Longbow"]) == (25, 7)
    assert table["Aria"]["xp"] > 0


def test_a_rest_heals_and_marks_the_clock_and_cannot_be_had_for_nothing():
    table = at_a_fork(script="set Aria hp=5")
    assert "has its price" in table.refusal("rest long", AgainstRules)
    marks, elapsed = delve(table)["clock"], table.state["elapsed"]
    table.run(f"{choose(table, 'Camp')} @ 1")
    assert (table["Aria"]["hp"], delve(table)["clock"]) == (30, marks + 3)
    assert table.state["elapsed"] == elapsed + 8 * 3600
    assert not any(each["label"].startswith(("Camp", "Rest")) for each in delve(table)["choices"])


def test_a_camp_that_the_oracle_gives_away_is_the_next_scene():
    table = at_a_fork()
    table.run(f"{choose(table, 'Camp')} @ 15")
    assert (delve(table)["scene"], delve(table)["kind"], table.state["round"]) == (3, "fight", 1)


def test_each_mark_of_the_clock_makes_the_last_fight_harder():
    def chance_at(marks):
        table = Table("orlandia", f"{HEROES['orlandia']}\ndelve warren")
        play = offstage(table.game.system, table.game.state)
        play.emit(ClockMarked(marks))
        fights.set_the_field(play, play.state.delve.theme.lair)
        return Scales(play.system, play.state, play.state.delve.party).chance(fights.foes_standing(play))

    assert chance_at(6) < chance_at(3) < chance_at(0)


@pytest.mark.parametrize("system", ["londolon", "orlandia", "hippogryph"])
def test_a_feature_is_used_once_from_its_own_zone_for_an_action(system):
    table = Table(system, f"{HEROES[system]}\ndelve forge\nchoose\nset foes auto=off")
    feature, zones = table.game.state.delve.feature, table.state["zones"]
    table.run(f'set foes at="{feature.zone}"\nstart')
    while table.state["active"] != "Aria":
        table.run("next")
    assert f"That is in {feature.zone}" in table.refusal("exploit", AgainstRules)
    table.run(f'set Aria at="{feature.zone}"\nexploit')
    assert feature.text in " ".join(table.log)
    assert [zone["feature"] for zone in table.state["zones"]] == [""] * len(zones)
    assert "nothing here" in table.refusal("exploit")
    assert table.refusal("attack B", AgainstRules)


@pytest.mark.parametrize("system", ["londolon", "orlandia", "hippogryph"])
def test_winning_advances_the_heroes_and_keeps_them(system):
    table = Table(system, f"{HEROES[system]}\ndelve barrow easy")
    before = table.game.state[1]
    while delve(table)["status"] == "going":
        table.run("onward")
        if table.game.state.round:
            win_the_fight(table)
    (kept,) = (event for event in table.last.record.events if isinstance(event, Kept))
    (aria,) = kept.creatures
    assert delve(table)["status"] == "won"
    if system == "hippogryph":
        assert aria.sheet.skills["Fight"] == before.sheet.skills["Fight"] + 1
    else:
        assert table["Aria"]["level"] == 4
        assert aria.sheet.hp == aria.sheet.max_hp > before.sheet.max_hp
    assert "delve begins another" in table.refusal("onward")
    table.run("delve")
    assert (delve(table)["scene"], delve(table)["theme"] != "barrow") == (1, True)


def test_a_party_that_falls_has_lost_and_is_not_kept():
    table = Table("londolon", f"{HEROES['londolon']}\ndelve\nonward\nset Aria hp=0 status=dying")
    assert delve(table)["status"] == "lost"
    table.run("onward")
    assert table["Aria"]["status"] == "dead"
    assert not any(isinstance(event, Kept) for event in table.last.record.events)
    assert "Nobody is left alive" in table.refusal("delve")


def test_in_a_retreat_each_hero_can_carry_one_of_the_fallen():
    party = 'pc Aria, Bo, Cy hp=30 ac=16 attack="Axe +6 1d12+4"'
    table = Table("londolon", f"{party}\ndelve\nonward\nset Aria hp=30\nset Bo,Cy hp=0 status=dying\nretreat @ 20")
    assert delve(table)["status"] == "lost"
    assert [table[name]["status"] for name in ("Aria", "Bo", "Cy")] == ["up", "up", "dead"]


def test_undo_takes_back_a_scene_and_an_amendment_keeps_the_foes():
    table = Table("orlandia", f"{HEROES['orlandia']}\ndelve warren")
    outside = table.state
    table.run("onward\nundo")
    assert table.state == outside
    table.run("choose")
    foes = [one["name"] for one in table.state["combatants"]]
    table.run(f"amend 1 {HEROES['orlandia'].replace('hp=24', 'hp=90')}")
    assert [one["name"] for one in table.state["combatants"]] == foes


def test_a_fight_begun_by_hand_at_a_fork_leaves_its_choices_standing():
    table = at_a_fork()
    before = delve(table)
    table.run("add goblin\nstart\nkill goblin\nchoose")
    assert (delve(table), table.state["round"]) == (before, 0)


def test_a_hero_who_joins_on_the_way_can_carry_on_alone():
    table = at_a_fork()
    table.run(f"{HEROES['londolon'].replace('Aria', 'Bo')}\nkill Aria\nonward")
    assert (delve(table)["scene"], delve(table)["status"]) == (3, "going")


@pytest.mark.parametrize("system", ["londolon", "orlandia", "hippogryph"])
def test_a_retreat_from_a_fight_needs_no_action_and_keeps_the_hero(system):
    table = Table(system, f"{HEROES[system]}\ndelve easy\nonward\nauto\nretreat")
    assert (delve(table)["status"], table["Aria"]["status"], table.state["round"]) == ("lost", "up", 0)
