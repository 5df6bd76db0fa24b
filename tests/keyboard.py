"""Driving the screen: through the desk alone, or through a real terminal."""

import os
import re
import signal
import sys
import time

import pexpect
import pyte
import pytest

from saves.live_game import LiveGame
from tracker.fight.screen import FightScreen
from tracker.ui.drawing import text_of
from tracker.ui.stack import ScreenStack
from tracker.wiring import screen_for

_NAMED = {"⏎": "enter", "⇥": "tab", "⌫": "backspace", "⎋": "escape", "↑": "up", "↓": "down", "←": "left", "→": "right"}


def split_keys(keys):
    """One key to a character, with symbols such as ⏎ for named keys, and `<ctrl+s>` for the rest."""
    return [_NAMED.get(key, key[1:-1] or key) for key in re.findall(r"<[a-z+]+>|.", keys)]


class Keyboard:
    """A desk with no terminal. A bug that the desk would only log fails the test."""

    def __init__(self, first_screen, size=(120, 40), stack=None):
        self.stack = stack or ScreenStack()
        self.size = size
        self.first = first_screen(self.stack)
        self.stack.open(self.first)

    @classmethod
    def at_fight(cls, path, script="", system="londolon", **options):
        save = LiveGame(path, system, seed=1)
        for line in filter(None, map(str.strip, script.splitlines())):
            save.run(line)
        return cls(lambda stack: screen_for(stack, save), **options)

    def press(self, keys):
        """Press keys, drawing after each, and return how many there were."""
        for key in split_keys(keys):
            self.stack.press(key)
            assert "hit a bug" not in self.notice + self.text
        return len(split_keys(keys))

    @property
    def text(self):
        return "\n".join(map(text_of, self.stack.draw(*self.size)))

    @property
    def notice(self):
        return self.stack.notice.text if self.stack.notice else ""

    @property
    def game(self):
        return next(screen for screen in self.stack.screens if isinstance(screen, FightScreen)).game

    @property
    def state(self):
        return self.game.decide("state").result

    @property
    def last_command(self):
        return self.game.timeline.steps[-1].command

    def __getitem__(self, name):
        return next(one for one in self.state["combatants"] if one["name"] == name)


class Terminal:
    """The real program in a pseudo-terminal."""

    def __init__(self, *arguments, size=(120, 40), **environment):
        if sys.platform == "win32":
            pytest.skip("needs a pseudo-terminal")
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "tracker", *map(str, arguments)],
            dimensions=size[::-1],
            # A shell that runs the tests in the background has them ignore Ctrl+C, and a child would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            env={**os.environ, "TERM": "xterm-256color", **environment},
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.child.send(keys)

    def read(self, seconds):
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return
        self.output += data
        self._stream.feed(data)

    def wait_for(self, text):
        deadline = time.monotonic() + 30
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never appeared in:\n{self.text}"
            self.read(0.05)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)
