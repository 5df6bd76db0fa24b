"""From one game night to the next: saves by name, next week, and the players' screen following along."""

import os
from datetime import date

import pytest

from saves import follow
from saves.by_name import find_save
from saves.errors import SaveError
from saves.folders import new_save_path
from saves.live_game import LiveGame
from saves.next_week import next_week
from tests.keyboard import Keyboard
from tracker.cli import main
from tracker.wiring import start_screen


def night(name, *commands):
    with LiveGame(new_save_path(name), "londolon", 1) as save:
        for command in commands:
            save.run(command)
    return save.path


def test_next_week_is_one_key_and_the_party_is_as_it_stood():
    night("Night 1", "pc Aria hp=9/20 xp=50", "loot rope to=Aria", "loot 40 gp", "option ammo=off", "add ogre")
    keys = Keyboard(start_screen)
    assert keys.press("w") == 1
    assert "Night 2" in keys.text
    assert (keys.state["order"], keys.state["loot"], keys.state["options"]["ammo"]) == (["Aria"], ["40 gp"], "off")
    assert (keys["Aria"]["hp"], keys["Aria"]["xp"], keys["Aria"]["loot"]) == (9, 50, ["rope"])


@pytest.mark.parametrize(
    ("last", "following"), [("Crypt", "Crypt 2"), ("s09", "s10"), ("Fight 2001-02-03 2", f"Fight {date.today()}")]
)
def test_next_weeks_name_follows_on(last, following):
    with next_week(night(last, "pc Aria")) as save:
        assert save.path.stem == following


def test_next_week_with_no_heroes_makes_no_save(home):
    night("Empty")
    keys = Keyboard(start_screen)
    keys.press("w")
    assert "no heroes" in keys.notice
    assert len(list((home / "saves").glob("*.json"))) == 1


def test_a_save_is_found_by_name_but_a_path_stays_a_path(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    path = night("The Ford", "pc Aria")
    assert main(["report", "the ford"]) == 0
    assert "Aria" in capsys.readouterr().out
    assert not any(find_save(typed).exists() for typed in ("The Ford.json", "./The Ford", "ford"))
    (tmp_path / "The Ford.json").touch()
    assert find_save("The Ford").absolute() == tmp_path / "The Ford.json" != path


def test_watch_alone_moves_on_to_whichever_save_was_played_last(monkeypatch):
    monkeypatch.setattr(follow, "_SECONDS_BETWEEN_LOOKS", 0)
    with pytest.raises(SaveError, match="no fight to watch"):
        follow.LatestFollower()
    os.utime(night("One", "pc Aria"), (0, 0))
    follower = follow.LatestFollower()
    assert not follower.refresh()
    night("Two", "pc Bron")
    assert follower.refresh()
    assert [one.name for one in follower.game.state.present()] == ["Bron"]


def test_a_prepared_encounter_is_picked_by_its_difficulty_and_brings_its_room(tmp_path):
    night("Prep", "add 2 ogre group=den", 'room "It stinks." treasure="a ruby" group=den', "keep den as=Den")
    keys = Keyboard.at_fight(
        tmp_path / "a.json", "pc Aria level=3\npc Bron level=3\nadd rat group=cellar", size=(80, 24)
    )
    keys.press("&")
    cellar, den = (next(row for row in keys.text.splitlines() if name in row) for name in ("waits", "kept"))
    assert "Trivial" in cellar and "Deadly" in den and "Ogre ×2" in den
    keys.press("den⏎")
    assert keys.state["order"] == ["Aria", "Bron", "Ogre 1", "Ogre 2"]
    assert "To loot: a ruby" in keys.text
