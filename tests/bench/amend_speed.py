"""Amending the first step of a long campaign, and the slowest key while a long command is typed. All in CPU time."""

import gc
import statistics
import sys
import tempfile
import time
from pathlib import Path

from rules.core.game import Game
from rules.registry import load_system
from saves.live_game import LiveGame
from tests.bench.fights import write_fight
from tests.bench.figures import Ratio, report
from tracker.memory import collect_seldom
from tracker.ui.stack import ScreenStack
from tracker.wiring import screen_for

FIGHTS = 40
_HERO = 'pc Aria hp=500 ac=18 attack="Axe +9 1d8+9"'
_FIGHT = ("add 8 goblin", "start", "damage Aria 3", "next", "damage foes 50", "end", "heal Aria 9")
_AMENDMENTS = {
    "of a note": "note Dusk",
    "of an option": "option players-roll=on",
    "that adds a hero": "pc Bron hp=9 init=0",
}
_SIZE = 120, 40
_TIMES = 5


def _milliseconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1e3


def _campaign(fights):
    game = Game(load_system("londolon"), seed=1)
    for command in ("note Dawn", _HERO, *_FIGHT * fights):
        game.run(command)
    return game


def _amending():
    games = _campaign(FIGHTS * 4), _campaign(FIGHTS)
    for name, command in _AMENDMENTS.items():
        gc.collect()
        rounds = [[_milliseconds(game.decide, f"amend 1 {command}") for game in games] for _ in range(3)]
        yield Ratio(f"amendment {name}, 4x the fights / 1x", *map(min, zip(*rounds, strict=True)), 5)


def _typing(stack, line):
    """The time of each key with its drawing, and of the longest spell of work between keys."""

    def press(key):
        stack.press(key)
        stack.draw(*_SIZE)

    keys, spells = [], [0]
    press(":")
    for key in line:
        keys.append(_milliseconds(press, key))
        while stack.screens[-1].interval:
            spells.append(_milliseconds(stack.tick))
    press("escape")
    return [*keys, max(spells)]


def _worst_key(name, path, line):
    stack = ScreenStack()
    stack.open(screen_for(stack, LiveGame(path)))
    runs = [_typing(stack, "damage A 12 fire") + _typing(stack, line) for _ in range(_TIMES)]
    stack.quit()
    *times, spell = map(statistics.median, zip(*runs, strict=True))
    ordinary = statistics.median(times[: -len(line) - 1])
    yield Ratio(f"worst key of {name} / ordinary key", max(times[-len(line) :]), ordinary, 3)
    yield Ratio("  longest work between its keys / limit", spell, 50, 1)


def measure():
    collect_seldom()
    yield from _amending()
    with tempfile.TemporaryDirectory() as folder:
        horde = write_fight(
            Path(folder, "horde.json"), goblins=100, steps=2, commands=[_HERO, "add 3 mage side=party init=30"]
        )
        yield from _worst_key("auto all", horde, "auto all")
        yield from _worst_key("an amendment", write_fight(Path(folder, "long.json"), steps=200), "amend 4 damage C 12")


if __name__ == "__main__":
    sys.exit(report(measure()))
