import random

import pytest

from rules.core.dice_sources import SeededDice
from rules.registry import SYSTEMS
from saves.load import load_game
from tests.keyboard import Keyboard, Terminal
from tracker.cli import main
from tracker.replay.screen import ReplayScreen
from tracker.wiring import screen_for, start_screen

FIGHTS = """
    pc Aria hp=40 ac=15 init=20
    add ogre init=5
    start
    damage Ogre 21
    next
    attack Aria @ 12 3 4
    note it roars
    next
    damage Ogre 40
    end
    add goblin
    start
    note the last word
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ford.json"


@pytest.fixture
def keys(path):
    keys = Keyboard.at_fight(path, FIGHTS)
    yield keys
    keys.stack.quit()


def step(keys):
    replay = keys.stack.screens[-1]
    return replay.reel.frames[replay.index].number


@pytest.mark.parametrize(
    ("pressed", "number"),
    [
        ("", 13),
        ("←←→", 12),
        ("→", 13),
        ("<home>←", 1),
        ("<home>]]", 8),
        ("[[", 8),
        ("{{", 3),
        ("<home>}}}", 13),
        ("<home>>", 9),
        ("<home><end>", 13),
        ("6⏎", 6),
        ("/ROARS⏎", 7),
        ("/ogre takes↑⏎", 4),
        ("←/roars⎋", 12),
        ("l←←←⏎", 10),
    ],
)
def test_moving_about(keys, pressed, number):
    keys.press(f"v{pressed}")
    assert step(keys) == number
    assert f"step {number}/13" in keys.text


def test_a_step_shows_its_state_its_changes_and_no_later_log(keys):
    keys.press("v4⏎")
    assert all(text in keys.text for text in ("Round 1", "Ogre 59/59 → 38/59", "Foes   64%", "Fight 1 of 2", "✗"))
    assert "roars" not in keys.text


def test_what_is_not_there_is_said(keys):
    keys.press("v99⏎")
    assert "no step 99" in keys.notice
    keys.press("/dragon")
    assert 'no "dragon"' in keys.notice


def test_it_plays_at_the_chosen_speed_and_stops_at_the_end(keys, monkeypatch):
    clock = [0]
    monkeypatch.setattr("tracker.replay.screen.monotonic", lambda: clock[0])

    def after(seconds):
        for _ in range(seconds * 8):
            clock[0] += 1 / 8
            keys.stack.tick()
        return step(keys)

    keys.press("v<home> ")
    assert after(2) == 3
    keys.press("++")
    assert after(1) == 7
    keys.press(" ")
    assert (after(1), keys.stack.interval) == (7, None)
    keys.press(" ")
    assert (after(5), keys.stack.interval) == (13, None)


@pytest.mark.parametrize("size", [(40, 12), (80, 24), (200, 60)])
def test_no_key_rolls_a_die_or_writes_to_the_save(keys, path, monkeypatch, size):
    saved, chance = path.read_bytes(), random.Random(1)
    monkeypatch.delattr(SeededDice, "face")
    replay = Keyboard(lambda stack: ReplayScreen(stack, screen_for, load_game(path), "ford"), size)
    for _ in range(150):
        replay.press(chance.choice([*"←→↑↓[]{}<> +-/l?nudaAB17⏎⏎⌫", "<home>", "<end>", "<pagedown>"]))
        replay.stack.tick()
    assert path.read_bytes() == saved


def test_a_fork_plays_on_from_that_moment_in_a_new_save(keys, path):
    saved = path.read_bytes()
    keys.press("v5⏎f")
    assert (keys["Ogre"]["hp"], keys["Aria"]["hp"], keys.state["active"]) == (38, 40, "Ogre")
    keys.press("n")
    assert len(load_game(path.with_name("ford fork.json")).timeline) == 6
    assert path.read_bytes() == saved


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bundled_fight_forks_inside_an_automatic_step(system):
    keys = Keyboard(start_screen)
    keys.press(f"v{system}⏎→→")
    assert ", turn 2/" in keys.text
    state = keys.stack.screens[-1].state
    keys.press("f")
    assert keys.game.state == state
    keys.press("p")
    assert keys.last_command == "auto"
    keys.stack.quit()


def test_the_log_is_searched_both_ways(keys):
    keys.press("l/ogre takes⏎")
    assert "step 9 of 13" in keys.text
    keys.press("n")
    assert "step 4 of 13" in keys.text
    keys.press("N⏎")
    assert step(keys) == 9


def test_one_key_on_a_log_line_amends_its_command_under_a_preview(keys):
    keys.press("l6⏎↓a")
    assert "Amend step 6: attack Aria @ 12 3 4" in keys.text
    keys.press("⌫⌫⌫⌫⌫⌫2")
    assert "Step 6: Ogre, Greatclub: hit → miss" in keys.text
    assert keys["Aria"]["hp"] == 29
    keys.press("⏎")
    assert (keys["Aria"]["hp"], len(keys.stack.screens)) == (40, 1)
    keys.press("la")
    assert "Amend step 6: attack Aria @ 2" in keys.text
    keys.press("⎋⎋u")
    assert keys["Aria"]["hp"] == 29


def test_an_amendment_completes_the_names_of_its_own_time(keys):
    keys.press("l4⏎a<ctrl+u>damage og⇥")
    assert "damage Ogre" in keys.text.splitlines()[-2]


def test_an_amendment_that_makes_no_sense_stays_open_and_one_against_the_rules_can_be_forced(keys):
    keys.press("l4⏎a<ctrl+u>remove Nobody⏎")
    assert "Nobody here is called" in keys.text
    keys.press("<ctrl+u>damage Ogre 70⏎!")
    assert keys.last_command == "force amend 4 damage Ogre 70"


def test_an_amendment_that_leaves_no_room_for_a_later_step_offers_to_drop_it(keys):
    keys.press("l4⏎a<ctrl+u>remove Aria⏎")
    assert "step 6" in keys.notice and "Forcing it drops that step" in keys.notice
    keys.press("!")
    assert keys.game.timeline.steps[5].command.startswith("note Dropped")


def test_an_empty_save_has_nothing_to_look_back_on(path):
    keys = Keyboard.at_fight(path)
    keys.press("v")
    assert "nothing to replay" in keys.notice
    keys.press("l")
    assert keys.notice == "The log is empty"
    keys.stack.quit()


def test_the_program_replays_a_save_that_is_open_elsewhere(keys, path):
    with Terminal("replay", path) as terminal:
        terminal.wait_for("step 3/13")
        terminal.send("++++ ")
        terminal.wait_for("the last word")


@pytest.mark.parametrize("command", ["replay", "watch", "report"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.with_name("gone.json"), "no such file"),
        (lambda path: path.parent, "Cannot open"),
        ((b'"next"', b'"next'), "damaged at line 7"),
        ((b'"version":2', b'"version":99'), "newer save"),
    ],
)
def test_a_bad_save_gets_one_clear_line(keys, path, capsys, command, spoil, cause):
    if not callable(spoil):
        path.write_bytes(path.read_bytes().replace(*spoil, 1))
    assert main([command, str(spoil(path) if callable(spoil) else path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
