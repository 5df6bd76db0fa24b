from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from rules.core.errors import NotUnderstood
from rules.solo.forecast import Tally, chances_to_fall, play_fights, require_forecast
from tests.support import Table


def forecast(table, fights, seed=1):
    require_forecast(table.game.system, table.game.state)
    return play_fights(table.game.system, table.game.state, seed, range(fights))


@cache
def duel(ours, theirs, our_turn):
    """The exact chance of the duel below. We hit on 9 faces and they on 7, for 1 each time, criticals included."""
    if not ours or not theirs:
        return Fraction(bool(ours))
    we_hit, they_hit = Fraction(9, 20), Fraction(7, 20)
    if not our_turn:
        return they_hit * duel(ours - 1, theirs, True) + (1 - they_hit) * duel(ours, theirs, True)
    decided = we_hit * duel(ours, theirs - 1, False) + (1 - we_hit) * they_hit * duel(ours - 1, theirs, True)
    return decided / (1 - (1 - we_hit) * (1 - they_hit))


def test_a_small_duel_agrees_with_its_exact_chance():
    table = Table(
        "londolon",
        """
        add Ours side=party hp=2 ac=14 attack="Pin +0 1 piercing" init=20 tactic=brute
        add Theirs hp=3 ac=12 attack="Pin +0 1 piercing" init=1 tactic=brute
        start
        """,
    )
    tally = forecast(table, 1000)
    assert tally.chance == pytest.approx(duel(2, 3, True), abs=1.5 * tally.margin)


def test_a_mirror_match_is_even():
    tally = forecast(Table("londolon", "add 2 orc side=party\nadd 2 orc"), 800)
    assert tally.chance == pytest.approx(0.5, abs=1.5 * tally.margin)


def test_it_does_not_matter_how_the_fights_are_shared_out():
    game = Table("londolon", 'pc Aria hp=12 ac=14 attack="Axe +5 1d8+3"\nadd orc').game
    shares = (range(40), range(1, 40, 2), range(0, 40, 2))
    whole, odd, even = (play_fights(game.system, game.state, 7, numbers) for numbers in shares)
    assert whole == odd + even != play_fights(game.system, game.state, 8, range(40))
    assert chances_to_fall(game.state, whole) == {"Aria": pytest.approx(1 - whole.chance)}


def test_the_margin_is_the_wilson_interval():
    assert Tally(1000, 720).margin == pytest.approx(0.72 - 0.69137, abs=1e-4)
    assert Tally(100, 100).margin == pytest.approx(1 - 0.96301, abs=1e-4)


def test_the_likely_rounds_leave_out_the_tails():
    tally = Tally(100, endings=Counter({1: 10, 2: 30, 3: 50, 4: 9, 30: 1}))
    assert (tally.likely_rounds, tally.mean_round) == ((2, 3), 2.86)


def test_a_fight_that_is_over_is_a_certainty():
    table = Table("londolon", "pc Aria\nadd goblin\nstart\ndamage goblin 20")
    assert forecast(table, 3).chance == 1


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("add goblin", "no party"),
        ("pc Aria", "no foes"),
        ("pc Aria\nadd goblin group=later", "enter"),
        ("pc Aria hp=20\nadd goblin", "Aria has no ac and attack"),
    ],
)
def test_what_cannot_be_forecast_is_named(script, why):
    with pytest.raises(NotUnderstood, match=why):
        forecast(Table("londolon", script), 1)
