"""Foundry's actors, whose totals and prose are worked out from formulas, effects and codes."""

import json

import pytest

from tests.rules.londolon.reader.gist import gist
from tests.saves.importers.lurker import only, read, sample


def foundry(*items):
    scores = {"str": 16, "dex": 16, "con": 14, "int": 8, "wis": 10, "cha": 12}
    system = {
        "abilities": {ability: {"value": score} for ability, score in scores.items()},
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 20, "max": None}, "movement": {"walk": None}},
        "traits": {"size": "med", "weaponProf": {"value": ["sim"]}},
    }
    dice = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 4}}
    fighter = item("Fighter", "class", levels=3, hd={"denomination": "d10"}, advancement=[dice])
    dwarf = item("Dwarf", "race", movement={"walk": 25})
    return {"name": "Brand", "type": "character", "system": system, "items": [fighter, dwarf, *items]}


def item(name, kind, effects=(), **system):
    return {"name": name, "type": kind, "system": system, "effects": effects}


def test_a_foundry_hero_has_its_totals_worked_out():
    def weapon(name, category, **more):
        base = {"number": 1, "denomination": 8, "types": ["slashing"]}
        return item(
            name,
            "weapon",
            type={"value": category},
            damage={"base": base},
            activities={"a": {"type": "attack"}},
            **more,
        )

    def ring(name, **more):
        effect = {
            "name": name,
            "transfer": True,
            "changes": [{"key": "system.attributes.ac.bonus", "mode": 2, "value": "+1"}],
        }
        return item(name, "equipment", [effect], equipped=True, attunement="required", **more)

    actor = foundry(
        item("Hide", "equipment", equipped=True, type={"value": "medium"}, armor={"value": 12, "dex": 2}),
        item("Shield", "equipment", equipped=False, type={"value": "shield"}, armor={"value": 2}),
        *(ring("Ring", attuned=True), ring("Other Ring")),
        *(weapon("Sickle", "simpleM", magicalBonus=1), weapon("Sword", "martialM", properties=["ver"])),
        item(
            "Knack", "feat", uses={"max": "max(1, floor(@details.level / 2) + @prof)", "recovery": [{"period": "lr"}]}
        ),
    )
    sheet = only(json.dumps(actor)).sheet
    assert (sheet.hp, sheet.max_hp, sheet.ac, sheet.speed, sheet.career.level) == (20, 26, 15, 25, 3)
    assert gist(sheet.ability("Sickle")) == "+6 1d8+4 slashing"
    assert gist(sheet.ability("Sword")) == "+3 1d8+3 slashing; two-handed: 1d10+3 slashing"
    assert sheet.ability("Knack").limit.uses == 3


@pytest.mark.parametrize("formula", ["@flags.mystery + 1", "9 ** 9 ** 9", "__import__('os')", "1 / 0"])
def test_a_foundry_formula_that_is_not_plain_arithmetic_is_noted(formula):
    actor = foundry(item("Knack", "feat", uses={"max": formula, "recovery": [{"period": "lr"}]}))
    (note,) = read(json.dumps(actor)).skipped
    assert formula in note.where and "cannot be worked out" in note.why


def monster(*items, **changes):
    actor = json.loads(sample("foundry-v5.json"))
    return json.dumps(actor | {"items": [*actor["items"], *items], **changes})


def feat(html, *activities, **system):
    return item(
        "Knack", "feat", description={"value": html}, activities=dict(zip("abc", activities, strict=False)), **system
    )


SPRAY = {
    "type": "save",
    "activation": {"type": "action"},
    "save": {"ability": ["dex"], "dc": {"calculation": "spellcasting", "formula": "10"}},
    "duration": {"value": "10", "units": "minute"},
    "range": {"value": "60", "units": "ft"},
    "target": {"template": {"type": "cone", "size": "15"}, "affects": {"type": "creature"}},
}


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("For [[lookup @labels.duration activity=a]].", "For 10 minutes."),
        ("Within [[lookup @labels.description.range]].", "Within 60 feet."),
        (
            "[[lookup @labels.description.affects capitalize]] in a [[lookup @labels.description.template]].",
            "Each creature in a 15-foot cone.",
        ),
        ("It has [[lookup @flags.heads]] heads.", "It has @flags.heads heads."),
        ("It regains [[/healing 10]] at dusk.", "It regains 10 hit points at dusk."),
        ("It regains [[/healing 10]] hit points.", "It regains 10 hit points."),
        ("It takes [[/damage 2d6 fire average]].", "It takes 7 (2d6) fire damage."),
        ("It takes [[/damage (2 - (@statuses.bloodied))d6 fire]] damage.", "It takes 7 (2d6) fire damage."),
        ("A [[/check ability=str skill=ath dc=12]] check.", "A DC 12 Strength (Athletics) check."),
        ("A [[/skill intimidation 9 format=long]].", "A DC 9 Charisma (Intimidation) check."),
        ('It hums.<section class="secret"><b>Foundry Note</b> Click here.</section>', "It hums."),
        ('It hums.<section class="secret">It is flat.</section>', "It is flat."),
    ],
)
def test_codes_in_the_prose_become_words(html, text):
    imported = read(monster(feat(html, SPRAY | {"type": "utility"})))
    assert (imported.creatures[0].sheet.ability("Knack").text, imported.skipped) == (text, ())


def test_one_that_casts_no_spells_has_the_dc_that_was_typed_in():
    assert only(monster(feat("It sprays.", SPRAY))).sheet.ability("Knack").save.dc == 10


def test_an_item_marked_as_a_trait_is_no_action():
    assert only(monster(feat("It sprays.", SPRAY, properties=["trait"]))).sheet.ability("Knack").section == "trait"


def test_one_spells_uses_do_not_limit_the_others():
    daily = {"type": "cast", "uses": {"max": "1", "recovery": [{"period": "day"}]}}
    casting = feat("At Will: light<br>1/Day: bless", {"type": "cast"}, daily) | {"name": "Spellcasting"}
    sheet = only(monster(casting)).sheet
    assert (sheet.ability("Spellcasting").limit, sheet.block.spellcasting.per_day) == (None, {"bless": 1})


@pytest.mark.parametrize("way", [{"mode": 2}, {"type": "add"}])
def test_effects_of_one_name_all_count(way):
    changes = {"changes": [{"key": "flags.world.heads", "value": "1", **way}]}
    head = {"name": "Head", **({"system": changes} if "type" in way else changes)}
    eel = only(monster(feat("It has [[lookup @flags.world.heads]]."), effects=[head, head, head | {"disabled": True}]))
    assert eel.sheet.ability("Knack").text == "It has 2."


def test_an_immunity_to_healing_is_no_defence():
    actor = json.loads(monster())
    actor["system"]["traits"]["di"] = {"value": ["healing", "temphp", "fire"]}
    assert [each.text for each in only(json.dumps(actor)).sheet.block.immunities] == ["fire"]


def test_an_unknown_way_to_work_out_armour_class_is_noted():
    actor = json.loads(monster())
    actor["system"]["attributes"]["ac"] = {"calc": "tortle"}
    assert read(json.dumps(actor)).skipped[0].where == "Bog Lurker (tortle)"


def test_a_modules_own_kind_of_item_and_a_missing_score_are_noted():
    actor = json.loads(monster(item("Chant", "psionics.power")))
    actor["system"]["abilities"]["cha"]["value"] = None
    score, power = read(json.dumps(actor)).skipped
    assert "some of its ability scores" in score.why and power.where == "Bog Lurker (Chant)"
