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
_FAILURE = re.compile(r"\bfail(?:s|ed|ure|ing)?\b(?! (?:or success|(?:\w{1,9} ){0,3}by (?:\d|five|ten)))")
_LABELLED_FAILURE = re.compile(r"(?:first )?failure\b")
_SUCCESS = re.compile(r"(?:[,;] (?:and |or |but )?|^)(?:on a success|success:|if (?:[\w']{1,20} ){1,4}succe)")
# After this, "on a failure" is about a later roll.
_NEXT_ROLL = re.compile(r"\brepeat|\bre-?save|\b(?:second|third|subsequent) fail|\bfailure or success|\bcheck\b.{0,60}\bon a\b")
_HALF = re.compile(
    r"\bhalf (?:as much|\)|(?:of )?(?:the |that |this )?(?:\w{1,12} )?damage|(?:that|this)\b|(?:on|with) a succ|if )"
    r"|\bsuccess:? half|\bfor half\b|damage is halved|halves the damage"
)
_LATER = re.compile(r"\b(?:at the (?:start|end|beginning) of|each time|every|starts its turn|ends its turn|for each)\b")
_BY_MUCH = re.compile(r"\bby (?:\d{1,2}|five|ten) ?(?:or more|\+)")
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
    rest, *following = _scope(text[found.end() :], found)
    whole, direct = " ".join((lead, rest, *following)), _on_failure(rest, following)
    verdict, start = _VERDICT.match(rest), found.start()
    damage = () if verdict else _damage_at_once(direct)
    half = bool(_HALF.search(whole)) and bool(damage or "damage" in lead + rest)
    half = verdict["verdict"] != "negates" if verdict else half
    if not damage and (verdict or _EFFECT_FIRST.search(lead)):
        effect = lead[_effect_start(lead, half=half) :]
        damage, start, direct = read_blow(effect).damage, start - len(effect), [effect, *direct[1:]]
    save = Save(found["ability"][:3], int(found["dc"]), damage, half, read_inflicted(direct, whole))
    deferred = _USERS_OWN.search(lead + rest) or (after_hit and _NOT_AT_ONCE.search(lead))
    return Called(save, start, bool(deferred))


def _first(text: str) -> re.Match[str] | None:
    if "dc" not in text:
        return None
    return min(filter(None, (wording.search(text) for wording in _WORDINGS)), key=re.Match.start, default=None)


def _scope(text: str, save: re.Match[str]) -> list[str]:
    """The sentences that are about this save. Another save ends them, unless its own sentence gives its outcome."""
    first, *others = sentences(text)
    kept = [first]
    for sentence in others:
        other = _first(sentence)
        if other is None or (other["dc"], other["ability"][:3]) == (save["dc"], save["ability"][:3]):
            kept.append(sentence)
        elif not sentence.startswith(" or ", other.end()) or not sentence.startswith("if "):
            break
    return kept


def _on_failure(rest: str, following: list[str]) -> list[str]:
    """The sentences that tell what a failure does. `rest` is what follows the save in its own sentence."""
    labelled = next((at for at, sentence in enumerate(following) if _LABELLED_FAILURE.match(sentence)), None)
    told: list[str] = []
    failing = True
    # Under the 2024 rules, what comes before "Failure:" only says who must save.
    for sentence in [rest, *following] if labelled is None else following[labelled:]:
        later = _NEXT_ROLL.search(sentence)
        effect, *on_success = _SUCCESS.split(sentence[: later.start()] if later else sentence)
        failing = failing or bool(_FAILURE.search(effect))
        if failing:
            told.append(effect)
        failing = failing and not (on_success and not effect)
        if later:
            break
    return told


def _damage_at_once(outcome: list[str]) -> tuple[Damage, ...]:
    """Damage in the save's own sentence, or in one that speaks of failing, and not on a later turn."""
    for index, sentence in enumerate(outcome):
        first = next(mentions(sentence), None)
        if first is None or (index and not _FAILURE.search(sentence)):
            continue
        before, after = sentence[: first.start].rpartition(" or ")[2], sentence[first.end :].lstrip()
        if not (_LATER.search(before) or _LATER.match(after) or _BY_MUCH.search(before)):
            return read_blow(sentence).damage
    return ()


def _effect_start(lead: str, *, half: bool) -> int:
    """Where the part that a save avoids begins. In an attack's Hit text, that is its last damage, or what follows."""
    found = list(mentions(lead))
    if not found or not re.search(r"\bto hit\b|\bhit:|\bone (?:target|creature),", lead) or lead.startswith("one "):
        return 0
    last = found[-1]
    avoids_damage = half or lead[last.end :].strip(" ,(").partition(" ")[0] in ("", "unless")
    return last.start if avoids_damage and (len(found) > 1 or half) else last.end
