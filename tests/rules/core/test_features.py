"""The effects language: reading it, what it does, and that nothing a GM writes can loop."""

import random

import pytest

from rules.core.errors import NotUnderstood, Refusal
from rules.core.features.wording import describe
from rules.core.language.completion import complete
from rules.core.odds.preview import preview
from rules.registry import load_system
from saves.library.edit_as_text import as_text, from_text
from saves.live_game import LiveGame
from tests.keyboard import Keyboard
from tests.rules.core.test_features_elsewhere import DUELS
from tests.support import Table

DUEL = """
    pc Aria hp=40 ac=15 str=16 attack="Sword +5 1d8+3 slashing" attack="Longbow +4 1d8 piercing" init=20
    pc Bron hp=40 ac=12 init=10
    add Brute hp=60 ac=10 attack="Club +4 1d6 bludgeoning" init=5
    start
"""


@pytest.fixture
def table():
    return Table("londolon", DUEL)


@pytest.mark.parametrize(
    ("does", "attack", "total", "hp"),
    [
        ("attack +2; damage +1d4 fire", "@ 10 5 3", 17, 49),
        ("Strength attack -1d4", "@ 10 3 5", 12, 52),
        ("ranged attack +9; ranged damage +9", "@ 10 5", 15, 52),
        ("melee weapon damage x2", "@ 10 5", 15, 44),
        ("attack min 18; damage max 6", "@ 2 5", 18, 54),
        ("attack adv; damage adv", "@ 2 10 1 5", 15, 52),
        ("attack adv; attack dis", "@ 10 5", 15, 52),
        ("damage +1d6; damage +2", "@ 20 1 1 4 4", 25, 45),
        ("damage +1d6", "average @ 10", 15, 50),
        ("damage +1d6", "plus=1d6 @ 10 5 2 6", 15, 50),
        ("attack +5; damage +5", "12 7", 12, 53),
        ("damage +4 if target bloodied; attack +1 unless self prone", "@ 10 5", 16, 52),
        ("damage +str; critical on 19", "@ 19 1 1", 24, 52),
        ("on hit: target takes 1d4 acid, heal 1", "@ 10 5 2", 15, 50),
    ],
)
def test_what_a_line_does_to_an_attack(table, does, attack, total, hp):
    table.run(f'condition Aria odd does="{does}"')
    assert (table.run(f"attack Brute {attack}")["total"], table["Brute"]["hp"]) == (total, hp)


@pytest.mark.parametrize(
    ("does", "word"),
    [
        ("attack +two", '"+two"'),
        ("ac +2; whenever: heal 1", '"whenever"'),
        ("resist", 'after "resist"'),
        ("resist fier", "Did you mean fire"),
        ("attack +1 if target gaint", "giant?"),
        ("resist fire once", '"once" does not go with resist'),
        ("speed adv", '"adv"'),
        ("turn start: take 1d6 fire twice", '"twice"'),
        ("when hit: halve", "begin its clause with may"),
        ("turn start: " + "save con 9 or " * 20 + "ends", "The limit is 8"),
    ],
)
def test_a_line_that_is_not_understood_is_refused_by_its_word(table, does, word):
    assert word in table.refusal(f'condition Aria odd does="{does}"', NotUnderstood)


def test_a_line_is_completed_and_previewed_in_plain_words(table):
    assert complete('feature A X does="when hit mel', table.game.scope()).options == ("melee",)
    assert "attacker" in complete('feature A X does="when hit melee: ', table.game.scope()).options
    assert "resist" in complete('feature A X does="ac +2; res', table.game.scope()).options
    assert preview(table.game, 'condition C odd does="dex saves dis; when hit: attacker takes 1d6 fire"')[0] == (
        "Odd: disadvantage on dex saves; when it is hit: the attacker takes 1d6 fire damage"
    )


def test_every_condition_of_the_game_is_read():
    words = load_system("londolon").vocabulary
    lines = [*words.conditions.values(), *(line for each in words.catalogues for line in each().values())]
    assert [line for line in lines if line and not describe(words, line)] == []


def test_the_stronger_of_one_name_counts_and_the_weaker_outlasts_it(table):
    table.run("condition Brute burning 9 fire 1\ncondition Brute burning 2 fire\nnext\nnext")
    assert table["Brute"]["hp"] == 51
    table.run("next\nnext\nnext")
    assert table["Brute"]["hp"] == 49


def test_a_command_has_its_own_dice_before_any_trigger(table):
    table.run('set Aria attacks=2\nfeature Brute Spines does="when hit: attacker takes 1d4"')
    table.run("multiattack Brute @ 10 8 10 7 1 2")
    assert (table["Brute"]["hp"], table["Aria"]["hp"]) == (39, 37)


def test_healing_at_nought_keeps_a_creature_up_once(table):
    table.run('condition Bron warded does="at 0 hp: heal 5, ends"\ndamage Bron 45')
    assert (table["Bron"]["hp"], table["Bron"]["conditions"]) == (5, [])
    table.run("damage Bron 5")
    assert table["Bron"]["status"] == "dying"


def test_a_hit_that_becomes_a_miss_takes_back_what_it_set_off(table):
    table.run('feature Brute Spines does="when hit: attacker takes 3, become prone"\nattack Brute @ 10 5\nrevise miss')
    assert (table["Aria"]["hp"], table["Brute"]["hp"], table["Brute"]["conditions"]) == (40, 60, [])


def test_a_companion_ends_with_its_condition_and_the_ending_has_its_say(table):
    table.run('condition Brute dazed does="also incapacitated; when damaged: ends; when it ends: take 2"')
    assert table["Brute"]["conditions"] == ["dazed", "incapacitated"]
    table.run("damage Brute 1")
    assert (table["Brute"]["conditions"], table["Brute"]["hp"]) == ([], 57)


def test_what_an_ending_leaves_for_a_turn_does_not_wait_for_the_next_fight():
    table = Table("londolon", "pc Wren caster=int\nWren: cast haste Wren\nwait minutes=10")
    assert table["Wren"]["conditions"] == []


def test_hit_points_keep_to_a_lowered_maximum_in_any_form(table):
    table.run('feature Brute Frail does="maximum max 30"\ncondition Bron exhaustion level=4')
    table.run('force Aria: cast polymorph Bron form="brown bear"')
    assert (table["Brute"]["hp"], table["Bron"]["hp"], table["Bron"]["max_hp"]) == (30, 17, 17)


def offers(table):
    return [offer.command for offer in table.game.system.offers(table.game.state)]


def test_an_aura_is_offered_when_it_would_turn_a_save_and_never_assumed(table):
    table.run('feature Aria Ward does="allies within 10: saves +3"\nsave Bron wis 15 10 half @ 5')
    assert offers(table) == []
    table.run("save Bron wis 15 10 half @ 12")
    assert (table["Bron"]["hp"], offers(table)) == (20, ["A: use Ward B"])
    table.run("A: use Ward B")
    assert (table["Bron"]["hp"], offers(table)) == (25, [])


def test_an_aura_applies_by_itself_in_a_zone(table):
    table.run('feature Aria Ward does="allies within 10: saves +3"\nzones Gate Hall\nset party at=Gate')
    assert table.run("save Bron wis 15 @ 12")["total"] == 15
    table.run("set Bron at=Hall")
    assert table.run("save Bron wis 15 @ 12")["total"] == 12


def test_damage_that_hangs_on_an_unknown_fact_is_offered_after_the_hit(table):
    table.run('feature Aria Flank does="damage +2d6 if ally beside target once a turn"\nattack Brute @ 10 5')
    assert (table["Brute"]["hp"], offers(table)) == (52, ["A: use Flank"])
    table.run("use flank @ 3 3\nattack Brute free @ 10 5")
    assert (table["Brute"]["hp"], offers(table)) == (38, [])


def test_a_secret_changes_rolls_and_never_gives_its_name_away(table):
    told = []
    for command in (
        'condition Aria cursed secret does="attack dis; on hit: take 1"',
        "attack Brute @ 9 9 1",
        "clear A cursed",
    ):
        table.run(command)
        told += table.players_log
    assert table["Aria"]["hp"] == 39
    assert told
    assert "cursed" not in " ".join(told).lower()


def test_a_definition_and_a_feature_are_kept_in_the_library(tmp_path):
    with LiveGame(tmp_path / "one.json") as one:
        for command in ('define hexed does="ac -2" keep', 'add Azer hp=9 feature="Hot: when hit: take 1"', "keep Azer"):
            one.run(command)
    with LiveGame(tmp_path / "two.json") as two:
        for command in ("add Azer ac=12", "condition Azer hexed", "pc Aria"):
            two.run(command)
        assert two.run("Aria: attack Azer 10 2").result == {"outcome": "hit", "total": 10, "against": 10}
        assert two.game.state[1].sheet.hp == 6
        system, kept = two.game.system, two.library.creature("Azer")
    edited = from_text(system, as_text(system, kept).replace("take 1", "take 2"), kept)
    assert [each.does for each in edited.sheet.features] == ["when hit: take 2"]


def test_setting_a_foe_burning_takes_at_most_sixteen_keys(tmp_path):
    keys = Keyboard.at_fight(tmp_path / "fight.json", DUEL)
    assert keys.press("Ccbur⇥1d6 fire⏎") <= 16
    assert keys.game.state[3].effects[0].does == "turn start: take 1d6 fire"
    assert "as its turn starts: takes 1d6" in " ".join(keys.text.split())


MOMENTS = ("turn start", "turn end", "on hit", "when hit", "when damaged", "at 0 hp", "when it ends")
OUTCOMES = (
    *("take 1d4", "attacker takes 3 fire", "target takes 1", "heal 5", "temp 2", "ends", "source takes 1"),
    *("others within 10 take 2", "become a", "become b for 1 round", "clear a", "save con 12 or take 2 and become c"),
)


# Each system's fight, the command that deals harm, and the moments and outcomes that are its own.
SYSTEMS = {
    "londolon": (DUEL, "damage", ("on death",), ("rise",)),
    "orlandia": (
        DUELS["orlandia"],
        "damage",
        ("may when hit",),
        ("drain 1", "become petrified", "save dex cl 1 for half 4"),
    ),
    "hippogryph": (DUELS["hippogryph"], "stress", ("may when hit",), ("take 1 mental",)),
    "basic": (DUELS["basic"], "damage", ("may when hit",), ()),
}


def random_line(rng, moments, outcomes):
    moments, outcomes = (*MOMENTS, *moments), (*OUTCOMES, *outcomes)
    clauses = [f"{rng.choice(moments)}: {', '.join(rng.sample(outcomes, 2))}" for _ in range(rng.randint(1, 4))]
    return "; ".join(
        [*(rng.choice(("", "", "foes within 10: ")) + each for each in clauses), f"also {rng.choice('abc')}"]
    )


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_triggers_always_come_to_rest(system, seed):
    fight, harm, *own = SYSTEMS[system]
    rng, table = random.Random(seed), Table(system, fight + "\nzones Hall\nset A,B,C at=Hall", seed)
    for name in "abc":
        table.run(
            f'define {name} does="{random_line(rng, *own)}"\nfeature {name.upper()} F does="{random_line(rng, *own)}"'
        )
    for _ in range(25):
        one, other = rng.sample("ABC", 2)
        commands = ("next", f"{harm} {one} 9", f'condition {one} "{rng.choice("abc")}"', f"{one}: attack {other} 19 4")
        commands += (f"{one}: use F", "auto")
        try:
            table.run(f"force {rng.choice(commands)}")
        except Refusal:
            continue
        assert len(table.last.record.events) < 3000
    assert len(table.game.timeline) > 15
