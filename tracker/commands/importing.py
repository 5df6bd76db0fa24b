"""`affray import`: bring creatures from files into the library."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from types import TracebackType
from typing import Self

from rules.core.text import clean, listed, plural, quote
from saves.library.import_batch import ImportBatch, read_files
from tracker.commands.system_argument import add_system_flag

# Seconds before progress first shows, and between updates on a terminal and in a log.
_QUIET, _ON_TERMINAL, _IN_LOG = 0.5, 0.1, 2.0
_MOST_NAMED = 9


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, or a folder of them")
    add_system_flag(parser, "whose library, if the file does not say")
    parser.add_argument("--dry-run", action="store_true", help="report, and store nothing")
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")


def main(arguments: Namespace) -> int:
    with _Progress() as progress:
        batch = read_files(list(_paths(arguments.files)), arguments.system, progress.read)
        progress.show(f"Storing {len(batch.creatures):,}…")
        tally = batch.store(dry_run=arguments.dry_run)
    if arguments.json:
        print(json.dumps(batch.reply(tally)))
    else:
        print("\n".join(map(clean, (*_report(batch), batch.headline(tally, dry_run=arguments.dry_run)))))
    return 0


def _paths(words: list[str]) -> Iterator[Path]:
    """Windows shells leave `*.json` for the program to expand."""
    for word in words:
        matches = sorted(glob(word)) if "*" in word else []  # noqa: PTH207
        yield from map(Path, matches or [word])


def _report(batch: ImportBatch) -> Iterator[str]:
    for source, found in batch.sources:
        names = f": {listed(each.name for each in found.creatures)}" * (0 < len(found.creatures) <= _MOST_NAMED)
        yield f"{source} ({found.format}): {plural(len(found.creatures), 'creature')}{names}"
    for band in batch.bands:
        kind = "party" if band.is_party else "encounter"
        yield f"{kind.capitalize()} of {len(band.members)}. To bring it into a fight: {kind} {quote(band.name)}"
    yield from (f"Note on {each.where}: {each.why}" for each in batch.notes)
    yield from (f"Skipped {each.where}: {each.why}" for each in batch.skipped)


class _Progress:
    """On standard error: one line that rewrites itself on a terminal, and a line now and then anywhere else."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (_QUIET if self._live else _IN_LOG)
        self._shown = ""

    def read(self, count: int) -> None:
        if time.monotonic() >= self._due:
            self._write(f"Read {count:,}…")

    def show(self, text: str) -> None:
        if self._shown:
            self._write(text)

    def _write(self, text: str) -> None:
        line = f"\r{text:{len(self._shown)}}" if self._live else f"{text}\n"
        print(line, end="", file=sys.stderr, flush=True)
        self._shown, self._due = text, time.monotonic() + (_ON_TERMINAL if self._live else _IN_LOG)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        if self._live and self._shown:
            self._write("")
            print(end="\r", file=sys.stderr, flush=True)
