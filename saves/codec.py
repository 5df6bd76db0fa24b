"""Records to plain data and back, through cattrs. Events are written under their tags, never class paths."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from rules.core.dice import Dice, parse_dice
from rules.core.encounter import Id, Sheet
from rules.core.events import Event
from rules.core.system import AnySystem
from rules.core.timeline import Record, Redo, Step, Undo

T = TypeVar("T")
Reader = Callable[[Any, Any], Any]

TAG = "is"
_UNDO = {"undo": True}
_REDO = {"redo": True}


def _exactly(value: Any, wanted: type) -> Any:
    # Left alone, cattrs would read "false" as true and 2.5 as 2.
    if type(value) is not wanted:
        raise TypeError(f"{value!r} is not {wanted.__name__}")
    return value


def _read_id(value: Any, _: Any) -> Any:
    return value if type(value) is int else _exactly(value, int)


# cattrs looks up how to read a tuple's items or an optional's value every time. These do it once, for speed.


def _is_tuple(kind: Any) -> bool:
    # A step holds steps, so the reader for those cannot be looked up while it is being made.
    return get_origin(kind) is tuple and get_args(kind)[0] is not Step


def _tuple_reader(kind: Any, converter: Converter) -> Reader:
    items = get_args(kind)
    if items[-1] is Ellipsis:
        return _run_reader(items[0], converter.get_structure_hook(items[0]))
    readers = [converter.get_structure_hook(item) for item in items]
    if len(items) == 2:
        return _pair_reader(items[0], items[1], readers[0], readers[1])
    return lambda data, _: tuple([read(each, item) for read, each, item in zip(readers, data, items, strict=True)])


def _run_reader(item: Any, read: Reader) -> Reader:
    def read_run(data: Any, _: Any) -> tuple[Any, ...]:
        # Most hold one or two items, which take less time to read than a comprehension takes to set up.
        values = []
        for each in data:
            values.append(read(each, item))
        return tuple(values)

    return read_run


def _pair_reader(first_kind: Any, second_kind: Any, read_first: Reader, read_second: Reader) -> Reader:
    def read_pair(data: Any, _: Any) -> tuple[Any, Any]:
        first, second = data
        return read_first(first, first_kind), read_second(second, second_kind)

    return read_pair


def _is_optional(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType) and get_args(kind)[1:] == (NoneType,)


def _optional_reader(kind: Any, converter: Converter) -> Reader:
    value, read = get_args(kind)[0], converter.get_structure_hook(get_args(kind)[0])
    return lambda data, _: None if data is None else read(data, value)


def _upgrading(read: Reader, upgrade: Callable[[Any], Any]) -> Reader:
    return lambda data, kind: upgrade(read(data, kind))


class Codec:
    """Fields at their defaults are left out, so a default is part of the format."""

    def __init__(self, system: AnySystem) -> None:
        self._events = system.events
        self._readers: dict[str, Callable[[Any, Any], Event]] = {}
        self._writers: dict[type[Event], Callable[[Any], dict[str, Any]]] = {}
        self._converter = converter = Converter(
            omit_if_default=True,
            forbid_extra_keys=True,
            detailed_validation=False,
            unstruct_collection_overrides={frozenset: sorted},
        )
        for primitive in (int, str, bool):
            converter.register_structure_hook(primitive, _exactly)
        converter.register_structure_hook_func(lambda t: t == Id, _read_id)
        converter.register_structure_hook_factory(_is_tuple, _tuple_reader)
        converter.register_structure_hook_factory(_is_optional, _optional_reader)
        converter.register_structure_hook(Dice, lambda text, _: parse_dice(text))
        converter.register_unstructure_hook(Dice, str)
        sheet_type = system.sheet_type
        converter.register_structure_hook_func(lambda t: t is Sheet, lambda data, _: self.read(data, sheet_type))
        converter.register_unstructure_hook_func(
            lambda t: t is Sheet, lambda sheet: converter.unstructure(sheet, sheet_type)
        )
        converter.register_structure_hook_func(lambda t: t is Event, self._read_event)
        converter.register_unstructure_hook_func(lambda t: t is Event, self._write_event)
        for kind, upgrade in system.upgrades.items():
            converter.register_structure_hook(kind, _upgrading(converter.get_structure_hook(kind), upgrade))
        self._read_step: Callable[[Any, Any], Step] = converter.get_structure_hook(Step)

    def read(self, data: Any, kind: type[T]) -> T:
        """Plain data as any of the system's classes."""
        return self._converter.structure(data, kind)

    def write(self, value: Any) -> Any:
        return self._converter.unstructure(value)

    def read_record(self, data: Any) -> Record:
        if "command" in data:
            return self._read_step(data, Step)
        if data not in (_UNDO, _REDO):
            raise ValueError("it is not a step, an undo or a redo")
        return Undo() if data == _UNDO else Redo()

    def write_record(self, record: Record) -> Any:
        if isinstance(record, Step):
            return self.write(record)
        return _UNDO if isinstance(record, Undo) else _REDO

    def _read_event(self, data: dict[str, Any], _: Any) -> Event:
        fields = data.copy()
        tag = fields.pop(TAG)
        if tag not in self._readers:
            if tag not in self._events:
                raise ValueError(f'there is no event "{tag}"')
            self._readers[tag] = make_dict_structure_fn(self._events[tag], self._converter)
        return self._readers[tag](fields, None)

    def _write_event(self, event: Event) -> dict[str, Any]:
        kind = type(event)
        if kind not in self._writers:
            # Saving an event that cannot be read back would lose the fight.
            if self._events.get(kind.tag) is not kind:
                raise TypeError(f"{kind.__name__} is in none of the system's modules")
            self._writers[kind] = make_dict_unstructure_fn(kind, self._converter, _cattrs_omit_if_default=True)
        return {TAG: kind.tag, **self._writers[kind](event)}


@cache
def codec_for(system: AnySystem) -> Codec:
    return Codec(system)
