"""The Field pane, wherever it is drawn."""

import pytest

from rules.core.views import NO_BREAK
from tests.keyboard import Keyboard
from tests.support import Table
from tracker.panes import field
from tracker.ui.drawing import text_of, width_of
from tracker.views.field import field_view
from tracker.views.public import public_view

FIGHT = """zones Gate Yard Hall
zone Loft next=Gate difficult
pc Aria hp=40 ac=15 init=20 at=Gate
add ogre init=5 at=Gate
add goblin init=4 at=Gate hidden=yes
start
engage Ogre,Goblin"""


def plain(keyboard):
    return keyboard.text.replace(NO_BREAK, " ")


def test_a_table_with_no_zones_sees_no_pane(tmp_path):
    assert "Field" not in Keyboard.at_fight(tmp_path / "a.json", "pc Aria", size=(80, 24)).text


def test_the_fight_and_the_replay_show_who_is_where(tmp_path):
    keyboard = Keyboard.at_fight(tmp_path / "a.json", FIGHT, size=(80, 24))
    for shown in ("Field", "▶A Aria × B Ogre,", "│═│", "↔Loft", "difficult"):
        assert shown in plain(keyboard)
    keyboard.press(">y")
    assert "Aria moves to Yard (25 feet). Ogre and Goblin may strike" in keyboard.text
    keyboard.press("⏎v<end>←")
    assert "Replay" in keyboard.text
    assert "▶A × B, C" in plain(keyboard)


def test_the_players_see_nothing_of_the_hidden():
    table = Table("londolon", f'{FIGHT}\nzone Yard feature="the goblin hides here"')
    view = public_view(table.game)
    assert [(one.name, one.engaged) for one in view.field[0].members] == [("Aria", ("Ogre",)), ("Ogre", ("Aria",))]
    assert "goblin" not in repr(view.field).lower()


@pytest.mark.parametrize("width", [40, 80, 200])
def test_a_crowd_on_a_long_field_fits_and_keeps_whoever_is_up_in_view(width):
    names = " ".join(f"Room{number}" for number in range(20))
    table = Table("londolon", f"zones {names}\npc 龍の騎士 init=30 at=Room17\nadd 60 kobold at=Room17\nstart")
    rows = field.draw(field_view(table.game.state), width, 24)
    assert {width_of(row) for row in rows} == {width}
    text = "\n".join(map(text_of, rows))
    assert "Room17" in text
    assert "61" in text
