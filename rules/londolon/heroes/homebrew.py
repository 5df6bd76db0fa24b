"""Checking the shape of a GM's own table, so that a slip is named and never breaks a sheet."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.core.body import ABILITIES, SIZES
from rules.core.errors import NotUnderstood
from rules.core.text import did_you_mean, either, shorten

# What a value must be, in words and as a test.
Shape = tuple[str, Callable[[Any], bool]]


def _by_level(shape: Shape) -> Shape:
    def fits(value: Any) -> bool:
        if not isinstance(value, dict):
            return shape[1](value)
        return bool(value) and all(step.isdecimal() and shape[1](each) for step, each in value.items())

    return f"{shape[0]}, or a table of them by level", fits


def _one_of(*words: str) -> Shape:
    return either(words), lambda value: value in words


def _many(container: type, shape: Shape) -> Shape:
    def fits(value: Any) -> bool:
        parts = value.values() if isinstance(value, dict) else value
        return type(value) is container and all(map(shape[1], parts))

    return f"a {'table' if container is dict else 'list'} in which each is {shape[0]}", fits


_NUMBER: Shape = "a whole number from 1 to 999", lambda value: type(value) is int and 1 <= value <= 999
_TEXT: Shape = "text in quotes", lambda value: isinstance(value, str)
_FLAG: Shape = "true or false", lambda value: isinstance(value, bool)
_VALUE = _by_level(("a number or text", lambda value: type(value) in (int, str)))
_ABILITY = _one_of(*ABILITIES)
_SOURCE = {
    "name": _TEXT,
    "ability": _ABILITY,
    "values": _many(dict, _VALUE),
    "options": _many(dict, _by_level(_NUMBER)),
    "features": _many(dict, ("a table", lambda value: isinstance(value, dict))),
}
_CASTING = {"casting": _one_of("full", "half", "third", "pact")}
_SOURCES = {
    "classes": {
        **_SOURCE,
        **_CASTING,
        **dict.fromkeys(("die", "subclass-level", "style-level"), _NUMBER),
        "saves": _many(list, _ABILITY),
        "subclass": _TEXT,
        "styles": _many(list, _TEXT),
    },
    "subclasses": {**_SOURCE, **_CASTING, "class": _TEXT},
    "races": {**_SOURCE, "based-on": _TEXT, "speed": _NUMBER, "size": _one_of(*SIZES), "caster": _ABILITY},
}
_NEEDED = {"classes": "die", "subclasses": "class"}
_FEATURE = {
    **dict.fromkeys(("does", "text", "cost", "uses", "per", "draws", "spends", "range", "heals", "save"), _VALUE),
    **dict.fromkeys(("attack", "damage", "area", "bonus-actions", "attacks", "speed", "saves", "hp"), _VALUE),
    **dict.fromkeys(("spells", "at-will", "daily", "catches"), _VALUE),
    **{key: _SOURCE[key] for key in ("name", "ability", "values")},
    "level": _NUMBER,
    "option": _TEXT,
    "default": _FLAG,
    "style": _FLAG,
}


def _check(title: str, table: Mapping[str, Any], shapes: Mapping[str, Shape]) -> None:
    """A key of a feature's own is a value for its formulas, so one that no formula names is a slip."""
    formulas = "".join(part.partition("}")[0] for part in str(list(table.values())).split("{")[1:])
    for key, value in table.items():
        if key not in shapes and not (shapes is _FEATURE and key in formulas):
            raise NotUnderstood(f'The homebrew {title} has an unknown key "{shorten(key)}"{did_you_mean(key, shapes)}')
        wanted, fits = shapes.get(key, _VALUE)
        if not fits(value):
            raise NotUnderstood(f"In the homebrew {title}, {shorten(key)} must be {wanted}")


def check(kind: str, table: Mapping[str, Any]) -> None:
    """Raises `NotUnderstood`."""
    title = shorten(table["name"])
    _check(title, table, _SOURCES.get(kind, _FEATURE))
    for name, feature in table.get("features", {}).items():
        _check(shorten(name), feature, _FEATURE)
    for key in (_NEEDED.get(kind), "ability" if "casting" in table else None):
        if key and key not in table:
            raise NotUnderstood(f"The homebrew {title} needs the key {key}")
