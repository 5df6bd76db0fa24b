"""Keeping up with a save that another program writes. It takes no lock, and decodes only what is new."""

from contextlib import suppress
from pathlib import Path
from time import monotonic

from rules.core.game import Game
from saves.errors import SaveError
from saves.file_format import CLOSING, read_document
from saves.files import read_bytes, stamp_of
from saves.load import extend, replay
from saves.recent import recent_saves

# Listing the saves opens every one, so it is done less often than a refresh.
_SECONDS_BETWEEN_LOOKS = 2


class Follower:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp = stamp_of(path)
        # The bytes that `game` stands for, up to where the next record will go.
        self._known = b""
        self.game: Game = self._load(read_bytes(path))
        # Whether `game` is behind, because the file has gone or cannot be read.
        self.lost = False

    def refresh(self) -> bool:
        """Catch up, and say whether the file had changed. If it has not, this costs one `stat`."""
        stamp = stamp_of(self._path)
        if stamp == self._stamp:
            return False
        try:
            data = read_bytes(self._path)
        except SaveError:
            # No stamp matches this, so we try again: on Windows a scanner or sync tool may hold the file a moment.
            was_lost, self.lost, self._stamp = self.lost, True, ()
            return not was_lost
        self._stamp = stamp
        try:
            if not self._append(data):
                self.game = self._load(data)
            self.lost = False
        except SaveError:
            self.lost = True
        return True

    def _load(self, data: bytes) -> Game:
        document = read_document(self._path, data)
        game = replay(document)
        self._known = data.removesuffix(CLOSING) if document.in_order else b""
        return game

    def _append(self, data: bytes) -> bool:
        """Add the records that follow the known ones, if that is all that has happened to the file."""
        known, self._known = self._known, b""
        if known and data.startswith(known):
            opening = known[: known.index(b"\n", known.index(b"\n") + 1) + 1]
            with suppress(SaveError):
                if (news := read_document(self._path, opening + data[len(known) :])).in_order:
                    extend(self.game, news)
                    self._known = data.removesuffix(CLOSING)
        return bool(self._known)


class LatestFollower(Follower):
    """Follows whichever save was played last, so the players' screen needs no touching from one fight to the next."""

    def __init__(self) -> None:
        if not (saves := recent_saves()):
            raise SaveError("There is no fight to watch yet: start one with affray, or name a save")
        super().__init__(saves[0].path)
        self._looked = monotonic()

    def refresh(self) -> bool:
        if monotonic() - self._looked >= _SECONDS_BETWEEN_LOOKS:
            self._looked = monotonic()
            if (saves := recent_saves()) and saves[0].path != self._path:
                self._path, self._stamp, self._known = saves[0].path, (), b""
        return super().refresh()
