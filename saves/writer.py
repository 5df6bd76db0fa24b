"""A save that is open for writing: locked, and appended to after every step."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from saves.errors import SaveError, explain
from saves.file_format import CLOSING, record_line
from saves.files import read_bytes, write_whole


class SaveFile:
    """Holds the lock from creation until `close`. The lock dies with the process, so a crash leaves none."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Through any link, so that two names for one save share a lock and a rewrite keeps the link.
        self._real = Path(os.path.realpath(path))
        self._file: FileIO | None = None
        self._size = 0
        # Whether part of a failed write may still be in the file.
        self._ragged = False
        try:
            if self._real.is_dir():
                raise SaveError(f"Cannot open {path}: it is a folder")
            self._lock = FileLock(self._real.with_name(f".{self._real.name}.lock"), timeout=0, thread_local=False)
            self._lock.acquire()
        except Timeout:
            raise SaveError(f"{path} is open in another Affray. Close that one first") from None
        except OSError as error:
            raise SaveError(f"Cannot write in the folder of {path}: {explain(error)}") from None

    def read(self) -> bytes:
        return read_bytes(self.path)

    def begin(self, replacement: bytes | None = None) -> None:
        """Get ready to append, after replacing the whole file if a `replacement` is given."""
        self._close_file()
        if replacement is not None:
            write_whole(self._real, replacement)
        try:
            self._file = FileIO(self._real, "r+")
            self._size = self._file.seek(0, os.SEEK_END)
        except OSError as error:
            raise SaveError(f"Cannot write {self.path}: {explain(error)}") from None

    def append(self, record: Any) -> None:
        """Return only when the record is on disk. On failure the file is as it was."""
        file, line = self._file, record_line(record)
        assert file, "begin comes first"
        try:
            if self._ragged:
                self._take_back(file)
            if not self._is_as_left(file):
                raise SaveError(f"{self.path} was changed or removed by another program")
            self._ragged = True
            _write_at(file, self._size - len(CLOSING), line + CLOSING)
            self._ragged = False
        except OSError as error:
            with suppress(OSError):
                self._take_back(file)
            raise SaveError(f"Cannot write {self.path}: {explain(error)}") from None
        self._size += len(line)

    def _take_back(self, file: FileIO) -> None:
        file.truncate(self._size)
        _write_at(file, self._size - len(CLOSING), CLOSING)
        self._ragged = False

    def _is_as_left(self, file: FileIO) -> bool:
        """An editor or a sync tool may have replaced the file, and writing to the old one would lose steps."""
        try:
            on_disk = self._real.stat()
            file.seek(self._size - len(CLOSING))
            # Windows lets nobody replace an open file, and what its file ids mean depends on the drive.
            same = os.name == "nt" or os.path.samestat(on_disk, os.fstat(file.fileno()))
            return same and on_disk.st_size == self._size and file.read(len(CLOSING)) == CLOSING
        except OSError:
            return False

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def close(self) -> None:
        self._close_file()
        self._lock.release()


def _write_at(file: FileIO, position: int, data: bytes) -> None:
    file.seek(position)
    left = memoryview(data)
    while left:
        left = left[os.write(file.fileno(), left) :]
    os.fsync(file.fileno())
