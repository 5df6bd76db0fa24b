"""The steps of a save, and the state after any of them."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Self

from attrs import field, frozen

from rules.core.dice_sources import Thrown
from rules.core.encounter import AnyEncounter
from rules.core.events import Event

# Keeping every state costs too much memory in a large fight, and folding this many steps takes about a millisecond.
CHECKPOINT_EVERY = 50


@frozen
class Step:
    """One command and all that it caused, with what is needed to decide it again."""

    command: str
    events: tuple[Event, ...] = ()
    dice: tuple[Thrown, ...] = ()
    answers: Mapping[str, str] = field(factory=dict)
    # An amendment's new version of the steps just before it.
    revised: "tuple[Step, ...]" = ()

    def fold(self, state: AnyEncounter) -> AnyEncounter:
        for event in self.events:
            state = event.apply(state)
        return state


@frozen
class Undo:
    pass


@frozen
class Redo:
    pass


Record = Step | Undo | Redo


class Timeline:
    """Records go in one at a time and none is taken out. Steps are numbered from 1, and state 0 is the empty one."""

    def __init__(self, initial: AnyEncounter) -> None:
        self.state = initial
        # The steps in effect, as amended.
        self.steps: list[Step] = []
        self.records: list[Record] = []
        self._undone: list[Step] = []
        # For each amendment in effect, the steps that it replaced.
        self._displaced: list[list[Step]] = []
        self._checkpoints = [initial]

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def redoable(self) -> Step | None:
        return self._undone[-1] if self._undone else None

    def add(self, record: Record) -> None:
        if isinstance(record, Step):
            self._push(record)
            self._undone.clear()
        elif isinstance(record, Undo):
            self._undone.append(self._pop())
        else:
            self._push(self._undone.pop())
        self.records.append(record)

    def snapshot(self) -> Self:
        """A copy that later records leave alone, so that another thread may read it."""
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items() if isinstance(value, list)})
        return twin

    def state_at(self, number: int) -> AnyEncounter:
        return self.state if number == len(self.steps) else self._refold(number)

    def walk(self, first: int = 1) -> Iterator[tuple[int, Step, AnyEncounter]]:
        """Each step from `first` on, with its number and the state before it."""
        state = self.state_at(first - 1)
        for number in range(first, len(self.steps) + 1):
            step = self.steps[number - 1]
            yield number, step, state
            state = step.fold(state)

    def _push(self, step: Step) -> None:
        if step.revised:
            self._displaced.append(self._replace_last(list(step.revised)))
        self._append(step)

    def _append(self, step: Step) -> None:
        self.state = step.fold(self.state)
        self.steps.append(step)
        if len(self.steps) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self.state)

    def _pop(self) -> Step:
        (step,) = self._cut(1)
        if step.revised:
            self._replace_last(self._displaced.pop())
        return step

    def _replace_last(self, steps: list[Step]) -> list[Step]:
        replaced = self._cut(len(steps))
        for step in steps:
            self._append(step)
        return replaced

    def _cut(self, count: int) -> list[Step]:
        keep = len(self.steps) - count
        if keep < 0:
            raise IndexError("there are not that many steps")
        cut = self.steps[keep:]
        del self.steps[keep:], self._checkpoints[keep // CHECKPOINT_EVERY + 1 :]
        self.state = self._refold(keep)
        return cut

    def _refold(self, number: int) -> AnyEncounter:
        checkpoint = number // CHECKPOINT_EVERY
        state = self._checkpoints[checkpoint]
        for step in self.steps[checkpoint * CHECKPOINT_EVERY : number]:
            state = step.fold(state)
        return state
