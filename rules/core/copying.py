"""A cheap `attrs.evolve` for state classes, which are declared `@frozen(slots=False)`."""

from typing import TYPE_CHECKING

__all__ = ["changed"]

if TYPE_CHECKING:
    from attrs import evolve as changed
else:

    def changed(original, /, **changes):
        # Reducers copy on every event. Skipping __init__ makes that several times cheaper.
        copy = object.__new__(type(original))
        fields = copy.__dict__
        fields.update(original.__dict__)
        fields.update(changes)
        return copy
