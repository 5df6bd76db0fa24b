"""JSON from the 5e-bits database, for the 2014 or the 2024 rules."""

from collections.abc import Iterator

from rules.londolon.reader.fivebits import draft_from_5e_bits
from saves.importers.base import Found, Source
from saves.importers.records import any_has, read_records


def recognises(source: Source) -> bool:
    return any_has(source, "hit_points", "armor_class", "strength", "index|proficiencies|hit_points_roll")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, draft_from_5e_bits)
