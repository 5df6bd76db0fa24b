"""What every fifth-edition format must do, and the traps of each kind of record."""

import json

import pytest

from rules.core.body import ABILITY_NAMES
from saves.errors import OtherSystem, SaveError
from saves.importers import reading
from saves.importers.reading import read_path, read_text
from saves.library.import_batch import read_files
from tests.saves.importers.lurker import LURKER, SAMPLES, facts, only, read, sample


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_creature(name):
    imported = read_path(SAMPLES[name], "londolon")
    assert [facts(creature) for creature in imported.creatures] == [LURKER]
    assert imported.skipped == ()


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_under_any_name_reads_the_same(name, encoding, tmp_path):
    path = tmp_path / "download"
    path.write_bytes(sample(name).replace("\n", "\r\n").encode(encoding))
    assert [facts(creature) for creature in read_path(path, "londolon").creatures] == [LURKER]


@pytest.mark.parametrize("name", ["5e-bits.json", "open5e-v1.json", "open5e-v2.json"])
def test_a_bad_record_is_named_and_the_rest_come_in(name):
    data = json.loads(sample(name))
    (good,) = data if isinstance(data, list) else data["results"]
    records = [
        None,
        {**good, "name": "Odd", "hit_points": "plenty"},
        {**good, "name": ""},
        {**good, "actions": 7},
        good,
    ]
    imported = read(json.dumps(records))
    assert [creature.name for creature in imported.creatures] == ["Bog Lurker"]
    assert [each.where for each in imported.skipped] == [
        "record 1",
        "record 2 (Odd)",
        "record 3",
        "record 4 (Bog Lurker)",
    ]
    assert "is not a number for its hit points" in imported.skipped[1].why


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("Dear diary, we met a goblin.", "no creatures in a format"),
        ('{"results": []}', "no creatures in a format"),
        ('[{"name": "Cut",\n"hit_points": ', "its JSON breaks at line 2"),
        ('[{"a":' * 500_000, "nests too deeply"),
        ("<compendium>\n<monster></compendium>", "its XML breaks at line 2"),
        ("<compendium><spell><name>Zap</name></spell></compendium>", "Found no creatures"),
        ('<!DOCTYPE c [<!ENTITY a "b">]><compendium><monster>&a;</monster></compendium>', "declares entities"),
    ],
)
def test_finding_nothing_is_an_error_that_names_the_cause(text, cause):
    with pytest.raises(SaveError, match=cause):
        read(text)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.json"
    with path.open("wb") as file:
        file.truncate(reading.MOST_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(SaveError, match="the limit is 50 MB"):
        read_path(path, "londolon")


def test_a_file_for_another_system_says_which():
    with pytest.raises(OtherSystem) as refused:
        read_text(sample("fight-club.xml"), "mine.xml", "orlandia")
    assert refused.value.system == "londolon"


def test_open5es_own_data_files_are_read():
    (record,) = json.loads(sample("open5e-v1.json"))["results"]
    lists = ("speed", "skills", "actions", "special_abilities", "reactions", "legendary_actions")
    fields = {f"{key}_json" if key in lists else key: json.dumps(v) if key in lists else v for key, v in record.items()}
    assert facts(only(json.dumps([{"model": "api.monster", "pk": "bog", "fields": fields}]))) == LURKER


def test_open5e_v2_limits_forms_and_link_debris():
    page = json.loads(sample("open5e-v2.json"))
    page["results"][0]["actions"] = [
        {
            "name": "Puff",
            "desc": "A Sphere [Area of Effect]|XPHB|Sphere.",
            "usage_limits": {"type": "PER_DAY", "param": 2},
        },
        {
            "name": "Nap",
            "desc": "Zzz.",
            "usage_limits": {"type": "RECHARGE_AFTER_REST"},
            "limited_to_form": "Toad Only",
        },
        {"name": "Odd", "desc": "Hm.", "usage_limits": {"type": "RECHARGE", "param": None}},
    ]
    _, puff, nap, odd = only(json.dumps(page)).sheet.block.abilities
    assert (puff.text, puff.limit.per, puff.limit.uses) == ("A Sphere.", "day", 2)
    assert (nap.text, nap.limit.per) == ("Zzz. (Toad Only)", "rest")
    assert (odd.name, odd.limit) == ("Odd", None)


def test_a_stray_ampersand_in_xml_loses_only_its_own_creature():
    broken = "<monster><name>Odd</name>\n<ac>12 (hide & shield)</ac></monster>\n  <monster>"
    imported = read(sample("fight-club.xml").replace("<monster>", broken))
    assert [facts(creature) for creature in imported.creatures] == [LURKER]
    assert [(each.where, each.why) for each in imported.skipped] == [("line 4 (Odd)", "its XML breaks at line 5")]


def test_fight_club_tags_may_repeat_and_heroes_are_heroes():
    hero = only(
        "<campaign><pc><label>Wren</label><name>Elf Ranger</name><hp>20</hp>"
        "<save>Str +3</save><save>Dex +5, Wis +2</save></pc></campaign>"
    )
    assert (hero.name, hero.hero, hero.sheet.ac) == ("Wren", True, None)
    assert hero.sheet.block.saves == {"str": 3, "dex": 5, "wis": 2}


@pytest.mark.parametrize("old", [False, True])
def test_an_improved_initiative_backup_has_heroes_as_they_stand_and_encounters(old):
    lurker = json.loads(sample("improved-initiative.json"))["Creatures.bog.1"]
    wren = {"Name": "Wren", "HP": {"Value": 20, "Notes": "(1d1+0)"}, "Abilities": {"Dex": 16}, "InitiativeModifier": 2}
    combatants = [{"StatBlock": lurker, "CurrentHP": 30, "Alias": "Old Grim"}, {"StatBlock": lurker}, {"Alias": "Lost"}]
    backup = {
        "PersistentCharacters": ["w.1"],
        "PersistentCharacters.w.1": {"Name": "Wren", "CurrentHP": 7, "StatBlock": wren},
        "SavedEncounters.e": {"Name": "Causeway", "Combatants": combatants},
        "Spells.zap": {"Name": "Zap"},
    }
    if old:
        backup = {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in backup.items()}
    imported = read(json.dumps(backup))
    (hero,), (encounter,), (skipped,) = imported.creatures, imported.groups, imported.skipped
    assert (hero.hero, hero.sheet.hp, hero.sheet.max_hp) == (True, 7, 20)
    assert (hero.sheet.block.hit_dice, hero.sheet.block.initiative) == (None, 5)
    assert encounter.name == "Causeway"
    assert [(each.name, each.sheet.hp) for each in encounter.members] == [("Old Grim", 30), ("Bog Lurker", 45)]
    assert skipped.where == "SavedEncounters (e), combatant 3"


def test_open5e_v2_data_is_joined_from_its_files_whichever_is_named(tmp_path):
    def table(name, /, **fields):
        rows = [{"model": f"api_v2.{name.lower()}", "pk": "eel", "fields": fields}]
        (path := tmp_path / f"{name}.json").write_text(json.dumps(rows), encoding="utf-8")
        return path

    scores = {f"ability_score_{name}": 14 for name in ABILITY_NAMES}
    eel = table("Creature", name="Eel", armor_class=12, hit_points=9, walk=20.0, **scores)
    assert "CreatureAction.json" in read_files([eel]).notes[0].why
    actions = table("CreatureAction", name="Zap", parent="eel", desc="Ow.", uses_type="PER_DAY", uses_param=2)
    for paths in ([tmp_path], [eel, actions], [actions]):
        batch = read_files(paths)
        (sheet,) = (each.sheet for each in batch.creatures)
        assert (sheet.scores[0], sheet.speed, sheet.ability("Zap").limit.uses, batch.notes) == (14, 20, 2, [])


def test_an_empty_field_in_open5es_own_data_is_no_fault():
    fields = {"name": "Eel", "armor_class": 12, "hit_points": 9, "skills_json": "", "actions_json": "[]"}
    assert only(json.dumps([{"model": "api.monster", "fields": fields}])).sheet.max_hp == 9


def test_a_5etools_copy_with_edits_and_spells():
    book = json.loads(sample("5etools.json"))
    edits = {
        "*": {"mode": "replaceTxt", "replace": "the lurker", "with": "Grim", "flags": "i"},
        "action": [{"mode": "removeArr", "names": "Mud Spray {@recharge 5}"}],
        "_": {"mode": "addSenses"},
    }
    levels = {"0": {"spells": ["{@spell light}"]}, "2": {"lower": 1, "slots": 2, "spells": ["{@spell web|phb}"]}}
    casting = {
        "name": "Spellcasting",
        "headerEntries": ["Spell save {@dc 12}."],
        "daily": {"3e": ["{@spell fog cloud}"]},
    }
    copy = {"name": "Grim", "source": "Fen", "int": 12, "_copy": {"name": "Bog Lurker", "_mod": edits}}
    book["monster"].insert(0, copy | {"spellcasting": [casting | {"spells": levels}]})
    imported = read(json.dumps(book))
    grim, casts = imported.creatures[1].sheet, imported.creatures[1].sheet.block.spellcasting
    assert (grim.ac, grim.scores[2:4], grim.ability("Mud Spray")) == (14, (14, 12), None)
    assert grim.ability("Lash").text == "Grim makes a tail attack."
    assert (casts.dc, casts.slots, casts.prepared, casts.per_day) == (12, (0, 2), ("light", "web"), {"fog cloud": 3})
    assert "are not made" in imported.skipped[0].why


def fivetools(book=None, **fields):
    (lurker,) = json.loads(sample("5etools.json"))["monster"]
    return json.dumps({"monster": [lurker | fields], **(book or {})})


def test_every_kind_of_5etools_spell_list_is_read_under_any_name():
    casting = {"name": "Psionics", "headerEntries": ["Its spellcasting ability is Wisdom."], "constant": ["blur"]}
    casting |= {"ritual": ["alarm"], "charges": {"2e": ["web"]}, "rest": {"2": ["bane"]}, "weekly": {"1e": ["wish"]}}
    casts = only(fivetools(spellcasting=[casting])).sheet.block.spellcasting
    assert (casts.ability, casts.at_will, casts.per_day) == ("wis", ("blur", "alarm", "web"), {"bane": 2, "wish": 1})


def test_a_hidden_5etools_list_does_not_lift_the_limit_in_the_name():
    casting = {"name": "Innate Spellcasting (1/Day)", "headerEntries": ["It can innately cast {@spell sleep}."]}
    casting |= {"will": ["{@spell sleep}"], "hidden": ["will"]}
    casts = only(fivetools(spellcasting=[casting])).sheet.block.spellcasting
    assert (casts.at_will, casts.per_day) == ((), {"sleep": 1})


def test_a_5etools_lair_is_read_from_the_same_book_or_noted():
    items = ["Mist rises.", {"name": "Suck", "entry": "One creature must succeed on a {@dc 13} Strength saving throw."}]
    book = {"legendaryGroup": [{"name": "Fen", "lairActions": ["On count 20:", {"type": "list", "items": items}]}]}
    *_, mist, suck = only(fivetools(book, legendaryGroup={"name": "Fen"})).sheet.block.abilities
    assert (mist.name, mist.section, suck.name, suck.save.dc) == ("Lair Action 1", "lair", "Suck", 13)
    assert "lair is not in this file" in read(fivetools(legendaryGroup={"name": "Fen"})).skipped[0].why


def test_what_opens_a_5etools_section_is_kept():
    assert only(fivetools(reactionHeader=["It has three."])).sheet.ability("Reactions").text == "It has three."


@pytest.mark.parametrize("name", ["5etools.json", "critterdb.json", "shieldmaiden.json", "tetra-cube.monster"])
def test_an_apps_own_words_may_be_in_capitals_and_its_numbers_and_flags_in_quotes(name):
    def dressed(value):
        if isinstance(value, dict):
            return {key: each if key in ("name", "entries") else dressed(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(dressed, value))
        return value if value is None or " " in str(value) else str(value).upper()

    assert facts(only(json.dumps(dressed(json.loads(sample(name)))))) == LURKER


def test_shieldmaidens_spells_are_worded_for_the_reader():
    spells = {"caster_ability": "wisdom", "caster_save_dc": 12, "caster_spell_slots": [None, 3, 2]}
    spells |= {"caster_spells": {"a": {"level": 1, "name": "Bless"}}}
    casts = only(json.dumps({"npcs": [json.loads(sample("shieldmaiden.json")) | spells]})).sheet.block.spellcasting
    assert (casts.ability, casts.dc, casts.slots, casts.prepared) == ("wis", 12, (3, 2), ("bless",))


@pytest.mark.parametrize(("armour", "ac"), [("studded", 15), ("half plate", 18), ("plate", 20), ("none", 13)])
def test_tetra_cube_armour_with_a_shield(armour, ac):
    form = json.loads(sample("tetra-cube.monster")) | {"armorName": armour, "shieldBonus": 2}
    assert only(json.dumps(form)).sheet.ac == ac
