import random
import re
import textwrap

import pytest

from tests.saves.importers.lurker import LURKER, facts, only, read, sample

PASTED = sample("pasted.txt")
NAME, BODY = PASTED.split("\n", 1)


@pytest.mark.parametrize("seed", range(60))
def test_lines_may_break_at_any_space(seed):
    dice = random.Random(seed)
    often = dice.choice([0.1, 0.3, 0.7, 1])
    broken = re.sub(" ", lambda _: "\n" if dice.random() < often else " ", BODY)
    assert facts(only(f"{NAME}\n{broken}")) == LURKER


@pytest.mark.parametrize("width", [*range(20, 100, 3), 5000])
def test_a_paste_may_lose_its_own_breaks_and_be_wrapped_afresh(width):
    assert facts(only(textwrap.fill(" ".join(PASTED.split()), width))) == LURKER


@pytest.mark.parametrize(
    ("clean", "pasted"),
    [
        ("piercing damage", "pierc-\ning damage"),
        ("1d4 - 1", "1d4 -\xad‐‑ 1"),
        (" ", "\t\xa0"),
        ("\n", "\n\n"),
        ("Bog Lurker", "Chapter 3: The Fens\nBOG LURKER"),
        ("\nActions\n", "\nACTIONS\n"),
        ("Armor Class", "Armour Class:"),
        ("Bite. ", "Bite: "),
        (" damage.\n", " damage\n"),
        (
            "STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 14 (+2) ",
            "STR\n16 (+3)\nDEX\n12 (+1)\nCON\n14 (+2)\nINT WIS CHA\n",
        ),
    ],
)
def test_what_pdfs_and_web_pages_do_to_text(clean, pasted):
    assert facts(only(PASTED.replace(clean, pasted))) == LURKER


def test_several_blocks_come_in_and_a_broken_one_is_named_by_its_line():
    broken = "Wisp\nTiny undead, evil\nArmor Class 12\nSpeed 30 ft.\n"
    imported = read(PASTED + broken + PASTED.replace("Bog Lurker", "Huge Lurker"))
    assert [each.name for each in imported.creatures] == ["Bog Lurker", "Huge Lurker"]
    assert facts(imported.creatures[0]) == LURKER
    assert [(each.where, each.why) for each in imported.skipped] == [("line 23 (Wisp)", "it has no hit points")]


def test_the_name_of_an_attack_or_a_limited_ability_need_not_be_in_title_case():
    creature = only(PASTED.replace("Bite.", "Rotten bite.").replace("Mud Spray", "Spray of mud"))
    assert [each.name for each in creature.sheet.block.abilities[2:5]] == ["Rotten bite", "Tail", "Spray of mud"]


def test_an_objects_armour_class_does_not_open_a_block():
    creature = only(PASTED + "Cocoon. It wraps a Large creature, in silk with\nAC 10, HP 5.\n")
    assert creature.sheet.block.abilities[-1].name == "Cocoon"


def test_a_name_may_follow_a_list_of_spells_with_no_full_stop():
    spells = "Innate Spellcasting. It uses Wisdom (spell save DC 10).\nAt will: fog\ncloud\n1/day: sleep\nMurky."
    block = only(PASTED.replace("Murky.", spells)).sheet.block
    assert (block.spellcasting.at_will, block.spellcasting.per_day) == (("fog cloud",), {"sleep": 1})
    assert [each.name for each in block.abilities[:2]] == ["Innate Spellcasting", "Murky"]


def test_modifiers_stand_in_for_scores_and_a_rating_may_follow_the_name():
    imp = only("Ash Imp CR 1/2\nTiny Fiend\nArmor Class 13\nHit Points 20\nSTR DEX CON INT WIS CHA\n−2 +3 +1 +0 +1 +2")
    assert (imp.name, imp.sheet.block.challenge, imp.sheet.scores) == ("Ash Imp", "1/2", (6, 16, 12, 10, 12, 14))


def test_a_score_table_with_a_number_missing_is_refused_not_shifted():
    imported = read(PASTED + PASTED.replace("12 (+1) ", ""))
    assert [each.why for each in imported.skipped] == ["it has 5 ability scores, not 6"]
