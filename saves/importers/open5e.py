"""JSON from the Open5e API: version 1's monsters and version 2's creatures."""

import re
from collections.abc import Iterator
from typing import Any

from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.draft import Draft
from rules.londolon.reader.fivebits import SCORES, SECTIONS, Record
from rules.londolon.statblock import Section
from saves.importers.imported import Found, Source
from saves.importers.records import any_has, printed, read_records

_ACTION_TYPES: dict[str, Section] = {
    "BONUS_ACTION": "bonus",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
    "LAIR_ACTION": "lair",
}
_USAGES = {
    "PER_DAY": "{}/Day",
    "RECHARGE": "Recharge {}",
    "RECHARGE_ON_ROLL": "Recharge {}",
    "RECHARGE_AFTER_REST": "Recharges after a Short or Long Rest",
}
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
# Open5e's copy of the Monstrous Menagerie has a space or a line break in place of many of its commas.
_MENAGERIE = ("menagerie", "a5e-mm")
_LOST_COMMA = re.compile(r"(?<=[\w)])[ \n] (?=[\w+])")


def recognises_v1(source: Source) -> bool:
    return any_has(source, "name", "hit_points")


def recognises_v2(source: Source) -> bool:
    return any_has(source, "hit_points", "ability_scores")


def read_v1(source: Source) -> Iterator[Found]:
    return read_records(source, _draft_v1)


def read_v2(source: Source) -> Iterator[Found]:
    return read_records(source, _draft_v2)


def _draft_v1(record: Record) -> Draft:
    book = record.get("document__slug")
    return Draft(
        **_common(record),
        scores=[printed(record.get(score)) for score in SCORES],
        saves=printed({score: record.get(f"{score}_save") for score in SCORES}),
        skills=printed(record.get("skills")),
        vulnerabilities=printed(record.get("damage_vulnerabilities")),
        resistances=printed(record.get("damage_resistances")),
        immunities=printed(record.get("damage_immunities")),
        condition_immunities=printed(record.get("condition_immunities")),
        senses=printed(record.get("senses")),
        languages=printed(record.get("languages")),
        challenge=printed(record.get("challenge_rating")) or printed(record.get("cr")),
        legendary=printed(record.get("legendary_desc")),
        entries=[
            Entry(printed(item.get("name")), _description(item, book), section)
            for key, section in SECTIONS.items()
            for item in record.get(key) or ()
        ],
    )


def _draft_v2(record: Record) -> Draft:
    book, defences = _field(record.get("document"), "key"), record.get("resistances_and_immunities") or record
    actions = sorted(record.get("actions") or (), key=lambda action: action.get("order_in_statblock") or 0)
    ranges = [f"{sense} {feet:g} ft." for sense in _SENSES if (feet := record.get(f"{sense}_range"))]
    return Draft(
        **_common(record),
        scores=[printed(record["ability_scores"].get(score)) for score in SCORES],
        initiative=printed(record.get("initiative_bonus")),
        saves=printed(record.get("saving_throws")),
        skills=printed(record.get("skill_bonuses")),
        vulnerabilities=_defence(defences, "damage_vulnerabilities"),
        resistances=_defence(defences, "damage_resistances"),
        immunities=_defence(defences, "damage_immunities"),
        condition_immunities=_defence(defences, "condition_immunities"),
        senses=printed([*ranges, {"passive Perception": record.get("passive_perception")}]),
        languages=_field(record.get("languages"), "as_string"),
        challenge=printed(record.get("challenge_rating", record.get("challenge_rating_decimal"))),
        proficiency=printed(record.get("proficiency_bonus")),
        entries=[
            *(
                Entry(printed(trait.get("name")), _description(trait, book), "trait")
                for trait in record.get("traits") or ()
            ),
            *(_action(action, book) for action in actions),
        ],
    )


def _common(record: Record) -> dict[str, Any]:
    speed, hit_dice = record.get("speed"), printed(record.get("hit_dice"))
    if isinstance(speed, dict):
        in_feet = {way: f"{feet:g} ft." if type(feet) in (int, float) else feet for way, feet in speed.items()}
        speed = printed({**in_feet, "unit": None}).removeprefix("walk ")
    return {
        "name": printed(record["name"]),
        "kind": f"{_field(record.get('size'), 'name')} {_field(record.get('type'), 'name')}",
        "ac": printed(record["armor_class"]),
        "hp": printed(record["hit_points"]) + (f" ({hit_dice})" if hit_dice else ""),
        "speed": printed(speed),
    }


def _field(value: Any, key: str) -> str:
    """Version 2 gives either a name, or an object that holds it."""
    return printed(value.get(key) if isinstance(value, dict) else value)


def _defence(defences: Record, key: str) -> str:
    # Only the display text keeps "from nonmagical attacks".
    return printed(defences.get(f"{key}_display")) or printed(
        [_field(item, "name") for item in defences.get(key) or ()]
    )


def _description(item: Record, book: Any) -> str:
    text = printed(item.get("desc"))
    return _LOST_COMMA.sub(", ", text) if book in _MENAGERIE else text


def _action(action: Record, book: str) -> Entry:
    section = _ACTION_TYPES.get(action.get("action_type") or "", "action")
    heading, usage = printed(action.get("name")), action.get("usage_limits") or {}
    if usage.get("type") in _USAGES:
        heading += f" ({_USAGES[usage['type']].format(usage.get('param'))})"
    if section == "legendary" and (action.get("legendary_action_cost") or 1) > 1:
        heading += f" (Costs {action['legendary_action_cost']} Actions)"
    return Entry(heading, _description(action, book), section)
