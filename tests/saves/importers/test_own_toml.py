import pytest

from saves.errors import SaveError
from saves.importers.reading import read_text

FILE = """\
version = 1
party = "Wardens"
encounter = "Mire"

[[hero]]
name = "Aria"
hp = "24/28"
saves = ["dex", "int"]

[[creature]]
name = "Mire Imp"
count = 3
cr = "1/2"
hit_dice = "3d4+3"
actions = [
  "Claws. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) slashing damage.",
  "Reek (Recharge 6). Each creature within 5 feet must succeed on a DC 11 Constitution saving throw or be poisoned.",
]
"""


def read(text, system="londolon"):
    return read_text(text, "own.toml", system)


def test_heroes_creatures_and_their_groups():
    found = read(FILE)
    aria, imp = found.creatures
    assert (aria.hero, aria.sheet.hp, aria.sheet.trained_saves) == (True, 24, ("dex", "int"))
    assert (imp.hero, imp.sheet.max_hp, imp.sheet.block.xp) == (False, 10, 100)
    assert (imp.sheet.ability("Claws").attack.bonus, imp.sheet.ability("Reek").limit.recharge) == (4, 6)
    assert [(group.name, len(group.members)) for group in found.groups] == [("Wardens", 1), ("Mire", 3)]


@pytest.mark.parametrize(
    ("wrong", "line", "cause"),
    [
        ("hp = 24/28", 7, "not TOML"),
        ("hp = lots", 7, "needs quotes"),
        ('hp = "lots"', 7, "not a whole number"),
        ("hp = 2.5", 7, "not a whole number"),
        ("hp = {now = 2}", 7, "give text, a number"),
        ("hpp = 20", 7, "Did you mean hp"),
        ('# ac comes next\nattack = [\n "Mace +2 1d6",\n]\nac = true', 11, "ac: "),
    ],
)
def test_a_slip_loses_one_table_and_names_its_line(wrong, line, cause):
    found = read(FILE.replace('hp = "24/28"', wrong))
    (skipped,) = found.skipped
    assert skipped.where == f"line {line} (Aria)" and cause in skipped.why
    assert [each.name for each in found.creatures] == ["Mire Imp"]


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ("version = 2", "line 1: it is version 2"),
        ('system = "orlandia"', "it says that it is for orlandia"),
        ('sytem = "londolon"', "line 1: .* Did you mean system"),
    ],
)
def test_a_fault_at_the_top_refuses_the_file(top, cause):
    with pytest.raises(SaveError, match=cause):
        read(FILE.replace("version = 1", top))


def test_it_is_recognised_by_its_content():
    assert read_text(FILE, "the paste", "londolon").format == "Affray TOML"
