"""A worker process that simulates fights."""

import os
import pickle
import signal
import time
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import NamedTuple

from rules.core.game import Game
from rules.registry import load_system
from rules.solo.forecast import Tally, play_fights
from tracker.memory import collect_seldom

# Enough to put the screen first, and not so much that a busy machine starves the forecast.
_NICENESS = 3


class Played(NamedTuple):
    tally: Tally
    seconds: float


def pack(game: Game, seed: int) -> bytes:
    """All that is needed to play on from this moment."""
    return pickle.dumps((game.system.name, game.state, seed))


class Worker:
    def __init__(self, packed: bytes) -> None:
        name, self._state, self._seed = pickle.loads(packed)
        self._system = load_system(name)

    def play(self, numbers: range) -> Played:
        began = time.perf_counter()
        tally = play_fights(self._system, self._state, self._seed, numbers)
        return Played(tally, time.perf_counter() - began)


def serve(line: Connection, in_background: bool) -> None:
    """Send None when ready. Then each message is a new moment, or fights to play from the last, which get a reply."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    Thread(target=_leave_with_parent, daemon=True).start()
    if in_background and hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        line.send(None)
        while True:
            if isinstance(message := line.recv(), bytes):
                player = Worker(message)
            else:
                line.send(_play_or_fail(player, message))
    except (EOFError, ConnectionError):
        return


def _play_or_fail(player: Worker, numbers: range) -> Played | Exception:
    try:
        return player.play(numbers)
    except Exception as error:
        return error


def _leave_with_parent() -> None:
    """Even in the middle of a long fight, and however the parent ended."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
