import pytest

from rules.londolon.views.difficulty import difficulty
from tests.support import Table


@pytest.mark.parametrize(
    ("levels", "xps", "adjusted", "grade"),
    [
        ([1] * 4, [50], 50, "trivial"),
        ([1] * 4, [100], 100, "easy"),
        ([1] * 4, [50] * 4, 400, "deadly"),
        ([3, 3, 3, 2], [200, 100, 100, 100], 1000, "hard"),
        ([5] * 2, [700], 1050, "medium"),
        ([5] * 6, [1800], 900, "trivial"),
        ([25], [10] * 15, 750, "trivial"),
    ],
)
def test_thresholds_and_multipliers(levels, xps, adjusted, grade):
    rated = difficulty(levels, xps)
    assert (rated.adjusted, rated.grade) == (adjusted, grade)


def appraisal(script):
    game = Table("londolon", script.replace("; ", "\n")).game
    return ["".join(text for text, _ in line) for line in game.system.appraisal(game.state)]


def test_it_follows_the_foes_and_says_what_it_assumed():
    assert appraisal("pc A level=2; pc B level=2; pc C; add 2 goblin; add ogre group=late; add Thing hp=9") == [
        "Easy 100 XP × 1.5 = 150",
        "With late: Deadly 1,100",
        "easy from 150, medium from 300",
        "Not counted, with no CR: Thing",
        "Level 2 assumed for C",
    ]


def test_with_no_levels_it_gives_only_the_xp():
    assert appraisal("pc A; add goblin") == ["50 XP", "To rate it: set party level=N"]
    assert appraisal("pc A level=1") == []
