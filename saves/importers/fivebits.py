"""JSON from the 5e-bits database, for the 2014 or the 2024 rules."""

from collections.abc import Iterator

from rules.londolon.reader.fivebits import draft_from_5e_bits
from saves.importers.base import Found, Source, any_has, read_records


def recognises(source: Source) -> bool:
    return any_has(source, "hit_points", "index") or any_has(source, "hit_points", "proficiencies")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, draft_from_5e_bits)
