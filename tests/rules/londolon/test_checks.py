import pytest

from rules.core.errors import AgainstRules, NotUnderstood


@pytest.mark.parametrize(
    ("words", "outcome", "total"),
    [
        ("str dc=15 skill=athletics @ 10", "success", 15),
        ("athletics 15 @ 9", "failure", 14),
        ("con 15 skill=athletics @ 12", "success", 15),
        ("dex 15 prof mod=-1 adv @ 3 12", "success", 15),
        ("dex 15 dis @ 19 4", "failure", 6),
        ("dex 15 adv dis @ 7 19", "failure", 9),
        ("int 25 @ 20", "failure", 20),
        ("str 4 @ 1", "success", 4),
        ("str 15 total=15", "success", 15),
    ],
)
def test_a_check_succeeds_on_meeting_the_dc(table, words, outcome, total):
    result = table().run(f"Aria: check {words}")
    assert (result["outcome"], result["total"]) == (outcome, total)


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [("certain", "success"), ("retry", "success"), ("impossible", "failure"), ("impossible warn", "warning")],
)
def test_a_ruling_rolls_nothing(table, ruling, outcome):
    t = table()
    assert t.run(f'Aria: check str {ruling} "lift the gate"')["outcome"] == outcome
    assert not t.last.record.dice
    assert t.log[0] == "Aria tries: lift the gate"


@pytest.mark.parametrize("words", ["str", "str 10 certain impossible", "str 10 warn", "str 10 comitted", "str 10 5"])
def test_a_check_that_is_not_fully_understood_is_refused(table, words):
    table().refusal(f"Aria: check {words}", NotUnderstood)


@pytest.mark.parametrize(
    ("setting", "seconds"),
    [
        ("", 600),
        ("pace adventuring", 4 * 3600),
        ("pace downtime", 8 * 3600),
        ("option exploration-minutes=1", 60),
        ("option default-pace=adventuring adventuring-hours=2", 2 * 3600),
    ],
)
def test_a_committed_action_takes_one_step_for_the_whole_party(table, setting, seconds):
    t = table(f"{setting}\nparty: check wis 30 committed\nAria: check wis 5")
    assert t.state["elapsed"] == seconds


def test_a_warning_takes_no_time(table):
    assert table("Aria: check str impossible warn committed").state["elapsed"] == 0


def test_in_a_fight_a_committed_check_is_the_action(fight):
    fight.run("check str 10")
    assert fight["Aria"]["budget"]["action"] == 1
    fight.run("check str 10 committed")
    assert (fight["Aria"]["budget"]["action"], fight.state["elapsed"]) == (0, 0)


def test_timed_effects_run_on_the_clock(table):
    t = table("condition Aria glowing 150\nIone: cast mage armor Ione\nwait")
    assert t["Aria"]["conditions"] == ["glowing"]
    t.run("Aria: search committed")
    assert (t["Aria"]["conditions"], t["Ione"]["conditions"]) == ([], ["mage armor"])
    t.run("rest long")
    assert t["Ione"]["conditions"] == []


def test_the_header_names_the_game_speed(fight):
    clock = fight.game.system.clock
    fight.run("next\nnext\nnext")
    assert clock(fight.game.state) == "Combat 0:06"
    fight.run("end\npace downtime\nwait\nwait\nwait")
    assert clock(fight.game.state) == "Downtime day 2 0:00:06"


def test_only_a_long_rest_restores_hit_points_slots_and_daily_uses(table):
    t = table("add dretch\nadd knight\nDretch: use fetid\nKnight: use leadership\ndamage Aria 9\nIone: cast shield")
    t.run("condition Aria exhaustion level=2\nrest short")
    assert (t["Knight"]["uses"], t["Dretch"]["uses"]) == ({"Leadership": 1}, {"Fetid Cloud": 0})
    assert (t["Aria"]["hp"], t["Ione"]["slots"]) == (31, [3, 3, 2])
    t.run("rest long")
    assert (t["Aria"]["hp"], t["Aria"]["exhaustion"], t["Ione"]["slots"]) == (40, 1, [4, 3, 2])
    assert (t["Dretch"]["uses"], t.state["elapsed"]) == ({"Fetid Cloud": 1}, 9 * 3600)


def test_nobody_rests_in_a_fight(fight):
    fight.refusal("rest short", AgainstRules)
