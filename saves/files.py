"""Reading and writing whole files."""

import errno
import os
import shutil
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from saves.errors import SaveError, explain

# Seconds between tries at replacing a file.
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1.0)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        # Windows calls opening a folder a matter of permission.
        why = "it is a folder" if os.path.isdir(path) else explain(error)  # noqa: PTH112
        raise SaveError(f"Cannot open {path}: {why}") from None


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a crash or a full disk leaves the old one or the new one, and never a mixture."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, holds nothing to lose and must not be replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise SaveError(f"Cannot write {path}: {explain(error)}") from None


def _replace(path: Path, data: bytes) -> None:
    # Only Windows would refuse by itself to replace a read-only file.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, temporary)
        _rename(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def _rename(temporary: Path, path: Path) -> None:
    """Windows refuses while another program has either file open, as a scanner or `affray watch` does for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    try:
        temporary.replace(path)
    except PermissionError:
        raise PermissionError(errno.EACCES, "another program has it open, or it is protected") from None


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
