"""Reading a file, a folder or pasted text, whatever its format."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from attrs import evolve

from rules.core.encounter import Creature
from rules.core.library.creature_store import CreatureStore
from rules.core.text import either, fold, listed, shorten
from rules.registry import load_system
from saves.errors import SaveError, explain
from saves.importers import open5e, workbook
from saves.importers.base import (
    MOST_BYTES,
    MOST_MEGABYTES,
    Derived,
    Found,
    Group,
    Imported,
    Noted,
    Skipped,
    Source,
    attempts,
)
from saves.importers.formats import FORMATS, Format
from saves.importers.refusals import binary_kind, unknown_kind
from saves.plaintext import decode, with_bare_newlines

_FOLDER_SUFFIXES = (
    *(".md", ".markdown", ".txt", ".yaml", ".yml", ".json", ".monster", ".db"),
    *(".xml", ".csv", ".tsv", ".xlsx", ".toml"),
)

_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
# Text copied from a chat or a web page may still be in its Markdown fence. Obsidian's own fences say what they hold.
_IN_A_FENCE = re.compile(r"\s*```(?!statblock)\w*(\n(?:[^`]++|`(?!``))*+)```\s*")

# Told how many records have been read so far.
Progress = Callable[[int], None]


def read_path(
    path: Path, system: str, progress: Progress | None = None, store: CreatureStore | None = None
) -> Imported:
    """Read a file, or a folder and those within it. Raises SaveError if no creature is found.

    A creature that extends another looks for it in what was read, then on the `store`, then in the bestiary.
    """
    if not path.is_dir():
        return _read(_file(main_file(path), system), progress, store)
    formats: list[str] = []
    found = _gather(_read_folder(path, system, formats), str(path), system, progress, store)
    return evolve(found, format=listed(dict.fromkeys(formats)))


def read_text(
    text: str, source: str, system: str, progress: Progress | None = None, store: CreatureStore | None = None
) -> Imported:
    """As `read_path`. `source` names the text in messages."""
    _check_size(len(text), source)
    return _read(_source(text, source, system), progress, store)


def main_file(path: Path) -> Path:
    """The file that is read in place of this one, where a format is spread over several."""
    main = path.parent / open5e.CREATURES
    return main if path.name in open5e.PARTS and main.is_file() else path


def _read(source: Source, progress: Progress | None, store: CreatureStore | None) -> Imported:
    known = _recognise(source)
    if known is None:
        raise source.unreadable(unknown_kind(source))
    return evolve(_gather(known.read(source), source.name, source.system, progress, store), format=known.name)


def _source(text: str, name: str, system: str) -> Source:
    text = with_bare_newlines(_TERMINAL_COLOUR.sub("", text.removeprefix("\ufeff")))
    return Source(name, fenced[1] if (fenced := _IN_A_FENCE.fullmatch(text)) else text, system)


def _check_size(size: int, source: str) -> None:
    if size > MOST_BYTES:
        raise SaveError(f"Cannot import {source}: the limit is {MOST_MEGABYTES} MB in an imported file")


def _file(path: Path, system: str) -> Source:
    try:
        _check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SaveError(f"Cannot open {path}: {explain(error)}") from None
    _check_size(len(data), str(path))
    if workbook.is_workbook(data):
        return Source(str(path), "", system, data)
    if kind := binary_kind(data):
        raise SaveError(f"Cannot import {path}: {kind}")

    def beside(name: str) -> str:
        return _file(other, system).text if (other := path.parent / name).is_file() else ""

    return evolve(_source(decode(data, str(path)), str(path), system), beside=beside)


def _recognise(source: Source) -> Format | None:
    """Raises OtherSystem only if that system would get something from the file."""
    known = next((each for each in FORMATS if each.recognises(source)), None)
    if known is None or not known.systems or source.system in known.systems:
        return known
    refused: list[Skipped] = []
    for item in known.read(evolve(source, system=known.systems[0])):
        if not isinstance(item, Skipped):
            raise source.meant_for(known.systems[0], f"it is {known.name}, which is for {either(known.systems)}")
        refused.append(item)
    cause = f"{refused[0].where}: {refused[0].why}" if refused else "it holds no creatures"
    raise source.unreadable(f"it seems to be {known.name}, but {cause}")


def _read_folder(folder: Path, system: str, formats: list[str]) -> Iterator[Found]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if any(part.startswith((".", "~$")) for part in inside.parts) or not path.is_file() or main_file(path) != path:
            continue
        try:
            source = _file(path, system) if path.suffix.lower() in _FOLDER_SUFFIXES else None
            if source is None or (known := _recognise(source)) is None:
                yield Noted(str(inside), "passed over, as no creature in a known format was found there")
                continue
            formats.append(known.name)
            for item in known.read(source):
                yield evolve(item, where=f"{inside}, {item.where}") if isinstance(item, Skipped | Derived) else item
        except SaveError as error:
            yield Skipped(str(inside), str(error).partition(str(path))[2].lstrip(": ") or str(error))


def _gather(
    items: Iterable[Found], source: str, system: str, progress: Progress | None, store: CreatureStore | None
) -> Imported:
    found = []
    for item in items:
        found.append(item)
        if progress:
            progress(len(found))
    if any(isinstance(item, Derived) for item in found):
        found += _derive(found, [store or CreatureStore(), load_system(system).bestiary()])
    creatures = tuple(item for item in found if isinstance(item, Creature))
    groups = tuple(item for item in found if isinstance(item, Group))
    skipped = tuple(item for item in found if isinstance(item, Skipped))
    if not creatures and not groups:
        first = min(skipped, key=lambda each: isinstance(each, Noted), default=None)
        cause = f": {first.where}: {first.why}" if first else ""
        raise SaveError(f"Found no creatures in {source}{cause}")
    return Imported("", creatures, groups, skipped)


def _derive(found: list[Found], shelves: list[CreatureStore]) -> list[Found]:
    known = {fold(item.name): item for item in found if isinstance(item, Creature)}
    ready = deque(item for item in found if isinstance(item, Derived))
    waiting: dict[str, list[Derived]] = defaultdict(list)
    built: list[Found] = []
    sought: set[str] = set()

    def learn(name: str, creature: Creature) -> None:
        known.setdefault(name, creature)
        ready.extend(waiting.pop(name, ()))

    while ready or waiting.keys() - sought:
        if not ready:
            # Only now is it sure that the import will not give these.
            for name in [name for name in waiting if name not in sought]:
                sought.add(name)
                if base := next(filter(None, (shelf.creature(name) for shelf in shelves)), None):
                    learn(name, base)
            continue
        child = ready.popleft()
        names = [fold(name) for name in child.bases]
        if missing := [name for name in names if name not in known]:
            waiting[missing[0]].append(child)
            continue
        built += (results := attempts(child.where, child.build, [known[name] for name in names]))
        if isinstance(results[0], Creature):
            learn(fold(results[0].name), results[0])
    orphans = (
        (child, base)
        for name, children in waiting.items()
        for child in children
        for base in child.bases
        if fold(base) == name
    )
    return built + [
        Skipped(child.where, f'it extends "{shorten(base)}", which is not known') for child, base in orphans
    ]
