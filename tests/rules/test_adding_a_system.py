"""The system in docs/adding-a-system.md is run as it is printed."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from rules import registry
from rules.core.dice_sources import SeededDice
from rules.core.play import Play
from tests.support import Table

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-system.md"


@pytest.fixture
def table(monkeypatch):
    module = ModuleType("rules.joust.system")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(registry.SYSTEMS, "joust", "Lances at dawn")
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    exec(compile(source, PAGE.name, "exec"), vars(module))
    return Table("joust", "pc Gawen\nadd Stranger seat=1\nstart")


def test_it_plays_a_fight(table):
    assert table.run("tilt Stranger @ 3") == {"outcome": "miss", "total": 3, "against": 4}
    assert table.refusal("tilt Stranger") == "Gawen has tilted this turn"
    table.run("next\ntilt Gawen @ 4\nnext\ntilt Stranger @ 6")
    assert table.log[-1] == "Stranger is unhorsed"
    assert (table["Gawen"]["seat"], table["Stranger"]["status"]) == (2, "dead")
    table.run("undo")
    assert table["Stranger"]["status"] == "up"


def test_it_gives_the_panes_and_the_autopilot_what_they_need(table):
    system, state = table.game.system, table.game.state
    gawen = state[state.active]
    assert system.health(gawen).figures == "●●●"
    assert system.sheet_lines(state, gawen) == [[("Seat ", "dim"), ("●●●", "strong")]]
    assert system.budget_lines(state, gawen) == [[("Tilt ●", "plain")]]
    play = Play(system, state, SeededDice("any"))
    for command in system.choices(state).commands:
        play.do(command)
    assert not play[gawen.id].sheet.ready
    assert play[play.state.active].name == "Stranger"


def test_it_has_solo_play_without_listing_it(table):
    assert {"solo", "oracle"} <= table.game.system.verbs.keys()
