"""Saving throws in prose, and what failing one brings."""

import re

from attrs import frozen

from rules.londolon.reader.conditions import read_inflicted
from rules.londolon.reader.damage import mentions, read_blow
from rules.londolon.reader.prose import ABILITY, sentences
from rules.londolon.statblock import Damage, Save

_DC = r"dc:? ?(?P<dc>\d{1,2})(?!\d| ?\+| plus)"
_SAVING = r"(?:sav(?:ing|e)s?\b(?: throws?)?|throw)"
_WORDINGS = tuple(
    re.compile(wording)
    for wording in (
        rf"{_DC}\)?,? ?(?P<ability>{ABILITY})(?: or (?:dc \d\d? )?{ABILITY})?"
        rf"(?: ?{_SAVING}|(?= or (?!{ABILITY}|dc)|, taking|:? (?:for )?(?:half|halves|negates)\b))",
        rf"\b(?P<ability>{ABILITY})(?: or {ABILITY})? {_SAVING}"
        rf"[:,]? ?\(?(?:(?:against|with|at|vs|of) (?:an? )?)?(?:spell save )?{_DC}\)?",
        rf"\b(?P<ability>{ABILITY}) \(?{_DC}\)? {_SAVING}",
        # A misspelt ability, such as "Consitution".
        rf"{_DC} (?P<ability>str|dex|con|int|wis|cha)[a-z]{{2,11}} ?sav",
    )
)
# The effect comes first in "7 (2d6) fire damage (DC 12 Dex half)" and "is blinded unless it makes a DC 12 save".
_EFFECT_FIRST = re.compile(r"\bunless\b|\bhalf (?:as much|damage|that|with|on)\b")
_VERDICT = re.compile(r"[:,]? (?:for |to take )?(?P<verdict>half|halves|negates)\b")
_FAILURE = re.compile(r"\bfail(?:s|ed|ure|ing)?\b")
_WORSE_FAILURE = re.compile(
    r"\bby (?:\d|five|ten)|\b(?:second|third|subsequent) fail|fail\w{0,4} (?:again|or success)|\brepeat"
)
_SUCCESS = re.compile(r"(?:[,;] (?:and |or |but )?|^)(?:on a success|success:|if (?:\w{1,20} ){1,3}succe)")
_HALF = re.compile(
    r"\bhalf (?:as much|\)|(?:of )?(?:the |that |this )?(?:\w{1,12} )?damage|(?:that|this)\b|(?:on|with) a succ|if )"
    r"|\bsuccess: half|\bfor half\b|damage is halved|halves the damage"
)
_LATER = re.compile(r"\b(?:at the (?:start|end|beginning) of|each time|every|starts its turn|ends its turn|for each)\b")
_NOT_AT_ONCE = re.compile(
    r"\b(?:at the (?:start|end|beginning) of (?:each|its|the)|(?:every|after) \d|(?:long|short) rest|as an action|an action to"
    r"|its action to|swallowed creature)"
)
_USERS_OWN = re.compile(r"regurgitat|\btakes \d{1,3} (?:damage or more|or more damage)")


@frozen
class Called:
    """A save in a text. `start` is where its clause begins, so what comes before does not hang on it."""

    save: Save
    start: int
    # Not what the ability itself calls for: it comes on a later turn, or is the user's own.
    deferred: bool


def read_save(text: str, *, after_hit: bool) -> Called | None:
    """The first save in regular prose."""
    found = _first(text)
    if found is None:
        return None
    lead = sentences(text[: found.start()])[-1]
    rest, *following = sentences(_scope(text[found.end() :], found))
    failures = [sentence for sentence in following if _FAILURE.search(sentence) and not _WORSE_FAILURE.search(sentence)]
    direct = [_SUCCESS.split(sentence)[0] for sentence in (rest, *failures)]
    verdict, start = _VERDICT.match(rest), found.start()
    damage = () if verdict else next(filter(None, map(_damage_at_once, direct)), ())
    half = bool(_HALF.search(" ".join((lead, rest, *following)))) and bool(damage or "damage" in lead + rest)
    half = verdict["verdict"] != "negates" if verdict else half
    if not damage and (verdict or _EFFECT_FIRST.search(lead)):
        effect = lead[_effect_start(lead, half=half) :]
        damage, start, direct = read_blow(effect).damage, start - len(effect), [effect, *direct[1:]]
    save = Save(found["ability"][:3], int(found["dc"]), damage, half, read_inflicted(direct, following))
    deferred = _USERS_OWN.search(lead + rest) or (after_hit and _NOT_AT_ONCE.search(lead))
    return Called(save, start, bool(deferred))


def _first(text: str) -> re.Match[str] | None:
    if "dc" not in text:
        return None
    return min(filter(None, (wording.search(text) for wording in _WORDINGS)), key=re.Match.start, default=None)


def _scope(text: str, save: re.Match[str]) -> str:
    """The text up to the sentence that calls for a different save."""
    kept = []
    for sentence in sentences(text):
        other = _first(sentence)
        if kept and other and (other["dc"], other["ability"][:3]) != (save["dc"], save["ability"][:3]):
            break
        kept.append(sentence)
    return " ".join(kept)


def _damage_at_once(sentence: str) -> tuple[Damage, ...]:
    first = next(mentions(sentence), None)
    if first is None or _LATER.search(sentence[: first.start]) or _LATER.match(sentence[first.end :].lstrip()):
        return ()
    return read_blow(sentence).damage


def _effect_start(lead: str, *, half: bool) -> int:
    """Where the part that a save avoids begins. In an attack's Hit text, that is its last damage, or what follows."""
    found = list(mentions(lead))
    if not found or not re.search(r"\bto hit\b|\bhit:|\bone (?:target|creature),", lead) or lead.startswith("one "):
        return 0
    last = found[-1]
    avoids_damage = half or lead[last.end :].strip(" ,(").partition(" ")[0] in ("", "unless")
    return last.start if avoids_damage and (len(found) > 1 or half) else last.end
