from random import Random

import pytest

from rules.core.copying import changed
from rules.core.dice_sources import SeededDice
from rules.core.play import Play
from rules.registry import load_system
from tests.rules.orlandia.mirror import SIDES, cunning_wins
from tests.rules.orlandia.tables import HILD, HOLDING, PINNING, RAIDER, duel, table

SYSTEM = load_system("orlandia")


def chosen(fight):
    """The verb and arguments that the autopilot would give now."""
    state = fight.game.state
    command = SYSTEM.tactics.choose(state, state[state.active], SYSTEM.choices(state).commands).command
    return command.verb.name, command.arguments


@pytest.mark.parametrize(
    ("before", "verb"),
    [
        ("engage Raider", "called-shot"),
        ("engage Raider\nset Raider hp=2 ac=19", "attack"),
        ("engage Raider\nset Hild bth=0\nset Raider ac=8", "two-weapon"),
        ('set Hild bth=0 attack=none attack="Axe 1d6"\nset Raider ac=8', "charge"),
        ('set Hild bth=0 attack=none attack="Axe 1d6"\nset Raider attack="Club 4d8"', "attack"),
        ('set Hild bth=0 attack=none attack="Axe 1d6"\nset Raider ac=8 attack="Club 1d6 reach"', "attack"),
        ("set Hild str=19 hp=90\nset Raider ac=30 str=6", "grapple"),
        (f"{HOLDING}\nset Hild str=19 hp=90\nset Raider ac=30 str=6", "pin"),
        (PINNING, "coup-de-grace"),
        (f'{PINNING}\nset Hild attack=none attack="Pin 1d2"\nset Raider attack="Club 5d8"', "injure"),
        ("condition Raider sleeping", "coup-de-grace"),
        ("condition Hild prone", "stand"),
        ("condition Hild disarmed", "pick-up"),
        ("pc Osk hp=1\ndamage Osk 8", "stabilize"),
        ("set Hild class=cleric primes=wis\nadd 6 zombie init=1", "turn-undead"),
        ("add 3 ogre side=party init=1\nRaider: engage ogre*\nset Hild bth=2 attack=none attack='Pin 1'", "overbear"),
    ],
)
def test_cunning_takes_the_action_that_the_odds_favour(before, verb):
    assert chosen(duel(before.replace("'", '"')))[0] == verb


def test_a_turn_uses_the_simple_action_and_then_the_normal_one_and_says_why():
    fight = duel("condition Hild prone\nauto")
    assert fight["Hild"]["budget"] == {"extended": 0, "normal": 0, "simple": 0, "free": 2}
    assert sum(line.startswith("Auto: Hild ") for line in fight.log) == 2


@pytest.mark.parametrize(
    ("tactic", "verb", "target"), [("cunning", "attack", 3), ("brute", "charge", 2), ("cowardly", "attack", 3)]
)
def test_each_tactic_picks_its_own_foe(tactic, verb, target):
    fight = duel(f'add ogre hp=1 init=1\nset Hild attack=none attack="Axe 1d8" attack="Bow 1d6 ranged" tactic={tactic}')
    name, arguments = chosen(fight)
    assert (name, arguments.get("target") or arguments["targets"][0]) == (verb, target)
    assert (arguments["with_"] == "Bow") == (tactic == "cowardly")


def test_whoever_is_in_melee_keeps_to_it():
    assert chosen(duel("add ogre hp=1 init=1\nengage Raider"))[1]["target"] == 2


def test_broken_morale_means_flight_past_a_free_attack():
    fight = duel("set Raider tactic=cowardly hp=20\nengage Raider\nnext\nauto")
    assert any("free attack" in line for line in fight.log)
    assert fight.state["order"] == ["Hild"]


def test_a_hero_with_too_few_numbers_is_named():
    fight = table(f"pc Osk level=3 ac=12\n{RAIDER}\nstart")
    assert "Osk has no hp, class and attack" in fight.refusal("auto all")


@pytest.mark.parametrize("name", SYSTEM.bestiary().names())
def test_every_monster_finishes_a_fight_by_every_tactic(name):
    monsters = "\n".join(f'add "{name}" tactic={tactic}' for tactic in ("cunning", "brute", "cowardly", "random"))
    fight = table(f"{HILD}\n{monsters}\nadd 2 guard side=party tactic=random\nstart")
    assert fight.run("auto all")["winner"] in ("party", "foes")
    assert not any("GM's ruling" in line for line in fight.log)


@pytest.mark.parametrize("seed", range(6))
def test_every_choice_is_accepted_whatever_state_the_fight_is_in(seed):
    chance = Random(seed)
    odd = 'add Oddity hp=90 ac=9 speed=0 attack="Spear 1d6 ranged" attack="Spear 1d100-60" attack="Tail 1 alone"'
    fight = table(f"{HILD}\n{RAIDER}\n{odd}\nadd guard side=party\nadd troll\nset party,foes hp=90\nstart", seed)
    for _ in range(60):
        state = fight.game.state
        if (choices := SYSTEM.choices(state)) is None:
            break
        for command in choices.commands:
            Play(SYSTEM, state, SeededDice(str(seed))).do(command)
        cunning = changed(state[choices.who], tactic="cunning")
        assert SYSTEM.tactics.choose(state, cunning, choices.commands).command in choices.commands
        who, condition = chance.choice("ABCDE"), chance.choice(["prone", "disarmed", "blind", "bound", "turned"])
        fight.run(f"condition {who} {condition} 1\nset {who} tactic={chance.choice(['random', 'brute'])}\nauto")


@pytest.mark.parametrize("side", SIDES.values(), ids=list(SIDES))
def test_cunning_beats_random_in_a_mirror_match(side):
    assert cunning_wins(side, "random", 100) >= 0.65


def test_a_mirror_match_is_even():
    assert 0.42 < cunning_wins("bugbear", "cunning", 400) < 0.58
