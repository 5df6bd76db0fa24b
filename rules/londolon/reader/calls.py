"""Where prose calls for a saving throw, and whether using the ability is what calls for it."""

import re

from rules.londolon.reader.prose import ABILITY

_DC = r"dc:? ?(?P<dc>\d{1,2})(?!\d| ?\+| plus)"
_SAVING = r"(?:sav(?:ing|e)s?\b(?: throws?)?|throw)"
# Terse books leave out the word "save", as in "(DC 12 Dex half)". A check names its skill, or says "check".
_TERSE = rf"(?= or (?!{ABILITY}|dc)|,? taking|\.?\)|[:,]? (?:for |to )?(?:half|halves?|negates?|not|no|avoids?)\b)"
_WORDINGS = tuple(
    re.compile(wording)
    for wording in (
        # Matches "dc 13 dexterity saving throw" and "(dc 12 dex half)".
        rf"(?<!escape ){_DC}\)?,? ?(?P<ability>{ABILITY})(?: or (?:dc \d\d? )?{ABILITY})?(?: ?{_SAVING}|{_TERSE})",
        # Matches "wisdom saving throw: dc 13" and "con save against poison (dc 11)".
        rf"\b(?P<ability>{ABILITY})(?: or {ABILITY})? {_SAVING}"
        rf"(?: against [a-z ]{{3,20}}(?=\())?"
        rf"[:,]? ?\(?(?:(?:against|with|at|vs|of) (?:an? )?)?(?:spell save )?{_DC}\)?",
        # Matches "dexterity (dc 13) save" and "dex dc 13 for half".
        rf"\b(?P<ability>{ABILITY}) \(?{_DC}(?:\)? {_SAVING}|(?= (?:for )?(?:half|negates)))",
        # A misspelt ability, such as "Consitution".
        rf"{_DC} (?P<ability>str|dex|con|int|wis|cha)[a-z]{{2,11}} ?sav",
    )
)
# The creature's own save. Matches "if it takes 30 damage or more" and "or regurgitate".
_USERS_OWN = re.compile(
    r"regurgitat|\btakes \d{1,3}(?: damage or more| or more damage|\+ damage| damage\+)|\bcan,? with a successful"
)
# Matches " at the end of each of its turns" and " at the start of its turn".
_ON_A_TURN = re.compile(
    r" at (?:the )?(?:start|end|beginning) of (?:each|every|(?:its|their) next|(?P<this>its|their))\b"
)
# Matches "after 24 hours", "if it moves at least 20 feet" and "on a critical hit".
_NOT_ON_EVERY_HIT = re.compile(
    r"\b(?:at (?:the )?(?:start|end|beginning) of (?:each|its|the)|(?:every|after) \d|(?:long|short) rest|as an action"
    r"|(?:an|its) action to|swallowed creature|move[sd] (?:at least |more than )?\d|critical hit|if both"
    r"|hit by (?:two|both|this attack twice))"
)


def first_call(text: str) -> re.Match[str] | None:
    """The first save in regular prose, with the groups `ability` and `dc`."""
    if "dc" not in text:
        return None
    return min(filter(None, (wording.search(text) for wording in _WORDINGS)), key=re.Match.start, default=None)


def is_same(one: re.Match[str], other: re.Match[str]) -> bool:
    return (one["dc"], one["ability"][:3]) == (other["dc"], other["ability"][:3])


def is_deferred(before: str, after: str, *, after_hit: bool) -> bool:
    """Whether the words around a call put it on a later turn, on a rare hit, or on the user itself."""
    turn = _ON_A_TURN.match(after)
    # An aura is used at the start of its victim's turn, but an attack is not.
    is_later = turn and (after_hit or not turn["this"])
    return bool(is_later or _USERS_OWN.search(before + after) or (after_hit and _NOT_ON_EVERY_HIT.search(before)))
