"""The opponents that come with Hippogryph."""

from collections.abc import Iterable, Mapping

from rules.core.encounter import Creature
from rules.core.library.creature_store import CreatureStore
from rules.core.text import fold
from rules.hippogryph.mechanics.skills import ATTRIBUTES
from rules.hippogryph.state import Approach, Boxes, Element, HippogryphSheet


def _opponent(
    name: str,
    attributes: tuple[int, int, int, int, int, int],
    skills: Mapping[str, int],
    elements: Iterable[str],
    *,
    attacks: Iterable[Approach],
    boxes: tuple[int, int],
    defence: tuple[str, ...] = ("dex",),
    major: bool = False,
) -> Creature:
    """`boxes` are physical and mental. A `major` opponent takes complications, as a hero does."""
    sheet = HippogryphSheet(
        attributes={short: value for short, value in zip(ATTRIBUTES, attributes, strict=True) if value},
        skills=skills,
        attacks=tuple(attacks),
        defence=defence,
        elements=tuple(Element(each, lasting=True) for each in elements),
        physical=Boxes(boxes[0]),
        mental=Boxes(boxes[1]),
        takes_complications=major,
    )
    return Creature(name, sheet)


_BLADE = Approach(("str", "Fight"))
_KNIFE = Approach(("dex", "Fight"))
_BOW = Approach(("dex", "Shoot"))
_DREAD = Approach(("cha", "Provoke"), mental=True)

_OPPONENTS = (
    _opponent(
        "Gutter Cutpurse",
        (0, 1, 0, 0, 0, 0),
        {"Fight": 1, "Stealth": 2},
        ["Knows every alley", "Runs when it turns bad"],
        attacks=[_KNIFE],
        boxes=(1, 1),
    ),
    _opponent(
        "Toll Bruiser",
        (2, 0, 1, -1, 0, 0),
        {"Fight": 1, "Provoke": 1},
        ["Built like a gatepost", "Paid by the day"],
        attacks=[_BLADE, _DREAD],
        boxes=(3, 1),
    ),
    _opponent(
        "Hedge Archer",
        (0, 2, 0, 0, 1, 0),
        {"Shoot": 1, "Notice": 1},
        ["Never far from cover", "Useless up close"],
        attacks=[_BOW],
        boxes=(2, 2),
    ),
    _opponent(
        "Cinder Jackal",
        (0, 2, 0, -2, 1, -1),
        {"Fight": 1, "Track": 2},
        ["Hunts with the pack", "Hates running water"],
        attacks=[_KNIFE],
        boxes=(2, 1),
    ),
    _opponent(
        "Barrow Sentry",
        (2, -1, 2, -1, 2, -2),
        {"Fight": 2},
        ["Feels no pain", "Bound to its post"],
        attacks=[_BLADE],
        defence=("con",),
        boxes=(4, 4),
    ),
    _opponent(
        "Lantern Wisp",
        (-3, 3, -1, 0, 1, 2),
        {"Lure": 2},
        ["Just out of reach", "Fades in daylight"],
        attacks=[Approach(("cha", "Lure"), mental=True)],
        boxes=(1, 3),
    ),
    _opponent(
        "Millpond Troll",
        (4, -1, 3, -2, 0, -1),
        {"Fight": 1, "Swim": 2},
        ["Arms like wet rope", "Terrified of fire"],
        attacks=[_BLADE],
        defence=("con",),
        boxes=(6, 2),
    ),
    _opponent(
        "Velvet Duellist",
        (0, 3, 0, 1, 0, 2),
        {"Fight": 2, "Provoke": 2},
        ["Undefeated, so far", "Cannot resist an audience"],
        attacks=[_KNIFE, _DREAD],
        defence=("dex", "Fight"),
        boxes=(3, 3),
        major=True,
    ),
    _opponent(
        "Tallow Witch",
        (-1, 1, 0, 3, 2, 2),
        {"Hexes": 3, "Deceive": 2},
        ["A candle for every enemy", "Keeps every bargain"],
        attacks=[Approach(("int", "Hexes"), mental=True), Approach(("int", "Hexes"))],
        boxes=(2, 4),
        major=True,
    ),
    _opponent(
        "Belfry Wyrm",
        (4, 1, 3, 1, 2, 2),
        {"Fight": 3, "Provoke": 2},
        ["Scales of green bronze", "Deaf from the bells", "One soft patch"],
        attacks=[_BLADE, _DREAD],
        defence=("con",),
        boxes=(6, 4),
        major=True,
    ),
)
_BY_NAME = {fold(creature.name): creature for creature in _OPPONENTS}


class Bestiary(CreatureStore):
    def names(self) -> Iterable[str]:
        return [creature.name for creature in _OPPONENTS]

    def creature(self, name: str) -> Creature | None:
        return _BY_NAME.get(fold(name))
