import pytest

from saves.errors import SaveError
from saves.importers.reading import read_text

RAIDER = (
    "Bog Raider x4 (Their vital stats are HD 2d8, HP 9, AC 14. Their primary attributes are physical."
    " They attack with a spear for 1-6 damage.)"
)


def read(text):
    return read_text(text, "module.txt", "orlandia")


def sheet(text):
    return read(text).creatures[0].sheet


def test_a_line_gives_a_creature_and_its_count_an_encounter():
    found = read(RAIDER)
    (raider,), (group,) = found.creatures, found.groups
    stats = raider.sheet
    assert (raider.name, str(stats.hit_dice), stats.max_hp, stats.ac) == ("Bog Raider", "2d8", 9, 14)
    assert (stats.primes, stats.base_to_hit(hero=False)) == (("str", "dex", "con"), 2)
    assert [(each.name, str(each.damage)) for each in stats.attacks] == [("Spear", "1d6")]
    assert (group.name, len(group.members)) == ("Bog Raider x4", 4)


@pytest.mark.parametrize(
    "text",
    [
        RAIDER.replace("primary", "prime"),
        RAIDER.replace("Their primary attributes are physical", "Saves: P"),
        RAIDER.replace("1-6", "1–6 points of"),
        RAIDER.replace("HP 9, AC 14", "AC 14, and HP 9").replace("2d8", "2(d8)"),
        RAIDER.replace(", AC", ",\nAC").replace("primary", "pri-\nmary"),
        RAIDER.replace("Bog Raider x4", "The reeds part. **BOG RAIDER** x 4"),
        RAIDER.replace("Bog Raider x4", "Behind the dyke wait 4 Bog Raider"),
    ],
)
def test_other_printings_read_the_same(text):
    assert read(text) == read(RAIDER)


def test_a_class_and_level_stand_for_hit_dice():
    stats = sheet(
        "Mother Sedge (She is a 5th level cleric whose vital stats are HP 22, AC 16. Her prime attributes are wisdom"
        " and charisma. Her significant attributes are wisdom 17. She attacks with a mace (1d8). She can cast bless.)"
    )
    assert (stats.profession, stats.level, stats.primes, stats.score("wis")) == ("cleric", 5, ("wis", "cha"), 17)
    assert stats.special == "She can cast bless."


def test_a_routine_and_a_list_of_hit_points():
    found = read(
        "Fen Bear (HD 3d6+2, AC 13, HP 12, 14 and 9. They attack with two claws for 1-4 damage each and a bite for 2-8,"
        " or a hug for 2d6+1 damage.)"
    )
    attacks = [(each.name, str(each.damage), each.times, each.alone) for each in found.creatures[0].sheet.attacks]
    assert attacks == [("Claw", "1d4", 2, False), ("Bite", "2d4", 1, False), ("Hug", "2d6+1", 1, True)]
    assert [each.sheet.hp for each in found.groups[0].members] == [12, 14, 9]


@pytest.mark.parametrize(
    ("broken", "cause"),
    [("Eel (HD some, HP 3, AC 12)", "HD cannot be read"), ("Eel (HD 1, HP 3, AC 12", "never closed")],
)
def test_a_bad_block_is_skipped_by_line(broken, cause):
    found = read(f"Prose.\n{broken}\n{RAIDER}")
    (skipped,) = found.skipped
    assert skipped.where == "line 2 (Eel)" and cause in skipped.why
    assert len(found.creatures) == 1


def test_another_system_is_told_which_it_is_for():
    with pytest.raises(SaveError, match="for orlandia"):
        read_text(RAIDER, "module.txt", "londolon")
