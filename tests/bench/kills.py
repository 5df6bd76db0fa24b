"""Kill a real writer at random moments, and check what is left: `python -m tests.bench.kills [COUNT]`."""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from saves.live_game import LiveGame
from saves.load import load_game

_SETUP = ("pc Aria hp=5000", "add 3 goblin", "start")
_KILLS_TO_A_SAVE = 5
_LONGEST_WAIT = 0.03


def _script(chance):
    """Far more than can run before the kill, with steps of under and over a disk block."""
    kinds = (["next"], ["damage Aria 1d4", "heal Aria 4"], ["next", "undo"], ["next", "undo", "redo"])
    long_note = [f"note {'é' * 9000}"]
    return [command for _ in range(1500) for command in (long_note if chance.random() < 0.05 else chance.choice(kinds))]


def _given(record):
    return getattr(record, "command", type(record).__name__.lower())


def kill_a_writer(path, chance):
    """Return what reopening found beyond the acknowledged steps. Raise AssertionError if any of those is lost."""
    earlier, commands = load_game(path).timeline.records, _script(chance)
    script = path.with_suffix(".txt")
    script.write_text("\n".join(commands), encoding="utf-8")
    program = [sys.executable, "-m", "tracker", "run", path, script, "--json"]
    with path.with_suffix(".out").open("wb") as replies, subprocess.Popen(program, stdout=replies) as writer:
        while not path.with_suffix(".out").stat().st_size:
            assert writer.poll() is None, "the writer stopped by itself"
            time.sleep(0.001)
        time.sleep(chance.uniform(0, _LONGEST_WAIT))
        writer.kill()
    acknowledged = path.with_suffix(".out").read_bytes().count(b"\n")
    assert acknowledged < len(commands), "the writer finished before it was killed"

    with LiveGame(path) as save:
        records = list(save.game.timeline.records)
        save.run("note still here")
    new = [_given(record) for record in records[len(earlier) :]]
    assert records[: len(earlier)] == earlier
    assert new in (commands[:acknowledged], commands[: acknowledged + 1])
    assert json.loads(path.read_bytes())["steps"][-1]["command"] == "note still here"
    return "a torn step" if save.notice else "one more whole step" if len(new) > acknowledged else "nothing more"


def kill_writers(folder, count, seed=1):
    chance = random.Random(seed)
    for number in range(count):
        path = folder / f"{number // _KILLS_TO_A_SAVE}.json"
        if not path.exists():
            with LiveGame(path, seed=number) as save:
                for command in _SETUP:
                    save.run(command)
        yield kill_a_writer(path, chance)


if __name__ == "__main__":
    total, found = int(sys.argv[1]) if len(sys.argv) > 1 else 1000, Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for outcome in kill_writers(Path(scratch), total):
            found[outcome] += 1
            print(f"\r{found.total()} of {total} kills", end="", file=sys.stderr)
    print(f"\nNo acknowledged step was lost. Beyond those, reopening found: {dict(found)}")
