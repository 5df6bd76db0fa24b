"""Finding a save from what was typed: its path, or the name that the start screen shows."""

from pathlib import Path

from rules.core.text import fold
from saves.recent import recent_saves


def find_save(typed: str) -> Path:
    """A folder or `.json` makes it a path, so that a script's new file is never taken for an old save elsewhere."""
    path = Path(typed)
    if path.name != typed or path.suffix.lower() == ".json" or path.is_file():
        return path
    if (beside := Path(f"{typed}.json")).is_file():
        return beside
    return next((save.path for save in recent_saves() if fold(save.path.stem) == fold(typed)), path)
