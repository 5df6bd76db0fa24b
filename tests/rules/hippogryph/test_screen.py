"""Hippogryph on the fight screen, key by key."""

import pytest

from tests.keyboard import Keyboard

CAST = """
pc Ysolde dex=1 str=2 skill="Fight (Staff) +1" element=Proud
pc Piet
add Brute physical=9 str=9 attack=str
element "Thick fog" party=1
"""


@pytest.fixture
def at(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    opened = []

    def open_fight(script=""):
        for keyboard in opened:
            keyboard.first.save.close()
        opened[:] = [Keyboard.at_fight(tmp_path / "scene.json", script, "hippogryph", size=(80, 24))]
        return opened[0]

    yield open_fight
    opened[0].first.save.close()


def test_an_ordinary_attack_accepted_and_absorbed_takes_five_keys(at):
    keyboard = at(f"{CAST}start Brute")
    keys = keyboard.press("aA⏎⏎")
    assert keyboard.state["pending"] == "absorb"
    keys += keyboard.press("⏎")
    assert keys <= 5
    assert keyboard.state["pending"] is None
    assert keyboard["Ysolde"]["stress"]["physical"]


def test_an_open_roll_and_a_waiting_hit_survive_reopening(at):
    before = at(f"{CAST}start Brute\nattack Ysolde @ 7 9").text
    keyboard = at()
    assert keyboard.text == before
    assert all(part in before for part in ("Success by 6", "16 Brute", "10 Ysolde", "⏎ accept: 2 stress"))
    keyboard.press("⏎")
    keyboard = at()
    assert "Ysolde must absorb" in keyboard.text
    keyboard.press("u")
    assert "Success by 6" in keyboard.text


def test_a_crowded_roll_leaves_every_key_and_the_free_invokes_in_view(at):
    keyboard = at(f"{CAST}element Mud foes=2\nelement Rain\nstart\nattack Brute @ 20 9")
    text = keyboard.text.replace("\N{NO-BREAK SPACE}", " ")
    for offer in keyboard.game.system.offers(keyboard.game.state):
        assert offer.label in text
    assert all(part in text for part in ("Thick fog  party 1 free", "Mud  foes 2 free", "Rain"))


def test_a_digit_asks_for_the_words_of_each_complication(at):
    keyboard = at(f"{CAST}stress Ysolde 8")
    keyboard.press("1")
    assert "What is Ysolde's mild complication?" in keyboard.text
    keyboard.press('Split "lip"⏎⏎')
    assert keyboard["Ysolde"]["complications"] == {"mild": 'Split "lip"', "moderate": "Wounded", "severe": None}


def test_a_critical_is_turned_into_an_advantage_in_the_tables_words(at):
    keyboard = at(f"{CAST}start\nattack Brute @ 20 19")
    keyboard.press("gOff balance⏎")
    assert {"name": "Off balance", "on": None, "invokes": {"party": 1, "foes": 0}} in keyboard.state["elements"]
    assert keyboard["Ysolde"]["hero_points"] == 3


def test_a_tie_is_bought_in_the_tables_words(at):
    keyboard = at(f"{CAST}start\novercome 10 @ 10")
    keyboard.press("sa torn cloak⏎")
    assert "Ysolde succeeds at a minor cost: a torn cloak" in keyboard.text


def test_handing_off_and_stepping_in(at):
    keyboard = at(f"{CAST}start")
    keyboard.press("hC⏎aA⏎zB⏎")
    assert (keyboard.state["active"], keyboard.game.state.scene.contest.defender.who) == ("Brute", 2)


def test_words_typed_after_the_overcome_key_are_never_hotkeys(at):
    keyboard = at(f"{CAST}start\novercome 0")
    before = keyboard.state
    keyboard.press("ttough using=str")
    assert "overcome tough using=str" in keyboard.text
    assert keyboard.state == before


def test_a_player_calls_a_total_that_was_a_natural_twenty(at):
    keyboard = at(f"{CAST}option players-roll=on\nstart")
    keyboard.press("t⏎30⏎str⏎22⏎")
    assert "Failure by 8" in keyboard.text
    keyboard.press("e⏎")
    assert keyboard["Ysolde"]["hero_points"] == 4


def test_enter_lets_an_automatic_foes_roll_stand_and_it_carries_on(at):
    keyboard = at(f"{CAST}start Brute\nset Brute auto=on\nattack Ysolde @ 15 5")
    assert "⏎ let it stand" in keyboard.text
    keyboard.press("⏎")
    assert keyboard.state["pending"] == "absorb"


def test_against_an_automatic_foe_the_invoke_keys_are_the_defenders(at):
    keyboard = at(f"{CAST}start Brute\nset Brute auto=on\nattack Ysolde @ 2 9")
    keyboard.press("iProud⏎")
    assert keyboard["Ysolde"]["hero_points"] == 2
