"""The effects language in Orlandia, Basic and Hippogryph."""

import pytest

from affray import Basic
from rules.core.features.wording import describe
from tests.support import Table

DUELS = {
    "orlandia": """
        pc Aria bth=5 level=0 hp=40 ac=15 attack="Sword 1d8 slashing" attack="Bow 1d8 ranged" init=20
        pc Bron bth=0 hp=40 ac=12 init=10
        add Brute hd=4 hp=60 ac=10 attack="Club 1d6" init=5
        start
    """,
    "basic": """
        pc Aria hp=40 ac=15 attack="Sword +5 1d8 slashing" attack="Bow +5 1d8 ranged" init=20
        pc Bron hp=40 ac=12 init=10
        add Brute hp=60 ac=10 attack="Club +4 1d6" init=5
        start
    """,
    "hippogryph": 'pc Aria skill="Fight +1" skill="Shoot +1"\npc Bron\nadd Brute physical=9 mental=9\nstart',
}


@pytest.fixture(params=["orlandia", "basic"])
def table(request):
    return Table(request.param, DUELS[request.param])


@pytest.fixture
def scene():
    return Table("hippogryph", DUELS["hippogryph"])


def offers(table):
    return [offer.command for offer in table.game.system.offers(table.game.state) if " use " in offer.command]


def pane(table, who):
    lines = table.game.system.sheet_lines(table.game.state, table.game.state[who])
    return "\n".join("".join(text for text, _ in line) for line in lines)


@pytest.mark.parametrize(
    ("ours", "theirs", "attack", "total", "hp"),
    [
        ("attack +2; damage +1d4 fire", "resist fire", "@ 10 5 3", 17, 54),
        ("attack -1d4; ranged damage +9", "vulnerable slashing", "@ 10 3 5", 12, 50),
        ("attack adv; damage adv", "immune fire", "@ 2 10 1 5", 15, 55),
        ("attack min 18; damage x2", "attacked +1", "@ 2 5", 18, 50),
        ("attack +5; damage +5", "ac +2", "12 7", 12, 53),
        ("damage +1", "melee ac +6", "@ 10", 15, 60),
        ("on hit: target takes 1d4", "melee attacked dis", "@ 19 10 5 2", 15, 53),
        ("damage +4 if target bloodied", "when damaged: take 1 force", "@ 10 5", 15, 54),
        ("damage +60", "at 0 hp: heal 5, ends", "@ 10 5", 15, 5),
        ("on hit: target saves con 25 or take 3 else heal 1", "saves +1d4", "@ 10 5 10 4", 15, 52),
    ],
)
def test_what_two_lines_do_to_an_attack(table, ours, theirs, attack, total, hp):
    table.run(f'condition Aria odd does="{ours}"\ncondition Brute odd does="{theirs}"')
    assert (table.run(f"attack Brute {attack}")["total"], table["Brute"]["hp"]) == (total, hp)


def test_spines_answer_a_sword_and_not_an_arrow(table):
    table.run('feature Brute Spines does="when hit melee: attacker takes 1d6"\nattack Brute @ 10 1 4')
    table.run("force attack Brute with=Bow @ 10 1")
    assert (table["Aria"]["hp"], table["Brute"]["hp"]) == (36, 58)


def test_temporary_hit_points_go_first_and_do_not_stack(table):
    table.run('feature Bron Grit does="turn start: temp 5, temp 3"\nnext\ndamage Bron 7')
    assert (table["Bron"]["hp"], table["Bron"]["temp_hp"]) == (38, 0)


def test_one_whom_nothing_heals_at_nought_still_falls(table):
    table.run('feature Brute Spite does="at 0 hp: attacker takes 2"\nattack Brute 19 70')
    assert (table["Brute"]["status"], table["Aria"]["hp"]) == ("dead", 38)


def test_odds_and_initiative_count_what_is_in_force(table):
    table.run('condition Aria keen does="attack +2; initiative +30 once"')
    assert table.run("odds attack Brute")["chance"] == 0.9
    table.run("end\nstart")
    assert table["Aria"]["initiative"] > 30
    assert table["Aria"]["conditions"] == []


def test_a_choice_is_offered_until_a_turn_has_gone_by(table):
    table.run('feature Aria Smite does="may on hit: target takes 2d4"')
    assert "nothing to answer" in table.refusal("use smite")
    table.run("attack Brute 19 1\nnext")
    assert offers(table) == ["A: use Smite"]
    table.run("A: use smite @ 2 3")
    assert (table["Brute"]["hp"], offers(table)) == (54, [])
    table.run("force A: attack Brute 19 1\nnext\nnext")
    assert offers(table) == []


def test_the_autopilot_takes_its_own_choices(table):
    table.run('feature Aria Mend does="may turn end: heal 3"\ndamage Aria 5\nauto')
    assert table["Aria"]["hp"] == 38


def test_damage_that_hangs_on_a_distance_is_offered_after_the_hit(table):
    table.run('feature Aria Close does="damage +3 if target within 30"\nattack Brute with=Bow @ 10 5')
    assert (table["Brute"]["hp"], offers(table)) == (55, ["A: use Close"])
    table.run("use Close")
    assert table["Brute"]["hp"] == 52


def test_an_aura_is_offered_without_zones_and_applies_within_one(table):
    table.run('feature Brute Chill does="foes within 10: turn start: take 2"\nnext')
    assert (table["Bron"]["hp"], offers(table)) == (40, ["C: use Chill B"])
    table.run('C: use Chill B\nfeature Aria Ward does="allies within 10: ac +2"')
    assert (table["Bron"]["hp"], offers(table), table["Bron"]["ac"]) == (38, [], 12)
    table.run("zones Hall\nset party at=Hall")
    assert table["Bron"]["ac"] == 14
    assert "AC +2 Ward" in pane(table, 2)


def test_an_aura_is_offered_when_it_would_turn_a_save(table):
    table.run('feature Aria Ward does="allies within 10: saves +3"')
    table.run('condition Bron sick does="when damaged: save con 15 or take 9 and become prone"\ndamage Bron 1 @ 2')
    assert offers(table) == []
    table.run("clear Bron prone\ndamage Bron 1 @ 12")
    assert (table["Bron"]["hp"], offers(table)) == (20, ["A: use Ward B"])
    assert table.run("A: use Ward B")["outcome"] == "success"
    assert (table["Bron"]["hp"], table["Bron"]["conditions"], offers(table)) == (29, ["sick"], [])


def test_a_save_for_half_that_an_aura_turns_takes_back_a_fall():
    table = Table("orlandia", DUELS["orlandia"] + 'feature Aria Ward does="allies within 10: saves +3"')
    table.run("save Bron dex 0 48 half @ 15\nA: use Ward B")
    assert (table["Bron"]["hp"], table["Bron"]["status"]) == (16, "up")


def test_a_plug_in_adds_words_to_basics_without_changing_them():
    words = Basic.vocabulary.extended()
    words.kind("weather", ("stormy",))
    words.outcome("flinch", "flinches")(lambda firing: None)
    line = "when hit if stormy: flinch, heal 1"
    assert describe(words, line) == "when it is hit if it is stormy: flinches, heals 1"
    assert describe(Basic.vocabulary, line) == ""


def test_the_pane_says_what_each_rule_does_and_why_a_number_is_changed(table):
    table.run('condition Aria mired does="speed x0.5"\nfeature Aria Hide does="ac +1"')
    shown = pane(table, 1)
    assert all(each in shown for each in ("-15 mired", "AC +1 Hide", "mired speed ×0.5", "Hide +1 to AC"))


@pytest.mark.parametrize("system", DUELS)
def test_a_secret_never_gives_its_name_away(system):
    table, told = Table(system, DUELS[system]), []
    for command in (
        'condition Aria cursed secret does="attack adv; attack +1d4; damage +1; on hit: take 1, heal 1d2"',
        "attack Brute @ 18 18 1 2",
        "force next",
    ):
        table.run(command)
        told += table.players_log
    assert told
    assert "cursed" not in " ".join(told).lower()


def test_orlandias_checks_saves_and_speed_are_changed_and_only_the_best_exposure_counts():
    table = Table("orlandia", DUELS["orlandia"])
    table.run('condition Aria odd does="dex checks +3; wis saves adv; str saves fail; speed -20"')
    assert [table.run(each)["total"] for each in ("check dex @ 5", "save Aria wis @ 2 9", "save Aria str")] == [8, 9, 0]
    assert "no more than 40 ft" in table.refusal("move 45")
    table.run("condition Brute prone\ncondition Brute stunned\noption prone-bonus=4")
    assert table.run("attack Brute @ 2 1")["total"] == 11
    assert "prone +4 to be hit" in pane(table, 3)


def stress(scene, name="Brute"):
    return tuple(scene[name]["stress"].values())


def test_each_of_hippogryphs_actions_has_its_subject(scene):
    scene.run(
        'feature Aria Knack does="overcome +1; advantage +2; dex attack +1d4"\nfeature Brute Wary does="defend +3"'
    )
    assert scene.run("overcome 10 @ 5")["total"] == 6
    assert scene.run("force advantage Smoke difficulty=10 @ 5")["total"] == 7
    assert scene.run("force attack Brute using=dex @ 5 4 5") == {"outcome": "success", "total": 9, "against": 8}


def test_a_bonus_follows_the_skill_and_outlasts_a_reroll(scene):
    scene.run('feature Aria Duellist does="fight attack +2; attack +1d4 once"\nset Aria element=Bold')
    assert scene.run("attack Brute using=shoot @ 5 3 9")["total"] == 9
    assert scene.run("using fight")["total"] == 11
    assert scene.run("invoke Bold reroll @ 10")["total"] == 16


def test_damage_is_stress_in_hippogryph(scene):
    scene.run('feature Aria Heavy does="melee damage +3; on hit: target takes 1 mental"')
    scene.run('feature Brute Tough does="resist physical; turn start: heal 1, temp 1"')
    scene.run("attack Brute using=fight @ 12 10\naccept")
    assert stress(scene) == (2, 1)
    scene.run("condition Brute burning 1d6 fire\nnext Brute @ 4")
    assert stress(scene) == (4, 1)


def test_healing_keeps_a_character_from_being_taken_out(scene):
    scene.run('condition Brute warded does="at 0 hp: heal 2, ends"\nstress Brute 20')
    assert (scene["Brute"]["status"], stress(scene)) == ("up", (7, 0))
    scene.run("stress Brute 3")
    assert scene["Brute"]["status"] == "out"


def test_an_aura_is_offered_on_the_open_roll(scene):
    scene.run('feature Bron Banner does="allies within 10: attack +2"\nattack Brute using=fight @ 9 11')
    assert offers(scene) == ["B: use Banner A"]
    assert (scene.run("B: use Banner A")["outcome"], offers(scene)) == ("success", [])
