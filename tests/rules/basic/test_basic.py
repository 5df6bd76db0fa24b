import pytest

from tests.support import Table


@pytest.fixture
def table():
    return Table(
        "basic",
        """
        pc Aria hp=10 ac=14 init-bonus=2 attack="Long sword +4 1d8+2" attack="Longbow +1 d6"
        pc Bron
        add Wolf hp=9 ac=12 attacks=2 attack="Bite 1d4"
        start @ 10 3 12
        """,
    )


def test_a_tie_for_initiative_goes_to_the_higher_bonus(table):
    assert table.state["order"] == ["Aria", "Wolf", "Bron"]
    table.run("init Bron 20\nadd Rat init=5")
    assert (table.state["order"], table.state["active"]) == (["Bron", "Aria", "Wolf", "Rat"], "Aria")


def test_initiative_can_be_rolled_every_round_on_other_dice(table):
    table.run("option initiative=every-round initiative-dice=2d6\nnext\nnext\nnext @ 1 1 6 6 3 3")
    assert [(name, table[name]["initiative"]) for name in table.state["order"]] == [
        ("Bron", 12),
        ("Wolf", 6),
        ("Aria", 4),
    ]


def test_an_attack_hits_on_reaching_the_number_and_may_be_repeated(table):
    assert table.run("attack Wolf @ 7")["outcome"] == "miss"
    assert table.run("attack Wolf @ 8 3") == {"outcome": "hit", "total": 12, "against": 12}
    assert table["Wolf"]["hp"] == 4
    assert "4" not in table.players_log[-1]
    table.run("attack Wolf with=longb @ 11 6")
    assert (table["Wolf"]["hp"], table["Wolf"]["status"]) == (0, "dead")
    assert "Long sword or Longbow" in table.refusal("attack Bron with=long")
    assert "does not raise the dead" in table.refusal("heal Wolf 3")


def test_a_hero_known_only_by_name_calls_totals_and_counts_damage_up(table):
    assert "no attack listed" in table.refusal("Bron: attack Wolf")
    assert "give the damage" in table.refusal("Bron: attack Wolf 15")
    assert "AC is not known" in table.refusal("Wolf: attack Bron")
    table.run("Bron: attack Wolf 15 2\ndamage Bron 7 fire\nheal Bron 3")
    assert (table["Wolf"]["hp"], table["Bron"]["damage_taken"], table["Bron"]["status"]) == (7, 4, "up")


def test_a_hero_at_nothing_is_down_and_loses_turns_until_healed(table):
    table.run("next\ndamage Aria 99\nnext\nnext")
    assert (table["Aria"]["status"], table.state["active"]) == ("down", "Wolf")
    table.run("heal Aria 99")
    assert (table["Aria"]["hp"], table["Aria"]["status"]) == (10, "up")


def test_the_autopilot_makes_each_attack_of_a_turn_on_the_weakest(table):
    table.run("set Bron hp=9 ac=10\nnext\nauto")
    assert sum(line.startswith("Wolf → Bron, Bite") for line in table.log) == 2


def test_solo_mode_weighs_a_round_of_attacks(table):
    state, solo = table.game.state, table.game.system.solo
    aria, _, wolf = state.present()
    assert solo.harm(state, aria, wolf, 4)[0] == pytest.approx(0.65 * 6.5)
    assert solo.harm(state, wolf, aria, 4)[0] == pytest.approx(2 * 0.35 * 2.5)


def test_moving_between_zones_is_free(table):
    table.run("zones Gate Yard Hall\nmove Gate\nmove Hall\nWolf: move Yard")
    assert [table[name]["zone"] for name in ("Aria", "Wolf", "Bron")] == ["Hall", "Yard", None]


@pytest.mark.parametrize("command", ["damage Wolf -3", "damage Wolf 3 4", "set Wolf hp=roll", "set Wolf attack=Bite"])
def test_a_slip_is_refused(table, command):
    assert table.refusal(command)
