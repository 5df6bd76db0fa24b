"""The bundled fights. Each is a script of commands, so it never falls behind the save format."""

from importlib.resources import files

from rules.core.encounter import PARTY
from rules.core.errors import Refusal
from rules.core.game import Game
from rules.registry import load_system
from saves.folders import new_save_path
from saves.live_game import LiveGame

_MOST_SEEDS = 50


def has_script(name: str) -> bool:
    """A plug-in has none."""
    return (files(__name__) / f"{name}.txt").is_file()


def read_script(name: str) -> tuple[str, list[str]]:
    """A bundled script's title, from its first comment, and its commands."""
    lines = [line.strip() for line in (files(__name__) / f"{name}.txt").read_text(encoding="utf-8").splitlines()]
    title = next((line.lstrip("# ") for line in lines if line.startswith("#")), name)
    return title, [line for line in lines if line and not line.startswith("#")]


def open_demo(system: str, seed: int | None = None) -> LiveGame:
    """A new save, in the user's folder, that holds the system's demo."""
    if not has_script(system):
        raise Refusal(f"There is no demo of {system}: affray SAVE --system {system} begins a fight")
    title, commands = read_script(system)
    save = LiveGame(new_save_path(title), system, seed)
    try:
        for command in commands:
            save.run(command)
    except BaseException:
        save.close()
        raise
    return save


def finished_fight(system: str) -> tuple[str, Game]:
    """A title, and a fight that the autopilot has played to its end, in memory.

    Its notes tell of a victory, so it takes the first seed at which today's rules and tactics give one.
    """
    if not has_script(f"{system}-finished"):
        raise Refusal(f"There is no finished fight of {system} to replay")
    title, commands = read_script(f"{system}-finished")
    commands = [*read_script(f"{system}-heroes")[1], *commands]
    for seed in range(_MOST_SEEDS):
        game = Game(load_system(system), seed)
        if all((game.run(command).result or {}).get("winner", PARTY) == PARTY for command in commands):
            return title, game
    raise Refusal(f"The heroes cannot win {title}, so there is no finished fight to replay")
