"""Checking that a step speaks only of combatants who exist. Most events would fold without complaint if it did not."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from operator import attrgetter, itemgetter
from typing import Any, get_args, get_origin

import attrs

from rules.core.encounter import AnyEncounter, Id, Sheet
from rules.core.library.creature_store import Band
from rules.core.roster import Added
from rules.core.timeline import Record, Step, Timeline

# Takes a value, and how many combatants there have been.
Check = Callable[[Any, int], None]


def check_ids(timeline: Timeline, record: Record) -> None:
    """Raise `ValueError` unless `record` can come next. Ids count up from 1, and only `Added` gives one out."""
    if type(record) is not Step:
        return
    state = timeline.state
    if record.revised:
        if len(record.revised) > len(timeline):
            raise IndexError("there are not that many steps")
        state = timeline.state_at(len(timeline) - len(record.revised))
        for step in record.revised:
            _check_step(step, state)
            state = step.fold(state)
    _check_step(record, state)


def _check_step(step: Step, state: AnyEncounter) -> None:
    count = len(state.combatants) + len(state.departed)
    for event in step.events:
        kind: type = type(event)
        if isinstance(event, Added):
            for one in event.combatants:
                if one.id != (count := count + 1):
                    raise ValueError(f"it adds combatant {one.id}, but the next is {count}")
        if check := _check_for(kind):
            check(event, count)


def _check_id(who: int, count: int) -> None:
    if not 0 < who <= count:
        raise ValueError(f"it speaks of combatant {who}, whom no step has added")


@cache
def _check_for(kind: Any) -> Check | None:
    """The check for a value of this type, or None if it can hold no id. Loading runs one for nearly every event."""
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind == Id:
        return _check_id
    if parts[1:] == (type(None),):
        return _check_for(parts[0])
    if origin in (frozenset, Mapping) or parts[1:] == (Ellipsis,):
        return (check := _check_for(parts[0])) and partial(_check_each, check)
    if origin is tuple:
        return _check_for_parts((itemgetter(at), part) for at, part in enumerate(parts))
    # What has been through the library may have come from another save.
    if isinstance(origin, type) and attrs.has(origin) and not issubclass(origin, Sheet | Band):
        fields = attrs.fields(attrs.resolve_types(origin))
        return _check_for_parts((attrgetter(each.name), each.type) for each in fields)
    return None


def _check_each(check: Check, values: Iterable[Any], count: int) -> None:
    for value in values:
        check(value, count)


def _check_for_parts(parts: Iterable[tuple[Callable[[Any], Any], Any]]) -> Check | None:
    checks = [(get, check) for get, kind in parts if (check := _check_for(kind))]

    def check_parts(value: Any, count: int) -> None:
        for get, check in checks:
            if (part := get(value)) is not None:
                check(part, count)

    return check_parts if checks else None
