"""The library as a `CreatureStore`. Nothing is opened, and no sheet decoded, until it is asked for."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from attrs import define

from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, AnyEncounter, Creature
from rules.core.errors import NotUnderstood
from rules.core.features.verbs import Defined
from rules.core.game import Game
from rules.core.library.creature_store import Band, CreatureStore, Listing
from rules.core.library.verbs import Kept
from rules.core.system import AnySystem
from rules.core.text import fold
from rules.core.timeline import Record, Step
from saves import recent
from saves.codec import codec_for
from saves.errors import SaveError
from saves.file_format import compact_json
from saves.files import stamp_of
from saves.folders import data_folder, saves_folder
from saves.homebrew import read_homebrew
from saves.library.database import LibraryError, query, transaction
from saves.load import load_game
from saves.themes import own_themes, read_theme

T = TypeVar("T")


@define
class Tally:
    """What storing creatures came to."""

    new: int = 0
    replaced: int = 0
    unchanged: int = 0

    def count(self, old: str | None, new: str) -> bool:
        """Count one creature, given its stored form before and after, and say whether it needs writing."""
        self.new += old is None
        self.replaced += old not in (None, new)
        self.unchanged += old == new
        return old != new


class Library(CreatureStore):
    def __init__(self, system: AnySystem) -> None:
        self.system = system
        self.path = data_folder() / "library" / f"{system.name}.sqlite"
        self._listed: tuple[object, Sequence[Listing], Sequence[str]] | None = None

    # Reading. A library that cannot be read is empty, and `fault` says why.

    def names(self) -> Sequence[str]:
        return self._index()[1]

    def listings(self, listing_of: Callable[[Creature], Listing]) -> Sequence[Listing]:
        return self._index()[0]

    def _index(self) -> tuple[Sequence[Listing], Sequence[str]]:
        stamp = stamp_of(self.path)
        if self._listed is None or self._listed[0] != stamp or self.fault:
            rows = self._rows("SELECT name, level, type, hero FROM creatures ORDER BY key")
            listings = [Listing(str(name), str(level), str(kind), bool(hero)) for name, level, kind, hero in rows]
            self._listed = stamp, listings, [each.name for each in listings]
        return self._listed[1:]

    def creature(self, name: str) -> Creature | None:
        return self._decoded("creatures", name, Creature)

    def homebrew(self, kind: str) -> dict[str, dict[str, Any]]:
        return read_homebrew(kind)

    def themes(self) -> list[str]:
        return list(own_themes())

    def theme(self, name: str) -> dict[str, Any] | None:
        return read_theme(name)

    def band(self, name: str) -> Band | None:
        return self._decoded("bands", name, Band)

    def effects(self) -> dict[str, str]:
        return {str(name): str(does) for name, does in self._rows("SELECT name, does FROM effects ORDER BY name")}

    def parties(self) -> list[str]:
        return [str(name) for (name,) in self._rows("SELECT name FROM bands WHERE party ORDER BY key")]

    def encounters(self) -> list[str]:
        return [str(name) for (name,) in self._rows("SELECT name FROM bands WHERE NOT party ORDER BY key")]

    def _rows(self, statement: str, *values: str) -> list[tuple[Any, ...]]:
        self.fault = ""
        try:
            return query(self.path, statement, *values)
        except LibraryError as error:
            self.fault = str(error)
            return []

    def _decoded(self, table: str, name: str, kind: type[T]) -> T | None:
        for shown, data in self._rows(f"SELECT name, data FROM {table} WHERE key = ?", fold(name)):
            # Damaged data can fail in any way, in json or in cattrs.
            with suppress(Exception):
                return codec_for(self.system).read(json.loads(data), kind)
            self.fault = f"{shown} is damaged in the library {self.path}: import it again, or delete it"
        return None

    # Writing. Each call is all or nothing, and raises `LibraryError`.

    def store(self, creatures: Iterable[Creature] = (), bands: Iterable[Band] = ()) -> Tally:
        """Each replaces any of the same name."""
        rows, codec = self._creature_rows(creatures), codec_for(self.system)
        band_rows = [(fold(each.name), each.name, each.is_party, compact_json(codec.write(each))) for each in bands]
        self._listed, tally = None, Tally()
        with transaction(self.path) as database:
            for key, row in rows.items():
                old = database.execute("SELECT data FROM creatures WHERE key = ?", [key]).fetchone()
                if tally.count(old and old[0], row[-1]):
                    database.execute("REPLACE INTO creatures VALUES (?, ?, ?, ?, ?, ?)", (key, *row))
            database.executemany("REPLACE INTO bands VALUES (?, ?, ?, ?)", band_rows)
        return tally

    def revise(self, old: Creature, new: Creature) -> None:
        """Store an edited creature. Parties and encounters that hold it as it was get the new sheet too."""

        def revised(one: AnyCombatant) -> AnyCombatant:
            return changed(one, sheet=new.sheet) if (one.name, one.sheet) == (new.name, old.sheet) else one

        bands = filter(None, map(self.band, (*self.parties(), *self.encounters())))
        pairs = ((band, changed(band, members=tuple(map(revised, band.members)))) for band in bands)
        self.store([new], [after for before, after in pairs if after != before])

    def rehearse(self, creatures: Iterable[Creature]) -> Tally:
        """What `store` would come to."""
        held, tally = dict(query(self.path, "SELECT key, data FROM creatures")), Tally()
        for key, row in self._creature_rows(creatures).items():
            tally.count(held.get(key), row[-1])
        return tally

    def _creature_rows(self, creatures: Iterable[Creature]) -> dict[str, tuple[Any, ...]]:
        codec, sheet_format = codec_for(self.system), self.system.sheet_format()
        return {fold(each.name): (*sheet_format.listing(each), compact_json(codec.write(each))) for each in creatures}

    def store_effect(self, name: str, does: str) -> None:
        with transaction(self.path) as database:
            database.execute("REPLACE INTO effects VALUES (?, ?)", (name, does))

    def delete(self, name: str) -> None:
        self._listed = None
        with transaction(self.path) as database:
            database.execute("DELETE FROM creatures WHERE key = ?", [fold(name)])

    def delete_band(self, name: str) -> None:
        with transaction(self.path) as database:
            database.execute("DELETE FROM bands WHERE key = ?", [fold(name)])


class SaveLibrary(Library):
    def __init__(self, system: AnySystem, save: Path) -> None:
        super().__init__(system)
        self._save = save.absolute()
        self._others: list[Path] | None = None

    def keep(self, record: Record) -> None:
        """Write whatever a new step keeps. Of the steps that an amendment decides again, only the first is new."""
        for step in (*record.revised[:1], record) if isinstance(record, Step) else ():
            for event in step.events:
                if isinstance(event, Kept):
                    self.store(event.creatures, [event.band] if event.band else [])
                elif isinstance(event, Defined) and event.kept:
                    self.store_effect(event.name, event.does)

    def saves(self) -> list[str]:
        return [path.stem for path in self._recent()]

    def saved(self, source: str) -> AnyEncounter | None:
        path = self._find(source)
        if path is None:
            return None
        try:
            game = _loaded(path, stamp_of(path))
        except SaveError as error:
            raise NotUnderstood(str(error)) from None
        if game.system.name != self.system.name:
            raise NotUnderstood(f"{path.name} is a save for {game.system.title}, and this is {self.system.title}")
        return game.state

    def _recent(self) -> list[Path]:
        # Listed once, because completion asks on every key.
        if self._others is None:
            ours = (each.path for each in recent.recent_saves() if each.system == self.system.name)
            self._others = [path for path in ours if path != self._save]
        return self._others

    def _find(self, source: str) -> Path | None:
        for folder in (Path(), self._save.parent, saves_folder()):
            for name in (source, f"{source}.json"):
                # Typed text may be no path at all: too long, or the home of nobody.
                with suppress(OSError, RuntimeError):
                    if (path := folder / Path(name).expanduser()).is_file():
                        return path.absolute()
        return next((path for path in self._recent() if fold(path.stem) == fold(source)), None)


@lru_cache(maxsize=1)
def _loaded(path: Path, stamp: object) -> Game:
    """The preview of a command asks for the same save on every key."""
    return load_game(path)
