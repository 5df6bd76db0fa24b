"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, in a note's front matter, or on its own."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from attrs import evolve, fields

from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.text import fold
from rules.londolon.reader.abilities import Entry, read_heading
from rules.londolon.reader.codes import without_links
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.printing import draft_of
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft, read_creature
from rules.londolon.statblock import Section
from saves.importers.base import Derived, Found, Skipped, Source, attempts, place
from saves.importers.records import at, printed, read_record
from saves.importers.safe_yaml import BadYaml, load_documents
from saves.importers.statblock_text import reading as statblock_text

_FENCE = re.compile(r"(?P<margin>[> \t]{0,20})(?:`{3,9}|~{3,9}) ?statblock\s*$")
_FENCE_END = re.compile(r"[> \t]{0,20}(?:```|~~~)")
_FLAGGED = re.compile(r"^statblock: {0,9}[\"']?true", re.M | re.I)
_OTHER_GAMES = re.compile(
    r"Pathfinder|PF\d|13th Age|Fate Core|Daggerheart|Bunkers|BFRPG|Basic Fantasy"
    r"|\bOS[ER]\b|Shadowdark|Cthulhu|Savage|Cairn"
)
# A layout may have any name, but the fifth edition has none of these fields.
_OTHER_FIELDS = {"thac0", "morale", "save_as", "no_appearing", "fage_stats", "abilityMods", "stress", "aspects"}
_COLUMN_BREAK = re.compile(r"^ *\[column-break\] *$", re.M)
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
            documents = load_documents(_COLUMN_BREAK.sub("", without_links(text)))
        except BadYaml as error:
            yield Skipped(f"line {line + error.lines_in}", str(error))
            continue
        for record in (each for item in documents for each in (item if isinstance(item, list) else [item]) if each):
            where = place(f"line {line}", at(record, "name"))
            found = attempts(where, _found, record, note, where)
            first = found[0]
            if isinstance(first, Creature):
                defined.add(fold(first.name))
                found = found if set(record) & set(_SECTIONS) else _in_full(first, source) or found
            # A note may define a creature in its front matter, and name it again in a fence only to show it.
            if not (isinstance(first, Derived) and len(record) == 1 and fold(first.bases[0]) in defined):
                yield from found


def _in_full(creature: Creature, source: Source) -> list[Found]:
    """Front matter may hold only the figures for an index, of a stat block that the note then prints as text."""
    body = evolve(source, text=source.text.partition("\n---")[2] if source.text.startswith("---") else "")
    found = list(statblock_text.read(body))
    return found if any(isinstance(each, Creature) and each.name == creature.name for each in found) else []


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


def _found(record: Record, note: str, where: str) -> list[Found]:
    other_game = _OTHER_GAMES.search(printed(record.get("layout")))
    if other_game or _OTHER_FIELDS & set(record):
        game = other_game[0] if other_game else "another game"
        raise NotUnderstood(f"its layout is for {game}, not the fifth edition: only 5e layouts are read")
    named = [record.get("monster") or record.get("creature"), record.get("extends")]
    bases = [one_line(printed(name)) for each in named for name in (each if isinstance(each, list) else [each]) if name]
    if bases:
        return [Derived(where, tuple(bases), partial(_extended, record))]
    has_figures = any(re.search(r"\d", printed(record.get(key))) for key in ("hp", "ac", "stats", "actions"))
    if not has_figures and (record.get("hp") or not any(entry.heading for entry in _entries([], record))):
        raise NotUnderstood("it has no hit points, armour class, scores or actions")
    return read_record(record, partial(_changed, Draft(name=note)))


def _extended(record: Record, bases: list[Creature]) -> list[Found]:
    """Where two bases give the same thing, the earlier wins."""
    blank = draft_of(read_creature(Draft(name="Blank")))
    merged, *others = map(draft_of, bases)
    for other in others:
        lacking = (each.name for each in fields(Draft) if getattr(merged, each.name) == getattr(blank, each.name))
        taken: dict[str, Any] = {name: getattr(other, name) for name in lacking}
        merged = evolve(evolve(merged, **taken), entries=_replaced(list(other.entries), merged.entries))
    return read_record(record, partial(_changed, evolve(merged, proficiency="") if record.get("cr") else merged))


def _changed(draft: Draft, record: Record) -> Draft:
    def given(key: str) -> str:
        return _bonuses(record.get(key)) if key.startswith(("saves", "skillsaves")) else printed(record.get(key))

    changes: dict[str, Any] = {
        field: printed([given(key) or getattr(draft, field), given(f"{key}+")], "; ") for key, field in _LINES.items()
    }
    size, _, kind = draft.kind.partition(" ")
    if given("hp") or given("hit_dice"):
        changes["hp"] = f"{given('hp')} {given('hit_dice')}"
    if given("stats"):
        changes["scores"] = [score.strip() for score in given("stats").split(",")]
    return evolve(
        draft,
        name=given("name") or draft.name,
        kind=f"{given('size') or size} {given('type') or kind}",
        entries=_entries(list(draft.entries), record),
        **changes,
    )


def _bonuses(items: Any) -> str:
    """Each is `stealth: 4`, or has a `name` and a `desc`."""
    named = isinstance(items, list) and all(isinstance(item, dict) and "name" in item for item in items)
    return printed([{printed(item["name"]): item.get("desc")} for item in items] if named else items)


def _entries(entries: list[Entry], record: Record) -> list[Entry]:
    """`actions+` adds, `actions-` takes away, and `actions~` changes only what is inherited."""
    for key, section in _SECTIONS.items():
        plain, added, dropped, altered = (
            [_entry(item, section) for item in record.get(key + sign) or ()] for sign in ("", "+", "-", "~")
        )
        inherited, gone = set(map(_identity, entries)), set(map(_identity, dropped))
        kept = [entry for entry in entries if _identity(entry) not in gone]
        entries = _replaced(kept, [*plain, *(each for each in altered if _identity(each) in inherited), *added])
    spells = record.get("spells") or []
    if printed(spells) and not any("Spellcasting" in entry.heading and ":" in entry.text for entry in entries):
        items = (_spell_line(item) for item in (spells if isinstance(spells, list) else [spells]))
        entries.append(Entry("Spellcasting", "\n".join(items), "trait"))
    return entries


def _replaced(entries: list[Entry], newer: Sequence[Entry]) -> list[Entry]:
    """Each of `newer` takes the place of an entry with its name, or else goes last."""
    by_name, old = {_identity(each): each for each in newer}, set(map(_identity, entries))
    return [by_name.get(_identity(each), each) for each in entries] + [
        each for each in newer if _identity(each) not in old
    ]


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
