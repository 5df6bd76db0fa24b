"""The one-line stat block of a Castles & Crusades module: "Their vital stats are HD 2d8, HP 9, AC 14…"."""

import re
from collections.abc import Iterator

from rules.core.body import ABILITIES, SIZES
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import LONGEST_NAME
from rules.core.text import MINUS_SIGNS, shorten
from rules.orlandia.keys import build_sheet
from rules.orlandia.state import CLASSES, Attack, OrlandiaSheet, parse_damage

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "both": 2}
_ROLL = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?"
DAMAGE = rf"{_ROLL}|\d{{1,3}} ?- ?\d{{1,3}}(?: ?\+ ?\d{{1,3}})?"
# Matches "hd 2d8", "hd 3 (d10)" and "hit dice: ½".
_HIT_DICE = re.compile(r"\b(?:hd|hit dice):? ?(\d{1,3}(?: ?\(?d\d{1,3}\)?)?(?: ?[+-] ?\d{1,3})?|½|1/2)(?![\w/])")
# Later printings' word for hit dice. Matches "Level 5(d8)" and "level 5d8".
_LEVEL_AS_DICE = re.compile(r"\blevel:? (?=\d{1,3} ?\(?d\d)", re.I)
_HALF_DIE = "1d4"
# Matches "hp 9" and, for a group, "hp 7, 5 and 4".
_HIT_POINTS = re.compile(r"\b(?:hps?|hit points):? ?(\d{1,4}(?:(?:,| and|, and) \d{1,4}\b(?![a-z]))*)(?![\w/]|[-.,]\d)")
_ARMOUR = re.compile(r"\b(?:ac|armou?r class):? ?(\d{1,2})(?![\w]|[.,]\d)")
_LABELS = {"HD": (r"\bhd\b:? ?\S", _HIT_DICE), "HP": (r"\bhps?\b", _HIT_POINTS), "AC": (r"\bac\b", _ARMOUR)}
CLASS = "|".join((*CLASSES, "thief"))
# Matches "5th level" and "level: 5".
_LEVEL = re.compile(r"\b(\d{1,2}) ?(?:st|nd|rd|th|ˢᵗ|ⁿᵈ|ʳᵈ|ᵗʰ)?[ -](?:level|lvl)\b|\b(?:level|lvl):? (\d{1,2})\b")
_ABILITY = r"\b(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b"
# Matches "primary attributes are physical" and "saves: m".
_PRIMES = re.compile(r"\b(?:prim(?:ary|e) (?:attributes?|saves?)|primes|pa\b|saves?(?=:| [pmn]\b| are)):? ([^.;]*)")
_PRIME = re.compile(rf"{_ABILITY}|\b(?:physical|mental|p|m)\b")
_SIGNIFICANT = re.compile(r"significant attributes? ([^.;]*)")
_SPEED = re.compile(r"\b(?:mv|moves?|movement|speed):? (?:is |of )?(\d{1,3})\b")
_BTH = re.compile(r"\bbth:? \+?(\d{1,2})\b")
_SIZE = re.compile(rf"\bsize:? ({'|'.join(SIZES)})\b|\b({'|'.join(SIZES)})(?:[ -]sized?| creature)")
_ATTACKING = re.compile(r"\b(?:attacks?|fights?|wields?|armed|carr(?:y|ies)|makes?|uses?)\b:?", re.I)
# An attack's damage. Matches "for 1d6+1 points of damage", "doing 2-8" and "(1d4)".
_BLOW = re.compile(
    rf"(?:\b(?:for|doing|dealing|inflicting|causing|(?:that|which) (?:do|does|deals?|inflicts?)) |\()"
    rf"({DAMAGE}|\d{{1,2}}(?= (?:points?|damage|dmg)))(?![\w]| (?:rounds?|turns?|days?|hours?|minutes?|feet|[cgsp]p))"
    r"(?: points?(?: of)?)?(?: damage| dmg)?(?: each)?\)?",
    re.I,
)
# All that comes before an attack's name. Matches "with a bite or two claws".
_LEAD_IN = re.compile(r"^.*(?:,|\b(?:with|and|or|by|using|plus|then|either|has|have)\b|;)", re.I)
_FILLER = ("a", "an", "the", "their", "its", "his", "her", "single", "attack", "attacks")
_RANGED = re.compile(r"bow\b|sling|dart|javelin|rock|boulder", re.I)
_REACH = re.compile(r"pike|halberd|glaive|lance|pole|long ?spear", re.I)
_NATURAL = re.compile(r"bite|claw|talon|slam|gore|sting|tail|hoof|hoove|horn|tentacle|fist|beak|tusk|fang|touch", re.I)
_SENTENCE = re.compile(r"(?<=[.;])\s+(?=[A-Z])")
# A sentence of figures, which is left out of the special powers. Matches "Their vital stats are".
_FIGURES = re.compile(r"vital stat|\b(?:hd|hp|ac):? ?\d|prim(?:ary|e) att|significant att|saves:", re.I)


def read_shorthand(text: str) -> tuple[OrlandiaSheet, list[int]]:
    """The sheet, and the hit points of each creature where several are listed. Raises `NotUnderstood`."""
    text = _LEVEL_AS_DICE.sub("HD ", " ".join(text.translate(MINUS_SIGNS).split()))
    words = text.lower()
    for label, (mention, figure) in _LABELS.items():
        if (said := re.search(mention, words)) and not figure.search(words) and not _only_prose(label, words):
            raise NotUnderstood(f'its {label} cannot be read in "{shorten(text[said.start() :], 16)}"')
    points = [int(each) for each in re.findall(r"\d+", _first(_HIT_POINTS, words))]
    profession, level = _class_and_level(words)
    hit_dice = re.sub(r"[ ()]", "", _first(_HIT_DICE, words))
    sentences = _SENTENCE.split(text)
    fighting = {sentence: list(_attacks(sentence)) for sentence in sentences}
    sheet = build_sheet(
        hit_dice=_HALF_DIE if hit_dice in ("½", "1/2") else hit_dice or None,
        hp=points[0] if points else None,
        ac=_number(_ARMOUR, words),
        primes=read_primes(_first(_PRIMES, words)),
        profession=profession,
        level=level,
        attacks=[attack for attacks in fighting.values() for attack in attacks],
        size=_first(_SIZE, words) or "medium",
        speed=_number(_SPEED, words) or 30,
        special=" ".join(each for each in sentences if not _FIGURES.search(each) and _says_more(each, fighting[each])),
    )
    scores = {name[:3]: int(n) for name, n in re.findall(rf"({_ABILITY}):? (\d\d?)\b", _first(_SIGNIFICANT, words))}
    return changed(sheet, scores=tuple(scores.get(each, 10) for each in ABILITIES), bth=_number(_BTH, words)), points


def read_primes(words: str) -> str:
    return " ".join(_PRIME.findall(re.split(r",? (?:and )?(?:they|it|he|she)\b", words)[0]))


def _only_prose(label: str, words: str) -> bool:
    """As in "turned as a 4 HD monster"."""
    return label == "HD" and bool(re.search(r"\d hd\b", words))


def _first(pattern: re.Pattern[str], words: str) -> str:
    found = pattern.search(words)
    return next(filter(None, found.groups()), "") if found else ""


def _number(pattern: re.Pattern[str], words: str) -> int | None:
    return int(found) if (found := _first(pattern, words)) else None


def _class_and_level(words: str) -> tuple[str, int | None]:
    """Only from the opening: later on, "as a 5th level wizard" describes a power."""
    figures = _ARMOUR.search(words)
    opening = words[: figures.end()] + words[figures.end() :].partition(". ")[0] if figures else words
    level, named = _number(_LEVEL, opening), re.search(rf"\b({CLASS})s?\b", opening.replace("thieves", "thief"))
    return named[1].replace("thief", "rogue") if named and level is not None else "", level


def _says_more(sentence: str, attacks: list[Attack]) -> bool:
    """Whether anything is left of a sentence once its attacks are read."""
    return not attacks or len(_BLOW.split(sentence)[-1].split()) > 2


def _attacks(sentence: str) -> Iterator[Attack]:
    opening = _ATTACKING.search(sentence)
    at, any_yet = opening.end() if opening else len(sentence), False
    for blow in _BLOW.finditer(sentence, at):
        before, at = sentence[at : blow.start()].strip(" ,"), blow.end()
        times, name = counted(_LEAD_IN.sub("", before))
        yield listed_attack(name, blow[1], times, instead=any_yet and bool(re.search(r"\bor\b", before)))
        any_yet = True


def counted(words: str) -> tuple[int, str]:
    """How often an attack is made, and its name, from "two claws" or "2 × claw"."""
    named = [word for word in re.sub(r"(?<=\d) ?[x×] ", " ", words).split() if word.lower() not in _FILLER]
    times = _COUNTS.get(named[0].lower(), int(named[0]) if named[0].isdecimal() else 0) if named else 0
    return max(1, min(times, 99)), " ".join(named[bool(times) :][-4:]) or "attack"


def listed_attack(name: str, damage: str, times: int, *, instead: bool) -> Attack:
    """Its traits follow from its name. One made `instead` of another is no part of the routine."""
    name = re.sub("hooves$", "hoof", name).removesuffix("s") if times > 1 else name
    span, plus, bonus = damage.partition("+") if "d" not in damage.lower() else (damage, "", "")
    ranged = bool(_RANGED.search(name))
    return Attack(
        name=name[:1].upper() + name[1:LONGEST_NAME],
        damage=parse_damage(span).plus(int(bonus) if plus else 0),
        ranged=ranged,
        reach=bool(_REACH.search(name)),
        natural=bool(_NATURAL.search(name)),
        alone=instead and not ranged,
        times=times,
    )
