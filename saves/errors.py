"""What can go wrong with a file. Each message is one line that names the file and the cause."""

from pathlib import Path


class SaveError(Exception):
    pass


class DamagedSave(SaveError):
    """A line in the middle cannot be read. `sound` is a whole save of everything before it."""

    def __init__(self, path: Path, where: str, why: str, sound: bytes | None) -> None:
        super().__init__(f"{path} is damaged at {where}: {why}")
        self.path = path
        self.sound = sound


class OtherSystem(SaveError):
    """A file to import is sound, but is for `system`."""

    def __init__(self, message: str, system: str) -> None:
        super().__init__(message)
        self.system = system


def explain(error: OSError) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "there is a file where a folder should be"
    return (error.strerror or str(error)).lower()
