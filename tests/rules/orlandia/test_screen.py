import re
from pathlib import Path

import pytest

from rules.core.options import Option
from rules.orlandia import options
from rules.registry import load_system
from tests.keyboard import Keyboard
from tests.rules.orlandia.tables import HILD, HOLDING, PINNING, RAIDER, duel
from tracker.panes.budget import affordable

SYSTEM = load_system("orlandia")


def text(lines):
    return "\n".join("".join(words for words, _ in line) for line in lines).replace("\N{NO-BREAK SPACE}", " ")


def sheet(fight, who=1):
    return text(SYSTEM.sheet_lines(fight.game.state, fight.game.state[who]))


def purchases(fight):
    state = fight.game.state
    lists = SYSTEM.by_cost(state, state[state.active], affordable(SYSTEM, state, state[state.active]))
    return {cost: [each.replace("\N{NO-BREAK SPACE}", " ") for each in words] for cost, words in lists.items()}


@pytest.mark.parametrize(
    ("spent", "gauges", "costs"),
    [
        ("", "Extended ● or Normal ● + Simple ●", ["Extended", "Normal", "Simple", "Free", "No cost"]),
        ("item", "Extended ○ or Normal ● + Simple ○", ["Normal", "Free", "No cost"]),
        ("fetch", "Extended ○ or Normal ○ + Simple ●", ["Simple", "Free", "No cost"]),
        ("disengage fighting", "Extended ○ or Normal ○ + Simple ○", ["No cost"]),
    ],
)
def test_the_budget_pane_closes_as_it_is_spent(spent, gauges, costs):
    fight = duel(spent)
    assert gauges in text(SYSTEM.budget_lines(fight.game.state, fight.game.state[1]))
    assert list(purchases(fight)) == costs


def test_moves_spells_and_house_costs_are_listed_under_what_they_cost_now():
    lists = purchases(duel("set Hild spell-level=5\noption draw-cost=free"))
    assert {"move 120", "cast 3-5", "charge"} <= set(lists["Extended"])
    assert {"move 30", "cast 1-2", "attack"} <= set(lists["Normal"])
    assert {"move 15", "cast 0"} <= set(lists["Simple"])
    assert "draw" in lists["Free"]
    assert "move 10" in purchases(duel("move 20"))["Simple"]
    assert not {"move 120", "move 30", "charge"} & set(purchases(duel("option terrain=difficult"))["Extended"])


def test_the_combatant_pane_gives_ac_with_its_reasons():
    assert "AC 12 melee, 18 ranged  HP 30/30\n -4 melee, +2 ranged sprinting until next" in sheet(duel("move 90"))


def test_the_combatant_pane_says_who_holds_and_evades_whom():
    evading, holding, pinning = duel("evade Raider"), duel(HOLDING), duel(PINNING)
    assert "+4 evading Raider" in sheet(evading)
    assert "Evaded by Hild (A)" in sheet(evading, 2)
    assert "Holding Raider (B)\nEngaged with Raider (B)" in sheet(holding)
    assert "Held by Hild (A)" in sheet(holding, 2)
    assert "Pinning Raider (B)" in sheet(pinning)
    assert "Pinned by Hild (A)" in sheet(pinning, 2)


@pytest.mark.parametrize(
    ("before", "keys"),
    [
        ("", {}),
        (HOLDING, {"g": "pin B", "t": "throw B"}),
        (f"{HOLDING}\nnext", {"g": "grapple A"}),
        (PINNING, {"g": "injure B", "t": "throw B"}),
        (f"{PINNING}\nnext", {"g": "break-pin"}),
        ("drop-prone\ncondition Hild disarmed", {"t": "stand", "g": "pick-up"}),
        ("delay", {"e": "A: interrupt"}),
    ],
)
def test_the_next_step_of_a_struggle_is_on_a_key(before, keys):
    fight = duel(before)
    assert {offer.key: offer.command for offer in SYSTEM.offers(fight.game.state)} == keys
    for command in keys.values():
        fight.game.decide(command)


@pytest.mark.parametrize(("ac", "face"), [(15, 9), (40, 20), (2, 2)])
def test_the_preview_gives_the_number_needed_on_the_die(tmp_path, ac, face):
    keyboard = Keyboard.at_fight(tmp_path / "a.json", f"{HILD}\n{RAIDER}\nset B ac={ac}\nstart", "orlandia")
    keyboard.press("aB")
    assert re.search(rf"needs {face}\b", keyboard.text)


def test_the_save_key_opens_the_line_for_the_selection(tmp_path):
    keyboard = Keyboard.at_fight(tmp_path / "a.json", f"{HILD}\n{RAIDER}\nstart", "orlandia")
    keyboard.press("ABsdex 3⏎")
    assert keyboard.last_command == "save A,B dex 3"


def test_the_players_see_that_a_foe_is_charging_but_not_its_subdual_damage():
    state = duel("next\ndamage B 5 subdual\ncharge Hild").game.state
    assert text([SYSTEM.public_marks(state, state[2])]) == "charging"


def test_the_manual_lists_every_action_and_option():
    manual = (Path(__file__).parents[3] / "docs" / "orlandia.md").read_text("utf-8")
    names = [verb.name for verb in SYSTEM.verbs.values() if verb.cost]
    names += [each.name for each in vars(options).values() if isinstance(each, Option)]
    assert [name for name in names if not re.search(rf"`(option )?{name}\b", manual)] == []


def test_a_dozen_orcs_take_their_turn_in_three_keys(tmp_path):
    keyboard = Keyboard.at_fight(tmp_path / "a.json", "pc Hild hp=99 ac=16 init=1", "orlandia", size=(80, 24))
    keyboard.press("+12 orc init=5⏎gn")
    assert keyboard.press("g⏎n") == 3
    assert "12 attacks" in keyboard.text
    assert keyboard.state["active"] == "Hild"
