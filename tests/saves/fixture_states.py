"""The states that a fixture must open to. `python -m tests.saves.fixture_states` writes them for new fixtures."""

import json
from pathlib import Path

from rules.core.game import Game
from saves.load import load_game

FOLDER = Path(__file__).with_name("fixtures")
_EVERY = 25


def states_of(path):
    """The reply to `state` after every so many steps, and after the last."""
    game, states = load_game(path), {}
    for number in (*range(_EVERY, len(game.timeline), _EVERY), len(game.timeline)):
        moment = Game(game.system)
        moment.timeline.state = game.timeline.state_at(number)
        states[number] = moment.decide("state").result
    return "{" + ",\n".join(f'"{number}": {json.dumps(state)}' for number, state in states.items()) + "}\n"


if __name__ == "__main__":
    for fixture in FOLDER.glob("*.json"):
        if not fixture.with_suffix(".states").exists():
            fixture.with_suffix(".states").write_text(states_of(fixture), encoding="utf-8", newline="\n")
