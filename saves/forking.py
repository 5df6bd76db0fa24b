"""A new save that begins as part of an old one."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rules.core.system import AnySystem
from rules.core.timeline import Step
from saves.codec import codec_for
from saves.errors import SaveError
from saves.files import unused_path, write_whole
from saves.folders import file_stem, saves_folder
from saves.layout import lay_out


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
