"""Replay and watch on a 10,000-step save: a jump beside an ordinary key, and how soon and how cheaply watch follows."""

import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from saves.live_game import LiveGame
from tests.bench.fights import write_fight
from tests.bench.figures import Ratio, report
from tests.bench.screen_speed import idle_time, key_time, medians, opened, until_silent
from tracker.replay.screen import ReplayScreen
from tracker.ui.stack import ScreenStack
from tracker.wiring import screen_for

STEPS = 10_000
_JUMPS = 300
_SIZE = 120, 40


def _cost(stack, key):
    """The CPU time of a key and of drawing what it leads to."""
    began = time.process_time()
    stack.press(key)
    stack.draw(*_SIZE)
    return (time.process_time() - began) * 1e3


def _in_memory(path):
    """With no terminal to paint, which would hide the difference. The key selects, so it does not even save."""
    chance, fight, replay = random.Random(1), ScreenStack(), ScreenStack()
    fight.open(live := screen_for(fight, LiveGame(path)))
    replay.open(ReplayScreen(replay, screen_for, live.game, "fight"))
    keys, jumps = [], []
    for number in chance.sample(range(1, STEPS + 1), _JUMPS):
        keys.append(_cost(fight, "down"))
        for digit in str(number):
            replay.press(digit)
        jumps.append(_cost(replay, "enter"))
    fight.quit()
    yield Ratio("replay jump / key, without painting", statistics.median(jumps), statistics.median(keys), 2)
    slow_jump, slow_key = (statistics.quantiles(times, n=20)[-1] for times in (jumps, keys))
    yield Ratio("the same, 95th percentile of each", slow_jump, slow_key, 2)


def _jump_time(child, chance):
    child.send(str(chance.randint(1, STEPS)))
    until_silent(child)
    began = time.perf_counter()
    child.send("\r")
    child.read_nonblocking(1, 30)
    return until_silent(child) - began


def _follow_time(save, child, command):
    """From the command being given until the players' screen has finished changing."""
    time.sleep(random.random() / 10)
    began = time.perf_counter()
    save.run(command)
    child.read_nonblocking(1, 30)
    return (until_silent(child) - began) * 1e3


def measure():
    with tempfile.TemporaryDirectory() as home:
        path, chance = write_fight(Path(home, "long.json"), steps=STEPS), random.Random(1)
        yield from _in_memory(path)

        def program(*arguments):
            child = opened(["-m", "tracker", *arguments, path], home)
            until_silent(child)
            return closing(child)

        with program("replay") as replay, program() as fight:
            timers = {"jump": lambda: _jump_time(replay, chance), "key": lambda: key_time(fight)}
            times = medians(15, lambda timer: timer(), timers)
        yield Ratio("replay jump / next turn, in a terminal", times["jump"], times["key"], 2)

        with program("watch") as watch, LiveGame(path) as save:
            commands = ["condition A marked", f"amend {len(save.game.timeline) + 1} condition B marked", "undo", "undo"]
            slowest = max(_follow_time(save, watch, command) for command in commands * 5)
            yield Ratio("watch follows, slowest of 20 / limit", slowest, 250, 1)
            began = time.perf_counter()
            (used,) = idle_time([watch])
            yield Ratio("watch's CPU while idle / time passed", used, (time.perf_counter() - began) * 1e3, 0.01)


if __name__ == "__main__":
    sys.exit(report(measure()))
