"""Importing: read everything first, then store it in one change, so that a failure leaves the library as it was."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve, frozen

from rules.core.encounter import Creature, Effect
from rules.core.library.creature_store import Band, CreatureStore
from rules.core.roster import MOST_COMBATANTS, draft_of
from rules.core.system import AnySystem
from rules.core.text import fold, listed, plural
from rules.registry import DEFAULT_SYSTEM, load_system
from saves.errors import OtherSystem
from saves.importers.base import Group, Imported, Noted, Skipped
from saves.importers.reading import Progress, main_file, read_path, read_text
from saves.library.store import Library, Tally

Named = TypeVar("Named", Creature, Group)

_MOST_ALIKE = 3


@frozen(slots=False)
class ImportBatch:
    """What some files or a paste held for one system. Nothing is in the library until `store`."""

    system: AnySystem
    # Each source's name, and what it held.
    sources: tuple[tuple[str, Imported], ...]

    @cached_property
    def as_read(self) -> list[Creature]:
        return [creature for _, found in self.sources for creature in found.creatures]

    @cached_property
    def creatures(self) -> list[Creature]:
        """As they are kept. Different creatures with one name are numbered, so that none is lost."""
        return _numbered(self.as_read)

    @cached_property
    def _groups(self) -> list[Group]:
        return [group for _, found in self.sources for group in found.groups]

    @cached_property
    def bands(self) -> list[Band]:
        return [_band(group) for group in _numbered(self._groups) if len(group.members) <= MOST_COMBATANTS]

    @cached_property
    def skipped(self) -> list[Skipped]:
        return [remark for remark in self._remarks() if not isinstance(remark, Noted)]

    @cached_property
    def notes(self) -> list[Skipped]:
        notes = _summed_up([remark for remark in self._remarks() if isinstance(remark, Noted)])
        if numbered := [kept.name for kept, read in zip(self.creatures, self.as_read, strict=True) if kept is not read]:
            notes.append(Noted(listed(dict.fromkeys(numbered)), "numbered, as another in this import has the name"))
        crowds = (group for group in self._groups if len(group.members) > MOST_COMBATANTS)
        return [*notes, *(Noted(each.name, f"over {MOST_COMBATANTS:,} cannot be kept as a group") for each in crowds)]

    def _remarks(self) -> Iterator[Skipped]:
        for source, found in self.sources:
            for remark in found.skipped:
                yield evolve(remark, where=f"{source}, {remark.where}") if len(self.sources) > 1 else remark

    def store(self, *, dry_run: bool = False) -> Tally:
        library = Library(self.system)
        return library.rehearse(self.creatures) if dry_run else library.store(self.creatures, self.bands)

    def headline(self, tally: Tally, *, dry_run: bool = False) -> str:
        counts = {"new": tally.new, "replaced": tally.replaced, "there already": tally.unchanged}
        counts["repeated"] = len(self.creatures) - sum(counts.values())
        detail = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
        what = f"{plural(len(self.creatures), 'creature')} into the {self.system.title} library"
        skipped = f". Skipped {len(self.skipped)}" if self.skipped else ""
        return f"{'Would import' if dry_run else 'Imported'} {what}{f': {detail}' if detail else ''}{skipped}"

    def reply(self, tally: Tally) -> dict[str, Any]:
        sheet_format = self.system.sheet_format()
        return {
            "system": self.system.name,
            "creatures": [
                {"name": read.name, "kept_as": kept.name, "hero": read.hero, **sheet_format.summary(read.sheet)}
                for read, kept in zip(self.as_read, self.creatures, strict=True)
            ],
            "parties": [_band_reply(band) for band in self.bands if band.is_party],
            "encounters": [_band_reply(band) for band in self.bands if not band.is_party],
            "skipped": [{"where": each.where, "why": each.why} for each in self.skipped],
            "notes": [{"where": each.where, "why": each.why} for each in self.notes],
            "new": tally.new,
            "replaced": tally.replaced,
            "unchanged": tally.unchanged,
        }


def _summed_up(notes: Sequence[Skipped]) -> list[Skipped]:
    """Many notes with one reason become one, which names the first few places and counts the rest."""
    places: dict[str, list[str]] = defaultdict(list)
    for note in dict.fromkeys(notes):
        places[note.why].append(note.where)
    return [
        Noted(where, why)
        for why, each in places.items()
        for where in (each if len(each) <= _MOST_ALIKE else [f"{', '.join(each[:2])} and {len(each) - 2:,} more"])
    ]


def _numbered(items: Sequence[Named]) -> list[Named]:
    """The second of a name becomes "Lich (2)", unless it is the same as the first."""
    numbers: dict[str, dict[str, int]] = defaultdict(dict)
    names = Counter(fold(item.name) for item in items)
    kept = []
    for item in items:
        seen = numbers[fold(item.name)]
        number = seen.setdefault(repr(item), len(seen) + 1) if names[fold(item.name)] > 1 else 1
        kept.append(item if number == 1 else evolve(item, name=f"{item.name} ({number})"))
    return kept


def _band(group: Group) -> Band:
    members = (
        evolve(
            draft_of(one),
            id=at + 1,
            hidden=at in group.hidden,
            effects=tuple(map(Effect, group.conditions.get(at, ()))),
        )
        for at, one in enumerate(group.members)
    )
    return Band(group.name, tuple(members))


def _band_reply(band: Band) -> dict[str, Any]:
    return {"name": band.name, "members": [one.name for one in band.members]}


class _WithEarlier(CreatureStore):
    """A creature may extend one from an earlier file of the same import, or else one in the library."""

    def __init__(self, library: Library) -> None:
        self.earlier: dict[str, Creature] = {}
        self._library = library

    def creature(self, name: str) -> Creature | None:
        return self.earlier.get(fold(name)) or self._library.creature(name)


def read_files(
    paths: Sequence[Path], system: str | None = None, progress: Progress = lambda count: None
) -> ImportBatch:
    """With no `system`, a file that says which it is for decides. Raises SaveError if any file fails."""
    try:
        return _read_files(paths, load_system(system or DEFAULT_SYSTEM), progress)
    except OtherSystem as other:
        if system:
            raise
        return _read_files(paths, load_system(other.system), progress)


def _read_files(paths: Sequence[Path], system: AnySystem, progress: Progress) -> ImportBatch:
    store, sources, done = _WithEarlier(Library(system)), [], 0

    def count_on(count: int) -> None:
        progress(done + count)

    for path in dict.fromkeys(map(main_file, paths)):
        found = read_path(path, system.name, count_on, store)
        store.earlier |= {fold(creature.name): creature for creature in found.creatures}
        sources.append((str(path), found))
        done += len(found.creatures)
    return ImportBatch(system, tuple(sources))


def read_pasted(text: str, system: AnySystem, progress: Progress | None = None) -> ImportBatch:
    return ImportBatch(system, (("the paste", read_text(text, "the paste", system.name, progress, Library(system))),))
