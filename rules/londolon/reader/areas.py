"""How far an ability that is not an attack reaches, and the area that it fills."""

import re
from collections.abc import Mapping
from typing import Any

from rules.londolon.statblock import Area

# Anything smaller is the size of a thing, such as the iron that a rust monster eats.
_SMALLEST = 5
_MILE = 5280
_RANGES_IN_WORDS = {"self": None, "touch": 0}
_FEET = r"(\d{1,4})[ -]*(?:foot|feet|ft)\.?"
# Matches "60-foot cone", "20-foot-radius" and "30-foot-long, 5-foot-wide line".
_SHAPED = re.compile(rf"{_FEET}[ -](?:long,? [\w -]{{0,20}}?)?(cone|line|cube|square|radius|sphere|emanation)\b")
# Matches "line of lightning that is 100 feet long".
_LINE = re.compile(rf"\bline\b[^.]{{0,40}}?{_FEET} long")
# Matches "each creature of the dragon's choice that is within 120 feet".
_AROUND = re.compile(rf"\b(?:each|every|any|all) (?!of which)[^.]{{0,80}}?\bwithin {_FEET}")
# Matches "a point it can see within 120 feet".
_POINT = re.compile(rf"\bpoint\b[^.]{{0,50}}?\bwithin {_FEET}")
# Matches "one creature it can see within 30 feet".
_WITHIN = re.compile(rf"\bwithin {_FEET}")
_CHOSEN = re.compile(r"\bchoice\b|\benem(?:y|ies)\b|\bhostile\b")
_TOUCH = re.compile(r"\btouches\b|\bin (?:the \w+'s|its) space\b")


def read_reach(words: str) -> tuple[int | None, Area | None]:
    """The range and the area, from lower-case text. An area around its user has no range."""
    point, area = _POINT.search(words), _area(words, chosen=bool(_CHOSEN.search(words)))
    if area:
        return int(point[1]) if point else None, area
    if within := _WITHIN.search(words):
        return int(within[1]), None
    return 0 if _TOUCH.search(words) else None, None


def _area(words: str, *, chosen: bool) -> Area | None:
    around = _AROUND.search(words)
    if (shaped := _SHAPED.search(words)) and int(shaped[1]) >= _SMALLEST:
        return Area(int(shaped[1]), shaped[2] in ("radius", "sphere", "emanation"), chosen)
    if line := _LINE.search(words):
        return Area(int(line[1]))
    return Area(int(around[1]), True, chosen) if around else None


def spell_range(record: Mapping[str, Any]) -> int | None:
    """Of a spell of the SRD. Sight and the like count as a mile."""
    count, _, unit = record["range"].lower().partition(" ")
    return int(count) * (1 if unit == "feet" else _MILE) if count.isdecimal() else _RANGES_IN_WORDS.get(count, _MILE)


def spell_area(record: Mapping[str, Any]) -> Area | None:
    shape, words = record.get("area_of_effect"), " ".join(record["desc"]).lower()
    # The record leaves some areas out, and gives some cylinders by their height.
    if (not shape or shape["type"] == "cylinder") and _SHAPED.search(words):
        return _area(words, chosen=False)
    chosen = "creatures of your choice" in words
    return Area(shape["size"], shape["type"] in ("sphere", "cylinder"), chosen) if shape else None
