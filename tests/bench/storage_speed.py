"""Loading and saving long fights, beside the `eventsourcing` library and beside short fights."""

import gc
import statistics
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from saves.live_game import LiveGame
from saves.load import load_game
from tests.bench.fights import write_fight
from tests.bench.figures import Ratio, report

LONG, LONGER = 10_000, 100_000


class Tally(Aggregate):
    """About the least that a tracker built on that library could record."""

    def __init__(self):
        self.harm = {}

    @event("Hurt")
    def hurt(self, who: int, amount: int):
        self.harm[who] = self.harm.get(who, 0) + amount


def seconds(work):
    gc.collect()
    began = time.perf_counter()
    kept = work()
    taken = time.perf_counter() - began
    del kept
    return taken


def in_turn(times, *works):
    """The median seconds of each piece of work. They alternate, so that a slow spell falls on all alike."""
    return [statistics.median(column) for column in zip(*([*map(seconds, works)] for _ in range(times)), strict=True)]


def against_eventsourcing(save):
    events = sum(len(step.events) for step in load_game(save).timeline.steps)
    store = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(save.with_suffix(".db"))})
    tally = Tally()
    for number in range(events - 1):
        tally.hurt(number % 12, number % 7)
    store.save(tally)
    ours, theirs = in_turn(15, lambda: load_game(save), lambda: store.repository.get(tally.id))
    store.close()
    return Ratio("load 10,000 steps / eventsourcing", events / ours, events / theirs, 3, "events/s", at_least=True)


def megabytes_to_load(save):
    tracemalloc.start()
    load_game(save)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def saving_late_and_early(longer, short):
    timings = [], []
    with LiveGame(longer) as late, LiveGame(short) as early:
        for _ in range(200):
            for save, taken in zip((late, early), timings, strict=True):
                began = time.perf_counter()
                save.run("damage A 1")
                taken.append(time.perf_counter() - began)
                save.run("undo")
    return Ratio("save step 100,000 / step 10", *(statistics.median(taken) * 1e6 for taken in timings), 1.5, "µs")


def measure():
    with tempfile.TemporaryDirectory() as folder:
        short, long, longer = (write_fight(Path(folder, f"{n}.json"), steps=n - 3) for n in (10, LONG, LONGER))
        yield against_eventsourcing(long)
        late, early = in_turn(3, lambda: load_game(longer), lambda: load_game(long))
        yield Ratio("load time a step, at 100,000 / at 10,000", late / LONGER * 1e6, early / LONG * 1e6, 1.2, "µs")
        late, early = megabytes_to_load(longer), megabytes_to_load(long)
        yield Ratio("memory a step, at 100,000 / at 10,000", late / LONGER * 1e6, early / LONG * 1e6, 1.2, "bytes")
        yield saving_late_and_early(longer, short)


if __name__ == "__main__":
    sys.exit(report(measure()))
