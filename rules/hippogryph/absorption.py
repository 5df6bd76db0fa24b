"""The ways in which a character could take a hit."""

from collections.abc import Iterable, Mapping
from itertools import combinations, count

from attrs import field, frozen

from rules.hippogryph.elements import namesake
from rules.hippogryph.scene import Hit
from rules.hippogryph.sheet import SEVERITIES, Character, Track

_STAND_INS = {
    "physical": {"mild": "Bruised", "moderate": "Wounded", "severe": "Maimed"},
    "mental": {"mild": "Rattled", "moderate": "Shaken", "severe": "Broken"},
}


@frozen
class Absorption:
    """A way to take a hit: the boxes to mark, and each complication's words by its severity."""

    boxes: int
    complications: Mapping[str, str] = field(factory=dict)


def worth(severities: Iterable[str]) -> int:
    return sum(map(SEVERITIES.__getitem__, severities))


def capacity(sheet: Character, track: Track) -> int:
    """The largest hit that would not take them out."""
    return sheet.boxes(track).free + worth(sheet.free_slots())


def stand_in(sheet: Character, track: Track, severity: str) -> str:
    """Plain words for a complication, until the table finds better."""
    word = _STAND_INS[track][severity]
    names = (word if number == 1 else f"{word} {number}" for number in count(1))
    return next(name for name in names if not namesake(sheet.elements, name))


def ways(sheet: Character, hit: Hit) -> list[Absorption]:
    """Each set of complications that will do, with boxes for the rest, lightest first. None takes one for nothing."""
    slots, free = sheet.free_slots(), sheet.boxes(hit.track).free
    # Larger sets come first so that, at equal worth, mild and moderate are taken before severe.
    sets = sorted((each for size in range(len(slots), -1, -1) for each in combinations(slots, size)), key=worth)
    return [
        Absorption(max(0, hit.amount - worth(each)), {slot: stand_in(sheet, hit.track, slot) for slot in each})
        for each in sets
        if worth(each) + free >= hit.amount and (not each or worth(each[1:]) < hit.amount)
    ]


def cheapest(sheet: Character, hit: Hit) -> Absorption | None:
    """None if the hit is too much."""
    if hit.amount <= sheet.boxes(hit.track).free:
        return Absorption(hit.amount)
    return next(iter(ways(sheet, hit)), None)
