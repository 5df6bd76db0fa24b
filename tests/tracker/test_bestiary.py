import sys
import threading

import pytest

from tests.keyboard import Keyboard
from tracker.bestiary import review
from tracker.wiring import start_screen

PASTE = """\
Mire Imp
Tiny fiend, neutral evil
Armor Class 12
Hit Points 10 (3d4 + 3)
Speed 20 ft.
Challenge 1/2 (100 XP)
Actions
Claws. Melee Weapon Attack: +4 to hit, reach 5 ft.,
one target. Hit: 4 (1d4 + 2) slashing damage.
"""


@pytest.fixture
def keyboard(tmp_path):
    keyboard = Keyboard.at_fight(
        tmp_path / "fight.json", "pc Aria level=1\npc Bron level=1\npc Cael level=1", size=(80, 24)
    )
    yield keyboard
    keyboard.stack.quit()


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """Makes the user's editor a program that replaces some text."""

    def replacing(old, new):
        script = tmp_path / "my editor.py"
        script.write_text(
            "import sys, pathlib\npath = pathlib.Path(sys.argv[1])\n"
            f"path.write_text(path.read_text('utf-8').replace({old!r}, {new!r}, 1), 'utf-8')"
        )
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')

    return replacing


def names(keyboard):
    return [one["name"] for one in keyboard.state["combatants"]][3:]


def listed(keyboard):
    return [line[4:25].strip() for line in keyboard.text.partition("Foes in")[0].splitlines()[3:-2] if line[4] != " "]


def test_search_preview_add_and_see_the_difficulty(keyboard):
    keyboard.press("b2 gob")
    assert listed(keyboard) == ["Goblin", "Hobgoblin"] and "Scimitar" in keyboard.text
    keyboard.press("⏎")
    assert "Medium 100 XP × 1.5 = 150" in keyboard.text
    keyboard.press("wolf⏎⏎⎋")
    assert names(keyboard) == ["Goblin 1", "Goblin 2", "Wolf", "Wolf 2"]
    assert "Difficulty" in keyboard.text and "Deadly" in keyboard.text


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ("cr:1/4 type:und", ["Skeleton", "Zombie"]),
        ("cr 0.125-.25 undead", ["Skeleton", "Zombie"]),
        ("cr:25+", ["Tarrasque"]),
        ("←", ["Tarrasque"]),
        ("⇥→→→→→→→→→→→→→→", ["Aboleth"]),
        ("cr:1/0 zzz", ["Nothing fits."]),
    ],
)
def test_filters_are_typed_or_stepped_through(keyboard, keys, found):
    keyboard.press(f"b{keys}")
    assert listed(keyboard) == found


@pytest.mark.parametrize(
    ("system", "keys", "name"), [("orlandia", "hd:9", "Hill Giant"), ("hippogryph", "wisp", "Lantern Wisp")]
)
def test_the_other_systems(tmp_path, system, keys, name):
    keyboard = Keyboard.at_fight(tmp_path / "fight.json", system=system)
    keyboard.press(f"b{keys}⏎")
    assert keyboard[name]["side"] == "foes"


def test_a_pasted_block_is_shown_then_kept_and_added(keyboard):
    keyboard.stack.paste(PASTE)
    assert "Claws +4" in keyboard.text and names(keyboard) == []
    keyboard.press("⏎:add mire imp⏎")
    assert names(keyboard) == ["Mire Imp", "Mire Imp 2"]


def test_a_pasted_block_can_be_added_with_keys(keyboard):
    keyboard.stack.paste(PASTE)
    assert "+ add hidden or waiting" in keyboard.text and "discard" in keyboard.text
    keyboard.press("+hidden=yes⏎")
    assert keyboard["Mire Imp"]["hidden"]


def test_a_paste_can_be_discarded_and_a_pasted_command_is_still_a_command(keyboard):
    keyboard.stack.paste(PASTE)
    keyboard.press("⎋:add mire imp⏎")
    assert "has no" in keyboard.notice
    keyboard.stack.paste("add Thug of the docks hp=20 ac=12\n")
    keyboard.press("⏎")
    assert names(keyboard) == ["Thug of the docks"]


def test_a_party_file_is_imported_by_path_with_completion(keyboard, tmp_path):
    (tmp_path / "Wardens.csv").write_text("Name,HP\nDara,20\nEdda,lots\nFinn,9\n")
    keyboard.press(f"<ctrl+o>{tmp_path}/ward⇥⏎")
    assert "Skipped line 3 (Edda)" in keyboard.text
    keyboard.press("⏎")
    assert names(keyboard) == ["Dara", "Finn"]
    keyboard.press(":import nowhere.csv⏎")
    assert "Cannot open nowhere.csv" in keyboard.notice and keyboard.stack.screens == [keyboard.first]


def test_a_long_import_shows_progress_and_can_be_cancelled(keyboard, monkeypatch):
    monkeypatch.setattr(review, "_PATIENCE", 0)
    counted, go_on = threading.Event(), threading.Event()

    def read(progress):
        progress(1234)
        counted.set()
        go_on.wait(10)
        progress(1235)

    review.Review(keyboard.stack, read, None, None).begin()
    counted.wait(10)
    assert "Reading… 1,234" in keyboard.text and keyboard.stack.interval
    keyboard.press("⎋")
    go_on.set()
    assert keyboard.notice == "Nothing was imported" and keyboard.stack.interval is None


def test_editing_a_bundled_creature_makes_a_copy_that_can_be_deleted(keyboard, editor):
    editor("hp = 7", "hp = 70")
    keyboard.press("bgoblin<ctrl+e>⏎<ctrl+d>y⏎⏎<ctrl+d>")
    assert [keyboard[name]["hp"] for name in names(keyboard)] == [70, 7]
    assert "cannot be deleted" in keyboard.notice


def test_a_faulty_edit_names_its_line_and_is_reopened_as_it_was_left(keyboard, editor):
    editor("hp = 7", "hp = 7o")
    keyboard.press("bgoblin<ctrl+e>")
    assert "Not kept: line " in keyboard.notice
    editor("7o", "70")
    keyboard.press("⎋bgoblin<ctrl+e>⏎")
    assert keyboard["Goblin"]["hp"] == 70


def test_a_missing_editor_is_named(keyboard, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor")
    keyboard.press("b<ctrl+e>")
    assert "Cannot run the editor no-such-editor" in keyboard.notice


def test_the_start_screen_reaches_the_library(editor):
    keyboard = Keyboard(start_screen)
    keyboard.press("i⏎")
    keyboard.stack.paste(PASTE)
    keyboard.press("⏎")
    assert "▶•Mire Imp" in keyboard.text
    editor("speed = 30", "hp = 44")
    keyboard.press("bog wight<ctrl+a>")
    assert "▶•Bog Wight" in keyboard.text and "44/44" in keyboard.text


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_every_size_draws(keyboard, size):
    keyboard.size = size
    keyboard.press("blich⏎<pagedown><pagedown><pageup>")
    keyboard.stack.paste(PASTE)
    keyboard.press("↓k")
    assert "Mire Imp" in keyboard.text


def test_editing_a_hero_changes_the_party_that_came_with_her(keyboard, editor):
    keyboard.stack.paste("Name,HP,Party\nDara,20,Wardens\nFinn,9,Wardens\n")
    editor("hp = 20", "hp = 27")
    keyboard.press("kbdara<ctrl+e><ctrl+u>wardens⏎")
    assert (keyboard["Dara"]["hp"], keyboard["Finn"]["hp"]) == (27, 9)
