"""Sharing out a forecast's fights among worker processes."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import redirect_stderr
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from rules.core.errors import Refusal
from rules.solo.forecast import Tally, fight_numbers
from tracker.forecast.worker import Played, Worker, serve

# Past this, starting another process costs more than it saves on a forecast of the usual size.
USUAL_JOBS = min(8, os.cpu_count() or 1)
# Windows can wait on no more than 63 pipes.
MOST_JOBS = 60
_SECONDS_A_BATCH = 0.04
# One to play and one to follow it, so that no worker waits on us.
_BATCHES_AHEAD = 2


class _Batches:
    """Hands out the fights' numbers: many at a time if they prove quick, and fewer as the end nears."""

    def __init__(self, fights: int, hands: int) -> None:
        self.left = fight_numbers(fights)
        self._hands = hands
        self._size = 1

    def take(self) -> range:
        size = max(1, min(self._size, len(self.left) // (2 * _BATCHES_AHEAD * self._hands)))
        taken, self.left = self.left[:size], self.left[size:]
        return taken

    def note(self, played: Played) -> Tally:
        self._size = round(played.tally.played * _SECONDS_A_BATCH / max(played.seconds, 0.001))
        return played.tally


def _process_kind(*, behind_screen: bool) -> type[BaseProcess]:
    """A fork starts with the rules loaded, but is safe only on Linux, and away from the screen's threads and lock."""
    if sys.platform == "linux" and not behind_screen:
        return multiprocessing.get_context("fork").Process
    return multiprocessing.get_context("spawn").Process


class _Worker:
    def __init__(self, *, in_background: bool) -> None:
        self.line, far_end = multiprocessing.Pipe()
        kind = _process_kind(behind_screen=in_background)
        self.process = kind(target=serve, args=(far_end, in_background), daemon=True)
        # Spawning hands on the descriptor of sys.stderr, and Textual's stand-in for it has none.
        with far_end, redirect_stderr(sys.__stderr__):
            self.process.start()
        self._ready = False
        self._moment: bytes | None = None
        # For each batch that it has yet to answer, the run that it belongs to.
        self._owed: deque[_Batches] = deque()

    def feed(self, moment: bytes, batches: _Batches) -> None:
        while self._ready and batches.left and len(self._owed) < _BATCHES_AHEAD:
            if self._moment is not moment:
                self._moment = moment
                self.line.send(moment)
            self.line.send(batches.take())
            self._owed.append(batches)

    def collect(self, batches: _Batches) -> Iterator[Played]:
        """The replies that have come in for this run. Those for a run that was dropped are thrown away."""
        while self.line.poll():
            reply = self.line.recv()
            self._ready = True
            if reply is not None and self._owed.popleft() is batches:
                if isinstance(reply, Exception):
                    raise reply
                yield reply


class Pool:
    """Workers that use no CPU between forecasts. With `helping`, this process plays its share too."""

    def __init__(self, jobs: int, *, helping: bool) -> None:
        self._jobs = min(jobs, MOST_JOBS)
        self._helping = helping
        self._workers = [_Worker(in_background=not helping) for _ in range(self._jobs - helping)]

    def forecast(self, moment: bytes, fights: int) -> Iterator[Tally]:
        """The tally so far, many times a second until it is complete. It may be dropped at any point."""
        tally, batches = Tally(), _Batches(fights, self._jobs)
        player = Worker(moment) if self._helping else None
        wanted = len(batches.left)
        while tally.played < wanted:
            try:
                for worker in self._workers:
                    tally = sum(map(batches.note, worker.collect(batches)), tally)
                    worker.feed(moment, batches)
            except (EOFError, ConnectionError):
                raise Refusal("A worker process was stopped from outside, so the forecast is unfinished") from None
            if player and batches.left:
                tally += batches.note(player.play(batches.take()))
            elif tally.played < wanted:
                wait([worker.line for worker in self._workers], _SECONDS_A_BATCH)
            yield tally

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.process.join()
            worker.line.close()
