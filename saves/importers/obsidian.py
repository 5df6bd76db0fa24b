"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, in a note's front matter, or on its own."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import Any

from attrs import evolve

from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.text import fold
from rules.londolon.reader.abilities import Entry, read_heading
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.printing import draft_of
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft, read_creature
from rules.londolon.statblock import Section
from saves.importers.base import Derived, Found, Skipped, Source, attempt, place, printed
from saves.importers.safe_yaml import BadYaml, load_documents

_FENCE = re.compile(r"(?P<margin>[> \t]{0,20})(?:`{3,9}|~{3,9}) ?statblock\s*$")
_FENCE_END = re.compile(r"[> \t]{0,20}(?:```|~~~)")
_FLAGGED = re.compile(r"^statblock: {0,9}[\"']?true", re.M | re.I)
_OTHER_GAMES = re.compile(r"Pathfinder|13th Age|Fate Core|Daggerheart")
_BARE_KEYS = tuple(
    re.compile(rf"^(?:- |  )?\"?(?:{keys})\"?:", re.M) for keys in ("name|monster", "hp|stats|actions|extends|monster")
)
_LINES = {
    **{key: key for key in ("ac", "speed", "saves", "senses", "languages", "condition_immunities")},
    **{f"damage_{key}": key for key in ("vulnerabilities", "resistances", "immunities")},
    "skillsaves": "skills",
    "cr": "challenge",
    "modifier": "initiative",
    "legendary_description": "legendary",
}
_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "legendary",
    "lair_actions": "lair",
}


def recognises(source: Source) -> bool:
    return next(_blocks(source.text), None) is not None


def read(source: Source) -> Iterator[Found]:
    note = PurePath(source.name).stem if source.name.lower().endswith(".md") else ""
    defined: set[str] = set()
    for line, text in _blocks(source.text):
        try:
            documents = load_documents(text)
        except BadYaml as error:
            yield Skipped(f"line {line + error.lines_in}", str(error))
            continue
        for record in (each for item in documents for each in (item if isinstance(item, list) else [item]) if each):
            where = place(f"line {line}", record.get("name") if isinstance(record, dict) else None)
            found = attempt(where, _found, record, note, where)
            if isinstance(found, Creature):
                defined.add(fold(found.name))
            # A note may define a creature in its front matter, and name it again in a fence only to show it.
            if not (isinstance(found, Derived) and len(record) == 1 and fold(found.base) in defined):
                yield found


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each block's first line, and its YAML."""
    text = text.replace("\xa0", " ")
    lines = text.split("\n")
    fenced = list(_fenced(lines))
    closing = next((at for at, line in enumerate(lines) if at and line.rstrip() == "---"), 0)
    front = "\n".join(lines[1:closing]) if lines[0].rstrip() == "---" else ""
    if _FLAGGED.search(front) or (not fenced and _is_bare(front) and not _is_bare("\n".join(lines[closing:]))):
        yield 2, front
    elif not fenced and _is_bare(text) and not text.lstrip().startswith(("{", "<")):
        yield 1, text
    yield from fenced


def _is_bare(text: str) -> bool:
    return all(keys.search(text) for keys in _BARE_KEYS)


def _fenced(lines: list[str]) -> Iterator[tuple[int, str]]:
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if opening := _FENCE.match(line):
            body = []
            for _, inner in numbered:
                if _FENCE_END.match(inner):
                    break
                body.append(inner[len(opening["margin"]) :])
            yield number + 1, "\n".join(body)


def _found(record: Record, note: str, where: str) -> Creature | Derived:
    if other_game := _OTHER_GAMES.search(printed(record.get("layout"))):
        raise NotUnderstood(f"its layout is for {other_game[0]}, not the fifth edition")
    base = record.get("extends") or record.get("monster") or record.get("creature")
    if base:
        return Derived(
            where, one_line(printed(base[0] if isinstance(base, list) else base)), partial(_extended, record)
        )
    if not any(re.search(r"\d", printed(record.get(key))) for key in ("hp", "ac", "stats", "actions")):
        raise NotUnderstood("it has no hit points, armour class, scores or actions")
    return read_creature(_changed(Draft(name=note), record))


def _extended(record: Record, base: Creature) -> Creature:
    return read_creature(_changed(draft_of(base), record))


def _changed(draft: Draft, record: Record) -> Draft:
    given = {key: printed(value) for key, value in record.items()}
    given |= {key: _bonuses(record[key]) for key in ("saves", "skillsaves") if key in record}
    changes: dict[str, Any] = {field: given[key] for key, field in _LINES.items() if given.get(key)}
    size, _, kind = draft.kind.partition(" ")
    if given.get("hp") or given.get("hit_dice"):
        changes["hp"] = f"{given.get('hp', '')} {given.get('hit_dice', '')}"
    if given.get("stats"):
        changes["scores"] = [score.strip() for score in given["stats"].split(",")]
    return evolve(
        draft,
        name=given.get("name") or draft.name,
        kind=f"{given.get('size') or size} {given.get('type') or kind}",
        entries=_entries(list(draft.entries), record),
        **changes,
    )


def _bonuses(items: Any) -> str:
    """Each is `stealth: 4`, or has a `name` and a `desc`."""
    named = isinstance(items, list) and all(isinstance(item, dict) and "name" in item for item in items)
    return printed([{printed(item["name"]): item.get("desc")} for item in items] if named else items)


def _entries(entries: list[Entry], record: Record) -> list[Entry]:
    """An ability replaces an inherited one of the same name. `actions+` adds, and `actions-` takes away."""
    for key, section in _SECTIONS.items():
        added = [_entry(item, section) for item in (*(record.get(key) or ()), *(record.get(f"{key}+") or ()))]
        dropped = {
            _identity(each) for each in (*added, *(_entry(item, section) for item in record.get(f"{key}-") or ()))
        }
        entries = [entry for entry in entries if _identity(entry) not in dropped] + added
    spells = record.get("spells") or []
    if printed(spells) and not any("Spellcasting" in entry.heading and ":" in entry.text for entry in entries):
        items = (_spell_line(item) for item in (spells if isinstance(spells, list) else [spells]))
        entries.append(Entry("Spellcasting", "\n".join(items), "trait"))
    return entries


def _identity(entry: Entry) -> tuple[str, Section]:
    return fold(read_heading(entry.heading).name), entry.section


def _entry(item: Any, section: Section) -> Entry:
    if isinstance(item, dict):
        return Entry(printed(item.get("name")), printed(item.get("desc")), section)
    heading, *text = item if isinstance(item, list) else item.split(". ", 1)
    return Entry(printed(heading), printed(text), section)


def _spell_line(item: Any) -> str:
    # YAML takes "1st level (4 slots): shield" for a mapping.
    return printed({f"{key}:": spells or " " for key, spells in item.items()} if isinstance(item, dict) else item)
