"""Cheap ways to come by frozen objects. State classes are declared `@frozen(slots=False)`, so as to copy quickly."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

from attrs import evolve

__all__ = ["changed", "for_latest", "shared"]

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")


def shared(make: Callable[P, T]) -> Callable[P, T]:
    """The same object for the same arguments, which for a small frozen one is quicker than building it again."""
    return cast(Callable[P, T], lru_cache(maxsize=4096)(make))


def for_latest(work_out: Callable[[T], R]) -> Callable[[T], R]:
    """Remember the result for the object last given, which is too big to hash."""
    latest: list[tuple[T, R]] = []

    def remembering(given: T) -> R:
        for known, result in latest:
            if known is given:
                return result
        latest[:] = [(given, result := work_out(given))]
        return result

    return remembering


if TYPE_CHECKING:
    from attrs import evolve as changed
else:
    _new = object.__new__

    def changed(original, /, **changes):
        # Reducers copy on every event. Skipping __init__ makes that several times cheaper.
        copy = _new(type(original))
        try:
            fields = copy.__dict__
        except AttributeError:
            return evolve(original, **changes)
        # Once cleared, the dictionary stops sharing its class's keys, and takes the original's in one block.
        fields.clear()
        fields |= (before := original.__dict__)
        fields |= changes
        if len(fields) != len(before):
            raise TypeError(f"{type(original).__name__} has no field {min(fields.keys() - before.keys())}")
        return copy
