import pytest

from rules.registry import SYSTEMS
from saves.live_game import LiveGame
from tests.keyboard import Keyboard
from tracker.report import markdown
from tracker.report.recap import recap
from tracker.wiring import start_screen

KARA = 'pc Kara class=fighter level=3 hp=24 ac=16 str=16 attack="Axe 1d8"'
FIELD = "option solo=fair\nzones Gate Yard Hall"


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 1)


def at(path, script, system="orlandia"):
    return Keyboard.at_fight(path / "delve.json", script, system, size=(80, 24))


@pytest.mark.parametrize("place", range(3))
def test_a_party_is_mustered_and_plays_a_delve_to_its_end_on_keys(place):
    keys = Keyboard(start_screen, size=(80, 24))
    keys.press("a" + "↓" * place + "⏎⏎↓⏎⏎⏎⏎")
    assert (keys.game.system.name, len(keys.state["combatants"])) == (list(SYSTEMS)[place], 2)
    assert "What now?" in keys.text
    while "The delve is" not in keys.text:
        keys.press(":auto all⏎" if "Target" in keys.text else "⏎")
    assert "muster another party" in keys.text


def test_recruits_come_at_any_level_and_survivors_are_offered_first():
    keys = Keyboard(start_screen, size=(80, 24))
    keys.press("a↓⏎Level⏎12⏎⏎⏎⏎⏎")
    assert keys["Aldous"]["level"] == 12
    keys.press("$⏎h")
    assert "▶ Aldous yours" in " ".join(keys.text.split())
    assert "Brida fighter" in " ".join(keys.text.split())


def test_a_digit_chooses_and_the_key_that_ends_a_turn_does_not(tmp_path):
    keys = at(tmp_path, f"{KARA}\ndelve barrow")
    keys.press("n")
    assert keys.state["delve"]["scene"] == 1
    keys.press("2")
    assert keys.last_command == "choose 2"
    assert "Creep up" in keys.text
    keys.press("⇥")
    assert "Combatant · Kara" in keys.text


def test_an_area_that_would_catch_a_friend_is_marked_and_spares_nobody(tmp_path):
    wizard = 'pc Aria hp=40 ac=12 init=20 at=Gate caster=int level=5 slots=4,3,2 spells="fireball"'
    keys = at(
        tmp_path, f"{FIELD}\n{wizard}\npc Bo hp=99 ac=15 init=2 at=Yard\nadd ogre at=Yard init=1\nstart", "londolon"
    )
    assert "1 !Fireball" in keys.text
    keys.press("1")
    assert keys["Bo"]["hp"] < 99


def test_the_recap_opens_with_the_journal(tmp_path):
    with LiveGame(tmp_path / "delve.json", "orlandia", seed=1) as save:
        for line in (KARA, "delve barrow", "onward", "remove foes", "choose", "retreat"):
            save.run(line)
    text = markdown.render(recap(save.game, "Kara"))
    headings = [line for line in text.splitlines() if line.startswith("## ")]
    assert [each[:14] for each in headings[:4]] == ["## The Salt Ki", "## Scene 2: Th", "## The delve i", "## Fight 1"]
    assert "They fought " in text


def test_one_key_steps_to_the_target_and_attacks(tmp_path):
    hero = 'pc Aria hp=40 ac=15 init=20 at=Gate attack="Longsword +5 1d8" attack="Javelin +5 1d6"'
    keys = at(tmp_path, f"{FIELD}\n{hero}\nadd ogre at=Yard init=1\nstart", "londolon")
    assert "a 1 »Longsword" in keys.text
    keys.press("a")
    assert (keys["Aria"]["zone"], keys["Aria"]["engaged"]) == ("Yard", ["Ogre"])
