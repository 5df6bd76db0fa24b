"""Reading a file, a folder or pasted text, whatever its format."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from attrs import evolve

from rules.core.encounter import Creature
from rules.core.library.creature_store import CreatureStore
from rules.core.text import either, fold, listed, shorten
from rules.registry import load_system
from saves.errors import SaveError, explain
from saves.importers.base import Derived, Found, Group, Imported, Skipped, Source, attempt
from saves.importers.formats import FORMATS, Format
from saves.plaintext import decode, with_bare_newlines

MOST_MEGABYTES = 50
_MOST_BYTES = MOST_MEGABYTES * 1_000_000
_FOLDER_SUFFIXES = (".md", ".markdown", ".txt", ".yaml", ".yml", ".json", ".xml", ".csv", ".toml")

# Told how many records have been read so far.
Progress = Callable[[int], None]


def read_path(
    path: Path, system: str, progress: Progress | None = None, store: CreatureStore | None = None
) -> Imported:
    """Read a file, or a folder and those within it. Raises SaveError if no creature is found.

    A creature that extends another looks for it in what was read, then on the `store`, then in the bestiary.
    """
    if not path.is_dir():
        return read_text(_text_of(path), str(path), system, progress, store)
    formats: list[str] = []
    found = _gather(_read_folder(path, system, formats), str(path), system, progress, store)
    return evolve(found, format=listed(dict.fromkeys(formats)))


def read_text(
    text: str, source: str, system: str, progress: Progress | None = None, store: CreatureStore | None = None
) -> Imported:
    """As `read_path`. `source` names the text in messages."""
    _check_size(len(text), source)
    given = _source(text, source, system)
    known = _recognise(given)
    if known is None:
        cause = "it holds no creatures in a format that Affray reads" if text.strip() else "it is empty"
        raise given.unreadable(cause)
    return evolve(_gather(known.read(given), source, system, progress, store), format=known.name)


def _source(text: str, name: str, system: str) -> Source:
    return Source(name, with_bare_newlines(text.removeprefix("\ufeff")), system)


def _check_size(size: int, source: str) -> None:
    if size > _MOST_BYTES:
        raise SaveError(f"Cannot import {source}: the limit is {MOST_MEGABYTES} MB in an imported file")


def _text_of(path: Path) -> str:
    try:
        _check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise SaveError(f"Cannot open {path}: {explain(error)}") from None
    _check_size(len(data), str(path))
    return decode(data, str(path))


def _recognise(source: Source) -> Format | None:
    serving_first = sorted(FORMATS, key=lambda each: not each.serves(source.system))
    known = next((each for each in serving_first if each.recognises(source)), None)
    if known and not known.serves(source.system):
        raise source.meant_for(known.systems[0], f"it is {known.name}, which is for {either(known.systems)}")
    return known


def _read_folder(folder: Path, system: str, formats: list[str]) -> Iterator[Found]:
    """Files in no known format are passed over in silence: a vault is mostly ordinary notes."""
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in inside.parts)
        if hidden or path.suffix.lower() not in _FOLDER_SUFFIXES or not path.is_file():
            continue
        try:
            source = _source(_text_of(path), str(path), system)
            if known := _recognise(source):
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
        cause = f": {skipped[0].where}: {skipped[0].why}" if skipped else ""
        raise SaveError(f"Found no creatures in {source}{cause}")
    return Imported("", creatures, groups, skipped)


def _derive(found: list[Found], shelves: list[CreatureStore]) -> list[Creature | Skipped]:
    waiting: dict[str, list[Derived]] = defaultdict(list)
    for item in found:
        if isinstance(item, Derived):
            waiting[fold(item.base)].append(item)
    built: list[Creature | Skipped] = []

    def build_on(bases: list[Creature]) -> None:
        while bases:
            base = bases.pop()
            children = [attempt(child.where, child.build, base) for child in waiting.pop(fold(base.name), ())]
            built.extend(children)
            bases += [child for child in children if isinstance(child, Creature)]

    build_on([item for item in found if isinstance(item, Creature)])
    for store in shelves:
        for name in list(waiting):
            if name in waiting and (base := store.creature(name)):
                build_on([base])
    orphans = (child for children in waiting.values() for child in children)
    return built + [
        Skipped(child.where, f'it extends "{shorten(child.base)}", which is not known') for child in orphans
    ]
