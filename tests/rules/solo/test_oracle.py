import pytest

from rules.registry import SYSTEMS
from rules.solo.oracle import ANSWERS
from tests.support import Table


@pytest.mark.parametrize(("lean", "yeses"), [("", 10), ("likely", 15), ("UNLIKELY", 5)])
def test_the_lean_sets_how_many_faces_say_yes(lean, yeses):
    table = Table("londolon")
    results = [table.run(f"oracle Is it locked? {lean} @ {face}") for face in range(1, 21)]
    assert sum(result["yes"] for result in results) == yeses
    assert {result["answer"] for result in results} == set(ANSWERS)
    assert all(bool(result["twist"]) == ("," in result["answer"]) for result in results)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_answer_is_a_step_that_the_players_do_not_see(system):
    table = Table(system, 'oracle "Is the 6:15 ferry [late]?" likely @ 20 1')
    assert table.log == ["Oracle: Is the 6:15 ferry [late]? (likely, d20 20) Yes, and more so than anyone guessed."]
    assert (len(table.game.timeline), table.players_log) == (1, [])


def test_asking_again_rolls_again():
    table = Table("londolon")
    assert len({table.run("oracle Is anyone @ home?")["answer"] for _ in range(20)}) > 2


@pytest.mark.parametrize("command", ["oracle", "oracle likely", "oracle @ 3"])
def test_it_needs_a_question(command):
    assert "is missing" in Table("londolon").refusal(command)
