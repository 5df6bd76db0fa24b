"""JSON from the Open5e API: version 1's monsters and version 2's creatures, and the data files behind each."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_args

from rules.core.body import ABILITY_NAMES
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import SECTIONS, Record, speeds
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section
from saves.importers import phrases
from saves.importers.base import Found, Noted, Source, attempts, place
from saves.importers.checks import read_draft
from saves.importers.records import any_has, at, keyword, printed, read_record, read_records, records, whole

_ACTION_TYPES: dict[str, Section] = {
    "bonus_action": "bonus",
    "reaction": "reaction",
    "legendary_action": "legendary",
    "lair_action": "lair",
}
_USAGES = {
    "per_day": "{}/Day",
    "recharge": "Recharge {}",
    "recharge_on_roll": "Recharge {}",
}
# Version 2's data is a file for each table. Attacks are read from the actions' prose, so theirs is not needed.
CREATURES, PARTS = "Creature.json", ("CreatureAction.json", "CreatureTrait.json", "CreatureActionAttack.json")
_PART_FIELDS = {"api_v2.creatureaction": "actions", "api_v2.creaturetrait": "traits"}
# Open5e's copy of the Monstrous Menagerie has a space or a line break in place of many of its commas.
_MENAGERIE = ("menagerie", "a5e-mm")
_LOST_COMMA = re.compile(r"(?<=[\w)])[ \n] (?=[\w+])")

# What is left of links in its copy of the 2024 rules, as in "Sphere [Area of Effect]|XPHB|Sphere".
_TAG_DEBRIS = re.compile(r"(?:\b[A-Z][a-z]{1,20} ){0,1}(?:\b[A-Z][a-z]{1,20}|\[Area of Effect\])\|XPHB\|")


def recognises_v1(source: Source) -> bool:
    return any_has(source, "hit_points", "slug|document__slug|actions_json|strength_save|armor_desc")


def recognises_lookalike(source: Source) -> bool:
    """Many collections use version 1's names for most things, and the import notes each field that it passes over."""
    return any_has(source, "name", "hit_points", "armor_class", "strength|actions")


def recognises_v2_data(source: Source) -> bool:
    return any_has(source, "model", "ability_score_strength")


def recognises_v2(source: Source) -> bool:
    return any_has(source, "hit_points", "armor_class", "ability_scores.dexterity")


def read_v1(source: Source) -> Iterator[Found]:
    for number, record in enumerate(records(source), 1):
        where = place(f"record {number}", at(record, "name"))
        yield from attempts(where, lambda record: read_record(_decoded(record), _draft_v1), record)


def read_v2(source: Source) -> Iterator[Found]:
    return read_records(source, _draft_v2)


def read_v2_data(source: Source) -> Iterator[Found]:
    tables = (source, *(Source(name, source.beside(name), source.system) for name in PARTS[:2]))
    rows = [row for table in tables for row in records(table)]
    parts: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for row in rows:
        if field := _PART_FIELDS.get(printed(at(row, "model"))):
            parts[printed(row.get("parent")), field].append(row)
    for number, row in enumerate(rows, 1):
        if at(row, "model") == "api_v2.creature":
            where = place(f"record {number}", row.get("name"))
            own = {field: parts.get((printed(row["pk"]), field), []) for field in _PART_FIELDS.values()}
            yield from attempts(where, lambda row, own: read_draft(_draft_v2(_as_served(row | own))), row, own)
    if not any(field == "actions" for _, field in parts):
        yield Noted(CREATURES, f"its creatures have no actions: those are in {PARTS[0]}, which must be beside it")


def _as_served(row: Record) -> Record:
    """A row of the database as the API would give it."""

    def under(prefix: str) -> Record:
        return {key.removeprefix(prefix): value for key, value in row.items() if key.startswith(prefix)}

    def served(action: Record) -> Record:
        usage = {"type": action.get("uses_type"), "param": action.get("uses_param")}
        renamed = {"limited_to_form": "form_condition", "legendary_action_cost": "legendary_cost"}
        return {"usage_limits": usage, **{new: action.get(old) for new, old in renamed.items()}, **action}

    return {
        **row,
        "ability_scores": under("ability_score_"),
        "saving_throws": under("saving_throw_"),
        "skill_bonuses": under("skill_bonus_"),
        "speed": {way: row.get(way) for way in (*phrases.MOVEMENTS, "hover")},
        "languages": row.get("languages_desc"),
        "actions": list(map(served, row["actions"])),
    }


def _decoded(record: Record) -> Record:
    """The project's own data files keep each list as JSON within a string, under a key such as `actions_json`."""
    held = {key.removesuffix("_json"): value for key, value in record.items() if key.endswith("_json")}
    return {
        **record,
        **{key: json.loads(value or "null") if isinstance(value, str) else value for key, value in held.items()},
    }


def _draft_v1(record: Record) -> Draft:
    book = record.get("document__slug")
    return Draft(
        **_common(record),
        scores=[printed(record.get(score)) for score in ABILITY_NAMES],
        saves=printed({score: record.get(f"{score}_save") for score in ABILITY_NAMES}),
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
    actions = sorted(record.get("actions") or (), key=_position)
    ranges = phrases.distances({sense: record.get(f"{sense}_range") for sense in phrases.SENSES})
    return Draft(
        **_common(record),
        scores=[printed(record["ability_scores"].get(score)) for score in ABILITY_NAMES],
        initiative=printed(record.get("initiative_bonus")),
        saves=printed(record.get("saving_throws")),
        skills=printed(record.get("skill_bonuses")),
        vulnerabilities=_defence(defences, "damage_vulnerabilities"),
        resistances=_defence(defences, "damage_resistances"),
        immunities=_defence(defences, "damage_immunities"),
        condition_immunities=_defence(defences, "condition_immunities"),
        senses=printed([ranges, {"passive Perception": record.get("passive_perception")}]),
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
    return {
        "name": printed(record["name"]),
        "kind": f"{_field(record.get('size'), 'name')} {_field(record.get('type'), 'name')}",
        "ac": printed(record["armor_class"]),
        "hp": printed(record["hit_points"]) + (f" ({hit_dice})" if hit_dice else ""),
        "speed": speeds(speed) if isinstance(speed, dict) else printed(speed),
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
    text = _TAG_DEBRIS.sub("", text).replace("HitomThe ", "Hit or Miss: The ")
    return _LOST_COMMA.sub(", ", text) if book in _MENAGERIE else text


def _section(action: Record) -> Section:
    return _ACTION_TYPES.get(keyword(action.get("action_type")), "action")


def _position(action: Record) -> tuple[int, int]:
    """Each section numbers its own actions."""
    return get_args(Section).index(_section(action)), whole(action.get("order_in_statblock") or action.get("order"))


def _action(action: Record, book: str) -> Entry:
    section, heading, text = _section(action), printed(action.get("name")), _description(action, book)
    usage = action.get("usage_limits") or {}
    if (limit := keyword(usage.get("type"))) == "recharge_after_rest":
        heading += " (Recharges after a Short or Long Rest)"
    elif limit in _USAGES and usage.get("param"):
        heading += f" ({_USAGES[limit].format(usage['param'])})"
    if form := printed(action.get("limited_to_form")):
        text += f" ({form})"
    if section == "legendary" and whole(action.get("legendary_action_cost")) > 1:
        heading += f" (Costs {action['legendary_action_cost']} Actions)"
    return Entry(heading, text, section)
