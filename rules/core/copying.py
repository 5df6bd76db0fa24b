"""`attrs.evolve`, made cheap for state classes, which are declared `@frozen(slots=False)`."""

from typing import TYPE_CHECKING

from attrs import evolve

__all__ = ["changed"]

if TYPE_CHECKING:
    from attrs import evolve as changed
else:
    _new, _set = object.__new__, object.__setattr__

    def changed(original, /, **changes):
        # Reducers copy on every event. Skipping __init__ makes that several times cheaper.
        copy = _new(type(original))
        try:
            _set(copy, "__dict__", original.__dict__ | changes)
        except AttributeError:
            return evolve(original, **changes)
        return copy
