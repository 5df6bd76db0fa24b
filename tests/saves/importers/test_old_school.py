import pytest

from saves.errors import OtherSystem
from saves.importers.reading import read_text

LINE = "AC 7 [12], HD 2* (9hp), Att 2 × claw (1d3), 1 × bite (1d6), THAC0 18 [+1], MV 90' (30'), SV D12 W13 (1), ML 9"
ROUTINE = [("Claw", "1d3", 2), ("Bite", "1d6", 1)]


def read(text):
    return read_text(text, "module.txt", "orlandia")


def facts(creature):
    sheet = creature.sheet
    attacks = [(each.name, str(each.damage), each.times) for each in sheet.attacks]
    return creature.name, sheet.ac, str(sheet.hit_dice), sheet.max_hp, sheet.speed, attacks


@pytest.mark.parametrize(
    "text",
    [
        f"Mud Crawler ({LINE})",
        f"It is dark here. **Mud Crawler:** {LINE}.",
        f"MUD CRAWLER\nA flat thing that lurks in ditches.\n{LINE.replace(' 1 ×', chr(10) + '1 ×')}\nIt hates salt.",
        "## Mud Crawler\nFlat things\n\n| Armour Class | 7 [12] |\n|---|---|\n| Hit Dice | 2 (9hp) |\n"
        "| Attacks | 2 x claw (1d3), 1 x bite (1d6) |\n| THAC0 | 18 [+1] |\n| Movement | 90’ (30’) |",
        "Mud Crawler: AC 12, HD 2, #At 2 claws/1 bite, Dam 1d3/1d3/1d6, Mv 30' (10'), Sv F2, Ml 9",
        "Mud Crawler\nArmor Class: 12 (11)\nHit Dice: 2**\nNo. of Attacks: 2 claws, 1 bite\n"
        "Damage: 1d6 bite, 1d3 claw\nMovement: 30' Swim 20'\nSave As: Fighter: 2",
        "MUD CRAWLER\nNO. ENCOUNTERED: 1-4\nSIZE: Small\nHD: 2 (d8)\nMOVE: 30 ft.\nAC: 12\n"
        "ATTACKS: 2 Claws (1d3); Bite (1-6)",
        "Mud Crawler\nLevel: 2(d8)\nMove: 30 ft.\nAC: 12\nAttacks: 2 claws (1d3) and bite (1d6)",
        "Mud Crawler: HD 2; AC 7[12]; Atk 2 claws (1d3), 1 bite (1d6); Move 9; Save 16",
        "Mud Crawler (Level 2(d8), AC 12. It attacks with two claws for 1d3 damage and a bite for 1d6 damage.)",
    ],
)
def test_each_layout_gives_the_same_creature(text):
    found = read(text)
    assert ([facts(each) for each in found.creatures], found.skipped) == (
        [("Mud Crawler", 12, "2d8", 9, 30, ROUTINE)],
        (),
    )
    with pytest.raises(OtherSystem, match="for orlandia"):
        read_text(text, "module.txt", "londolon")


def test_both_kinds_in_one_file_with_a_count():
    found = read(f"Eel (HD 1, AC 12. It attacks with a bite for 1d4.)\nProse.\n3 Mud Crawlers: {LINE}\nNewt: {LINE}")
    assert [each.name for each in found.creatures] == ["Eel", "Mud Crawlers", "Newt"]
    assert (len(found.groups[0].members), found.creatures[1].sheet.bth) == (3, 1)


def test_armour_that_only_counts_downwards_is_turned_round_with_a_note():
    found = read("Newt: AC 4, HD 3+1, Att 1 × bite (1d6), THAC0 16, MV 120'")
    sheet = found.creatures[0].sheet
    assert (sheet.ac, sheet.bth, sheet.speed, str(sheet.hit_dice)) == (15, 3, 40, "3d8+1")
    assert "counts downwards" in found.skipped[0].why


def test_what_is_not_a_plain_attack_stays_as_the_reminder():
    sheet = (
        read("Bear: AC 14, HD 4, #At 1 bite + hug or 1 weapon, Dam 1d6 bite, 2d6 hug, 1d8 or by weapon")
        .creatures[0]
        .sheet
    )
    assert [(each.name, str(each.damage), each.alone) for each in sheet.attacks] == [
        ("Bite", "1d6", False),
        ("Weapon", "1d8", True),
    ]
    assert "2d6 hug" in sheet.special


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("Sir Aldo, a 5th level human knight", "Sir Aldo"),
        ("Sir Aldo, lawful good 5th-level knight", "Sir Aldo"),
        ("Sir Aldo, human knight 5", "Sir Aldo"),
        ("At the gate is a 5th level knight", "Knight"),
    ],
)
def test_a_class_and_level_before_the_bracket(before, name):
    (one,) = read(f"{before} (HP 30, AC 18. He attacks with a sword for 1d8 damage.)").creatures
    assert (one.name, one.sheet.profession, one.sheet.level, one.sheet.special) == (name, "knight", 5, "")


def test_a_doubtful_block_is_never_passed_in_silence():
    found = read("Eel (HD 1, AC 7. It attacks with a bite for 1d4.)\nNewt\nAC: 12\nAttacks: bite (1d4)")
    assert [each.why for each in found.skipped] == [
        "its AC is read as printed, but may count downwards",
        "it gives no hit dice",
    ]
