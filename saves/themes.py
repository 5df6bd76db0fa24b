"""The player's own delve themes: TOML files in a folder of theirs."""

from pathlib import Path
from typing import Any

from rules.core.text import fold
from saves.folders import data_folder
from saves.toml_folder import read_toml, toml_files


def themes_folder() -> Path:
    return data_folder() / "themes"


def own_themes() -> dict[str, Path]:
    return {fold(path.stem): path for path in toml_files(themes_folder())}


def read_theme(name: str) -> dict[str, Any] | None:
    if (path := own_themes().get(name)) is None:
        return None
    return read_toml(path)
