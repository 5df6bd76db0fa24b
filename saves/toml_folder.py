"""Reading a folder of TOML files that the user has written."""

from pathlib import Path
from typing import Any

from rules.core.errors import NotUnderstood
from saves import plaintext, tomltext
from saves.errors import SaveError


def toml_files(folder: Path) -> list[Path]:
    """A hidden file is an editor's or the system's."""
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".toml")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomltext.parse(plaintext.with_bare_newlines(plaintext.decode(path.read_bytes(), path.name)))
    except tomltext.BrokenToml as broken:
        raise NotUnderstood(f"{path.name}, {broken}") from None
    except OSError as error:
        raise NotUnderstood(f"Cannot read {path}: {error.strerror}") from None
    except SaveError as error:
        raise NotUnderstood(str(error)) from None
