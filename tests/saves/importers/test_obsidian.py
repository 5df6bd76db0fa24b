import pytest

from saves.errors import SaveError
from saves.importers.reading import read_path
from tests.saves.importers.lurker import LURKER, facts, only, read, sample


def fence(yaml):
    return f"```statblock\n{yaml}\n```\n"


def test_a_vault_names_the_note_and_line_that_is_not_yaml_and_imports_the_rest(tmp_path):
    (tmp_path / ".trash").mkdir()
    notes = {
        "a elder.md": fence("name: Elder Lurker\nextends: Bog Lurker\nhp: 90"),
        "broken.md": "Notes.\n" + fence("name: Imp\ntraits:\n  - name: Variant: Familiar"),
        "diary.md": "We camped.",
        "lurker.md": sample("obsidian.md"),
        ".trash/old.md": fence("name: Old\nhp: 1"),
    }
    for name, text in notes.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    imported = read_path(tmp_path, "londolon")
    assert {each.name: each.sheet.max_hp for each in imported.creatures} == {"Bog Lurker": 45, "Elder Lurker": 90}
    assert facts(imported.creatures[1])["abilities"] == LURKER["abilities"]
    assert [(each.where, each.why[:11]) for each in imported.skipped] == [
        ("broken.md, line 5", "it is not v"),
        ("diary.md", "passed over"),
    ]


def test_a_creature_extends_the_bestiary_and_adds_or_drops_abilities():
    yaml = "monster: Goblin\nname: Snag\nactions+:\n  - name: Jeer\n    desc: Rude.\nactions-:\n  - name: Shortbow"
    snag = only(fence(yaml))
    assert (snag.name, snag.sheet.ac) == ("Snag", 15)
    assert [each.name for each in snag.sheet.block.abilities] == ["Nimble Escape", "Scimitar", "Jeer"]


def test_front_matter_takes_the_notes_name_and_a_fence_that_shows_it_adds_nothing():
    note = "---\nstatblock: true\nac: 11\nhp: 9\n---\n" + fence("monster: Reed Hopper")
    assert only(note, "vault/Reed Hopper.md").name == "Reed Hopper"


def test_indents_copied_from_a_web_page_as_hard_spaces():
    assert facts(only(sample("obsidian.md").replace("  ", "\xa0\xa0"))) == LURKER


def test_quoted_keys_and_tags_are_read_as_text():
    hopper = only('"name": "Hopper"\n"hp": !!int "09"\n"ac": !!python/name:len "11"')
    assert (hopper.sheet.max_hp, hopper.sheet.ac) == (9, 11)


def test_spells_that_yaml_takes_for_mappings_keep_their_slots():
    witch = only(fence("name: Witch\nhp: 9\nspells:\n  - Spell save DC 13.\n  - 1st level (3 slots): sleep, shield"))
    casting = witch.sheet.block.spellcasting
    assert (casting.dc, casting.slots, casting.prepared) == (13, (3,), ("sleep", "shield"))


@pytest.mark.parametrize(
    ("yaml", "cause"),
    [
        ("name: &a [x, x]\nhp: [*a, *a]", "aliases are not read"),
        ("name: Deep\nhp: " + "[" * 100 + "]" * 100, "nests more than 20 deep"),
        ("name: Orphan\nextends: Nobody", 'it extends "Nobody", which is not known'),
        ("name: Loop\nextends: Loop", 'it extends "Loop"'),
        ("layout: Basic Pathfinder 2e Layout\nname: Other\nhp: 30", "its layout is for Pathfinder"),
        ("name:\nac: Number\nhp: Number", "it has no hit points"),
    ],
)
def test_what_cannot_be_read_says_why(yaml, cause):
    with pytest.raises(SaveError, match=cause):
        read(fence(yaml))


def test_a_tilde_changes_only_what_is_inherited_and_a_plus_adds_to_a_line():
    changes = "actions~:\n  - name: Bite\n    desc: Gums.\n  - name: Sting\n    desc: None.\ndamage_resistances+: fire"
    old = read(sample("obsidian.md") + fence(f"name: Old\nextends: Bog Lurker\n{changes}")).creatures[1].sheet
    assert [each.name for each in old.section("action")] == ["Multiattack", "Bite", "Tail", "Mud Spray"]
    assert old.ability("Bite").text == "Gums."
    assert [each.types[0] for each in old.block.resistances] == ["cold", "bludgeoning", "fire"]


def test_of_several_bases_the_earlier_wins():
    burning = fence("name: Burning\nspeed: 50 ft.\ntraits:\n  - name: Aflame\n    desc: It glows.")
    snag = read(fence("name: Snag\nextends: [Burning, Goblin]") + burning).creatures[1].sheet
    assert (snag.speed, snag.ac, snag.score("dex")) == (50, 15, 14)
    assert [each.name for each in snag.section("trait")] == ["Nimble Escape", "Aflame"]


def test_links_need_no_quotes():
    lines = "condition_immunities: [[Rules#Prone|prone]], [[charmed]]\nsenses: [Darkvision](a.md) 60 ft."
    block = only(fence(f"name: Eel\nhp: 9\n{lines}")).sheet.block
    assert (block.condition_immunities, block.senses) == (("prone", "charmed"), "Darkvision 60 ft.")


@pytest.mark.parametrize("front", ["", "---\nstatblock: true\nname: Bog Lurker\nhp: 45\n---\n"])
def test_an_admonition_holds_a_whole_stat_block(front):
    body = sample("pasted.txt").replace("+5 to hit", "`dice:1d20+5|noform|text(+5)` to hit")
    assert facts(only(f"{front}# Notes\n```ad-statblock\ntitle: {body}```\nLair Rumours. It naps.\n")) == LURKER
