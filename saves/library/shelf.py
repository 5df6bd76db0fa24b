"""The shelf of an open save: the library, and the other saves that `party from` can reach."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from rules.core.encounter import AnyEncounter
from rules.core.errors import NotUnderstood
from rules.core.game import Game
from rules.core.library.keeping import Kept
from rules.core.system import AnySystem
from rules.core.text import fold
from rules.core.timeline import Record, Step
from saves import recent
from saves.errors import SaveError
from saves.files import stamp_of
from saves.folders import saves_folder
from saves.library.store import Library
from saves.loading import load_game


class SaveShelf(Library):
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
