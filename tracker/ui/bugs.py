"""An error that we did not expect: one line for the user, and the details in a file."""

import traceback
from contextlib import suppress
from datetime import datetime

from rules.core.text import clean, shorten
from saves.folders import data_folder


def log_bug(error: Exception) -> str:
    """Write the traceback down, and return what to tell the user."""
    log = data_folder() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    return clean(f"Affray hit a bug ({shorten(repr(error), 60)}). Your fight is safe. Details are in {log}")
