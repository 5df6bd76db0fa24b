"""Reading a spell's table in TOML, whether it is one of ours or the GM's own."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

from attrs import evolve, fields_dict

from rules.core.body import ABILITIES
from rules.core.errors import NotUnderstood
from rules.core.features import parser
from rules.core.text import did_you_mean, either
from rules.londolon.magic.spell import Changes, Spell
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import DAMAGE_TYPES, Area
from rules.londolon.state import LondolonSheet

HIGHEST_SLOT = 9
_LARGEST = 10_000_000
_FIELDS = fields_dict(Spell)
_NOT_KEYS = ("amounts", "upcast", "choice", "age")
_KEYS = (*(name for name in _FIELDS if name not in _NOT_KEYS), "amount", "from")
_NOUNS = {bool: "true or false", int: "a whole number", str: "text in quotes", dict: "a table", list: "a list"}


def _checked(key: str, value: Any, kind: type, choices: tuple[str, ...] = ()) -> Any:
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= _LARGEST):
        raise NotUnderstood(f"{key} takes {_NOUNS[kind]}")
    if choices and value not in choices:
        raise NotUnderstood(f'{key} cannot be "{value}": try {either(filter(None, choices))}')
    return value


def _tables(key: str, value: Any) -> dict[str, Changes]:
    return {
        name: changes_in(_checked(f"{key}.{name}", each, dict)) for name, each in _checked(key, value, dict).items()
    }


def _plain(key: str, value: Any) -> Any:
    """A value of the type that its field is declared with."""
    declared = _FIELDS[key].type
    for kind in (declared, *get_args(declared)):
        if get_origin(kind) is Literal:
            return _checked(key, value, str, get_args(kind))
        if get_origin(kind) is tuple:
            words = [value] if isinstance(value, str) else _checked(key, value, list)
            return tuple(_checked(key, each, str, DAMAGE_TYPES * (key == "types")) for each in words if each != "")
        if kind in (bool, int, str):
            return _checked(key, value, kind, (*ABILITIES, "") * (key == "save"))
    return value


def _changes_for(key: str, value: Any) -> Changes:
    match key:
        case "amount":
            return {"amounts": {0: str(value)} if value != "" else {}}
        case "targets":
            return {"targets": "" if value == "any" else str(value), "area": str(value) != "1"}
        case "rounds":
            return {key: _checked(key, value, int) or None}
        case "shape":
            shape = _checked(key, value, dict)
            feet = _checked("shape.feet", shape.get("feet"), int)
            return {"area": True, key: Area(feet, bool(shape.get("round")), bool(shape.get("chosen")))}
        case "from":
            slots = tuple(map(str, range(1, HIGHEST_SLOT + 1)))
            return {"upcast": {int(_checked(key, at, str, slots)): each for at, each in _tables(key, value).items()}}
        case "choices" | "against":
            return {key: _tables(key, value)}
        case "later":
            return {key: changes_in(_checked(key, value, dict))}
    if key not in _KEYS:
        raise NotUnderstood(f'A spell has no "{key}"{did_you_mean(key, _KEYS)}')
    return {key: _plain(key, value)}


def changes_in(table: Mapping[str, Any]) -> Changes:
    """As fields of a `Spell`."""
    return {name: each for key, value in table.items() for name, each in _changes_for(key, value).items()}


def with_entry(spell: Spell, table: Mapping[str, Any]) -> Spell:
    """A spell that the tracker runs has one target, unless it has an area or rays or says how many."""
    spell = evolve(spell, **changes_in(table))
    is_single = spell.is_automated and not (spell.area or spell.rays or spell.targets)
    return evolve(spell, targets="1") if is_single else spell


def as_test(test: str) -> str:
    """A bare test, in a clause that the language can read."""
    return f"on use if {test}: nothing"


def _variants(spell: Spell) -> Iterator[tuple[Spell, int]]:
    for slot in (spell.level or 0, *spell.upcast):
        for choice in spell.choices or ("",):
            yield from ((spell.as_cast(slot, choice, again=again), slot) for again in (False, True))
        yield from ((evolve(spell, **changes), slot) for changes in spell.against.values())


def check(spell: Spell) -> None:
    """Refuse one whose rules or dice would not be understood, however it were cast."""
    if (spell.level or 0) > HIGHEST_SLOT or (spell.lot and len(spell.choices) < 2):
        raise NotUnderstood("lot needs two choices or more" if spell.lot else f"level is at most {HIGHEST_SLOT}")
    sheet = LondolonSheet()
    for each, slot in _variants(spell):
        each.amount(sheet, slot)
        if each.targets and not each.filled(each.targets, sheet, slot).isdecimal():
            raise NotUnderstood('targets takes a number, or "any"')
        tests = map(as_test, filter(None, (each.only, *each.against)))
        for line in filter(None, (each.effect, each.does, each.meanwhile, each.aura, *tests)):
            parser.check(WORDS, each.filled(line, sheet, slot))
