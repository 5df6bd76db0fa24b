"""The real program in a pseudo-terminal, beside plain Textual apps: start-up, keys, memory and idleness."""

import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pexpect
import psutil

from tests.bench.fights import ONLY_TURNS, write_fight
from tests.bench.figures import Ratio, report

BASELINE = str(Path(__file__).with_name("baseline_app.py"))
_SILENCE = 0.2
_IDLE_SECONDS = 10


def opened(arguments, home):
    """The program, once it shows a round."""
    environment = {**os.environ, "TERM": "xterm-256color", "AFFRAY_HOME": str(home)}
    child = pexpect.spawn(sys.executable, list(map(str, arguments)), dimensions=(40, 120), env=environment)
    child.delaybeforesend = child.delayafterread = None
    child.expect(r"Round\W", timeout=120)
    return child


def until_silent(child):
    """When the program last wrote."""
    last = time.perf_counter()
    with suppress(pexpect.TIMEOUT):
        while child.read_nonblocking(1 << 16, _SILENCE):
            last = time.perf_counter()
    return last


def start_time(arguments, home):
    began = time.perf_counter()
    with closing(opened(arguments, home)):
        return time.perf_counter() - began


def key_time(child):
    began = time.perf_counter()
    child.send("n")
    child.read_nonblocking(1, 30)
    return until_silent(child) - began


def medians(times, timer, subjects):
    """Milliseconds for each subject. They take turns, so that a slow spell falls on all alike."""
    rounds = [{name: timer(subject) for name, subject in subjects.items()} for _ in range(times)]
    return {name: statistics.median(each[name] for each in rounds) * 1e3 for name in subjects}


def idle_time(children):
    """Milliseconds of CPU that each uses while nobody types."""
    processes = [psutil.Process(child.pid) for child in children]
    before = [sum(process.cpu_times()[:2]) for process in processes]
    time.sleep(_IDLE_SECONDS)
    return [(sum(process.cpu_times()[:2]) - used) * 1e3 for process, used in zip(processes, before, strict=True)]


def measure():
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:

        def affray(name, **size):
            return ["-m", "tracker", write_fight(Path(home, f"{name}.json"), **size)]

        programs = {
            "bare": [BASELINE],
            "small": affray("small"),
            "turns": affray("turns", steps=10_000, commands=ONLY_TURNS),
            "mixed": affray("mixed", steps=10_000),
        }
        start = medians(15, lambda arguments: start_time(arguments, home), programs)
        yield Ratio("start / bare Textual app", start["small"], start["bare"], 2)
        yield Ratio("start after 10,000 turns / after none", start["turns"], start["small"], 2.5)
        yield Ratio("start after 10,000 mixed steps / after none", start["mixed"], start["small"], 2.5)

        programs |= {"crowd": affray("crowd", goblins=500), "stock 12": [BASELINE, 12], "stock 500": [BASELINE, 500]}
        running = {name: stack.enter_context(closing(opened(each, home))) for name, each in programs.items()}
        time.sleep(1)
        for child in running.values():
            until_silent(child)
        key = medians(15, key_time, running)
        yield Ratio("key / stock widgets, 12 combatants", key["small"], key["stock 12"], 0.6)
        yield Ratio("key / stock widgets, 500 combatants", key["crowd"], key["stock 500"], 0.25)
        yield Ratio("key after 10,000 mixed steps / after none", key["mixed"], key["small"], 1.3)

        ours, _ = idle_time([running["small"], running["bare"]])
        yield Ratio("CPU while idle / time passed", ours, _IDLE_SECONDS * 1e3, 0.005)

        largest = stack.enter_context(closing(opened(affray("largest", goblins=500, steps=10_000), home)))
        until_silent(largest)
        key_time(largest)
        resident = psutil.Process(largest.pid).memory_info().rss / 1e6
        yield Ratio("memory, 500 combatants and 10,000 steps / limit", resident, 150, 1, "MB")


if __name__ == "__main__":
    sys.exit(report(measure()))
