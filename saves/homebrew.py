"""The GM's own classes, races, features, items and spells: TOML files in a folder of theirs."""

from pathlib import Path
from typing import Any

from rules.core.errors import NotUnderstood
from rules.core.text import did_you_mean, either, fold, shorten
from saves.files import stamp_of
from saves.folders import data_folder
from saves.toml_folder import read_toml, toml_files

KINDS = ("classes", "subclasses", "races", "features", "items", "spells")
Tables = dict[str, dict[str, Any]]

# By file: its stamp, and its tables by kind. Completion asks at every key.
_read: dict[Path, tuple[object, dict[str, Tables]]] = {}


def homebrew_folder() -> Path:
    return data_folder() / "homebrew"


def _tables_in(path: Path) -> dict[str, Tables]:
    found = read_toml(path)
    for kind, tables in found.items():
        if kind not in KINDS:
            advice = did_you_mean(kind, KINDS) or f": try {either(KINDS)}"
            raise NotUnderstood(f'{path.name}: "{shorten(kind)}" is not a kind of homebrew{advice}')
        if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
            raise NotUnderstood(f'{path.name}: each of the {kind} needs a heading, as in [{kind}."Its Name"]')
    return {kind: {fold(name): {**table, "name": name} for name, table in found[kind].items()} for kind in found}


def read_homebrew(kind: str) -> Tables:
    """By folded name. Of two with one name, that in the later file counts."""
    tables: Tables = {}
    for path in toml_files(homebrew_folder()):
        stamp = stamp_of(path)
        if path not in _read or _read[path][0] != stamp:
            _read[path] = stamp, _tables_in(path)
        tables |= _read[path][1].get(kind, {})
    return tables
