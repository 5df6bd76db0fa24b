"""An ability's heading: its name, and the usage and cost in brackets after it."""

import re

from attrs import frozen

from rules.londolon.reader.prose import NUMBER, number, one_line, regular
from rules.londolon.statblock import Limit, Section

_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,200})(?:[)\]]|$)")
_BARE_USAGE = re.compile(r"[ ,:-]{1,3}(recharge \d(?: ?\W ?\d)?|\d{1,2} ?/ ?day)$", re.I)
_NOTES = re.compile(r"[,;] ?")
_ROLL = re.compile(
    r"\brecha?r?ge?s?:? ?(?:on )?(?:a )?(?:roll of )?([1-6])(?![\d/])(?! (?:hour|minute|round|day))|^([2-5]) ?-+ ?6$"
)
_TIMES = rf"(?P<uses>{NUMBER}|once|twice)(?: ?x| times?| uses?)? ?(?:/|per |a |each ) ?"
_COUNTED = re.compile(rf"\b{_TIMES}(?P<per>day|turn|round|long rest|lr\b|short|sr\b|rest)")
_AFTER_REST = re.compile(r"\brecharg.{0,60}\brest\b|^(?:short|long)[a-z /]{0,20} rest$")
_COST = re.compile(rf"\b(?:costs? ({NUMBER})\b|({NUMBER}) (?:legendary )?actions?\b)")
_SECTIONS: dict[str, Section] = {"bonus action": "bonus", "reaction": "reaction", "legendary action": "legendary"}


@frozen
class Heading:
    name: str
    limit: Limit | None = None
    cost: int | None = None
    section: Section | None = None
    # What else the brackets said of a limit, such as "or 4/Day in Lair".
    remark: str = ""


def read_heading(printed: str) -> Heading:
    """Notes that are not about usage, such as "(Bear Form Only)", stay in the name."""
    printed = _BARE_USAGE.sub(r" (\1)", one_line(printed).rstrip(".: "))
    limit = cost = section = None
    kept, remarks = [], []
    for note in (note for brackets in _BRACKETS.findall(printed) for note in _NOTES.split(brackets)):
        words = regular(note)
        found, costs = read_limit(words), _COST.search(words)
        if found and limit:
            remarks.append(note)
        elif not (found or costs or words in _SECTIONS):
            kept.append(note)
        limit = limit or found
        cost = number(costs[1] or costs[2]) if costs else cost
        section = _SECTIONS.get(words, section)
    name = _BRACKETS.sub("", printed).rstrip(".: ")
    return Heading(f"{name} ({', '.join(kept)})" if kept else name, limit, cost, section, ", ".join(remarks))


def read_limit(words: str) -> Limit | None:
    if roll := _ROLL.search(words):
        return Limit("roll", recharge=int(roll[1] or roll[2]))
    if counted := _COUNTED.search(words):
        uses = {"once": 1, "twice": 2}.get(counted["uses"]) or number(counted["uses"])
        if counted["per"] in ("turn", "round"):
            return Limit("turn", uses)
        return Limit("rest" if "short" in words or counted["per"] in ("sr", "rest") else "day", uses)
    if _AFTER_REST.search(words):
        return Limit("day" if "long" in words and "short" not in words else "rest")
    return None
