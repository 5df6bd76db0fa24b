"""Stepping in against a difficulty, and what cannot be done at all."""

import pytest

from tests.support import Table


@pytest.mark.parametrize(("face", "outcome", "against"), [(1, "failure", 15), (17, "failure", 17)])
def test_the_higher_of_a_difficulty_and_a_defence_counts(face, outcome, against):
    table = Table("hippogryph", "pc Mira\nadd Sentry\nSentry: overcome 15 @ 6")
    assert table.run(f"Mira: defend @ {face}") == {"outcome": outcome, "total": 6, "against": against}


@pytest.mark.parametrize("action", ["attack Wraith", "overcome", 'advantage "Cornered" on=Wraith'])
def test_an_impossible_action_is_spent_and_fails_with_no_roll(action):
    table = Table("hippogryph", "pc Mira\nadd Wraith\nstart")
    assert table.run(f"{action} impossible")["outcome"] == "failure"
    assert (table.state["pending"], table["Mira"]["budget"], table.last.record.dice) == (None, {"action": 0}, ())
