"""A 5etools bestiary. Its tags are left in the prose, for the reader to strip."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve

from rules.core.body import ABILITIES, SIZES
from rules.core.encounter import Creature
from rules.londolon.reader.abilities import Entry, read_heading
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.printing import draft_of
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section
from saves.importers import phrases
from saves.importers.base import Derived, Found, Noted, Source, place
from saves.importers.checks import read_draft
from saves.importers.records import any_has, at, printed, read_records, whole

_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
}
_SIZES = {size[0].upper(): size for size in SIZES}
# Spells by how often they can be cast. Uses for each rest are counted by the day.
_LIMITED = ("daily", "rest", "restLong")


def recognises(source: Source) -> bool:
    return any_has(source, "name", "source", "hp.average|hp.special|_copy.name") or any_has(source, "hp.formula", "str")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, _found)


def _found(monster: Record) -> Draft | list[Found]:
    if "_copy" not in monster:
        return _changed(Draft(name=""), monster)
    return [Derived(place("monster", monster["name"]), (one_line(monster["_copy"]["name"]),), partial(_copy, monster))]


def _changed(draft: Draft, monster: Record) -> Draft:
    size, _, kind = draft.kind.partition(" ")
    challenge = _inner(monster.get("cr"), "cr")
    lines: dict[str, Any] = {
        "name": printed(monster["name"]),
        "kind": f"{_SIZES.get(printed(monster.get('size'))[:1], size)} {_inner(monster.get('type'), 'type') or kind}",
        "ac": _inner(next(iter(_listed(monster.get("ac"))), None), "ac"),
        "hp": printed(at(monster, "hp.special"))
        or printed([at(monster, "hp.average"), at(monster, "hp.formula")], " "),
        "speed": _speed(monster.get("speed")),
        "initiative": _initiative(monster, challenge),
        "saves": printed(monster.get("save")),
        "skills": printed({**(monster.get("skill") or {}), "other": None}),
        "vulnerabilities": _defences(monster, "vulnerable"),
        "resistances": _defences(monster, "resist"),
        "immunities": _defences(monster, "immune"),
        "condition_immunities": _defences(monster, "conditionImmune"),
        "senses": printed([monster.get("senses"), {"passive Perception": monster.get("passive")}]),
        "languages": printed(monster.get("languages")),
        "challenge": challenge,
        "legendary": _text(monster.get("legendaryHeader")),
    }
    if count := monster.get("legendaryActions"):
        lines["legendary"] = f"{count} legendary actions"
    inherited = draft.scores or [""] * len(ABILITIES)
    scores = [printed(monster.get(ability)) or old for ability, old in zip(ABILITIES, inherited, strict=True)]
    replaced = {section for key, section in _SECTIONS.items() if key in monster}
    entries = [
        *(entry for entry in draft.entries if entry.section not in replaced),
        *(_entry(item, section) for key, section in _SECTIONS.items() for item in monster.get(key) or ()),
        *map(_spellcasting, monster.get("spellcasting") or ()),
    ]
    return evolve(draft, scores=scores, entries=entries, **{field: text for field, text in lines.items() if text})


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _inner(value: Any, key: str) -> str:
    """Many a field is either plain, or an object with the plain value under the field's own name."""
    if isinstance(value, dict):
        return _inner(value.get(key) or value.get("special") or next(iter(value.get("choose") or ()), None), key)
    return printed(value)


def _speed(speed: Any) -> str:
    if not isinstance(speed, dict):
        return printed(speed)
    # True stands for "as fast as it walks".
    feet = {way: _inner(speed.get("walk" if speed.get(way) is True else way), "number") for way in phrases.MOVEMENTS}
    return phrases.speeds(feet, hover=bool(speed.get("canHover")))


def _initiative(monster: Record, challenge: str) -> str:
    if times := whole(at(monster, "initiative.proficiency")):
        return str(phrases.modifier(monster["dex"]) + times * proficiency_for(challenge))
    return _inner(monster.get("initiative"), "initiative")


def _defences(holder: Record, key: str) -> str:
    def qualified(group: Record) -> str:
        types = _defences(group, key).replace(";", ",")
        return printed([group.get("preNote"), types, group.get("note"), group.get("special")], " ")

    return "; ".join(qualified(item) if isinstance(item, dict) else item for item in holder.get(key) or ())


def _text(entries: Any) -> str:
    """Entries nest as lists, tables and named items."""
    if isinstance(entries, list):
        return "\n".join(map(_text, entries))
    if not isinstance(entries, dict):
        return printed(entries)
    body = _text([entries[key] for key in ("entry", "entries", "items", "rows") if key in entries])
    return f"{entries['name'].rstrip('.:')}. {body}" if "name" in entries else body


def _entry(item: Record, section: Section) -> Entry:
    return Entry(printed(item.get("name")), _text(item.get("entries")), section)


def _spellcasting(casting: Record) -> Entry:
    lists = {"At will": casting.get("will")}
    for key in _LIMITED:
        lists |= {
            phrases.daily_list(whole(uses.rstrip("e"))): spells for uses, spells in (casting.get(key) or {}).items()
        }
    for level, held in (casting.get("spells") or {}).items():
        lists[phrases.level_list(int(level), whole(held.get("slots")))] = held.get("spells")
    lines = [
        f"{head}: {printed([_inner(each, 'entry') for each in spells])}" for head, spells in lists.items() if spells
    ]
    text = _text([casting.get("headerEntries"), lines, casting.get("footerEntries")])
    return Entry(printed(casting.get("name")), text, _SECTIONS.get(casting.get("displayAs", ""), "trait"))


def _copy(monster: Record, bases: list[Creature]) -> list[Found]:
    """A monster that is another with some fields replaced, and then some edits."""
    draft = _changed(draft_of(bases[0]), monster)
    entries, is_partial = list(draft.entries), bool({"_templates", "_trait"} & set(monster["_copy"]))
    for key, edits in (monster["_copy"].get("_mod") or {}).items():
        for edit in _listed(edits):
            edited = _edited(entries, key, edit) if isinstance(edit, dict) else None
            entries, is_partial = entries if edited is None else edited, is_partial or edited is None
    found = read_draft(evolve(draft, entries=entries))
    return [
        *found,
        *[Noted(one_line(draft.name), "some of its changes to the monster that it copies are not made")] * is_partial,
    ]


def _edited(entries: list[Entry], key: str, edit: Record) -> list[Entry] | None:
    section = _SECTIONS.get(key)
    if edit["mode"] == "replaceTxt" and (section or key == "*"):
        # The file gives a pattern, but a stranger's pattern could run for ever. Nearly all are plain words.
        words = re.compile(re.escape(edit["replace"]), re.I if "i" in edit.get("flags", "") else 0)
        return [
            evolve(each, text=words.sub(lambda _: edit["with"], each.text)) if section in (None, each.section) else each
            for each in entries
        ]
    if section is None or not edit["mode"].endswith("Arr"):
        return None
    dropped = [read_heading(name).name for name in _listed(edit.get("replace") or edit.get("names"))]
    kept = [each for each in entries if each.section != section or read_heading(each.heading).name not in dropped]
    added = [_entry(item, section) for item in _listed(edit.get("items"))]
    return added + kept if edit["mode"] == "prependArr" else kept + added
