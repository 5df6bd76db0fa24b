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
from saves.importers.records import any_has, at, keyword, printed, read_records, whole

_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
}
# What opens a section may be a rule, such as how many reactions it has.
_HEADERS = {"action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions", "mythic": "Mythic Actions"}
_SIZES = {size[0]: size for size in SIZES}
# The head of each list of spells. A key such as "3e" gives the number, and "e" is for each.
_LISTS = {"constant": "Constant", "will": "At will", "ritual": "Rituals"}
_COUNTED_LISTS = {
    "recharge": "Recharge {}",
    "legendary": "{} legendary actions",
    "charges": "{} charges",
    "rest": "{}/rest",
    "restLong": "{}/long rest",
    "daily": "{}/day",
    "weekly": "{}/week",
    "monthly": "{}/month",
    "yearly": "{}/year",
}
# Its prose says the same.
_REPEATED = ("legendaryActionsLair", "summonedBySpell", "summonedBySpellLevel", "dragonCastingColor")


def recognises(source: Source) -> bool:
    return any_has(source, "name", "source", "hp.average|hp.special|_copy.name") or any_has(source, "hp.formula", "str")


def read(source: Source) -> Iterator[Found]:
    groups = at(source.json, "legendaryGroup")
    lairs = {printed(at(each, "name")): each for each in groups} if isinstance(groups, list) else {}
    return read_records(source, partial(_found, lairs), ignoring=_REPEATED)


def _found(lairs: Record, monster: Record) -> list[Found]:
    if "_copy" not in monster:
        return _read(_changed(Draft(name=""), monster), monster, lairs)
    base = one_line(monster["_copy"]["name"])
    return [Derived(place("monster", monster["name"]), (base,), partial(_copy, monster, lairs))]


def _read(draft: Draft, monster: Record, lairs: Record) -> list[Found]:
    """With its lair's actions, which a book keeps apart from its monsters, or in another file."""
    group = printed(at(monster, "legendaryGroup.name"))
    if group and group not in lairs:
        return [*read_draft(draft), Noted(one_line(draft.name), "its lair is not in this file, so is left out")]
    listed = (each for part in _listed(at(lairs.get(group), "lairActions")) for each in _listed(at(part, "items")))
    lair = [
        Entry(printed(at(each, "name")) or f"Lair Action {number}", _body(each), "lair")
        for number, each in enumerate(listed, 1)
    ]
    return read_draft(evolve(draft, entries=[*draft.entries, *lair]))


def _changed(draft: Draft, monster: Record) -> Draft:
    size, _, kind = draft.kind.partition(" ")
    challenge = _inner(monster.get("cr"), "cr")
    lines: dict[str, Any] = {
        "name": printed(monster["name"]),
        "kind": f"{_SIZES.get(keyword(monster.get('size'))[:1], size)} {_inner(monster.get('type'), 'type') or kind}",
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
    scores = [_inner(monster.get(ability), ability) or old for ability, old in zip(ABILITIES, inherited, strict=True)]
    replaced = {section for key, section in _SECTIONS.items() if key in monster}
    entries = [
        *(entry for entry in draft.entries if entry.section not in replaced),
        *(_entry(item, section) for key, section in _SECTIONS.items() for item in monster.get(key) or ()),
        *map(_spellcasting, monster.get("spellcasting") or ()),
        *(Entry(name, text, "trait") for key, name in _HEADERS.items() if (text := _text(monster.get(f"{key}Header")))),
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
    name = printed(at(entries, "name")).rstrip(".:")
    return f"{name}. " * bool(name) + _body(entries)


def _body(entry: Any) -> str:
    if not isinstance(entry, dict):
        return printed(entry)
    return _text([entry[key] for key in ("entry", "entries", "items", "rows") if key in entry])


def _entry(item: Record, section: Section) -> Entry:
    return Entry(printed(item.get("name")), _text(item.get("entries")), section)


def _spellcasting(casting: Record) -> Entry:
    # A hidden list is told in the prose. Plain Spellcasting shows it all the same, as that is easier to read.
    heading = read_heading(printed(casting.get("name")))
    hidden = () if "Spellcasting" in heading.name and not heading.limit else casting.get("hidden") or ()
    shown = {key: held for key, held in casting.items() if key not in hidden}
    lists = {head: shown.get(key) for key, head in _LISTS.items()}
    for key, head in _COUNTED_LISTS.items():
        for uses, spells in (shown.get(key) or {}).items():
            lists[head.format(uses.rstrip("e")) + " each" * uses.endswith("e")] = spells
    for level, held in (shown.get("spells") or {}).items():
        lists[phrases.level_list(int(level), whole(held.get("slots")))] = held.get("spells")
    lines = [
        f"{head}: {printed([_inner(each, 'entry') for each in spells])}" for head, spells in lists.items() if spells
    ]
    text = _text([casting.get("headerEntries"), lines, casting.get("footerEntries")])
    return Entry(printed(casting.get("name")), text, _SECTIONS.get(keyword(casting.get("displayAs")), "trait"))


def _copy(monster: Record, lairs: Record, bases: list[Creature]) -> list[Found]:
    """A monster that is another with some fields replaced, and then some edits."""
    draft = _changed(draft_of(bases[0]), monster)
    entries, is_partial = list(draft.entries), bool({"_templates", "_trait"} & set(monster["_copy"]))
    for key, edits in (monster["_copy"].get("_mod") or {}).items():
        for edit in _listed(edits):
            edited = _edited(entries, key, edit) if isinstance(edit, dict) else None
            entries, is_partial = entries if edited is None else edited, is_partial or edited is None
    found = _read(evolve(draft, entries=entries), monster, lairs)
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
