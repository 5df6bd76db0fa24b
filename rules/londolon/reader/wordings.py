"""The wordings of data/wordings.toml, which says how they are written: finding them in prose, and filling them in."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from attrs import frozen

from rules.londolon import data
from rules.londolon.reader.damage import read_dice
from rules.londolon.reader.prose import ABILITY, NUMBER, number
from rules.londolon.statblock import CONDITIONS, DAMAGE_TYPES, SKILLS

_OPTIONAL = re.compile(r"\[([^]]*)\]")
_SLOT = re.compile(r"\{(\w+)(:?)\}")
_FOR_EACH_ROLL = re.compile(r"\{rolls\}([^;)]*)")
_TYPE = "|".join(DAMAGE_TYPES)
# Matches "melee weapon attack rolls", "wisdom (perception) checks" and "strength and dexterity saving throws".
_ROLLS = re.compile(
    rf"(?P<abilities>(?:{ABILITY}(?:-based)?,? (?:and |or )?)*)(?:\((?P<skill>[a-z ]+)\) )?"
    r"(?P<kinds>(?:(?:melee|ranged|weapon|spell) )*)(?P<roll>attack|check|sav|d20 test|initiative)"
)
# The last word of each form's name. Matches "a bear-humanoid hybrid" and "an object".
_FORM = re.compile(r"\ban? (?:[\w-]{1,20} ){0,4}?(\w{3,20})(?=,| or | it |$)")
_NOT_A_FORM = re.compile(r" ?\([^()]*\)|a beast form that resembles | form\b|(?:small|medium) or ")
_SUBJECTS = {"attack": ["attack"], "check": ["checks"], "sav": ["saves"], "d20 test": ["attack", "checks", "saves"]}
_THREATS = {
    **{each: f"against {each}" for each in (*CONDITIONS, *DAMAGE_TYPES)},
    "poison": "against poison or against poisoned",
    "paralysis": "against paralyzed",
    "fear": "against frightened",
    "turn": "against turned",
    "turns": "against turned",
    "turned": "against turned",
    "disease": "against diseased",
    "spells": "spell",
    "magic": "magical",
    "magical": "magical",
    "charm": "against charmed",
}


@frozen(kw_only=True)
class Wording:
    says: tuple[str, ...] = ()
    named: str = ""
    unless: str = ""
    does: str = ""
    gives: str = ""
    rules: str = ""

    def find(self, name: str, words: str) -> "Found | None":
        if self.named and _pattern(self.named).match(name.lower()):
            return Found(self, {}, 0)
        values: dict[str, str] = {}
        start = None
        for each in self.says:
            if (match := _pattern(each).search(words)) is None:
                return None
            values |= {key.rstrip("0123456789"): value for key, value in match.groupdict().items() if value}
            start = match.start() if start is None else start
        return (
            None
            if start is None or (self.unless and _pattern(self.unless).search(words))
            else Found(self, values, start)
        )


@frozen
class Found:
    wording: Wording
    values: Mapping[str, str]
    # Where the first of its patterns was found.
    start: int

    def fill(self, template: str, given: Mapping[str, str]) -> str:
        """Nothing, if a slot outside square brackets has no value."""
        values = {**given, **{key: _as_word(key, value) for key, value in self.values.items()}}

        def filled(text: str) -> str:
            is_whole = all(values.get(slot[1]) for slot in _SLOT.finditer(text))
            return _SLOT.sub(lambda slot: "" if slot[2] else values[slot[1]], text) if is_whole else ""

        rolls = list(_subjects(self.values.get("rolls", "")))
        if rolls:
            template = _FOR_EACH_ROLL.sub(lambda rest: "; ".join(each + rest[1] for each in rolls), template)
        return filled(_OPTIONAL.sub(lambda part: filled(part[1]), template))


def _as_word(slot: str, printed: str) -> str:
    """What prose says, in the effects language. The slot's name says what kind of thing it is."""
    words = re.findall(r"[a-z]+", printed)
    match slot:
        case "dice" | "more":
            return str(read_dice(printed) or "")
        case "ability":
            return printed[:3]
        case "count":
            return str(sum(map(number, printed.replace("twenty-", "20-").split("-"))))
        case "types":
            return " ".join(dict.fromkeys(word for word in words if word in DAMAGE_TYPES))
        case "conditions":
            return " ".join(dict.fromkeys(word for word in words if word in CONDITIONS))
        case "threats":
            return " or ".join(dict.fromkeys(_THREATS[word] for word in words if word in _THREATS))
        case "forms":
            return " ".join(dict.fromkeys(_FORM.findall(_NOT_A_FORM.sub("", printed))))
        case "name" | "weapon":
            return "_".join(words)
    return printed


def _subjects(printed: str) -> Iterator[str]:
    for found in _ROLLS.finditer(printed):
        abilities = [each[:3] for each in re.findall(ABILITY, found["abilities"])]
        kinds = [found["skill"]] if found["skill"] in SKILLS else [*abilities, *found["kinds"].split()]
        yield from (" ".join((*kinds, subject)) for subject in _SUBJECTS.get(found["roll"], [found["roll"]]))


@cache
def _pattern(written: str) -> re.Pattern[str]:
    pieces = {"TYPE": _TYPE, "ABILITY": ABILITY, "NUMBER": NUMBER, **data.load("wordings")["pieces"]}
    while (expanded := re.sub(r"<([A-Z_]+)>", lambda piece: f"(?:{pieces[piece[1]]})", written)) != written:
        written = expanded
    return re.compile(written)


@cache
def wordings(table: str) -> tuple[Wording, ...]:
    return tuple(Wording(**{**each, "says": tuple(each.get("says", ()))}) for each in data.load("wordings")[table])


def found_in(table: str, name: str, words: str) -> list[Found]:
    return [found for each in wordings(table) if (found := each.find(name, words))]
