"""The library's format, as the steps that build it. Its version is the number of steps taken.

`data` is a creature or a band in the save format, so a change to how a sheet is saved needs a step here too.
"""

from collections.abc import Callable
from sqlite3 import Connection


def _create(system: str, database: Connection) -> None:
    # `key` is the folded name. The index lets a list be made without reading the sheets.
    database.execute(
        "CREATE TABLE creatures (key TEXT PRIMARY KEY, name TEXT, level TEXT, type TEXT, hero INTEGER, data TEXT)"
    )
    database.execute("CREATE INDEX listings ON creatures (key, name, level, type, hero)")
    database.execute("CREATE TABLE bands (key TEXT PRIMARY KEY, name TEXT, party INTEGER, data TEXT)")


def _add_effects(system: str, database: Connection) -> None:
    database.execute("CREATE TABLE effects (name TEXT PRIMARY KEY, does TEXT)")


# MIGRATIONS[n] turns one system's library of version n into version n + 1. A released step never changes.
MIGRATIONS: list[Callable[[str, Connection], None]] = [_create, _add_effects]
