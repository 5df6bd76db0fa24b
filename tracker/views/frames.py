"""A timeline as the frames that replay stops at: one for each step, or for each turn of a long automatic step."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve, frozen

from rules.core.encounter import AnyEncounter
from rules.core.events import Event
from rules.core.log import LogLine, narrate
from rules.core.roster import Added, Entered
from rules.core.timeline import Step, Timeline
from rules.core.turns import FightEnded, FightStarted, RoundBegan, TurnBegan

# Closer than the timeline's own checkpoints, because here every key may be a jump.
_KEEP_EVERY = 10


class Frame(NamedTuple):
    """Part `part` of the `parts` of step `number`, which is its events from `start` up to `stop`."""

    number: int
    step: Step
    start: int
    stop: int
    part: int = 1
    parts: int = 1

    @property
    def events(self) -> Sequence[Event]:
        return self.step.events[self.start : self.stop]

    def fold(self, state: AnyEncounter) -> AnyEncounter:
        for event in self.events:
            state = event.apply(state)
        return state


def _frames(number: int, step: Step) -> Iterator[Frame]:
    """A step is divided where a program takes up a new turn, and between one fight and the next.

    So each part ends where play could have stopped, and belongs to one fight.
    """
    cuts, new_turn, played, ended = [0], False, False, False
    for index, event in enumerate(step.events):
        ends, begins = isinstance(event, FightEnded), ended and isinstance(event, Added | Entered | FightStarted)
        if (event.cue and new_turn) or (ends and played) or begins:
            cuts.append(index)
        played, ended = event.cue or (played and not ends), ends or (ended and not begins)
        new_turn = isinstance(event, TurnBegan) or (new_turn and not event.cue)
    for part, (start, stop) in enumerate(pairwise([*cuts, len(step.events)]), 1):
        yield Frame(number, step, start, stop, part, len(cuts))


class Frames:
    """Frames are indexed from 0. It only folds events, so it never rolls. The timeline must not change under it."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.frames = [frame for number, step in enumerate(timeline.steps, 1) for frame in _frames(number, step)]
        # The frames in which a round begins.
        self.rounds = self.holding(RoundBegan)
        self._before: dict[int, AnyEncounter] = {}
        self._lines: dict[int, list[LogLine]] = {}

    def __len__(self) -> int:
        return len(self.frames)

    def holding(self, kind: type[Event]) -> list[int]:
        return [index for index, frame in enumerate(self.frames) if kind in map(type, frame.events)]

    def end_of(self, number: int) -> int:
        """The last frame of a step."""
        return bisect_right(self.frames, number, key=lambda frame: frame.number) - 1

    def before(self, index: int) -> AnyEncounter:
        first = index - index % _KEEP_EVERY
        if first not in self._before:
            frame = self.frames[first]
            self._before[first] = frame._replace(start=0, stop=frame.start).fold(
                self._timeline.state_at(frame.number - 1)
            )
        state = self._before[first]
        for frame in self.frames[first:index]:
            state = frame.fold(state)
        return state

    def after(self, index: int) -> AnyEncounter:
        return self.frames[index].fold(self.before(index))

    def walk(self) -> Iterator[tuple[int, AnyEncounter, AnyEncounter]]:
        """Each frame's index, with the states before and after it."""
        state = self._timeline.state_at(0)
        for index, frame in enumerate(self.frames):
            if index % _KEEP_EVERY == 0:
                self._before[index] = state
            yield index, state, (state := frame.fold(state))

    def lines(self, index: int) -> list[LogLine]:
        """A frame's log. Its neighbours are worded on the way to it."""
        if index not in self._lines:
            first = index - index % _KEEP_EVERY
            state = self.before(first)
            for each, frame in enumerate(self.frames[first : index + 1], first):
                if each not in self._lines:
                    self._lines[each] = narrate(state, frame.events)
                state = frame.fold(state)
        return self._lines[index]

    def steps_until(self, index: int) -> list[Step]:
        """The steps that lead to just after a frame. The later steps of an amendment are among them already."""
        frame = self.frames[index]
        last = evolve(frame.step, events=frame.step.events[: frame.stop])
        return [evolve(step, revised=()) for step in (*self._timeline.steps[: frame.number - 1], last)]


@frozen
class LogUntil:
    """The log as it stood just after a frame, for the Log pane."""

    reel: Frames
    index: int

    def backwards(self, last: int) -> Iterator[tuple[int, list[LogLine]]]:
        return ((self.reel.frames[index].number, self.reel.lines(index)) for index in range(self.index, -1, -1))


def neighbour(stops: Sequence[int], index: int, by: int, last: int) -> int:
    """The nearest of the sorted `stops` after `index`, or before it if `by` is negative, or else that end."""
    place = bisect_right(stops, index) if by > 0 else bisect_left(stops, index) - 1
    return 0 if place < 0 else stops[place] if place < len(stops) else last
