"""A save that is open for writing: locked, and appended to after every step."""

import errno
import os
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any
from zlib import crc32

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from saves.errors import SaveError, explain
from saves.file_format import CLOSING, record_line
from saves.files import read_bytes, stamp_of, write_whole

# A file's times are too coarse to show every edit, so a save up to this size is read back before each step.
_ALWAYS_COMPARED = 256_000
_TO_CLEAR_A_STALE_LOCK = 0.2


class SaveFile:
    """Holds the lock from creation until `close`. The lock dies with the process, so a crash leaves none."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Through any link, so that two names for one save share a lock and a rewrite keeps the link.
        self._real = Path(os.path.realpath(path))
        self._file: FileIO | None = None
        self._size = 0
        # Of all that comes before the closing bracket, and of the file as we left it.
        self._checksum = 0
        self._stamp: object = None
        # Whether part of a failed write may still be in the file.
        self._ragged = False
        try:
            if self._real.is_dir():
                raise SaveError(f"Cannot open {path}: it is a folder")
            self._lock = _lock(self._real)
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
            self._stamp, data = stamp_of(self._real), self._file.readall()
            self._size, self._checksum = len(data), crc32(data.removesuffix(CLOSING))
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
        self._checksum, self._stamp = crc32(line, self._checksum), stamp_of(self._real)

    def _take_back(self, file: FileIO) -> None:
        file.truncate(self._size)
        _write_at(file, self._size - len(CLOSING), CLOSING)
        self._ragged = False

    def _is_as_left(self, file: FileIO) -> bool:
        """An editor or a sync tool may have changed or replaced the file, so that our next step would be lost."""
        try:
            on_disk = self._real.stat()
            # Windows lets nobody replace an open file, and what its file ids mean depends on the drive.
            same = os.name == "nt" or os.path.samestat(on_disk, os.fstat(file.fileno()))
            if not same or on_disk.st_size != self._size:
                return False
            if self._size > _ALWAYS_COMPARED and stamp_of(self._real) == self._stamp:
                return True
            file.seek(0)
            return crc32(file.readall()) == crc32(CLOSING, self._checksum)
        except OSError:
            return False

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def close(self) -> None:
        self._close_file()
        self._lock.release()


def _lock(path: Path) -> BaseFileLock:
    lock: BaseFileLock = FileLock(
        path.with_name(f".{path.name}.lock"), timeout=0, thread_local=False, fallback_to_soft=False
    )
    try:
        lock.acquire()
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP):
            raise
        # Some network drives have no locks. A file that names our process does instead, and goes stale with it.
        lock = SoftFileLock(path.with_name(f".{path.name}.open"), timeout=_TO_CLEAR_A_STALE_LOCK, thread_local=False)
        lock.acquire()
    return lock


def _write_at(file: FileIO, position: int, data: bytes) -> None:
    file.seek(position)
    left = memoryview(data)
    while left:
        left = left[os.write(file.fileno(), left) :]
    os.fsync(file.fileno())
