"""No key, paste or size of terminal breaks the screen."""

import os
import random

import pytest

from rules.core.game import Game
from rules.registry import SYSTEMS
from saves.examples import open_demo
from saves.load import load_game
from tests.game_master import GameMaster
from tests.keyboard import Keyboard
from tests.trial import SIZES, check_screen, press_any, sandbox
from tracker.fight.screen import FightScreen
from tracker.wiring import screen_for, start_screen

PASTES = [
    "",
    "\n",
    "next\nnext\n",
    "pc [b]龍é\u0301 🐉 [/\x1b[2J\x00\u202e hp=3",
    "x" * 20_000,
    "Orc\nArmor Class 13\nHit Points",
]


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
            stack.paste(GameMaster(top.game, chance).aim()[1])
        else:
            press_any(stack, chance)
        stack.tick()
        check_screen(keyboard)
    fights = [screen for screen in stack.screens if isinstance(screen, FightScreen)]
    stack.quit()
    assert all(load_game(fight.save.path).state == fight.game.state for fight in fights)


@pytest.fixture(autouse=True)
def sandboxed(tmp_path):
    with sandbox(tmp_path):
        yield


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
