"""Text from a file that someone saved with any editor."""

import logging

from saves.errors import SaveError

# It warns of what our own error says better, and of every empty file.
logging.getLogger("bs4.dammit").disabled = True


def decode(data: bytes, source: str) -> str:
    """By its byte-order mark, else as UTF-8, else as Windows-1252. Guessing by statistics misreads short files."""
    # Imported here because it takes a tenth of start-up, and most starts read no such file.
    from bs4.dammit import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if read.unicode_markup and read.contains_replacement_characters:
        raise SaveError(f"Cannot read {source}: it is not text in UTF-8, UTF-16 or Windows-1252")
    return read.unicode_markup or ""


def with_bare_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
