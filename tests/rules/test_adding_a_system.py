"""What the first release's docs told a system's author to write still works."""

import pkgutil
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from rules import registry
from rules.core.dice_sources import SeededDice
from rules.core.play import Play
from tests.support import Table

# The first release's example, word for word.
JOUST = Path(__file__).with_name("released_joust.txt").read_text(encoding="utf-8")
# Those that its pages name outside that example.
RELEASED_NAMES = """
    rules.core.body rules.core.initiative rules.core.system.System rules.core.system.System.scribe rules.core.views
    rules.core.piloting.tactics.Tactics rules.registry.SYSTEMS rules.solo.simulation.play_out rules.hippogryph.system
    rules.londolon.library.bestiary.CORRECTIONS
"""


@pytest.mark.parametrize("name", RELEASED_NAMES.split())
def test_a_released_name_still_imports(name):
    assert pkgutil.resolve_name(name)


@pytest.fixture(params=["as released", "importing only affray"])
def table(request, monkeypatch):
    module = ModuleType("rules.joust.system")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(registry.SYSTEMS, "joust", "Lances at dawn")
    exec(JOUST if request.param == "as released" else re.sub(r"from rules\S+", "from affray", JOUST), vars(module))
    # Past the cache, which would give the last test's Joust.
    monkeypatch.setattr("tests.support.load_system", registry.load_system.__wrapped__)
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
