"""Every saved tag, field, type and default. `python -m tests.saves.format_list` rewrites formats/current.json."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs

from rules.core.dice import Dice
from rules.core.encounter import Creature, Sheet
from rules.core.events import Event
from rules.core.library.creature_store import Band
from rules.core.timeline import Step
from rules.registry import SYSTEMS, load_system
from saves.codec import codec_for

FOLDER = Path(__file__).parent / "formats"
_CLASS = re.compile(r"<(\w+)>")


def format_of(system):
    """`roots` has what a save or a library holds. `classes` has each field as `TYPE` or `TYPE = DEFAULT`."""
    codec, classes, names = codec_for(system), {}, {}

    def type_of(kind):
        origin, parts = get_origin(kind), get_args(kind)
        if kind is Sheet or getattr(kind, "__bound__", None) is Sheet:
            return type_of(system.sheet_type)
        if origin is Annotated:
            return type_of(parts[0])
        if origin in (Union, UnionType):
            return " | ".join(map(type_of, parts))
        if origin is Literal:
            return " | ".join(map(repr, parts))
        if origin in (tuple, frozenset, Mapping):
            return f"{origin.__name__.lower()}[{', '.join(map(type_of, parts))}]"
        if kind in (int, str, bool, Dice, Event, NoneType, ...):
            return {NoneType: "null", ...: "..."}.get(kind) or kind.__name__.lower()
        return f"<{class_of(origin or kind)}>"

    def class_of(kind):
        if kind not in names:
            names[kind] = name = kind.__name__ + "_" * (kind.__name__ in names.values())
            classes[name] = {each.name: field_of(each) for each in attrs.fields(attrs.resolve_types(kind)) if each.init}
        return names[kind]

    def field_of(field):
        if field.default is attrs.NOTHING:
            return type_of(field.type)
        default = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
        return f"{type_of(field.type)} = {json.dumps(codec.write(default), ensure_ascii=False)}"

    roots = {"step": Step, "library creature": Creature, "library band": Band}
    roots |= {f"event {tag}": event for tag, event in sorted(system.events.items())}
    return {"roots": {name: type_of(kind) for name, kind in roots.items()}, "classes": dict(sorted(classes.items()))}


def current():
    return {name: format_of(load_system(name)) for name in SYSTEMS}


def breaks(old, new):
    """Each way in which data of the old format would not open as it did. Classes' names are not saved."""
    compared = set()

    def fields(place, had, has):
        for name, was in had.items():
            if name not in has:
                yield f"{place}{name} is gone"
            elif _CLASS.sub("<>", was) != _CLASS.sub("<>", has[name]):
                yield f"{place}{name} was {was}, and is {has[name]}"
            else:
                for pair in zip(_CLASS.findall(was), _CLASS.findall(has[name]), strict=True):
                    yield from classes(*pair)

    def classes(was, now):
        if (was, now) not in compared:
            compared.add((was, now))
            had, has = old["classes"][was], new["classes"][now]
            yield from fields(f"{now}.", had, has)
            yield from (f"{now}.{name} needs a default" for name in has if name not in had and " = " not in has[name])

    return list(fields("", old["roots"], new["roots"]))


if __name__ == "__main__":
    (FOLDER / "current.json").write_text(json.dumps(current(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
