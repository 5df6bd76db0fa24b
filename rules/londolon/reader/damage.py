"""Damage in prose: which amounts are added, which are alternatives, and which do not belong to the blow."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import Literal

from attrs import evolve, frozen

from rules.core.dice import Dice, parse_dice
from rules.core.errors import NotUnderstood
from rules.londolon.reader.prose import ABILITY
from rules.londolon.statblock import DAMAGE_TYPES, Alternative, Damage

DICE = r"\d{0,4} ?d ?\d{1,4}(?: ?[+-]{1,2} ?\d{1,4}(?:d\d{1,4})?(?![\dd]| ?\(\d)){0,4}"
_OTHER_SPELLINGS = {"lighting": "lightning", "bludgeon": "bludgeoning", "pierce": "piercing", "slash": "slashing"}
_TYPE = "|".join((*DAMAGE_TYPES, *_OTHER_SPELLINGS))
# Matches "7 (2d6) fire damage", "2d6 + 3 (10) slashing" and "1 point of magical cold dmg".
_AMOUNT = re.compile(
    r"(?<![\w/])(?:"
    rf"(?P<average>\d{{1,4}})(?: ?[(\[] ?| )(?P<dice>(?=\d|d){DICE}) ?[)\]]{{0,2}}"
    rf"|\(?(?P<bare>(?=\d|d){DICE})\)?(?: ?\((?P<after>\d{{1,4}})\))?"
    r"|(?P<flat>\d{1,4})(?: ?\(\d{1,4}(?: ?[+-] ?\d{1,3})?\))?"
    r")(?!\d) ?(?P<qualifiers>(?:(?:points? of|of|extra|additional|(?:non-?)?magic(?:al)?|ongoing) ){0,3})"
    rf"(?:(?P<type>{_TYPE})(?:\b|(?=damage))(?:(?:,|,? or|,? and|/) ?(?:{_TYPE})\b){{0,8}})?"
    r"(?P<noun> ?(?:(?P<word>[a-z]{3,14}) )??(?:damage|dmg))?"
)
# An amount with neither a type nor the word "damage" is damage only after these words.
_DEALT = re.compile(r"(?:^|[:,+]|\b(?:hit|takes?|taking|deals?|plus|or)) ?$")
# The number that follows is the end of some dice, and no amount. Matches "2d6 + ".
_UNFINISHED_DICE = re.compile(r"d\d{1,4} ?[+-] ?$")
# After dice that are not damage. Matches " rounds" and " temporary hit points".
_OTHER_UNIT = re.compile(r" ?(?:[x×]\b|\+ ?[a-z]|(?:temporary )?hit points|hp|rounds?|minutes?|hours?|days?|feet|ft)")
# Between two amounts that add up. Matches "plus " and "and the target takes an extra ".
_ADDS = re.compile(
    r"(?:\bplus|\band|\+|&|^,|^|\bas well as|\balong with)"
    r"(?: (?:the target|the creature|it))?(?: also)?(?: (?:takes?|taking|deals?))?"
    r"(?: (?:an )?(?:extra|additional)| another)? ?$"
)
_REPLACES = re.compile(r"\bor(?: takes?)? ?$")
# After damage that is not dealt at once. Matches " for each 10 feet" and " at the start of".
_RECURS = re.compile(
    r",? (?:for (?:each|every)|per|(?:each|every) (?:round|turn|time|\d{1,3})|at (?:the )?(?:start|end|beginning) of)\b"
)
# After damage that may not be dealt. Matches " if it has advantage" and " to undead".
_CONDITIONAL = re.compile(r",? ?\(?(?:if|when|while|against|unless|to (?!the target|it\b)|on a critical|vs)\b")
# An "if" that usually holds, or that runs on into a new clause: ", if the target is Large, it must...".
_NO_CONDITION = re.compile(
    r" if (?:the )?target is a creature[.,]| if [^,.]{1,40} is(?: not|n't) \w{1,20},? or $"
    r"|, if [^,.]{1,120}, (?:it|the)\b"
)
_DIGRESSION = re.compile(r"(?<!\()\b(?:if|when|while|must|until|within|each|another creature)\b")
_LONGEST_REASON = 150
_SITUATIONS: dict[Literal["two-handed", "ranged", "bloodied"], re.Pattern[str]] = {
    "two-handed": re.compile(r"(?:two|both|2)[ -]?hand|versatile"),
    "bloodied": re.compile(r"^(?!.{0,20}\btarget\b).{0,80}(?:\bhalf\b|bloodied)"),
    "ranged": re.compile(r"\branged?\b|thrown"),
}


@frozen
class Mention:
    damage: Damage
    start: int
    end: int
    # False for damage that comes on later turns, or for each of something.
    at_once: bool


@frozen
class Blow:
    damage: tuple[Damage, ...] = ()
    alternatives: tuple[Alternative, ...] = ()


def read_dice(notation: str) -> Dice | None:
    try:
        return parse_dice(notation.replace(" ", "").replace("--", "-"))
    except NotUnderstood:
        return None


def mentions(text: str) -> Iterator[Mention]:
    """Each amount of damage in regular prose. An amount that is only partly a number is not one."""
    for found in _AMOUNT.finditer(text):
        named = found["type"] or found["noun"]
        before = text[max(0, found.start() - 12) : found.start()]
        whole = found["dice"] and (found[0].rstrip().endswith((")", "]")) or "(" not in found[0])
        if not named and not (whole and _DEALT.search(before) and not _OTHER_UNIT.match(text, found.end())):
            continue
        if (found["flat"] and _UNFINISHED_DICE.search(before)) or re.fullmatch(ABILITY, found["word"] or ""):
            continue
        dice = read_dice(found["dice"] or found["bare"] or found["flat"])
        if dice is not None:
            average = found["average"] or found["after"]
            damage = Damage(dice, _type(found["type"] or found["word"] or ""), int(average) if average else None)
            at_once = "ongoing" not in found["qualifiers"] and not _RECURS.match(text, found.end())
            yield Mention(damage, found.start(), found.end(), at_once)


def _type(word: str) -> str:
    """The damage type that a word spells, give or take a slip. A type from another game is none."""
    if not word or word in DAMAGE_TYPES:
        return word
    return _OTHER_SPELLINGS.get(word) or "".join(get_close_matches(word, DAMAGE_TYPES, n=1, cutoff=0.8))


def read_blow(sentence: str) -> Blow:
    """The damage that a sentence deals at once, from its first amount on."""
    found = list(mentions(sentence))
    if not found or not found[0].at_once:
        return Blow()
    tails = [sentence[this.end : after.start] for this, after in pairwise(found)]
    tails.append(sentence[found[-1].end :])
    added, alternatives = [found[0].damage], list[Alternative]()
    in_alternative = False
    for index, mention in enumerate(found[1:], 1):
        gap, tail = tails[index - 1].strip(), tails[index]
        if _REPLACES.search(gap) or (gap == "," and _SITUATIONS["two-handed"].search(tail)):
            if len(added) == 1 or mention.damage.type in ("", added[0].type):
                alternatives.append(_alternative(mention.damage, added[0], sentence[mention.end :]))
            in_alternative = True
        elif not _ADDS.search(gap) or (_DIGRESSION.search(gap) and not in_alternative and "plus" not in gap):
            break
        elif in_alternative and any(damage.type == mention.damage.type for damage in added[1:]):
            if alternatives and mention.damage not in added[1:]:
                alternatives[-1] = evolve(alternatives[-1], added=(*alternatives[-1].added, mention.damage))
        elif mention.at_once and (not _CONDITIONAL.match(tail) or _NO_CONDITION.match(tail)):
            added.append(mention.damage)
    return Blow(tuple(added), tuple(alternatives))


def _alternative(damage: Damage, usual: Damage, rest: str) -> Alternative:
    reason = rest[:_LONGEST_REASON].partition(", or ")[0]
    damage = Damage(damage.dice, damage.type or usual.type, damage.average)
    return Alternative(next((when for when, words in _SITUATIONS.items() if words.search(reason)), "other"), damage)
