from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.dice import Dice, Pool, Roll, parse_dice
from rules.core.dice_sources import RecordedDice, SeededDice
from rules.core.errors import NotUnderstood
from tests.support import Table


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("roll 3d4+2d8-1 @ 1 2 3 8 7", 20),
        ("roll d% @ 100", 100),
        ("roll 4D6KH3 @ 1 6 2 5", 13),
        ("roll 2d20kl1 + 5 @ 18 3", 8),
        ("roll 10 − 1d4 @ 4", 6),
        ("roll -d6 — -2 @ 5", -3),
        ("roll 12", 12),
        ("roll d8 @3 9 9", 3),
    ],
)
def test_a_roll_is_summed_as_written(command, total):
    assert Table("londolon").run(command) == {"total": total}


@pytest.mark.parametrize("text", ["", "d", "3d", "0d6", "d0", "2 3", "d6+", "2d6kh3", "d6*2", "1.5", "٣", "d6 d6"])
def test_bad_notation_is_refused(text):
    with pytest.raises(NotUnderstood):
        parse_dice(text)


@pytest.mark.parametrize("text", ["1001d6", "600d6+401d4", "999999999999d2"])
def test_the_dice_limit_is_named(text):
    with pytest.raises(NotUnderstood, match="1,000 dice"):
        parse_dice(text)


def test_a_face_that_the_die_lacks_is_refused():
    assert Table("londolon").refusal("roll d4+d8 @ 8 4") == "A d4 has no face 8"


pools = st.builds(Pool, st.integers(3, 9), st.integers(1, 100), st.integers(-3, 3), st.sampled_from([1, -1]))


@given(st.builds(Dice, st.lists(pools, max_size=4).map(tuple), st.integers(-99, 99)))
def test_notation_reads_back_as_it_is_written(dice):
    assert parse_dice(str(dice)) == dice


def test_a_roll_shows_its_arithmetic():
    assert str(Roll(15, parse_dice("d20"), (12,), (("Scimitar", 4), ("cover", -1)))) == (
        "d20 12 + 4 Scimitar - 1 cover = 15"
    )
    assert str(Roll(9, parse_dice("2d6+2"), (3, 4))) == "2d6 (3 4) + 2 = 9"


def test_seeded_dice_show_every_face_about_equally():
    dice = SeededDice("fair")
    counts = Counter(dice.face(6) for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_recorded_faces_go_back_to_dice_of_their_own_size():
    dice = RecordedDice("seed", [(20, 17), (6, 2), (6, 5)], spare=[3])
    assert [dice.face(sides) for sides in (6, 20, 6, 8)] == [2, 17, 5, 3]


def test_queries_and_refusals_use_up_no_dice_but_an_undo_does():
    plain, busy = Table("londolon"), Table("londolon")
    busy.run("state")
    busy.refusal("roll 100d100 @ 0")
    first = plain.run("roll 100d100")
    assert busy.run("roll 100d100") == first
    assert plain.run("undo\nroll 100d100") != first
