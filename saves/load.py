"""Turning a save into a `Game`, and copying part of one into a new save."""

import gc
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cattrs.errors import ForbiddenExtraKeysError

from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.system import AnySystem
from rules.core.text import clean, shorten
from rules.core.timeline import Step
from rules.registry import load_system
from saves.codec import codec_for
from saves.errors import DamagedSave, SaveError
from saves.file_format import Document, lay_out, read_document
from saves.files import read_bytes, unused_path, write_whole
from saves.folders import file_stem, saves_folder
from saves.ids import check_ids
from saves.migrations import migrate


def load_game(path: Path) -> Game:
    return replay(read_document(path, read_bytes(path)))


def replay(document: Document) -> Game:
    try:
        game = Game(load_system(document.system), document.seed)
    except Refusal as refusal:
        raise SaveError(f"Cannot open {document.path}: {clean(str(refusal))}") from None
    return extend(game, document)


def extend(game: Game, document: Document) -> Game:
    """Add a document's records to a game."""
    codec = codec_for(game.system)
    with _collector_paused():
        for index, data in enumerate(document.records()):
            try:
                record = codec.read_record(migrate(document.system, data, document.version))
                check_ids(game.timeline, record)
                game.timeline.add(record)
            # A record that was edited by hand can fail in any way, in cattrs or in a reducer.
            except Exception as error:
                raise document.damage(index, _why(error)) from None
    return game


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes no garbage cycles, and searching the growing timeline for them would double its time."""
    gc.disable()
    try:
        yield
    finally:
        # Together these age every object, so that the next quick collection need not search them either.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def recover(damage: DamagedSave) -> Path:
    """Copy the steps before the damage into a new save beside the old one, which is left alone."""
    if damage.sound is None:
        raise SaveError(f"{damage}. No steps can be copied until that is mended in an editor")
    copy = unused_path(damage.path.parent, f"{damage.path.stem} recovered")
    write_whole(copy, damage.sound)
    return copy


def _why(error: Exception) -> str:
    if isinstance(error, KeyError):
        return shorten(clean(f"{error} is missing"), 80)
    if isinstance(error, ForbiddenExtraKeysError):
        return shorten(clean(f"it has an unknown field, {min(error.extra_fields)}"), 80)
    if isinstance(error, IndexError):
        return "it does not follow from the steps before it"
    return shorten(clean(str(error)), 80)


def fork(system: AnySystem, steps: Iterable[Step], title: str, folder: Path | None) -> Path:
    """Write the steps in `folder`, or with the user's saves if that cannot be done. The fork has dice of its own."""
    data = lay_out(system.name, secrets.randbits(32), map(codec_for(system).write_record, steps))
    stem = f"{file_stem(title)} fork"
    if folder:
        with suppress(SaveError):
            write_whole(path := unused_path(folder, stem), data)
            return path
    write_whole(path := unused_path(saves_folder(), stem), data)
    return path
