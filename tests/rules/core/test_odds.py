"""Odds against sums worked out here, from the rule books and with none of the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from statistics import mean

import pytest

from rules.core.dice import parse_dice
from rules.core.errors import AgainstRules
from rules.core.language.completion import complete
from rules.core.odds.outcomes import count_outcomes, outcomes
from rules.core.odds.preview import Preview, preview
from rules.core.odds.verb import percent
from tests.support import Table

D20 = range(1, 21)
LONDOLON = """
    pc Aria hp=40 ac=15 attacks=2 attack="Longsword +5 1d8+3 slashing" init=20
    pc Bron init=1
    add ogre init=5
    add 3 goblin init=4
    add "adult red dragon" init=3
"""
ORLANDIA = """
    pc Kara class=fighter level=5 hp=30 ac=15 str=16 attack="Sword 1d8"
    add Brute hd=3 hp=60 ac=16 attack="Club 1d6"
"""


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def hits(face, bonus, ac):
    return face == 20 or (face != 1 and face + bonus >= ac)


def chance(table, command):
    result = table.run(f"odds {command}")
    assert result["chance"] == float(Fraction(result["fraction"]))
    return Fraction(result["fraction"])


@pytest.fixture
def table():
    return Table("londolon", LONDOLON + "start")


@pytest.mark.parametrize("notation", ["d20", "3d6", "2d20kh1", "2d20kl1-1d4", "4d6kh3", "d20+d4+d6", "2d4-3d3"])
def test_falls_match_every_throw_counted_out(notation):
    dice = parse_dice(notation)
    counted = Counter(map(dice.value, product(*(range(1, sides + 1) for sides in dice.sides()))))
    found = Counter()
    for fall in outcomes(dice):
        found[dice.value(fall.faces)] += fall.chance * prod(dice.sides())
    assert found == counted
    assert len(outcomes(dice)) <= count_outcomes(dice)


@pytest.mark.parametrize("mod", [-30, -4, 0, 3, 30])
@pytest.mark.parametrize(
    ("flag", "pick"), [("", lambda a, b: a), ("adv", max), ("dis", min), ("adv dis", lambda a, b: a)]
)
def test_a_londolon_attack(table, mod, flag, pick):
    faces = [pick(a, b) for a, b in product(D20, D20)]
    assert chance(table, f"attack Ogre {flag} mod={mod}") == share(hits(face, 5 + mod, 11) for face in faces)
    harm = mean(12 if face == 20 else 7.5 * hits(face, 5 + mod, 11) for face in faces)
    assert table.last.result["harm"] == pytest.approx(harm)


@pytest.mark.parametrize(("condition", "sign"), [("bless", 1), ("bane", -1)])
def test_an_extra_die_is_counted(table, condition, sign):
    table.run(f"condition Aria {condition}")
    throws = list(product(D20, D20, range(1, 5)))
    assert chance(table, "attack dragon adv") == share(hits(max(a, b), 5 + sign * d4, 19) for a, b, d4 in throws)
    assert chance(table, "save Aria dex 15") == share(a + sign * d4 >= 15 for a, _, d4 in throws)


def test_the_chance_to_fell_counts_criticals(table):
    plain = share(face + 3 >= 7 for face in range(1, 9))
    critical = share(a + b + 3 >= 7 for a, b in product(range(1, 9), repeat=2))
    assert table.run("odds attack g1")["fells"] == pytest.approx((10 * plain + critical) / 20)


def test_two_attacks_are_counted_exactly(table):
    result = table.run("odds multiattack Ogre")
    assert (result["harm"], result["harm_exact"]) == (pytest.approx(2 * 5.85), True)


def test_a_fireball_gives_the_first_save_exactly_and_its_harm_nearly(table):
    assert chance(table, "save goblin* dex 15 8d6 fire half") == Fraction(8, 20)
    # Halving rounds down, which loses a quarter of a point on average.
    assert table.last.result["harm"] == pytest.approx(3 * (0.6 * 28 + 0.4 * 13.75), rel=0.02)
    assert not table.last.result["harm_exact"]
    assert "about" in table.log[0]


def test_damage_bears_on_the_concentration_save(table):
    table.run("condition dragon concentrating")
    throws = product(range(1, 61), D20)
    assert chance(table, "damage dragon d60") == share(face + 13 >= max(10, damage // 2) for damage, face in throws)


def test_typed_faces_stand(table):
    assert chance(table, "attack Ogre @ 17") == 1
    assert chance(table, "attack Ogre adv @ 2") == Fraction(15, 20)


@pytest.mark.parametrize("n", [1, 3, 5])
def test_an_orlandia_called_shot(n):
    table = Table("orlandia", ORLANDIA)
    bonus = table["Kara"]["bth"] + 2
    expected = share(hits(face, bonus - n, 16) for face in D20)
    assert chance(table, f"Kara: called-shot Brute {n}") == expected
    assert table.last.result["harm"] == pytest.approx(expected * (4.5 + 2 + 2 * n))


@pytest.mark.parametrize("bonus", [0, 2, 5])
def test_a_hippogryph_opposed_roll(bonus):
    table = Table("hippogryph", f"pc Maja skill='Fight +{bonus}'\nadd Giant".replace("'", '"'))
    wins = (theirs != 20 and (ours == 20 or ours + bonus > theirs) for ours, theirs in product(D20, D20))
    assert chance(table, "Maja: attack Giant using=fight") == share(wins)


def test_a_hippogryph_hit_is_followed_to_its_stress():
    table = Table("hippogryph", "pc Maja\npc Rook")
    assert table.run("odds Maja: attack Rook damage=2")["harm"] == pytest.approx(2 * 0.475)
    assert "stress" in table.log[0]


def test_odds_change_nothing_and_use_no_dice(table):
    before, next_attack = table.state, table.game.decide("attack Ogre")
    table.run("odds attack Ogre")
    assert table.last.record is None
    assert (table.state, table.game.decide("attack Ogre")) == (before, next_attack)


def test_the_actor_and_force_may_come_before_odds(table):
    assert "turn" in table.refusal("odds Ogre: attack Aria", AgainstRules)
    assert chance(table, "force Ogre: attack Aria") == Fraction(12, 20)
    assert table.run("force Ogre: odds attack Aria")["chance"] == 0.6


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("odds", "COMMAND is missing"),
        ("odds undo", "no odds"),
        ("odds odds attack Ogre", "no odds"),
        ("odds roll 1000d1000000", "no odds"),
        ("odds atack Ogre", "Did you mean attack"),
        ("odds attack Bron", "Bron's AC is not known"),
    ],
)
def test_what_has_no_odds_is_refused_by_name(table, command, why):
    assert why in table.refusal(command)


def test_the_preview_gives_the_face_that_really_succeeds(table):
    assert preview(table.game, "attack g1") == [
        "Aria, Longsword: 1d20+5 vs 15, needs 10 · 55% to hit · expect 4.3 damage · 36% to fell"
    ]
    assert "needs 20 · 5% to hit" in preview(table.game, "attack g1 mod=-30")[-1]
    assert preview(table.game, "odds attack g1") == preview(table.game, "attack g1")


def test_the_preview_names_a_roll_that_is_not_the_first_die(table):
    assert "Goblin 1, Dex save: 40% to succeed" in preview(table.game, "save g1 dex 15 1d6")[-1]


def test_the_preview_does_without_odds_that_cannot_be_known(table):
    assert preview(table.game, "attack Bron") == ["Aria, Longsword: 1d20+5"]


def test_one_spell_of_work_finishes_a_plain_attack_and_not_a_long_routine(table):
    plain, routine = Preview(table.game, "attack Ogre"), Preview(table.game, "multiattack Ogre")
    plain.work()
    routine.work()
    assert (plain.busy, routine.busy) == (False, True)
    assert routine.lines[-1].endswith("75% to hit")


def test_the_command_after_odds_is_completed(table):
    found = complete("odds attack Og", table.game.scope())
    assert (found.start, found.options) == (12, ("Ogre",))
    assert "attack" in complete("odds att", table.game.scope()).options


def test_a_doubt_is_never_rounded_away():
    assert [percent(each) for each in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
