from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.core.errors import AgainstRules, Refusal
from rules.registry import load_system
from tests.rules.orlandia.tables import HILD, HOLDING, NEXT_ROUND, PINNING, RAIDER, duel, table

SYSTEM = load_system("orlandia")
LEFT_AFTER = {
    "none": {"extended": 1, "normal": 1, "simple": 1, "free": 2},
    "free": {"extended": 1, "normal": 1, "simple": 1, "free": 1},
    "simple": {"extended": 0, "normal": 1, "simple": 0, "free": 2},
    "normal": {"extended": 0, "normal": 0, "simple": 1, "free": 2},
    "extended": {"extended": 0, "normal": 0, "simple": 0, "free": 2},
    "everything": {"extended": 0, "normal": 0, "simple": 0, "free": 0},
}
PINNED = "next\ngrapple Hild @ 20\nnext @ 9 3\nnext\npin @ 20 1\nnext @ 9 3"
# Each command, its cost, and what must have gone before it.
ACTION_LIST = [
    ("attack Raider", "normal", ""),
    ("attack Raider flank", "normal", ""),
    ("attack Raider rear", "normal", ""),
    ("called-shot Raider 1", "extended", ""),
    ("two-weapon Raider", "extended", ""),
    ("coup-de-grace Raider", "extended", "condition Raider bound"),
    ("disarm Raider", "extended", ""),
    ("charge Raider 30", "extended", ""),
    ("evade Raider", "extended", ""),
    ("disengage fighting", "everything", ""),
    ("disengage hasty", "everything", ""),
    ("engage Raider", "none", ""),
    ("grapple Raider", "extended", ""),
    ("pin", "extended", HOLDING),
    ("throw", "extended", HOLDING),
    ("release", "none", HOLDING),
    ("break-pin", "extended", PINNED),
    ("maintain-pin", "normal", PINNING),
    ("injure", "simple", PINNING),
    ("overbear Raider", "normal", ""),
    ("pummel Raider", "normal", ""),
    ("cast 0", "simple", ""),
    ("cast 1", "extended", ""),
    ("cast 1", "extended", "set Hild spell-level=3"),
    ("cast 1", "normal", "set Hild spell-level=4"),
    ("cast 2", "extended", "set Hild spell-level=4"),
    ("cast 6", "normal", "set Hild spell-level=9"),
    ("cast 0 touch=Raider", "simple", ""),
    ("maintain-spell", "extended", "set Hild spell-level=9"),
    ("touch Raider", "normal", ""),
    ("turn-undead Raider", "extended", ""),
    ("move 5", "simple", ""),
    ("move 15", "simple", ""),
    ("move 16", "normal", ""),
    ("move 30", "normal", ""),
    ("move 31", "extended", ""),
    ("move 120", "extended", ""),
    ("drop-prone", "free", ""),
    ("stand", "simple", "condition Hild prone"),
    ("door", "free", ""),
    ("door stuck", "normal", ""),
    ("door locked", "extended", "option stuck-door-cost=extended"),
    ("reload", "free", ""),
    ("reload heavy", "simple", ""),
    ("free shout", "free", ""),
    ("pick-up", "simple", ""),
    ("put-down", "simple", ""),
    ("give rope", "simple", ""),
    ("take rope", "simple", ""),
    ("item light a torch", "simple", ""),
    ("draw", "simple", ""),
    ("draw", "free", "option draw-cost=free"),
    ("class-ability", "normal", ""),
    ("magic-item wand", "normal", ""),
    ("magic-item wand", "simple", "option magic-item-cost=simple"),
    ("fetch wand", "normal", ""),
    ("fetch wand", "extended", "option fetch-cost=extended"),
    ("search", "extended", ""),
    ("mounted leap cl=2", "normal", ""),
    ("delay", "none", ""),
    ("Hild: act", "none", "delay"),
    ("Hild: interrupt", "none", "delay"),
    ("force ready", "none", ""),
]


@pytest.mark.parametrize(("command", "cost", "before"), ACTION_LIST, ids=[each[0] for each in ACTION_LIST])
def test_an_action_takes_its_cost(command, cost, before):
    assert duel(f"{before}\n{command}")["Hild"]["budget"] == LEFT_AFTER[cost]


def test_the_list_above_has_every_action():
    words = {word for command, _, _ in ACTION_LIST for word in command.split()}
    # Whoever flees has no budget left to look at: see test_movement.
    assert {verb.name for verb in SYSTEM.verbs.values() if verb.cost} - words == {"flee", "use"}


@pytest.mark.parametrize("cost", ["free", "simple", "normal", "extended"])
def test_the_gm_may_rule_on_any_cost(cost):
    fight = duel(f"attack Raider as={cost}")
    assert fight["Hild"]["budget"] == LEFT_AFTER[cost]
    assert "GM's ruling" in fight.log[0]


@pytest.mark.parametrize(
    ("spent", "refused", "rule"),
    [
        ("item", "item", "never buys a second"),
        ("item", "search", "takes the whole round"),
        ("fetch", "search", "takes the whole round"),
        ("fetch", "fetch", "a round allows one"),
        ("search", "item", "one Extended, or one Normal and one Simple"),
        ("door\ndoor", "door", "a round allows two"),
        ("", "Raider: item", "only Free actions may be taken out of turn"),
        ("condition Hild sleeping", "free snore", "cannot act"),
    ],
)
def test_a_refusal_names_its_rule_and_can_be_forced(spent, refused, rule):
    fight = duel(spent)
    assert rule in fight.refusal(refused, AgainstRules)
    fight.run(f"{refused} force")
    assert rule in fight.log[0]
    assert all(left >= 0 for one in fight.state["combatants"] for left in one["budget"].values())


def test_free_actions_out_of_turn_count_until_the_round_ends():
    fight = duel("Raider: free howl\nRaider: drop-prone\nnext")
    assert "no Free action left" in fight.refusal("door")
    fight.run("next @ 9 3")
    assert fight["Raider"]["budget"] == LEFT_AFTER["none"]


def test_no_budget_applies_outside_a_fight():
    fight = duel("search\nend\nHild: search\nHild: search\nstart @ 9 3")
    assert fight["Hild"]["budget"] == LEFT_AFTER["none"]


def test_a_delay_does_not_refill_the_budget():
    fight = duel("door\ndelay\nact\nnext")
    assert (fight.state["active"], fight["Hild"]["budget"]) == ("Hild", LEFT_AFTER["free"])
    fight.run("item")
    assert "whole turn" in fight.refusal("delay")
    assert duel(f"search\n{NEXT_ROUND}")["Hild"]["budget"] == LEFT_AFTER["none"]


def random_command(chance, state):
    """Anything on the action list, by anyone, at anyone."""
    tags = [one.tag for one in state.combatants.values()]
    if chance.random() < 0.2:
        return chance.choice(["next", "next", "next", "next-group", "auto"])
    command = chance.choice(ACTION_LIST)[0].removeprefix("force ").removeprefix("Hild: ")
    if chance.random() < 0.3:
        command = chance.choice(["attack Raider", "charge Raider", "grapple Raider", "pin", "injure", "delay"])
    if command.startswith("charge") and state.scene.delaying:
        command += f" by={state[state.scene.delaying[0]].tag}"
    actors = chance.choice(["", "", f"{chance.choice(tags)}: ", "guard*: "])
    ruling = f" as={chance.choice(['free', 'simple', 'normal', 'extended'])}" * (chance.random() < 0.1)
    return actors + command.replace("Raider", chance.choice(tags)) + ruling + " @ 20 1" * (command == "pin")


@pytest.mark.parametrize("seed", range(12))
def test_no_accepted_commands_overspend_a_round(seed):
    """It adds up the costs that the log gives, and never looks at the budget that the rules keep."""
    chance = Random(seed)
    setup = f"{HILD}\npc Osk class=rogue level=3 ac=14 attack='Dirk 1d4'\n{RAIDER}\nadd 2 guard\nadd bear"
    options = f"option initiative={chance.choice(['each', 'group'])}"
    game = table(f"{setup}\nset party,foes hp=9000\n{options}\nstart".replace("'", '"'), seed).game
    spent, seen = Counter(), Counter()
    for _ in range(500):
        events = ()
        with suppress(Refusal):
            events = game.run(random_command(chance, game.state)).record.events
        for event in events:
            if event.tag == "round-began":
                spent.clear()
            elif event.tag == "acted":
                spent[event.who, event.cost] += 1
                seen[event.cost] += 1
                extended, normal, simple, free = (spent[event.who, cost] for cost in LEFT_AFTER["none"])
                assert max(normal, simple) + extended <= 1
                assert free <= 2
    assert game.state.round > 5
    assert all(seen[cost] > 5 for cost in LEFT_AFTER["none"])
