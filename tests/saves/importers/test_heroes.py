"""Heroes from apps that store choices, and leave the totals to be worked out."""

import json

import pytest

from rules.londolon.reader.abilities import Entry
from rules.registry import load_system
from saves.importers.heroes import Hero, described
from saves.library.import_batch import read_pasted
from tests.rules.londolon.reader.gist import gist
from tests.saves.importers.lurker import only, read, sample


def summary(data):
    batch = read_pasted(json.dumps(data), load_system("londolon"))
    return batch.reply(batch.store(dry_run=True))["creatures"][0]


def test_what_is_found_of_a_hero_becomes_the_keys_of_pc():
    features = [Entry("Fighting Style: Archery", "")]
    hero = Hero(classes=[("Fighter", 5), ("Rogue", 4)], race="Elf", features=features, spells=["Light", "Light"])
    expected = {"class": "fighter 5,rogue 4", "level": "9", "prof": "4", "race": "elf", "style": "archery"}
    assert hero.keys() == expected | {"spells": "Light"}


@pytest.mark.parametrize(
    ("kind", "rank", "classes", "level", "race"),
    [
        ("", "Fighter 5, Rogue 4", [("Fighter", 5), ("Rogue", 4)], 9, ""),
        ("Hill Dwarf Cleric", "3", [("Cleric", 3)], 3, "Hill Dwarf"),
        ("Elf Bard/Rogue", "Level 6", [], 6, "Elf"),
    ],
)
def test_a_class_and_level_in_free_text(kind, rank, classes, level, race):
    hero = described(kind, rank)
    assert (list(hero.classes), hero.total_level, hero.race) == (classes, level, race)


def test_improved_initiative_keeps_levels_and_how_combatants_stand():
    wren = {"Name": "Wren", "Player": "player", "Challenge": "Fighter 5, Rogue 4", "HP": {"Value": 70}}
    lurker = json.loads(sample("improved-initiative.json"))["Creatures.bog.1"]
    hiding = {"StatBlock": lurker, "TemporaryHP": 8, "Hidden": True, "Tags": [{"Text": "Invisible"}, "Marked"]}
    backup = {"PlayerCharacters.w": wren, "SavedEncounters.e": {"Name": "Ambush", "Combatants": [hiding]}}
    batch = read_pasted(json.dumps(backup), load_system("londolon"))
    block, (member,) = batch.creatures[0].sheet.block, batch.bands[0].members
    assert (summary(backup)["level"], block.proficiency, block.challenge) == (9, 4, "")
    assert (member.hidden, member.sheet.temp_hp, member.conditions) == (True, 8, ["invisible", "marked"])


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, **more}


def feature(name, level=1, **more):
    return {"definition": {"name": name, "requiredLevel": level, "description": "<p>Ours.</p>", **more}}


def beyond(**changes):
    bow = {"name": "Longbow, +1", "type": "Longbow", "filterType": "Weapon", "attackType": 2, "categoryId": 2}
    bow |= {"damage": {"diceString": "1d8"}, "damageType": "Piercing", "range": 150, "longRange": 600}
    cloak = {"name": "Cloak", "canAttune": True, "grantedModifiers": [modifier("bonus", "armor-class", 1)]}
    fighter = [feature("Hit Points"), feature("Second Wind"), feature("Indomitable", 9)]
    character = {
        "name": "Wren",
        "baseHitPoints": 34,
        "removedHitPoints": 5,
        "stats": [{"id": number, "value": score} for number, score in enumerate((10, 15, 14, 13, 12, 8), 1)],
        "overrideStats": [{"id": 1, "value": 12}],
        "race": {"fullName": "Wood Elf", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 35}}},
        "classes": [
            {
                "level": 1,
                "definition": {"name": "Wizard", "spellCastingAbilityId": 4},
                "classFeatures": [feature("Proficiencies", id=7)],
            },
            {"level": 4, "isStartingClass": True, "definition": {"name": "Fighter"}, "classFeatures": fighter},
        ],
        "modifiers": {
            "race": [modifier("bonus", "dexterity-score", 2), modifier("expertise", "perception")],
            "class": [
                modifier("proficiency", "martial-weapons"),
                modifier("proficiency", "constitution-saving-throws"),
                modifier("proficiency", "wisdom-saving-throws", availableToMulticlass=False, componentId=7),
                modifier("bonus", "ranged-weapon-attacks", 2),
            ],
            "feat": [modifier("bonus", "hit-points-per-level", 2)],
            "item": cloak["grantedModifiers"],
        },
        "inventory": [
            {"equipped": True, "definition": {"name": "Scale Mail", "armorTypeId": 2, "armorClass": 14}},
            {"equipped": False, "definition": {"name": "Shield", "armorTypeId": 4, "armorClass": 2}},
            {"equipped": True, "isAttuned": False, "definition": cloak},
            {"equipped": True, "definition": bow | {"grantedModifiers": [modifier("bonus", "magic", 1)]}},
        ],
        "actions": {
            "class": [
                {
                    "name": "Second Wind",
                    "activation": {"activationType": 3},
                    "limitedUse": {"maxUses": 1, "resetType": 1},
                }
            ]
        },
        "classSpells": [
            {
                "spells": [
                    feature("Light") | {"definition": {"name": "Light", "level": 0}},
                    {"prepared": True, "definition": {"name": "Shield", "level": 1}},
                    {"definition": {"name": "Alarm", "level": 1}},
                ]
            }
        ],
        "creatures": [],
    }
    return {"success": True, "data": character | changes}


def test_a_dnd_beyond_hero_has_its_totals_worked_out():
    imported = read(json.dumps(beyond(traits={"ideals": "Truth"})))
    (wren,), notes = imported.creatures, imported.skipped
    assert notes == ()
    sheet, block = wren.sheet, wren.sheet.block
    assert (wren.hero, sheet.scores, sheet.speed) == (True, (12, 17, 14, 13, 12, 8), 35)
    assert (sheet.hp, sheet.max_hp, sheet.ac, summary(beyond())["level"]) == (49, 54, 16, 5)
    assert (block.proficiency, block.saves, block.skills) == (3, {"con": 5}, {"perception": 7})
    assert gist(sheet.ability("Longbow, +1")) == "+9 1d8+4 piercing"
    assert (sheet.ability("Second Wind").section, sheet.ability("Second Wind").limit.per) == ("bonus", "rest")
    assert sheet.ability("Indomitable") is sheet.ability("Hit Points") is None
    assert (block.spellcasting.ability, block.spellcasting.prepared) == ("int", ("light", "shield"))


def test_an_imported_hero_has_its_classes_features_once():
    sheet = only(json.dumps(beyond())).sheet
    assert [(each.name, each.level) for each in sheet.career.classes] == [("fighter", 4), ("wizard", 1)]
    assert sheet.block.spellcasting.slots == (2,)
    names = [each.name for each in sheet.block.abilities]
    assert len(names) == len(set(names))
    assert {"Second Wind", "Action Surge", "Arcane Recovery", "Fey Ancestry"} <= {
        each.name for each in sheet.block.abilities if each.origin
    }


def test_dnd_beyond_armour_class_without_armour_and_by_hand():
    monk = {"class": [modifier("set", "unarmored-armor-class", statId=5)]}
    assert only(json.dumps(beyond(inventory=[], modifiers=monk))).sheet.ac == 10 + 2 + 1
    imported = read(json.dumps(beyond(characterValues=[{"typeId": 1, "value": 21}, {"typeId": 15, "value": 1}])))
    assert imported.creatures[0].sheet.ac == 21
    assert "customised by hand" in imported.skipped[0].why


def by_hand(subject, values):
    return [{"typeId": kind, "valueId": str(subject), "value": value} for kind, value in values.items()]


def test_dnd_beyond_skills_and_saves_that_were_changed_by_hand():
    stealth, history = by_hand(5, {26: 4, 24: 1}), by_hand(7, {27: 3})
    changes = [*stealth, *history, *by_hand(14, {23: 0}), *by_hand(1, {41: 3, 39: 2})]
    imported = read(json.dumps(beyond(characterValues=changes)))
    block = imported.creatures[0].sheet.block
    assert (block.skills, imported.skipped) == ({"stealth": 10, "history": 2, "perception": 0}, ())
    assert block.saves == {"str": 6, "con": 5}


@pytest.mark.parametrize(
    ("changes", "name", "attack"),
    [
        ({}, "Club", "+1 1d4+1 bludgeoning + 1d6 fire"),
        ({8: "Thump", 12: 2, 10: 1, 19: 50}, "Thump", "+3 1d4+2 bludgeoning + 1d6 fire"),
        ({13: 9}, "Club", "+9 1d4+1 bludgeoning + 1d6 fire"),
        ({29: True}, "Club", "+5 1d4+2 bludgeoning + 1d6 fire"),
    ],
)
def test_a_dnd_beyond_weapon_with_its_own_damage_and_changes(changes, name, attack):
    flames = modifier("damage", "fire", dice={"diceString": "1d6"})
    bane = modifier("damage", "radiant", dice={"diceString": "2d6"}, restriction="against undead")
    club = {"name": "Club", "filterType": "Weapon", "damage": {"diceString": "1d4"}, "damageType": "Bludgeoning"}
    inventory = [{"id": 70, "definition": club | {"grantedModifiers": [flames, bane]}}]
    modifiers = {"class": [modifier("replace-weapon-ability", "constitution-score")]}
    imported = read(json.dumps(beyond(inventory=inventory, modifiers=modifiers, characterValues=by_hand(70, changes))))
    ability = imported.creatures[0].sheet.ability(name)
    assert (gist(ability), imported.skipped) == (attack, ())
    assert "against undead" in ability.text


@pytest.mark.parametrize(
    ("more", "dexterity"), [([], 20), ([modifier("bonus", "ability-score-maximum", 1, statId=2)], 21)]
)
def test_a_dnd_beyond_score_stops_at_its_maximum(more, dexterity):
    modifiers = {"class": [modifier("bonus", "dexterity-score", 8), *more]}
    assert only(json.dumps(beyond(modifiers=modifiers))).sheet.scores[1] == dexterity


def test_dnd_beyond_feats_that_change_armour_and_speed():
    feats = [modifier("bonus", "dexterity-score", 3), modifier("set", "ac-max-dex-armored-modifier", 3)]
    feats += [modifier("set", "innate-speed-swimming"), modifier("bonus", "speed", 10)]
    sheet = only(json.dumps(beyond(modifiers={"feat": feats}))).sheet
    assert (sheet.ac, sheet.block.speeds) == (17, "45 ft., swim 45 ft.")
