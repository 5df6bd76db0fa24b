from functools import cache

import pytest

from rules.core.errors import NotUnderstood
from rules.solo.simulation import play_out, require_playable
from tests.support import Table


def outcomes(script, fights):
    game = Table("londolon", script).game
    require_playable(game.system, game.state)
    return [play_out(game.system, game.state, str(seed)) for seed in range(fights)]


def damage_chances(faces_that_hit, sides):
    """Of each amount, for one die of damage that a natural 20 rolls twice."""
    die = range(1, sides + 1)
    hits = [((faces_that_hit - 1) / 20 / sides, face) for face in die]
    return [*hits, *((1 / 20 / sides**2, first + second) for first in die for second in die)]


def test_a_small_duel_agrees_with_its_exact_probability():
    # Ann hits AC 12 on 8 or more, and Bob hits AC 14 on 11 or more.
    ann, bob = damage_chances(13, 4), damage_chances(10, 6)
    ann_misses, bob_misses = 7 / 20, 10 / 20

    @cache
    def ann_wins(her_hp, his_hp, her_turn):
        if min(her_hp, his_hp) <= 0:
            return his_hp <= 0
        she_hits = sum(chance * ann_wins(her_hp, his_hp - harm, False) for chance, harm in ann)
        he_hits = sum(chance * ann_wins(her_hp - harm, his_hp, True) for chance, harm in bob)
        first_blow = she_hits + ann_misses * he_hits if her_turn else he_hits + bob_misses * she_hits
        return first_blow / (1 - ann_misses * bob_misses)

    duel = 'pc Ann hp=6 ac=14 init=2 attack="Knife +4 1d4"\nadd Bob hp=7 ac=12 init=1 attack="Club +3 1d6"'
    exact, fights = ann_wins(6, 7, True), 4000
    won = sum(outcome.party_wins for outcome in outcomes(duel, fights)) / fights
    assert won == pytest.approx(exact, abs=3 * (exact * (1 - exact) / fights) ** 0.5)


def test_a_seed_gives_one_outcome_and_the_state_is_left_alone():
    game = Table("londolon", "add 2 guard side=party\nadd 2 goblin").game
    before = repr(game.state)
    assert play_out(game.system, game.state, "a") == play_out(game.system, game.state, "a")
    assert len({play_out(game.system, game.state, str(seed)).round for seed in range(20)}) > 1
    assert repr(game.state) == before


def test_a_hero_who_falls_counts_even_if_healed():
    script = 'pc Ann hp=1/90 ac=1 init=1 attack="Axe +9 9d6"\nadd priest side=party init=2\nadd goblin init=3 hp=30'
    risen = [each for each in outcomes(script, 20) if each.fallen and each.state[1].fighting]
    assert risen
    assert all(each.fallen == {1} for each in risen)


def test_a_fight_that_nobody_can_win_is_a_stalemate():
    (outcome,) = outcomes("add frog side=party\nadd frog", 1)
    assert outcome.stalemate
    assert not outcome.party_wins


@pytest.mark.parametrize(("script", "why"), [("add ogre", "two sides"), ("pc Ann ac=9\nadd ogre", "Ann has no hp and")])
def test_a_fight_that_cannot_be_simulated_says_why(script, why):
    with pytest.raises(NotUnderstood, match=why):
        outcomes(script, 0)
