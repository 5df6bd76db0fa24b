"""`affray forecast` on two cores against one, timed from launch to exit. It needs two idle cores."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from saves.live_game import LiveGame
from tests.bench.figures import Ratio, report

FIGHTS = 6000
REPEATS = 5


def _fights_a_second(save, jobs):
    command = [sys.executable, "-m", "tracker", "forecast", save, "--fights", FIGHTS, "--jobs", jobs, "--json"]
    began = time.perf_counter()
    reply = subprocess.run(list(map(str, command)), check=True, capture_output=True).stdout
    return FIGHTS / (time.perf_counter() - began), reply


def measure():
    with tempfile.TemporaryDirectory() as folder:
        with LiveGame(path := Path(folder, "skirmish.json"), "londolon", seed=1) as save:
            save.run("add 4 guard side=party")
            save.run("add 4 goblin")
        runs = [(jobs, *_fights_a_second(path, jobs)) for _ in range(REPEATS) for jobs in (1, 2)]
    assert len({reply for _, _, reply in runs}) == 1, "The answer depends on the number of cores"
    one, two = (statistics.median(rate for jobs, rate, _ in runs if jobs == wanted) for wanted in (1, 2))
    yield Ratio("Forecast, two cores against one", two, one, 1.7, unit="fights/s", at_least=True)


if __name__ == "__main__":
    sys.exit(report(measure()))
