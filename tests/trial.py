"""A game of random commands and keys, after each of which everything that must always hold is checked."""

import json
import os
import random
import socket
from collections import Counter
from contextlib import chdir, contextmanager
from string import ascii_lowercase, ascii_uppercase, digits, punctuation
from unittest.mock import patch

from rich.cells import cell_len

from rules.core.timeline import Step
from saves.live_game import LiveGame
from saves.load import load_game
from tests.game_master import GameMaster
from tests.keyboard import Keyboard
from tracker.fight.screen import FightScreen
from tracker.ui.drawing import text_of
from tracker.views.public import public_view
from tracker.wiring import screen_for

NAMED = "enter escape tab shift+tab backspace delete up down left right home end pageup pagedown"
KEYS = [
    *ascii_lowercase * 3,
    *ascii_uppercase[:12],
    *digits,
    *punctuation,
    *" é龍",
    *NAMED.split(),
    *(f"ctrl+{letter}" for letter in "wutnp"),
    *["enter", "escape"] * 15,
]
SIZES = [(80, 24), (80, 24), (200, 60), (140, 12), (40, 12), (41, 13), (39, 50), (3, 2), (1, 1), (0, 0)]
_SECRETS = ("add Zyxhid hidden=yes note=zyxnote", "note zyxnote")
_BELOW_ZERO = ("orlandia",)


@contextmanager
def sandbox(folder):
    """Typed paths land in the folder, the editor is one that does not exist, and sharing stays on loopback."""
    places = {name: str(folder / name) for name in ("HOME", "USERPROFILE", "VISUAL", "EDITOR")}
    serve = socket.create_server
    with (
        chdir(folder),
        patch.dict(os.environ, places, AFFRAY_HOME=str(folder / "home")),
        patch("os.fsync", lambda descriptor: None),
        patch("socket.create_server", lambda address: serve(("127.0.0.1", 0))),
    ):
        yield


def press_any(stack, chance):
    key = chance.choice(KEYS)
    # A path typed with one of these could lead out of the sandbox.
    stack.press("a" if key in "/\\" and stack.screens[-1].takes_text else key)


def check_screen(keyboard):
    rows = [text_of(row) for row in keyboard.stack.draw(*keyboard.size)]
    assert "hit a bug" not in keyboard.notice, keyboard.notice
    assert [cell_len(row) for row in rows] == [keyboard.size[0]] * keyboard.size[1]
    assert not any(control in row for row in rows for control in "\x1b\n\x00\u202e")


class Trial:
    """The same system and seed give the same game."""

    def __init__(self, folder, system, seed):
        self.chance = random.Random(f"{system} {seed}")
        self.save = LiveGame(folder / "fight.json", system, seed)
        self.game = self.save.game
        self.master = GameMaster(self.game, self.chance)
        self.keyboard = Keyboard(lambda stack: screen_for(stack, self.save), size=(80, 24))
        self.given, self.accepted, self.events = Counter(), Counter(), Counter()
        self.latest = ""
        self.secrets = {"zyxhid", "zyxhex", "zyxnote"}

    def play(self, count):
        try:
            for command in (*self.master.opening(), *_SECRETS):
                self._give("opening", command)
            while self.given.total() < count:
                if self.chance.random() < 0.1:
                    self._mash(min(10, count - self.given.total()))
                else:
                    self._give(*self.master.aim())
        finally:
            self.keyboard.stack.quit()
        # Each step was read back and had its ids checked as it was saved. This does the same for the whole file.
        reopened = load_game(self.save.path)
        assert reopened.timeline.records == self.game.timeline.records
        assert reopened.state == self.game.state

    def _mark(self):
        return self.game.state, len(self.game.timeline.records), self.save.path.stat().st_size

    def _give(self, area, command):
        self.latest, before = command, self._mark()
        self.given[area] += 1
        if not self.master.give(self.save.run, command):
            assert self._mark() == before, "a refusal changed something"
            return
        self.accepted[area] += 1
        if self._check_step(before) and self.chance.random() < 0.1:
            after = self.game.state
            self.save.run("undo")
            assert self.game.state == before[0], "undo did not bring back the state before"
            self.save.run("redo")
            assert self.game.state == after, "redo did not bring back the state after"
        check_screen(self.keyboard)

    def _mash(self, count):
        stack, chance = self.keyboard.stack, self.chance
        self.keyboard.size = chance.choice([*SIZES, *[(chance.randint(40, 170), chance.randint(12, 50))] * 10])
        for number in range(count):
            self.latest, before = "a key", self._mark()
            # Leaving would end the trial.
            with patch.object(stack, "quit"):
                press_any(stack, chance)
            self.given["keys"] += 1
            assert "hit a bug" not in self.keyboard.notice, self.keyboard.notice
            self.accepted["keys"] += (stepped := self._check_step(before))
            # Drawing takes most of the time, and a terminal skips it within a burst too.
            if stepped or number % 3 == 0:
                check_screen(self.keyboard)
        while len(stack.screens) > 1 or not isinstance(stack.screens[0], FightScreen):
            stack.close(stack.screens[-1])
        stack.press("escape")
        self.keyboard.size = (80, 24)

    def _check_step(self, before):
        """Return whether a step was taken."""
        game = self.game
        if len(game.timeline.records) == before[1]:
            assert game.state == before[0], "the state changed with nothing saved"
            return False
        # The reply's maximum is the one in force, which an effect may have raised above the sheet's.
        for one in json.loads(json.dumps(game.decide("state").result))["combatants"]:
            if None not in (hp := one.get("hp"), most := one.get("max_hp")):
                assert hp <= most and (hp >= 0 or game.system.name in _BELOW_ZERO), f"{one['name']} has {hp}/{most}"
        self._check_secrets()
        if is_step := isinstance(record := game.timeline.records[-1], Step):
            self.events.update(event.tag for event in record.events)
        return is_step

    def _check_secrets(self):
        """A secret is one until the GM shows the creature, or uses the word in something that players may see."""
        seen = [one for one in self.game.state.combatants.values() if one.seen]
        shown_effects = (effect.name for one in seen for effect in one.effects if not effect.secret)
        told = " ".join((*(f"{one.name} {one.kind}" for one in seen), *shown_effects)).lower()
        self.secrets -= {word for word in self.secrets if word in told}
        shown = repr(public_view(self.game)).lower()
        for word in self.secrets:
            assert word not in shown, f"the players see …{shown[max(0, shown.find(word) - 60) :][:100]}…"
