"""Where faces come from: a seed, the GM's typing, or an earlier roll of the same command."""

from collections import defaultdict, deque
from collections.abc import Iterable
from random import Random

from rules.core.errors import NotUnderstood

# A die as it fell: its sides and its face.
Thrown = tuple[int, int]


def check_face(sides: int, face: int) -> int:
    if not 1 <= face <= sides:
        raise NotUnderstood(f"A d{sides} has no face {face}")
    return face


class SeededDice:
    """Rolls every die, the same way for the same seed."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def face(self, sides: int) -> int:
        # Of Random's methods, only random() is promised to give the same values in every Python.
        return int(self._random() * sides) + 1

    def has_typed(self) -> bool:
        """Whether the next face is already known, so that nobody need be asked for it."""
        return False


class TableDice(SeededDice):
    """Uses the typed faces first and rolls the rest, noting every die in `thrown`."""

    def __init__(self, seed: str, typed: Iterable[int] = ()) -> None:
        super().__init__(seed)
        self._typed = deque(typed)
        self.thrown: list[Thrown] = []

    def face(self, sides: int) -> int:
        face = self._next(sides)
        self.thrown.append((sides, face))
        return face

    def _next(self, sides: int) -> int:
        return check_face(sides, self._typed.popleft()) if self._typed else super().face(sides)

    def has_typed(self) -> bool:
        return bool(self._typed)


class RecordedDice(TableDice):
    """Gives each size of die the faces that it showed before, then typed faces that were spare, then rolls."""

    def __init__(self, seed: str, recorded: Iterable[Thrown], spare: Iterable[int] = ()) -> None:
        super().__init__(seed, spare)
        self._recorded: dict[int, deque[int]] = defaultdict(deque)
        for sides, face in recorded:
            self._recorded[sides].append(face)

    def _next(self, sides: int) -> int:
        if self._recorded[sides]:
            return self._recorded[sides].popleft()
        if self._typed and not 1 <= self._typed[0] <= sides:
            self._typed.clear()
        return super()._next(sides)

    def has_typed(self) -> bool:
        return False
