"""A D&D Beyond character as a hero."""

import re
from collections.abc import Iterator
from typing import Any

from rules.core.body import ABILITY_NAMES
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import SKILLS, Section
from saves.importers import phrases
from saves.importers.base import Found, Noted, Source
from saves.importers.checks import read_draft
from saves.importers.dndbeyond.character import ABILITY_IDS, Character, Custom
from saves.importers.dndbeyond.weapons import attacks
from saves.importers.heroes import Hero
from saves.importers.records import any_has, at, is_set, keyword, printed, read_records, whole

# The site's own numbers for things.
_SIZES = {3: "small", 4: "medium", 5: "large"}
_ACTIVATIONS: dict[int, Section] = {1: "action", 3: "bonus", 4: "reaction"}
_RESETS = {"1": "Short Rest", "short rest": "Short Rest", "2": "Day", "long rest": "Day", "3": "Day"}
# An item's notes, place on the sheet, cost and weight.
_HARMLESS_CHANGES = (9, 16, 19, 22)
_ADDED_BY_HAND = {"customActions": "actions", "customSpeeds": "speeds", "customDefenseAdjustments": "defences"}
# Its personality, and what it had spent when it was saved.
_OF_NO_USE = ("traits", "spellSlots", "deathSaves")
# Features that are only headings of the character builder. Matches "4: Ability Score Improvement".
_BOOKKEEPING = re.compile(
    r"(?:\d+: )?(?:Ability Score \w+|Hit Points|Proficiencies|Equipment|Languages?|Age|Size|Speed|Alignment"
    r"|Creature Type|Core \w+ Traits|Spellcasting|Pact Magic|Fighting Style)$"
)


def recognises(source: Source) -> bool:
    return any_has(source, "baseHitPoints|removedHitPoints", "stats", "classes")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, _found, ignoring=_OF_NO_USE)


def _found(sheet: Record) -> list[Found]:
    character = Character(sheet)
    left = [what for key, what in _ADDED_BY_HAND.items() if sheet.get(key)]
    if any(whole(each["typeId"]) not in (*Custom, *_HARMLESS_CHANGES) for each in sheet.get("characterValues") or ()):
        left.append("changes to spells or items")
    notes = (Noted(one_line(printed(sheet["name"])), f"{what} customised by hand are left out") for what in left)
    return [*read_draft(_draft(character), _hero(character)), *notes]


def _draft(character: Character) -> Draft:
    sheet, most = character.sheet, character.hit_points()
    saves = {name: character.save(name) for name in ABILITY_NAMES}
    skills = {name: character.skill(name) for name in SKILLS}
    senses = {sense: max(character.values("set-base", sense), default=0) for sense in phrases.SENSES}
    return Draft(
        name=printed(sheet["name"]),
        kind=f"{at(sheet, 'race.size') or _SIZES.get(whole(at(sheet, 'race.sizeId')), '')} humanoid",
        ac=str(character.armour_class()),
        hp=str(most),
        current_hp=str(max(0, most - whole(sheet.get("removedHitPoints")))),
        speed=character.speeds(),
        scores=list(map(str, character.scores.values())),
        initiative=str(character.bonus("dex", "initiative")),
        saves=printed({name: total for name, total in saves.items() if total != character.modifier(name[:3])}),
        skills=printed({name: total for name, total in skills.items() if total != character.modifier(SKILLS[name])}),
        vulnerabilities=character.granted("vulnerability"),
        resistances=character.granted("resistance"),
        immunities=character.granted("immunity"),
        senses=phrases.distances(senses),
        languages=printed(
            [each.get("friendlySubtypeName") for each in character.modifiers if each["type"] == "language"]
        ),
        entries=attacks(character),
        hero=True,
    )


def _hero(character: Character) -> Hero:
    sheet, parts = character.sheet, ("definition", "subclassDefinition")
    casters = (at(each, f"{part}.spellCastingAbilityId") for each in character.classes for part in parts)
    players = (each for each in at(sheet, "campaign.characters") or () if each.get("characterId") == sheet.get("id"))
    return Hero(
        classes=character.levels.classes,
        subclasses=[name for each in character.classes if (name := at(each, "subclassDefinition.name"))],
        race=printed(at(sheet, "race.fullName")),
        features=list({each.heading.partition(" (")[0]: each for each in _features(character)}.values()),
        spells=list(_spells(sheet)),
        caster=ABILITY_IDS.get(whole(next(filter(None, casters), 0)), ""),
        player=printed(sheet.get("username") or at(next(players, None), "username")),
        passive=10 + character.skill("perception") + character.plus("passive-perception"),
        notes=printed(at(sheet, "notes.otherNotes")),
        temp_hp=whole(sheet.get("temporaryHitPoints")),
    )


def _features(character: Character) -> Iterator[Entry]:
    """An action comes after the feature of its name, which it replaces."""
    sheet = character.sheet
    gained = [
        each
        for held in character.classes
        for each in held.get("classFeatures") or ()
        if whole(at(each, "definition.requiredLevel")) <= whole(held["level"])
    ]
    others = (*(at(sheet, "race.racialTraits") or ()), *(sheet.get("feats") or ()), *_by_origin(sheet, "options"))
    for feature in (each["definition"] for each in (*gained, *others)):
        if not is_set(feature.get("hideInSheet")) and not _BOOKKEEPING.match(feature["name"]):
            yield Entry(feature["name"], _description(feature), "trait")
    for action in _by_origin(sheet, "actions"):
        section = _ACTIVATIONS.get(whole(at(action, "activation.activationType")), "trait")
        yield Entry(action["name"] + _usage(character, action.get("limitedUse") or {}), _description(action), section)


def _usage(character: Character, limit: Record) -> str:
    uses = whole(limit.get("maxUses")) + character.levels.proficiency * is_set(limit.get("useProficiencyBonus"))
    if limit.get("statModifierUsesId"):
        uses = max(1, uses + character.modifier(ABILITY_IDS[whole(limit["statModifierUsesId"])]))
    period = _RESETS.get(keyword(limit.get("resetType")))
    return f" ({uses}/{period})" if uses > 0 and period else ""


def _spells(sheet: Record) -> Iterator[str]:
    """Of a class that prepares its spells, only the cantrips and those that are prepared."""
    for book in sheet.get("classSpells") or ():
        prepares = any(is_set(each.get("prepared")) for each in book["spells"])
        for each in book["spells"]:
            is_ready = is_set(each.get("prepared")) or is_set(each.get("alwaysPrepared"))
            if is_ready or not prepares or not whole(each["definition"]["level"]):
                yield each["definition"]["name"]
    yield from (name for each in _by_origin(sheet, "spells") if (name := at(each, "definition.name")))


def _by_origin(sheet: Record, key: str) -> list[Any]:
    """The site keeps apart what comes from a race, a class, a feat and an item."""
    return [each for held in (sheet.get(key) or {}).values() for each in held or ()]


def _description(feature: Record) -> str:
    # A snippet is shorter, but may hold sums that only the site can work out.
    snippet = printed(feature.get("snippet"))
    return snippet if snippet and "{{" not in snippet else printed(feature.get("description")) or snippet
