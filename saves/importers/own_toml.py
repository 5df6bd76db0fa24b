"""Affray's own TOML, for every system. It is also the text in which a creature is edited."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import read_whole
from rules.core.library.key_values import BadValue, KeyValues
from rules.core.roster import MOST_COMBATANTS
from rules.core.text import did_you_mean, either, fold, shorten, tidy
from rules.registry import all_systems, is_system, load_system
from saves.errors import SaveError
from saves.importers.base import Found, Group, Skipped, Source, place
from saves.tomltext import BrokenToml, assignment, line_of, parse, version_fault

VERSION = 1
# Whether each kind of table holds a hero.
_TABLES = {"hero": True, "heroes": True, "pc": True} | dict.fromkeys(
    ("creature", "creatures", "monster", "monsters"), False
)
_HEADER = re.compile(rf"^[ \t]*\[\[?[ \t]*({'|'.join(_TABLES)})[ \t]*\]\]?[ \t]*(?:#.*)?$", re.M | re.I)
_FIRST_SETTING = re.compile(r"^[ \t]*name[ \t]*=", re.M | re.I)
_NAME = re.compile(r"""^[ \t]*name[ \t]*=[ \t]*["'](.*)["']""", re.M | re.I)
_AT_THE_TOP = ("version", "system", "party", "encounter")


def recognises(source: Source) -> bool:
    # In a note, [[hero]] alone on a line is a link.
    return source.name.lower().endswith(".toml") or bool(
        _HEADER.search(source.text) and _FIRST_SETTING.search(source.text)
    )


def read(source: Source) -> Iterator[Found]:
    """Each table is parsed apart from the others, so that a slip in one loses only that one."""
    preamble, *parts = _HEADER.split(source.text)
    if not parts:
        raise source.unreadable("it has no [[hero]] or [[creature]] table")
    top = _read_top(preamble, source)
    form, line = KeyValues(load_system(source.system)), preamble.count("\n") + 1
    members: list[Creature] = []
    for table, text in zip(parts[::2], parts[1::2], strict=True):
        found = _read_table(form, text, line, hero=_TABLES[table.lower()])
        members += [] if isinstance(found, Skipped) else found
        yield found if isinstance(found, Skipped) else found[0]
        line += text.count("\n")
    for key, hero in (("party", True), ("encounter", False)):
        if key in top and (chosen := tuple(each for each in members if each.hero == hero)):
            yield Group(top[key], chosen)


def _read_top(text: str, source: Source) -> dict[str, Any]:
    def fault(key: str, why: str) -> SaveError:
        return source.unreadable(f"line {line_of(text, key)}: {why}")

    try:
        top = parse(text)
    except BrokenToml as broken:
        raise source.unreadable(str(broken)) from None
    if why := version_fault(top, VERSION):
        raise fault("version", why)
    for key in top:
        if key not in _AT_THE_TOP:
            near = did_you_mean(key, (*_AT_THE_TOP, "hero", "creature"))
            raise fault(key, f'"{shorten(key)}" is not known before the first [[hero]] or [[creature]]{near}')
        if key != "version" and not (isinstance(top[key], str) and top[key].strip()):
            raise fault(key, f"{key} must be a name in quotes")
    system = fold(top.get("system", source.system))
    if not is_system(system):
        raise fault("system", f'there is no system "{shorten(system)}": choose {either(all_systems())}')
    if system != source.system:
        raise source.meant_for(system, f"it says that it is for {system}")
    return {key: tidy(top[key]) for key in ("party", "encounter") if key in top}


def _read_table(form: KeyValues, text: str, first_line: int, *, hero: bool) -> list[Creature] | Skipped:
    """The creature, once for each of its `count`."""
    spelled: dict[str, str] = {}
    try:
        table = parse(text)
        spelled = {fold(key).replace("_", "-").replace(" ", "-"): key for key in table}
        texts = {key: _texts(key, table[spelling]) for key, spelling in spelled.items()}
        count = _count(texts.pop("count", ["1"]))
        if "name" not in texts:
            raise NotUnderstood("it has no name")
        return [form.fill(" ".join(texts.pop("name")), texts, hero=hero)] * count
    except BrokenToml as broken:
        line, why = broken.line, broken.why
    except BadValue as bad:
        line, why = line_of(text, spelled[bad.key]), str(bad)
    except NotUnderstood as error:
        line, why = 1, str(error)
    named = _NAME.search(text)
    return Skipped(place(f"line {first_line + line - 1}", named and named[1]), why)


def _count(texts: list[str]) -> int:
    try:
        return read_whole(",".join(texts), 1, MOST_COMBATANTS)
    except NotUnderstood as error:
        raise BadValue("count", str(error)) from None


def _texts(key: str, value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str | int | float) for each in values):
        raise BadValue(key, "give text, a number, or a list of them")
    return [("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values]


def write(form: KeyValues, creature: Creature) -> str:
    written: Mapping[str, Any] = {"name": creature.name, **form.written(creature)}
    top = [assignment("version", VERSION), assignment("system", form.system.name), ""]
    table = ["[[hero]]" if creature.hero else "[[creature]]", *(assignment(*each) for each in written.items())]
    return "\n".join((*top, *table, ""))
