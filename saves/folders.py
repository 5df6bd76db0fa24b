"""Where a user's things live: the platform's usual folders, or all under AFFRAY_HOME."""

import os
from pathlib import Path

import platformdirs


def _home() -> Path | None:
    home = os.environ.get("AFFRAY_HOME")
    return Path(home).expanduser() if home else None


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("affray", appauthor=False)


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("affray", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"
