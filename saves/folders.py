"""Where a user's things live: the platform's usual folders, or all under AFFRAY_HOME."""

import os
import re
from pathlib import Path

import platformdirs

from saves.files import unused_path


def _home() -> Path | None:
    home = os.environ.get("AFFRAY_HOME")
    return Path(home).expanduser() if home else None


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("affray", appauthor=False)


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("affray", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def file_stem(title: str) -> str:
    """A title as a file name that every platform allows."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", title).split())[:60].strip(". ") or "Untitled"
    return f"{stem}_" if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem) else stem


def new_save_path(title: str) -> Path:
    return unused_path(saves_folder(), file_stem(title))
