"""A monster as the 5e-bits database lays it out. The bestiary package and the importer both hold these."""

from collections.abc import Mapping
from typing import Any

from rules.core.body import ABILITY_NAMES
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.prose import regular
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section

Record = Mapping[str, Any]

SECTIONS: dict[str, Section] = {
    "special_abilities": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}


def draft_from_5e_bits(record: Record) -> Draft:
    proficiencies = [(item["proficiency"]["name"], item["value"]) for item in record.get("proficiencies") or ()]
    return Draft(
        name=record["name"],
        kind=f"{record.get('size', '')} {record.get('type', '')}",
        ac=_armour_class(record["armor_class"]),
        hp=f"{record['hit_points']} ({record.get('hit_points_roll', '')})",
        speed=speeds(record.get("speed") or {}),
        scores=[str(record[score]) for score in ABILITY_NAMES],
        saves=_bonuses(proficiencies, "Saving Throw: "),
        skills=_bonuses(proficiencies, "Skill: "),
        vulnerabilities=_names(record.get("damage_vulnerabilities")),
        resistances=_names(record.get("damage_resistances")),
        immunities=_names(record.get("damage_immunities")),
        condition_immunities=_names(record.get("condition_immunities")),
        senses=_phrases(record.get("senses") or {}),
        languages=record.get("languages") or "",
        challenge=f"{record.get('challenge_rating', '')}" + (f" ({record['xp']} XP)" if "xp" in record else ""),
        entries=[
            Entry(item["name"] + _usage(item.get("usage") or {}), _description(item), section)
            for key, section in SECTIONS.items()
            for item in record.get(key) or ()
        ],
    )


def _armour_class(listed: Any) -> str:
    """Worn armour counts wherever it is listed. A spell or a condition does not."""
    if not isinstance(listed, list):
        return str(listed)
    return str(next((item for item in listed if item.get("type") == "armor"), listed[0])["value"])


def speeds(ways: Record) -> str:
    """Walking comes first, whatever the order of the keys. A bare number is in feet."""
    ordered = sorted(ways.items(), key=lambda way: (way[0] != "walk", way[0] == "hover"))
    given = {way: far for way, far in ordered if way != "unit" and str(far) not in ("None", "False", "")}
    in_feet = {way: f"{far} ft." if str(far).isdecimal() else far for way, far in given.items()}
    return _phrases(in_feet).removeprefix("walk ")


def _phrases(values: Record) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {value}".removesuffix(" True") for key, value in values.items())


def _bonuses(proficiencies: list[tuple[str, int]], prefix: str) -> str:
    return ", ".join(f"{name.removeprefix(prefix)} {bonus}" for name, bonus in proficiencies if name.startswith(prefix))


def _names(items: Any) -> str:
    return "; ".join(item if isinstance(item, str) else item["name"] for item in items or ())


def _description(item: Record) -> str:
    """A creature with one innate spell has its limit only on the spell."""
    text: str = item.get("desc") or ""
    spells = (item.get("spellcasting") or {}).get("spells") or []
    if len(spells) == 1 and "/day" not in text and (times := (spells[0].get("usage") or {}).get("times")):
        return f"{text}\n{times}/day: {spells[0]['name'].lower()}"
    return text


def _usage(usage: Record) -> str:
    match kind := regular(str(usage.get("type") or "")).strip("."):
        case "per day":
            return f" ({usage['times']}/Day)"
        case "recharge on roll":
            return f" (Recharge {usage['min_value']})"
        case "recharge after rest":
            return f" (Recharges after a {' or '.join(usage.get('rest_types') or ['short'])} rest)"
    return f" ({kind})" if kind else ""
