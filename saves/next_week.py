"""The next game night: a new save, with the party and the table's options as another save left them."""

import re
from datetime import date
from itertools import count
from pathlib import Path

from rules.core.errors import NotUnderstood
from rules.core.text import quote
from saves.folders import new_save_path, saves_folder
from saves.live_game import LiveGame
from saves.load import load_game

_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: \d+$)?")
_NUMBERED = re.compile(r"(.*?)(\d{1,6})")


def _next_path(name: str) -> Path:
    """A date in the name becomes today's, and a number at its end counts on."""
    if _DATE.search(name):
        return new_save_path(_DATE.sub(str(date.today()), name))
    stem, last = found.groups() if (found := _NUMBERED.fullmatch(name)) else (f"{name} ", "1")
    paths = (saves_folder() / f"{stem}{number:0{len(last)}}.json" for number in count(int(last) + 1))
    return next(path for path in paths if not path.exists())


def next_week(last: Path) -> LiveGame:
    game = load_game(last)
    if not any(one.hero for one in game.state.combatants.values()):
        raise NotUnderstood(f"{last.stem} has no heroes to go on with: move to a save that has")
    save = LiveGame(_next_path(last.stem), game.system.name)
    for name, option in game.system.options.items():
        if (value := option.of(game.state)) != option.of(save.game.state):
            save.run(f"option {name}={quote(value)}")
    save.run(f"party from {quote(str(last))}")
    return save
