"""The bytes of a save: one JSON document, with one record to a line so that it can be appended to.

{"format":"affray","version":1,"system":"londolon","steps":[
{"seed":1}
,{...a record...}
]}
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from attrs import define

from saves import migrations
from saves.errors import DamagedSave, SaveError

FORMAT = "affray"
CLOSING = b"]}"
FIRST_RECORD_LINE = 3

compact_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_decode = json.JSONDecoder().raw_decode


def record_line(record: Any) -> bytes:
    return f",{compact_json(record)}\n".encode(errors="backslashreplace")


def lay_out(system: str, seed: int, records: Iterable[Any], version: int | None = None) -> bytes:
    opening = compact_json({"format": FORMAT, "version": version or migrations.VERSION, "system": system, "steps": []})
    head = f"{opening.removesuffix(']}')}\n{compact_json({'seed': seed})}\n".encode()
    return b"".join((head, *map(record_line, records), CLOSING))


def system_of(opening: bytes) -> str:
    """The system that a save's first bytes name, or nothing."""
    named = re.search(rb'"system":\s*"(\w+)"', opening)
    return named[1].decode() if named else ""


@define
class Document:
    """A save as read. Its records are decoded as they are asked for, so a long save is never held twice."""

    path: Path
    system: str
    seed: int
    version: int
    _lines: list[bytes]
    # Whether the file can be appended to as it is.
    in_order: bool
    # Whether part of a record, cut short by a crash or still being written, was left out.
    torn: bool = False
    # Whether an editor has laid it out in its own way, so that we cannot say which line a record is on.
    reformatted: bool = False

    def records(self) -> Iterator[Any]:
        for index, line in enumerate(self._lines):
            try:
                record = _read_line(line)
            except ValueError:
                raise self.damage(index, "it is not a whole step") from None
            yield record

    def rewritten(self) -> bytes:
        """The whole save in the current layout and version."""
        current = (migrations.migrate(self.system, record, self.version) for record in self.records())
        return lay_out(self.system, self.seed, current)

    def damage(self, index: int, why: str) -> DamagedSave:
        sound = lay_out(self.system, self.seed, map(_read_line, self._lines[:index]), self.version)
        where = f"steps[{index + 1}]" if self.reformatted else f"line {FIRST_RECORD_LINE + index}"
        return DamagedSave(self.path, where, why, sound)


def _read_line(line: bytes) -> Any:
    if not line.startswith(b","):
        raise ValueError("a record starts with a comma")
    text = line[1:].decode().strip()
    try:
        record, end = _decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if end < len(text):
        raise ValueError("a record has a line to itself")
    return record


def _is_record(line: bytes) -> bool:
    try:
        _read_line(line)
    except ValueError:
        return False
    return True


def read_document(path: Path, data: bytes) -> Document:
    lines = data.split(b"\n")
    as_written = lines[-1] == CLOSING and all(line[:2] == b",{" and line[-1:] == b"}" for line in lines[2:-1])
    if not (as_written and lines[0].endswith(b'"steps":[') and lines[1].startswith(b'{"seed"')):
        try:
            # An editor may have reformatted it, or changed its encoding or line endings.
            whole = json.loads(data)
        except (ValueError, RecursionError) as error:
            return _read_by_line(path, lines, error)
        document = _open(path, whole, None, in_order=False)
        document.reformatted = not all(line.startswith(b",{") for line in lines[2:4] or [b""])
        return document
    return _read_by_line(path, lines, None)


def _read_by_line(path: Path, lines: list[bytes], fault: Exception | None) -> Document:
    try:
        whole = json.loads(b"".join(lines[:2]) + CLOSING)
    except (ValueError, RecursionError) as error:
        if not any(f'"{FORMAT}"'.encode() in line for line in lines[:5]):
            why = "it is not an Affray save" if any(lines) else "the file is empty"
            raise SaveError(f"Cannot open {path}: {why}") from None
        raise DamagedSave(path, f"line {getattr(fault or error, 'lineno', 1)}", "it is not valid JSON", None) from None
    records, tail = lines[2:-1], lines[-1] if len(lines) > 2 else b""
    # A write that was cut short leaves a bad tail with no step after it. Any other bad line is damage.
    while records and records[-1].strip() in (CLOSING, b"") and not tail.strip():
        tail = records.pop()
    torn = tail.strip() not in (CLOSING, b"]", b"}", b"")
    if records and not _is_record(records[-1]):
        records.pop()
        torn = True
    document = _open(path, whole, records, in_order=fault is None and not torn)
    document.torn = torn
    return document


def _open(path: Path, whole: Any, lines: list[bytes] | None, *, in_order: bool) -> Document:
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise SaveError(f"Cannot open {path}: it is not an Affray save")
    match whole:
        case {"version": int(version)} if version > migrations.VERSION:
            known = f"this Affray reads up to version {migrations.VERSION}"
            raise SaveError(f"Cannot open {path}: it is a newer save, version {version}, and {known}")
        case {"version": int(version), "system": str(system), "steps": [{"seed": int(seed)}, *records]} if version > 0:
            if lines is None:
                lines = [b"," + json.dumps(record).encode() for record in records]
            return Document(path, system, seed, version, lines, in_order and version == migrations.VERSION)
    raise DamagedSave(path, "its start", "the version, system or seed is missing or unreadable", None)
