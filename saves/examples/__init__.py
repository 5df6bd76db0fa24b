"""The bundled fights. Each is a script of commands, so it never falls behind the save format."""

from importlib.resources import files

from saves.folders import new_save_path
from saves.opensave import OpenSave


def read_script(name: str) -> tuple[str, list[str]]:
    """A bundled script's title, from its first comment, and its commands."""
    lines = [line.strip() for line in (files(__name__) / f"{name}.txt").read_text(encoding="utf-8").splitlines()]
    title = next((line.lstrip("# ") for line in lines if line.startswith("#")), name)
    return title, [line for line in lines if line and not line.startswith("#")]


def open_demo(system: str) -> OpenSave:
    """A new save, in the user's folder, that holds the system's demo."""
    title, commands = read_script(system)
    save = OpenSave(new_save_path(title), system)
    try:
        for command in commands:
            save.run(command)
    except BaseException:
        save.close()
        raise
    return save
