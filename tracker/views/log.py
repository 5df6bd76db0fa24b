"""The log of a timeline, worded only as far back as someone looks."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Protocol

from rules.core.encounter import AnyEncounter
from rules.core.events import Event
from rules.core.log import LogLine, narrate
from rules.core.timeline import CHECKPOINT_EVERY, Step, Timeline

_MOST_KEPT = 2000

Wording = Callable[[AnyEncounter, Sequence[Event]], list[LogLine]]


class Log(Protocol):
    """What the Log pane reads."""

    def backwards(self, last: int) -> Iterator[tuple[int, list[LogLine]]]: ...


class LogView:
    def __init__(self, timeline: Timeline, *, for_players: bool = False, wording: Wording | None = None) -> None:
        self._timeline = timeline
        self._wording = wording or partial(narrate, for_players=for_players)
        # Undo and amend put other steps under the same numbers, so each entry remembers the step that it words.
        self._worded: dict[int, tuple[Step, list[LogLine]]] = {}

    def lines(self, number: int) -> list[LogLine]:
        """The lines of one step."""
        if not self._is_worded(number):
            if len(self._worded) > _MOST_KEPT:
                self._worded.clear()
            # Reaching a step means folding from its checkpoint, so word its neighbours on the way.
            first = number - (number - 1) % CHECKPOINT_EVERY
            for each, step, before in islice(self._timeline.walk(first), number - first + 1):
                if not self._is_worded(each):
                    self._worded[each] = step, self._wording(before, step.events)
        return self._worded[number][1]

    def _is_worded(self, number: int) -> bool:
        return number in self._worded and self._worded[number][0] is self._timeline.steps[number - 1]

    def backwards(self, last: int) -> Iterator[tuple[int, list[LogLine]]]:
        """Each step's number and lines, from `last` back to the first."""
        return ((number, self.lines(number)) for number in range(last, 0, -1))
