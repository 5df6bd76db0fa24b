import re
from importlib.resources import files
from random import Random

import pytest

from rules.core.dice_sources import SeededDice
from rules.core.errors import Refusal
from rules.core.play import Play
from rules.registry import load_system
from tests.support import Table

SYSTEM = load_system("hippogryph")
DEMO = (files("saves") / "examples" / "hippogryph.txt").read_text(encoding="utf-8").partition("\n")[2]


def text(lines):
    return "\n".join("".join(span for span, _ in line) for line in lines).replace("\N{NO-BREAK SPACE}", " ")


def shown(state):
    """All that the panes could show."""
    lines = [line for panel in SYSTEM.panels(state) for line in ([(panel.title, "plain")], *panel.lines)]
    lines += [[(offer.label, "plain")] for offer in SYSTEM.offers(state)]
    for one in state.combatants.values():
        health = SYSTEM.health(one)
        assert 0 <= health.share <= 1
        lines += [[(f"{SYSTEM.rank(state, one)} {health.figures} {health.words}", "plain")], SYSTEM.marks(state, one)]
        lines += [*SYSTEM.sheet_lines(state, one), *SYSTEM.budget_lines(state, one)]
        lines += [[(offer.label, "plain")] for offer in SYSTEM.shortcuts(state, one)]
    return text(lines)


def press(table, key):
    table.run(next(offer.command for offer in SYSTEM.offers(table.game.state) if offer.key == key))


@pytest.fixture
def table():
    return Table("hippogryph", DEMO)


def test_nothing_speaks_of_hit_points_armour_or_initiative(table):
    table.run("attack E @ 18 2\naccept")
    assert not re.search(r"(?i)\b(hp|ac|hit points?|armou?r class|initiative)\b", shown(table.game.state))


def test_the_order_shows_who_has_acted_and_who_can_be_picked(table):
    table.run("next C\nD: concede")
    state = table.game.state
    assert [SYSTEM.rank(state, one) for one in state.lineup()[:4]] == ["done", "pick", "now", ""]


def test_the_sheet_shows_stress_complications_points_and_skills(table):
    table.run('stress A 4\nabsorb mild="Cut brow"')
    sheet = text(SYSTEM.sheet_lines(table.game.state, table.game.state[1]))
    for part in ("Physical ■■□", "Mental ○○○", "Mild Cut brow", "Hero points ◆3", "Shoot (Bow) +2"):
        assert part in sheet


def test_an_open_roll_shows_both_totals_the_outcome_and_each_key(table):
    table.run("attack E @ 7 10")
    roll, scene = SYSTEM.panels(table.game.state)
    assert roll.urgent
    assert (roll.title, text(roll.lines)) == ("Tie · attack", "11 Isaude ◆3  d20 7 +4\n11 Tallow Witch ◆4  d20 10 +1")
    assert ("s", "succeed at a minor cost") in [(each.key, each.label) for each in SYSTEM.offers(table.game.state)]
    assert "Up in the rafters  party 1 free" in text(scene.lines)


def test_a_failed_overcome_is_the_guides_to_allow(table):
    table.run("overcome tough @ 2")
    assert "if the guide allows" in shown(table.game.state)


def test_enter_accepts_and_absorbs_and_a_digit_spends_a_free_invoke(table):
    table.run("attack E @ 7 10")
    for key in ("1", "enter", "enter"):
        press(table, key)
    assert table["Tallow Witch"]["stress"]["physical"] == 1
    assert not SYSTEM.offers(table.game.state)


@pytest.mark.parametrize("name", SYSTEM.bestiary().names())
def test_each_ready_made_opponent_can_use_all_its_attacks(name):
    table = Table("hippogryph", f'pc Ysolde\nadd "{name.lower()}"')
    shortcuts = SYSTEM.shortcuts(table.game.state, table.game.state[2])
    assert shortcuts
    for offer in shortcuts:
        assert table.run(f"{offer.command}Ysolde @ 1 19")["total"] > 1
        table.run("accept")


def check_choices(state):
    choices = SYSTEM.choices(state)
    for command in choices.commands if choices else ():
        Play(SYSTEM, state, SeededDice("choice")).do(command)
    assert bool(SYSTEM.offers(state)) == bool(state.scene.pending)
    assert "Elements" in shown(state)


COMMANDS = """
attack {0}|attack {0} vs={1} mental|{0}: attack {1} @ 20|overcome 12|advantage Dust on={0}|advantage flour difficulty=8
accept|accept|accept stress=7|accept cost physical=4 mental=9|accept advantage=Dazed on={0}|absorb|absorb mild=Dust
taken-out|invoke Dust|{0}: invoke flour reroll|{0}: defend|next|next {0}|start {0}|end|{0}: concede|compel {0} Dust
recover {0} mild|stress {0},{1} 4|remove {0}|set {0} status=up|set {0} side=object|set {0} physical=0|drop Dust
set {0} group=later|set {0} side=party|enter millpond|add Crony|pc Guest|undo
auto|auto all|set {0} auto=on|set {0} tactic=cowardly|stand|using dex|twenty|defend by={0} total=21
"""


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_commands_ends_in_a_result_or_a_refusal(seed):
    table, chance = Table("hippogryph", DEMO, seed), Random(seed)
    commands = re.split(r"[|\n]", COMMANDS.strip())
    accepted = 0
    for _ in range(200):
        tags = [one.tag for one in table.game.state.combatants.values()] or ["A"]
        command = chance.choice(commands).format(*chance.choices(tags, k=2))
        try:
            table.run(f"force {command}" if chance.random() < 0.4 else command)
        except Refusal:
            continue
        accepted += 1
        check_choices(table.game.state)
    assert accepted > 40
