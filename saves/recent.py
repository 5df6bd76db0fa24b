"""The saves to offer for resuming: those in the saves folder, and those opened from elsewhere."""

import json
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from saves.errors import SaveError
from saves.file_format import system_of
from saves.files import write_whole
from saves.folders import data_folder, saves_folder

_MOST_REMEMBERED = 30


@frozen
class RecentSave:
    path: Path
    system: str
    modified: float


def _list_path() -> Path:
    return data_folder() / "recent.json"


def _remembered() -> list[Path]:
    try:
        return [Path(entry) for entry in json.loads(_list_path().read_bytes())]
    except (OSError, ValueError, TypeError, RecursionError):
        return []


def remember(path: Path) -> None:
    """The list is only a convenience, so failing to write it is no error."""
    known = _remembered()
    if path.absolute() not in known:
        with suppress(SaveError):
            write_whole(_list_path(), json.dumps(list(map(str, [path.absolute(), *known][:_MOST_REMEMBERED]))).encode())


def recent_saves() -> list[RecentSave]:
    """The latest played first."""
    found = []
    for path in {*_remembered(), *saves_folder().absolute().glob("*.json")}:
        with suppress(OSError, ValueError), path.open("rb") as file:
            found.append(RecentSave(path, system_of(file.read(200)), path.stat().st_mtime))
    return sorted(found, key=lambda save: -save.modified)
