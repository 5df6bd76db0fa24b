import pytest

from tests.keyboard import Keyboard
from tracker.solo.setup import Setup
from tracker.wiring import screen_for, start_screen

PICKS = {"bard": "b↓", "rogue": "ro", "wizard": "wi"}


@pytest.fixture
def screen(tmp_path):
    return lambda script="", **more: Keyboard.at_fight(tmp_path / "fight.json", script, size=(80, 24), **more)


def test_a_hero_whose_class_shares_its_initial_is_built_in_eight_keys_beyond_the_name(screen):
    keys = screen()
    for calling in ("barbarian", "bard", "ranger", "rogue", "wizard"):
        assert keys.press(f"<ctrl+n>Ash⏎{PICKS.get(calling, calling[0])}⏎12⏎") - len("Ash") <= 8
        assert keys.last_command == f"pc Ash class={calling} level=12 build=standard"
        keys.press("u")


def test_the_builder_shows_what_enter_makes_and_keeps_a_slip(screen):
    keys = screen("pc Bron level=5")
    keys.press("<ctrl+n>Ash⏎f⏎")
    assert "AC 19  HP 44/44" in keys.text.replace("\xa0", " ")
    keys.press("21⏎")
    assert "Give a level from 1 to 20" in keys.text
    keys.press("⌫⌫hp=9⏎")
    assert (keys["Ash"]["level"], keys["Ash"]["hp"]) == (5, 9)


def test_the_party_view_shows_what_is_known_and_guesses_nothing(screen):
    keys = screen('pc Pella class=paladin level=7 build=standard player=Sam notes="owes a fey"\npc Bron passive=9')
    keys.press("<ctrl+p>")
    rows = [row.strip("│ ").split() for row in keys.text.splitlines()]
    assert ["HP", "AC", "Passive", "DC", "Str", "Dex", "Con", "Int", "Wis", "Cha"] in rows
    assert ["A", "Pella", "60/60", "19", "11", "13", "+6", "+2", "+4", "+1", "+6", "+7"] in rows
    assert ["B", "Bron", "·", "·", "9", *"·" * 7] in rows
    assert "Sam · paladin 7 · owes a fey" in keys.text


def test_a_form_is_asked_for_on_its_digit(screen):
    keys = screen("pc Cade class=druid level=4 build=standard\nadd ogre init=1\nstart")
    keys.press("2black b⏎")
    assert keys["Cade"]["form"] == "Black Bear"


def test_a_player_rolls_their_own_hit_die(screen):
    keys = screen("option players-roll=on\npc Rook class=rogue level=3 hp=5/20")
    keys.press(":hit dice⏎7⏎")
    assert keys["Rook"]["hp"] == 12


def test_a_solo_player_builds_a_hero_and_fights_as_it():
    keys = Keyboard(start_screen)
    Setup(keys.stack, screen_for, "londolon").quick_fight()
    keys.press("Build⏎Ash⏎m⏎2⏎⏎")
    assert (keys["Ash"]["level"], keys["Ash"]["uses"]["Ki"]) == (2, 2)
    assert keys.state["round"] >= 1
