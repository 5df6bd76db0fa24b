"""Improved Initiative: backups old and new, and plain lists of its stat blocks."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from rules.core.body import ABILITIES, SIZES
from rules.core.encounter import Creature
from rules.core.language.kinds import LONGEST_NAME
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section
from saves.importers.base import Found, Group, Source, attempts, place
from saves.importers.checks import read_draft
from saves.importers.heroes import Hero, described
from saves.importers.records import any_has, at, printed, read_record, read_records, whole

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
    return _is_backup(source.json) or any_has(source, "Name", "HP", "HP.Value|Abilities|Actions")


def read(source: Source) -> Iterator[Found]:
    if not _is_backup(source.json):
        yield from read_records(source, _read_block, "Name")
        return
    for key, value in source.json.items():
        if stored := _KEY.fullmatch(key):
            where = place(stored[1], stored[2])
            yield from attempts(where, _read_stored, stored[1], value, where)


def _is_backup(data: Any) -> bool:
    return isinstance(data, dict) and any(map(_KEY.fullmatch, data))


def _read_stored(store: str, value: Any, where: str) -> list[Found]:
    record = json.loads(value) if isinstance(value, str) else value
    if store == "SavedEncounters":
        return _encounter(record, where)
    if store == "PersistentCharacters":
        is_hero = record["StatBlock"].get("Player") != "npc"
        return read_record(record["StatBlock"], partial(_read_block, standing=record, is_hero=is_hero))
    return read_record(record, partial(_read_block, is_hero=store == "PlayerCharacters"))


def _read_block(block: Record, standing: Record | None = None, *, is_hero: bool = False) -> list[Found]:
    """`standing` is the character or the combatant that the block belongs to."""
    draft, standing = _draft(block), standing or {}
    current, temporary = printed(standing.get("CurrentHP")), max(0, whole(standing.get("TemporaryHP")))
    name = printed(standing.get("Alias") or standing.get("Name")) or draft.name
    draft = evolve(draft, name=name, current_hp="0" if current.startswith("-") else current)
    if not (is_hero or block.get("Player") == "player"):
        return read_draft(draft, Hero(temp_hp=temporary) if temporary else None)
    # A hero's level stands where a monster's rating does.
    hero = evolve(described(draft.kind, draft.challenge), notes=printed(standing.get("Notes")), temp_hp=temporary)
    size = next((size for size in SIZES if size in draft.kind.lower()), "")
    return read_draft(evolve(draft, hero=True, challenge="", kind=f"{size} humanoid"), hero)


def _encounter(record: Record, where: str) -> list[Found]:
    members: list[tuple[Creature, Record]] = []
    remarks: list[Found] = []
    for number, each in enumerate(record["Combatants"] if "Combatants" in record else record["Creatures"], 1):
        found = attempts(f"{where}, combatant {number}", _member, each)
        members += [(one, each) for one in found if isinstance(one, Creature)]
        remarks += [one for one in found if not isinstance(one, Creature)]
    group = Group(
        one_line(printed(record.get("Name"))) or "Saved encounter",
        tuple(creature for creature, _ in members),
        hidden=frozenset(number for number, (_, each) in enumerate(members) if each.get("Hidden")),
        conditions={number: _tags(each) for number, (_, each) in enumerate(members)},
    )
    return [*[group] * bool(members), *remarks]


def _member(combatant: Record) -> list[Found]:
    block = combatant["StatBlock"] if "StatBlock" in combatant else combatant["Statblock"]
    return read_record(block, partial(_read_block, standing=combatant))


def _tags(combatant: Record) -> tuple[str, ...]:
    """Older backups keep only each tag's text."""
    texts = (
        one_line(printed(at(tag, "Text") if isinstance(tag, dict) else tag)) for tag in combatant.get("Tags") or ()
    )
    return tuple(dict.fromkeys(text.lower()[:LONGEST_NAME] for text in texts if text))


def _draft(block: Record) -> Draft:
    scores = block.get("Abilities") or {}
    # The app adds this modifier to that of Dex.
    initiative = int(block.get("InitiativeModifier") or 0) + (int(scores.get("Dex") or 10) - 10) // 2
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
        challenge=printed(block.get("Challenge")),
        entries=[_entry(item, section) for key, section in _SECTIONS.items() for item in block.get(key) or ()],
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
