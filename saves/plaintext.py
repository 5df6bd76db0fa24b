"""Text from a file that someone saved with any editor."""

from charset_normalizer import from_bytes

from saves.errors import SaveError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, source: str) -> str:
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise SaveError(f"Cannot read {source}: it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(best)
