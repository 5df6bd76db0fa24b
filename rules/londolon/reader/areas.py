"""How far an ability that is not an attack reaches, and the area that it fills."""

import re

from rules.londolon.statblock import Area

# Anything smaller is the size of a thing, such as the iron that a rust monster eats.
_SMALLEST = 5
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
    point, area = _POINT.search(words), _area(words)
    if area:
        return int(point[1]) if point else None, area
    if within := _WITHIN.search(words):
        return int(within[1]), None
    return 0 if _TOUCH.search(words) else None, None


def _area(words: str) -> Area | None:
    around = _AROUND.search(words)
    chosen = bool(_CHOSEN.search(words))
    if (shaped := _SHAPED.search(words)) and int(shaped[1]) >= _SMALLEST:
        return Area(int(shaped[1]), shaped[2] in ("radius", "sphere", "emanation"), chosen)
    if line := _LINE.search(words):
        return Area(int(line[1]))
    return Area(int(around[1]), True, chosen) if around else None
