"""A game that is open on a save. A step is on disk before it takes effect."""

import json
import secrets
from pathlib import Path
from types import TracebackType
from typing import Self

from rules.core.decision import Decision
from rules.core.game import Game
from rules.core.play import Answers
from rules.core.timeline import Record
from rules.registry import DEFAULT_SYSTEM, load_system
from saves.codec import codec_for
from saves.errors import SaveError
from saves.file_format import lay_out, read_document
from saves.library.store import SaveLibrary
from saves.load import replay
from saves.settings import Settings
from saves.writer import SaveFile


class LiveGame:
    """Opens the save at `path`, or creates it with `system` and `seed`."""

    def __init__(self, path: Path, system: str | None = None, seed: int | None = None, *, create: bool = True) -> None:
        if not create and not path.exists():
            raise SaveError(f"Cannot open {path}: no such file")
        self._file = SaveFile(path)
        # Something that the user should be told about the opening.
        self.notice = ""
        try:
            is_new = not path.exists()
            self.game = self._create(system or DEFAULT_SYSTEM, seed) if is_new else self._open(system)
            self.game.store = self.library = SaveLibrary(self.game.system, path)
            if is_new:
                self._set_default_options()
        except BaseException:
            self._file.close()
            raise

    def _set_default_options(self) -> None:
        settings = Settings()
        for command in settings.option_commands(self.game.system.name):
            self.run(command)
        self.notice = next(iter(settings.faults), "")

    def _create(self, system: str, seed: int | None) -> Game:
        game = Game(load_system(system), secrets.randbits(32) if seed is None else seed)
        self._file.begin(lay_out(system, game.seed, ()))
        return game

    def _open(self, system: str | None) -> Game:
        document = read_document(self.path, self._file.read())
        if system not in (None, document.system):
            raise SaveError(f"{self.path} is a save for {document.system}, not {system}")
        game = replay(document)
        self._file.begin(None if document.in_order else document.rewritten())
        if document.torn:
            self.notice = f"The last step in {self.path.name} was only partly written, and has been dropped"
        return game

    @property
    def path(self) -> Path:
        return self._file.path

    def run(self, text: str, answers: Answers | None = None) -> Decision:
        """Decide, save and apply a command. If it raises, nothing has changed."""
        decision = self.game.decide(text, answers)
        if decision.record is not None:
            self.commit(decision.record)
        return decision

    def commit(self, record: Record) -> None:
        codec = codec_for(self.game.system)
        data = codec.write_record(record)
        # A bug that wrote an unreadable step would cost every step after it, so it fails here instead.
        codec.read_record(json.loads(json.dumps(data)))
        self.library.keep(record)
        self._file.append(data)
        self.game.timeline.add(record)

    def save_as(self, path: Path) -> None:
        """Carry on in a new file. It is written from memory, so this works when the old one is lost."""
        if path.exists():
            raise SaveError(f"{path} exists already: choose another name")
        game, file = self.game, SaveFile(path)
        try:
            file.begin(
                lay_out(game.system.name, game.seed, map(codec_for(game.system).write_record, game.timeline.records))
            )
        except SaveError:
            file.close()
            raise
        self._file.close()
        self._file = file

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        self.close()
