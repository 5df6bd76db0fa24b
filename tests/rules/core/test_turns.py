import pytest

from tests.support import Table

FOUR = """
pc Ann hp=9 init=20
add Bat hp=5 init=15
add Cat hp=5 init=10
add Dog hp=5 init=5
start
"""


@pytest.fixture
def table():
    return Table("londolon", FOUR)


def turns(table, count):
    seen = []
    for _ in range(count):
        table.run("next")
        seen.append(f"{table.state['active']}{table.state['round']}")
    return " ".join(seen)


def turns_held(table, who="Dog"):
    """The turns that begin while the condition is still on."""
    seen = []
    while "marked" in table[who]["conditions"]:
        assert len(seen) < 20
        seen.append(turns(table, 1))
    return " ".join(seen[:-1])


def test_the_dead_are_skipped(table):
    table.run("damage Bat,Dog 5")
    assert turns(table, 3) == "Cat1 Ann2 Cat2"


def test_moving_whoever_is_up_to_the_bottom_skips_nobody(table):
    table.run("init Ann 1")
    assert turns(table, 4) == "Bat1 Cat1 Dog1 Bat2"


def test_moving_someone_above_the_turn_does_not_cost_them_theirs(table):
    table.run("next\ninit Dog 30")
    assert turns(table, 3) == "Dog1 Cat1 Dog2"


def test_a_newcomer_acts_this_round_only_if_its_turn_is_still_to_come(table):
    table.run("next\nadd Early hp=1 init=18\nadd Late hp=1 init=7")
    assert turns(table, 5) == "Cat1 Late1 Dog1 Ann2 Early2"


def test_removing_everyone_leaves_a_fight_that_can_go_on(table):
    table.run("remove party,foes")
    assert table.state["active"] is None
    assert "Nobody is left" in table.refusal("next")
    table.run("add Eel hp=1 init=3\nnext")
    assert table.state["active"] == "Eel"


def test_tags_and_numbers_are_free_again_only_after_the_end(table):
    table.run("add 2 Rat hp=1\nrename r2 Squeak\nremove E\nadd Rat hp=1")
    assert table["Rat 3"]["tag"] == "G"
    table.run("damage foes 9\nend\nadd Rat hp=1")
    assert [(one["name"], one["tag"]) for one in table.state["combatants"]] == [("Ann", "A"), ("Rat", "B")]


def test_tags_run_past_z():
    assert Table("londolon", "add 28 Rat hp=1")["Rat 28"]["tag"] == "AB"


def test_a_waiting_group_is_outside_foes_and_the_order_until_it_enters(table):
    table.run("add Owl hp=5 init=12 group=late\ndamage foes 1")
    assert table["Owl"]["hp"] == 5
    assert "Owl" not in table.state["order"]
    table.run("enter LATE")
    assert turns(table, 2) == "Bat1 Owl1"


@pytest.mark.parametrize(
    ("duration", "held"),
    [
        ("1", "Cat1 Dog1 Ann2"),
        ("2", "Cat1 Dog1 Ann2 Bat2 Cat2 Dog2 Ann3"),
        ("until=start of=Cat", ""),
        ("until=end of=Cat", "Cat1"),
        ("until=start of=Ann", "Cat1 Dog1"),
        ("until=end of=Bat", "Cat1 Dog1 Ann2 Bat2"),
        ("until=end", "Cat1 Dog1"),
    ],
)
def test_when_a_condition_ends(table, duration, held):
    table.run(f"next\ncondition Dog Marked {duration}")
    assert turns_held(table) == held


@pytest.mark.parametrize("exit_", ["remove Cat", "damage Cat 5"])
def test_a_condition_ends_where_a_missing_turn_would_have_come(table, exit_):
    table.run(f"next\nnext\nnext\ncondition Dog marked until=end of=Cat\n{exit_}")
    assert turns_held(table) == "Ann2 Bat2"


def test_rounds_left_carry_into_the_next_fight(table):
    table.run("condition Ann marked 3\ncondition Ann winded until=end\nnext\nnext\nnext\nnext\nend")
    assert table["Ann"]["conditions"] == ["marked"]
    table.run("remove foes\nstart")
    assert turns_held(table, "Ann") == "Ann2"


def test_the_players_hear_nothing_of_the_unseen(table):
    table.run("add Imp hp=5 init=19 hidden=yes")
    assert table.players_log == []
    table.run("next")
    assert table.players_log == []
    table.run("reveal Imp")
    assert table.players_log == ["Imp is revealed"]
