import pytest

from tests.support import Table


@pytest.fixture
def table():
    return Table(
        "hippogryph",
        """zones Gate Yard Hall Roof
        pc Mira skill="Fight 2" at=Gate
        add Sentry skill="Shoot 1" at=Hall
        start Mira""",
    )


def test_one_step_is_free_and_a_second_takes_the_action(table):
    table.run("move Yard")
    assert table["Mira"]["budget"]["action"] == 1
    table.run("move Hall")
    assert table["Mira"]["budget"]["action"] == 0
    assert "2 steps" in table.refusal("move Roof")
    table.run("next\nnext\nmove Roof")
    assert table["Mira"]["budget"]["action"] == 1


def test_after_acting_only_the_free_step_is_left(table):
    table.run("overcome 0")
    assert "acted already" in table.refusal("move Hall")
    assert "not Sentry's turn" in table.refusal("Sentry: move Yard")


def test_fight_needs_the_same_zone_and_shoot_does_not(table):
    assert "same zone" in table.refusal("attack Sentry using=fight")
    table.run("next\nattack Mira")
    assert table.state["pending"] == "roll"


def test_an_element_lies_on_zones(table):
    table.run("advantage Smoke on Yard difficulty=0\nelement Smoke on=Hall\ndrop Smoke on=Yard")
    (smoke,) = table.state["elements"]
    assert (smoke["on"], smoke["zones"], smoke["invokes"]["party"]) == ("Hall", ["Hall"], 1)


def test_the_autopilot_steps_in_and_attacks(table):
    table.run("set Sentry at=Yard\nauto")
    assert table["Mira"]["zone"] == "Yard"
    assert any("Mira → Sentry" in line for line in table.log)
