"""Reading and writing whole files."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from saves.errors import SaveError, explain


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        # Windows calls opening a folder a matter of permission.
        why = "it is a folder" if os.path.isdir(path) else explain(error)  # noqa: PTH112
        raise SaveError(f"Cannot open {path}: {why}") from None


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves the old one or the new one, and never a mixture."""
    temporary = path.parent / f".{path.name}.{os.getpid()}.tmp"
    try:
        # Only Windows would refuse by itself to replace a read-only file.
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        path.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise SaveError(f"Cannot write {path}: {explain(error)}") from None
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    # Makes the rename survive a power cut. Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def stamp_of(path: Path) -> object:
    """Something that differs once the file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def unused_path(folder: Path, stem: str, suffix: str = ".json") -> Path:
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}{suffix}").exists())
