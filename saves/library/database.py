"""A library's file. SQLite makes each change whole or not at all, and has two writers take turns."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rules.core.errors import Refusal
from saves.errors import explain

VERSION = 1
# A reader waits only for a writer's commit. A writer may wait for a whole import to be written.
_READ_WAIT, _WRITE_WAIT = 2, 30

# `key` is the folded name, and `data` is JSON in the save format. The index lets a list be made without the sheets.
_SCHEMA = (
    "CREATE TABLE creatures (key TEXT PRIMARY KEY, name TEXT, level TEXT, type TEXT, hero INTEGER, data TEXT)",
    "CREATE INDEX listings ON creatures (key, name, level, type, hero)",
    "CREATE TABLE bands (key TEXT PRIMARY KEY, name TEXT, party INTEGER, data TEXT)",
    f"PRAGMA user_version = {VERSION}",
)


class LibraryError(Refusal):
    """A refusal and not a `SaveError`, because the fight and its save are sound and can go on."""


def query(path: Path, statement: str, *values: str) -> list[tuple[object, ...]]:
    """Reading never creates the file."""
    with _explained(path, "read"):
        if not path.exists():
            return []
        with closing(sqlite3.connect(path, _READ_WAIT)) as database:
            return database.execute(statement, values).fetchall() if _version(path, database) else []


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with _explained(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _WRITE_WAIT, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            for statement in () if _version(path, database) else _SCHEMA:
                database.execute(statement)
            yield database
            database.execute("COMMIT")


def _version(path: Path, database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise LibraryError(f"The library {path} is version {version}, and this Affray reads up to version {VERSION}")
    return version


@contextmanager
def _explained(path: Path, doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LibraryError(f"Cannot {doing} the library {path}: {explain(error)}") from None
    except sqlite3.OperationalError as error:
        raise LibraryError(f"Cannot {doing} the library {path}: {error}") from None
    except sqlite3.DatabaseError:
        raise LibraryError(f"The library {path} is damaged: restore it, or move it away to start afresh") from None
