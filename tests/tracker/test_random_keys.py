"""No key, paste or size of terminal breaks the screen."""

import os
import random
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

import pytest
from rich.cells import cell_len

from rules.core.game import Game
from rules.registry import SYSTEMS
from saves.examples import open_demo
from saves.load import load_game
from tests.keyboard import Keyboard
from tests.monkey import Monkey
from tracker.fight.screen import FightScreen
from tracker.ui.drawing import text_of
from tracker.wiring import screen_for, start_screen

NAMED = "enter escape tab shift+tab backspace delete up down left right home end pageup pagedown ctrl+w ctrl+u ctrl+t"
KEYS = [
    *ascii_lowercase * 3,
    *ascii_uppercase[:12],
    *digits,
    *punctuation,
    *" é龍",
    *NAMED.split(),
    *["enter", "escape"] * 15,
]
PASTES = [
    "",
    "\n",
    "next\nnext\n",
    "pc [b]龍é\u0301 🐉 [/\x1b[2J\x00\u202e hp=3",
    "x" * 20_000,
    "Orc\nArmor Class 13\nHit Points",
]
SIZES = [(80, 24), (80, 24), (200, 60), (140, 12), (40, 12), (41, 13), (39, 50), (3, 2), (1, 1), (0, 0)]


def mash(first_screen, chance, presses):
    keyboard = Keyboard(first_screen)
    stack = keyboard.stack
    for _ in range(presses):
        if not stack.screens:
            stack.open(start_screen(stack))
        top, luck = stack.screens[-1], chance.random()
        if luck < 0.03:
            stack.paste(chance.choice(PASTES))
        elif luck < 0.08:
            keyboard.size = chance.choice([*SIZES, (chance.randint(40, 170), chance.randint(12, 50))])
        elif luck < 0.4 and isinstance(top, FightScreen):
            stack.paste(Monkey(top.game, chance).command())
        else:
            stack.press(chance.choice(KEYS))
        stack.tick()
        rows = [text_of(row) for row in stack.draw(*keyboard.size)]
        assert "hit a bug" not in keyboard.notice
        assert [cell_len(row) for row in rows] == [keyboard.size[0]] * keyboard.size[1]
        assert not any(control in row for row in rows for control in "\x1b\n\x00\u202e")
    fights = [screen for screen in stack.screens if isinstance(screen, FightScreen)]
    stack.quit()
    assert all(load_game(fight.save.path).state == fight.game.state for fight in fights)


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    """Typed paths land in a folder of the test's own, and the editor is one that does not exist."""
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE", "VISUAL", "EDITOR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.mark.parametrize("seed", range(int(os.environ.get("AFFRAY_EXAMPLES", "10")) // 10))
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_keys_in_a_fight(system, seed):
    mash(lambda stack: screen_for(stack, open_demo(system)), random.Random(f"{system} {seed}"), 700)


def test_random_keys_from_the_start_screen():
    mash(start_screen, random.Random(1), 700)


def test_a_bug_in_one_command_is_logged_and_the_fight_goes_on(tmp_path, home, monkeypatch):
    keyboard = Keyboard.at_fight(tmp_path / "fight.json", "pc Aria init=9\npc Bron init=5\nstart")
    with monkeypatch.context() as patch:
        patch.setattr(Game, "decide", lambda *_: 1 / 0)
        keyboard.stack.press("n")
    assert "hit a bug" in keyboard.notice
    assert "ZeroDivisionError" in (home / "errors.log").read_text("utf-8")
    keyboard.press("n")
    assert keyboard.state["active"] == "Bron"
