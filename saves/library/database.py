"""A library's file. SQLite makes each change whole or not at all, and has two writers take turns."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rules.core.errors import Refusal
from saves.errors import explain
from saves.library.migrations import MIGRATIONS

# A reader waits only for a writer's commit. A writer may wait for a whole import to be written.
_READ_WAIT, _WRITE_WAIT = 2, 30


class LibraryError(Refusal):
    """A refusal and not a `SaveError`, because the fight and its save are sound and can go on."""


def query(path: Path, statement: str, *values: str) -> list[tuple[Any, ...]]:
    """Reading never creates or changes the file: an older one is brought up to date in memory."""
    with _explained(path, "read"):
        if not path.exists():
            return []
        with closing(sqlite3.connect(path, timeout=_READ_WAIT)) as database:
            if _version(path, database) == len(MIGRATIONS):
                return database.execute(statement, values).fetchall()
            with closing(sqlite3.connect(":memory:")) as copy:
                database.backup(copy)
                _migrate(path, copy)
                return copy.execute(statement, values).fetchall()


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with _explained(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_WRITE_WAIT, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            _migrate(path, database)
            yield database
            database.execute("COMMIT")


def _migrate(path: Path, database: sqlite3.Connection) -> None:
    older = _version(path, database)
    for version, migration in enumerate(MIGRATIONS[older:], older + 1):
        migration(path.stem, database)
        database.execute(f"PRAGMA user_version = {version}")


def _version(path: Path, database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise LibraryError(f"The library {path} is version {version}, and this Affray reads up to {len(MIGRATIONS)}")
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
