"""Nothing is misread in silence, and a refusal says what the file is."""

import json

import pytest

from rules.registry import load_system
from saves.errors import OtherSystem, SaveError
from saves.importers.reading import read_path, read_text
from saves.library.import_batch import read_files, read_pasted
from tests.saves.importers.lurker import read, sample

PLAIN = sample("pasted.txt")
BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage"


@pytest.mark.parametrize(
    ("old", "new", "where", "why"),
    [
        (BITE, "Ataque de arma: +5 al ataque. Impacto: 10 (2d6 + 3) de daño", "(Bite)", "reads like an attack"),
        ("+5 to hit, reach 5", "PB + 2 to hit, reach 5", "(Bite)", "reads like an attack"),
        ("DC 13 Dexterity", "DC 13 Luck", "(Mud Spray)", "reads like a saving throw"),
        ("successful one.", "successful one, and make a DC 9 Wisdom save or flee.", "(Mud Spray)", "only the first"),
        ("45 (6d10 + 12)", "45/60", "(45/60)", "only the first number of its hit points"),
        ("14 (natural armor)", "14 or 16", "(14 or 16)", "only the first number of its armour class"),
        ("20 ft., swim 40 ft.", "slow", "(slow)", "its speed has no number"),
        ("Con +4", "Des +4", "(Des +4)", "saving throws cannot be read"),
        ("swim 40 ft.", "swim", "swim)", "one of its speeds has no number"),
        ("Large", "Grande", "unaligned)", "its size cannot be read"),
        ("Stealth +", "Stealth, Perception +", ")", "skills cannot be read"),
        ("prone", "derribado", "(derribado)", "this is no condition"),
        ("Recharge 5–6", "Recharges at dusk", ")", "its recharge is kept only as text"),
        ("cold;", "frío;", "(frío)", "kept only as text"),
        ("STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 14 (+2) 6 (−2) 11 (+0) 5 (−3)\n", "", "Lurker", "each is 10"),
        ("(natural armor)", "(flat-footed 12)", "Lurker", "Pathfinder"),
        ("Bog Lurker", "The lurker has these statistics:", "statistics:", "reads like prose"),
    ],
)
def test_what_is_not_read_gets_a_note(old, new, where, why):
    (note,) = read(PLAIN.replace(old, new)).skipped
    assert note.where.endswith(where) and why in note.why


def test_a_field_of_rules_that_is_passed_over_is_named():
    page = json.loads(sample("open5e-v1.json"))
    page["results"][0] |= {"villain_actions": [{"name": "Gloat"}], "mythic_actions": [], "environments": ["fen"]}
    assert [each.why for each in read(json.dumps(page)).skipped] == ['its field "villain_actions" is passed over']


def test_many_notes_alike_are_summed_up():
    blocks = (PLAIN.replace("Bog Lurker", f"Lurker {number}").replace("cold;", "frío;") for number in range(9))
    (note,) = read_pasted("\n".join(blocks), load_system("londolon")).notes
    assert note.where == "Lurker 0 (frío), Lurker 1 (frío) and 7 more"


def test_files_passed_over_in_a_folder_are_noted(tmp_path):
    licence = f'Terms: "Name" means a name, size, level, speed, {"and much else besides " * 5}\nMore, terms'
    for name, text in {"lurker.txt": PLAIN, "map.png": "", "licence.txt": licence}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    batch = read_files([tmp_path])
    assert ([each.where for each in batch.notes], batch.skipped) == (["licence.txt", "map.png"], [])


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"%PDF-1.7\n\xe2\xe3", "it is a PDF: copy"),
        (b"\x89PNG\r\n", "it is a picture"),
        (b"PK\x03\x04....word/document.xml", "word processor"),
        (b"PK\x03\x04....goblin.json", "unpack it"),
        (b"PK\x03\x04....xl/workbook.xml", "the workbook is damaged"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        (b'{"name": "Orc", "items": [], "system": {"attributes": {"hp": {}}}}', "Foundry actor of another game"),
        (b'{"_meta": {}, "spell": []}', "5etools file with no monsters"),
        (b'{"success": false, "message": "No"}', "must be public"),
        (b'[{"name": "Orc", "hit_points": 15}]', "JSON with the fields name and hit_points"),
        (b"<html><p>Orcs</p></html>", "a web page"),
    ],
)
def test_a_refusal_says_what_the_file_seems_to_be(data, says, tmp_path):
    (path := tmp_path / "download").write_bytes(data)
    with pytest.raises(SaveError, match=says):
        read_path(path, "londolon")


@pytest.mark.parametrize(
    ("text", "system"),
    [
        ("```statblock\nlayout: BFRPG\nname: Eel\nac: 14\n```", "orlandia"),
        ("Eel (Its vital stats are HD some, HP 3, AC 12)", "londolon"),
        ("Mind your armor and your hit points.", "orlandia"),
    ],
)
def test_a_refusal_never_names_a_system_that_would_refuse_too(text, system):
    with pytest.raises(SaveError) as refused:
        read_text(text, "notes", system)
    assert not isinstance(refused.value, OtherSystem)


def test_colour_codes_copied_from_a_terminal_are_no_part_of_a_name():
    assert read("Name,HP\n\x1b[32mAria\x1b[0m,9\n").creatures[0].name == "Aria"


def test_whole_numbers_may_be_written_with_a_point():
    pointed = json.dumps(json.loads(sample("foundry-v5.json"), parse_int=float))
    assert read(pointed) == read(sample("foundry-v5.json"))


@pytest.mark.parametrize("name", ["pasted.txt", "open5e-v1.json", "fight-club.xml"])
def test_a_file_may_still_be_in_its_markdown_fence(name):
    assert read(f"```{name.partition('.')[2]}\n{sample(name)}\n```\n") == read(sample(name))


def test_walking_comes_first_whatever_the_order_of_the_keys():
    page = json.loads(sample("open5e-v1.json"))
    page["results"][0]["speed"] = {"hover": True, "fly": 60, "walk": 0}
    sheet = read(json.dumps(page)).creatures[0].sheet
    assert (sheet.speed, sheet.block.speeds) == (0, "0 ft., fly 60 ft., hover")
