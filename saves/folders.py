"""Where a user's things live: the platform's usual folders, or all under AFFRAY_HOME."""

import os
import re
from pathlib import Path

import platformdirs

from rules.core.errors import NotUnderstood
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
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split())[:60].strip(". ") or "Untitled"
    # Windows takes these for devices, whatever follows a dot.
    return re.sub(r"(?i)^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?= *(\.|$))", r"\1_", stem)


def new_save_path(title: str) -> Path:
    return unused_path(saves_folder(), file_stem(title))


def typed_path(typed: str) -> Path:
    """A file that is dragged onto a terminal arrives in quotes or, outside Windows, escaped as for a shell."""
    bare = typed.strip("\"'")
    try:
        return Path(bare if os.name == "nt" else re.sub(r"\\(.)", r"\1", bare)).expanduser()
    except RuntimeError:
        raise NotUnderstood(f"There is no such home folder as {typed}") from None
