import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.registry import SYSTEMS, load_system
from saves.library import store
from saves.library.database import LibraryError
from saves.library.migrations import MIGRATIONS
from saves.library.store import Library


@pytest.fixture
def library():
    return Library(load_system("londolon"))


def monster(name):
    return load_system("londolon").bestiary().creature(name)


def version(library):
    with closing(sqlite3.connect(library.path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_a_creature_is_read_back_whole_in_any_letter_case(library):
    library.store([monster("Lich")])
    assert Library(library.system).creature("LICH") == monster("Lich")


def test_a_write_that_fails_part_way_changes_nothing(library, monkeypatch):
    library.store([monster("Goblin")])
    counts = iter([True])
    monkeypatch.setattr(store.Tally, "count", lambda *_: next(counts))
    with pytest.raises(StopIteration):
        library.store([monster("Ogre"), monster("Wolf")])
    assert library.names() == ["Goblin"]


def test_a_damaged_library_is_named_and_left_alone(library):
    library.path.parent.mkdir(parents=True)
    library.path.write_text("not a database, " * 100)
    assert library.names() == [] and "damaged" in library.fault
    with pytest.raises(LibraryError, match="damaged"):
        library.store([monster("Ogre")])
    assert library.path.read_text() == "not a database, " * 100


def test_a_newer_library_is_refused_by_version(library):
    library.store([monster("Ogre")])
    with closing(sqlite3.connect(library.path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(LibraryError, match="version 99"):
        library.store([monster("Wolf")])


def test_an_older_library_is_migrated_in_memory_until_it_is_written(library):
    library.store([monster("Ogre")])
    before = version(library)
    MIGRATIONS.append(lambda system, database: database.execute("UPDATE creatures SET name = name || ?", [system]))
    try:
        assert (library.names(), version(library)) == (["Ogrelondolon"], before)
        library.store([monster("Wolf")])
        assert (library.names(), version(library)) == (["Ogrelondolon", "Wolf"], before + 1)
    finally:
        MIGRATIONS.pop()


@pytest.mark.parametrize("dump", sorted(Path(__file__).with_name("released").glob("*.sql")), ids=lambda path: path.stem)
def test_every_released_library_opens_whole(dump):
    """These dumps are never rewritten. If this fails, the change needs a migration."""
    library = Library(load_system(next(name for name in SYSTEMS if name in dump.stem)))
    library.path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(library.path)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    assert [library.creature(name).name for name in library.names()] == ["Aria", "Mire Imp"]
    assert [one.name for one in library.band("Wardens").members] == ["Aria"]
    assert [one.name for one in library.band("Mire").members] == ["Mire Imp"] * 2
