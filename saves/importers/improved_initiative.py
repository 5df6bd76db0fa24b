"""Improved Initiative: backups old and new, and plain lists of its stat blocks."""

import json
import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from rules.core.body import ABILITIES
from rules.core.encounter import Creature
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft, read_creature
from rules.londolon.statblock import Section
from saves.importers.base import Found, Group, Skipped, Source, any_has, attempt, place, printed, read_records

_KEY = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters|SavedEncounters)\.(.+)")
_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}


def recognises(source: Source) -> bool:
    return _is_backup(source.json) or any_has(source, "Name", "HP")


def read(source: Source) -> Iterator[Found]:
    if not _is_backup(source.json):
        yield from read_records(source, _draft, "Name")
        return
    for key, value in source.json.items():
        if stored := _KEY.fullmatch(key):
            where = place(stored[1], stored[2])
            found = attempt(where, _read_stored, stored[1], value, where)
            yield from [found] if isinstance(found, Skipped) else found


def _is_backup(data: Any) -> bool:
    return isinstance(data, dict) and any(map(_KEY.fullmatch, data))


def _read_stored(store: str, value: Any, where: str) -> list[Found]:
    record = json.loads(value) if isinstance(value, str) else value
    if store == "SavedEncounters":
        return _encounter(record, where)
    if store == "PersistentCharacters":
        draft = _draft(record["StatBlock"])
        name, current = printed(record.get("Name")) or draft.name, _current_hp(record)
        is_hero = record["StatBlock"].get("Player") != "npc"
        return [read_creature(evolve(draft, name=name, hero=is_hero, current_hp=current))]
    draft = _draft(record)
    return [read_creature(evolve(draft, hero=draft.hero or store == "PlayerCharacters"))]


def _current_hp(record: Record) -> str:
    current = printed(record.get("CurrentHP"))
    return "0" if current.startswith("-") else current


def _encounter(record: Record, where: str) -> list[Found]:
    combatants = record["Combatants"] if "Combatants" in record else record["Creatures"]
    found = [attempt(f"{where}, combatant {number}", _member, each) for number, each in enumerate(combatants, 1)]
    members = tuple(each for each in found if isinstance(each, Creature))
    groups = [Group(one_line(printed(record.get("Name"))) or "Saved encounter", members)] if members else []
    return [*groups, *(each for each in found if isinstance(each, Skipped))]


def _member(combatant: Record) -> Creature:
    draft = _draft(combatant["StatBlock"] if "StatBlock" in combatant else combatant["Statblock"])
    name = printed(combatant.get("Alias")) or draft.name
    return read_creature(evolve(draft, name=name, current_hp=_current_hp(combatant)))


def _draft(block: Record) -> Draft:
    scores = block.get("Abilities") or {}
    # The app adds this modifier to that of Dex.
    initiative = int(block.get("InitiativeModifier") or 0) + (int(scores.get("Dex") or 10) - 10) // 2
    is_hero = block.get("Player") == "player"
    return Draft(
        name=printed(block["Name"]),
        kind=printed(block.get("Type")),
        ac=_noted(block.get("AC")),
        hp=_noted(block["HP"]),
        speed=printed(block.get("Speed")),
        scores=[printed(scores.get(ability.capitalize())) for ability in ABILITIES],
        initiative=str(initiative),
        saves=_bonuses(block.get("Saves")),
        skills=_bonuses(block.get("Skills")),
        vulnerabilities=printed(block.get("DamageVulnerabilities")),
        resistances=printed(block.get("DamageResistances")),
        immunities=printed(block.get("DamageImmunities")),
        condition_immunities=printed(block.get("ConditionImmunities")),
        senses=printed(block.get("Senses")),
        languages=printed(block.get("Languages")),
        # For a hero this is the level, which sets the proficiency bonus in the same way.
        challenge=printed(block.get("Challenge")),
        entries=[_entry(item, section) for key, section in _SECTIONS.items() for item in block.get(key) or ()],
        hero=is_hero,
    )


def _noted(figure: Any) -> str:
    if not isinstance(figure, dict):
        return printed(figure)
    return f"{printed(figure['Value'])} {printed(figure.get('Notes'))}"


def _bonuses(items: Any) -> str:
    return printed({item["Name"]: item.get("Modifier") for item in items or ()})


def _entry(item: Record, section: Section) -> Entry:
    usage = printed(item.get("Usage")).strip("() ")
    return Entry(printed(item.get("Name")) + (f" ({usage})" if usage else ""), printed(item.get("Content")), section)
