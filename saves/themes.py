"""The player's own delve themes: TOML files in a folder of theirs."""

from pathlib import Path
from typing import Any

from rules.core.errors import NotUnderstood
from rules.core.text import fold
from saves import plaintext, tomltext
from saves.errors import SaveError
from saves.folders import data_folder


def themes_folder() -> Path:
    return data_folder() / "themes"


def own_themes() -> dict[str, Path]:
    """By name. A hidden file is an editor's or the system's, and not a theme."""
    found = (path for path in themes_folder().glob("[!.]*") if path.suffix.lower() == ".toml")
    return {fold(path.stem): path for path in sorted(found)}


def read_theme(name: str) -> dict[str, Any] | None:
    if (path := own_themes().get(name)) is None:
        return None
    try:
        return tomltext.parse(plaintext.with_bare_newlines(plaintext.decode(path.read_bytes(), path.name)))
    except tomltext.BrokenToml as broken:
        raise NotUnderstood(f"{path.name}, {broken}") from None
    except OSError as error:
        raise NotUnderstood(f"Cannot read {path}: {error.strerror}") from None
    except SaveError as error:
        raise NotUnderstood(str(error)) from None
