"""An ability's heading: its name, and the usage and cost in brackets after it."""

import re

from attrs import frozen

from rules.londolon.reader.prose import NUMBER, number, one_line, regular
from rules.londolon.statblock import Limit, Section

_LONGEST = 200
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,200})(?:[)\]]|$)")
# A usage with no brackets. Matches "Web, Recharge 5-6" and "Roar 3/Day".
_BARE_USAGE = re.compile(r"[ ,:-]{1,3}(recharge \d(?: ?\W ?\d)?|\d{1,2} ?/ ?day)$", re.I)
_NOTES = re.compile(r"[,;] ?|(?<=only) ", re.I)
# Matches "recharge 5-6", "recharges on a roll of 6" and "5-6".
_ROLL = re.compile(
    r"\brecha?r?ge?s?:? ?(?:on )?(?:a )?(?:roll of )?([1-6])(?![\d/])(?! (?:hour|minute|round|day))|^([2-5]) ?-+ ?6$"
)
_TIMES = rf"(?P<uses>{NUMBER}|once|twice)(?: ?x| times?| uses?)? ?(?:/|per |a |each ) ?"
# Matches "3/day", "twice per short rest" and "1/turn".
_COUNTED = re.compile(rf"\b{_TIMES}(?P<per>day|turn|round|long rest|lr\b|short|sr\b|rest)")
# Matches "recharges after a long rest" and "short or long rest".
_AFTER_REST = re.compile(r"\brecharg.{0,60}\brest\b|^(?:short|long)[a-z /]{0,20} rest$")
# Limits that the rules do not count, and so leave in the text.
_UNCOUNTED = re.compile(r"recharge|\d{1,2} ?/ ?(?:\d{1,2} )?(?:minute|hour|night|week|month|year|day)")
# Matches "costs 2 actions" and "two legendary actions".
_COST = re.compile(rf"\b(?:costs? ({NUMBER})\b|({NUMBER}) (?:legendary )?actions?\b)")
_SECTIONS: dict[str, Section] = {"bonus action": "bonus", "reaction": "reaction", "legendary action": "legendary"}


@frozen
class Heading:
    name: str
    limit: Limit | None = None
    cost: int | None = None
    section: Section | None = None
    # What else the usage's brackets said, such as "or 4/Day in Lair" or "While Bloodied".
    remark: str = ""


def read_heading(printed: str) -> Heading:
    """Brackets that say nothing of usage, such as "(Bear Form Only)", stay in the name."""
    printed = _BARE_USAGE.sub(r" (\1)", one_line(printed)[:_LONGEST].rstrip(".,: "))
    usages = [brackets for brackets in _BRACKETS.findall(printed) if _holds_usage(brackets)]
    notes = [note for brackets in usages for note in _NOTES.split(brackets)]
    limits = {note: limit for note in notes if (limit := read_limit(regular(note)))}
    limit = next(iter(limits.values()), None)
    remarks = [note for note in notes if not _is_usage(regular(note)) or limits.get(note, limit) != limit]
    cost = next(filter(None, (_COST.search(regular(note)) for note in notes)), None)
    return Heading(
        name=_BRACKETS.sub(lambda brackets: "" if brackets[1] in usages else brackets[0], printed).strip(".,: "),
        limit=limit,
        cost=number(cost[1] or cost[2]) if cost else None,
        section=next((_SECTIONS[note.lower()] for note in notes if note.lower() in _SECTIONS), None),
        remark=", ".join(remarks),
    )


def _holds_usage(brackets: str) -> bool:
    return any(_is_usage(regular(note)) or _UNCOUNTED.match(regular(note)) for note in _NOTES.split(brackets))


def _is_usage(words: str) -> bool:
    return bool(read_limit(words) or _COST.search(words)) or words in _SECTIONS


def read_limit(words: str) -> Limit | None:
    if roll := _ROLL.search(words):
        return Limit("roll", recharge=int(roll[1] or roll[2]))
    if counted := _COUNTED.search(words):
        uses = {"once": 1, "twice": 2}.get(counted["uses"]) or number(counted["uses"])
        if counted["per"] in ("turn", "round"):
            return Limit("turn", uses)
        if "short" in words or counted["per"] in ("sr", "rest"):
            return Limit("rest", uses)
        return Limit("day", uses, long_rest=uses == 1 and counted["per"] != "day")
    if _AFTER_REST.search(words):
        return Limit("day", long_rest=True) if "long" in words and "short" not in words else Limit("rest")
    return None
