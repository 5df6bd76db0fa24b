"""The conditions that a hit or a failed save inflicts, and how long they last."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from attrs import evolve

from rules.londolon.reader.prose import NUMBER, number, sentences
from rules.londolon.statblock import CONDITIONS, Inflicted

# These have no rules of their own here, but the GM still wants to see who has them, and for how long.
_MARKS = ("confused", "cursed", "diseased", "rattled", "slowed")
_CONDITION = "|".join((*CONDITIONS, *_MARKS))
# Matches "be knocked prone", "is also poisoned" and "has the grappled condition".
_CAUSED = re.compile(
    r"(?:\b(?:be|being|becomes?|becoming|is|are|it's|falls?|falling|drops?|knocked|knocking it|knocks it"
    r"|(?:has|have|gains?) the|and|(?:target|creature)(?! \w{1,15} by))|[,:]|^ ?or|^)"
    rf"(?: (?:also|magically|psionically|then|instantly|instead|permanently|temporarily|knocked)){{0,2}}"
    rf" ({_CONDITION})\b"
    r"(?! (?:creature|target))"
)
# In the clause before a condition, these only mention it. Matches "if it is" and "can't be".
_NOT_CAUSED = re.compile(
    r"\b(?:if|while|unless|when|not|cannot|no longer|already|against|immune|instead of"
    r"|that (?:is|are|has)|in this way)\b|n't"
)
_CLAUSE_BREAK = re.compile(
    r",|(?<=smaller) (?=it )|(?<=a creature) (?=it )|\b(?:grapple|poison) ends\b|\bor (?=be|fall|take)"
)
# Matches "after 1 minute, it succeeds automatically".
_ENDS_ANYWAY = re.compile(rf"\bafter (?P<count>{NUMBER}) (?P<unit>minute|hour)s?, it succeeds automatically")
# Matches "if the target is a creature, it is".
_PREMISE = re.compile(r"(?:^|[,:;] |\band )(?:if|when|whenever)\b([^,]{0,200})")
# Who can be affected is for the GM to judge. Any other "if" makes the condition something that may not happen.
_ELIGIBLE = re.compile(
    r" (?:it|(?:the )?(?:target|creature))(?: is|'s) (?:an? |one )?(?:[\w-]{1,20},? ){0,5}?"
    r"(?:creature|smaller|humanoid)"
)
# Matches "if it moved 20 feet", "fails by 5 or more" and "reduces it to 0".
_BY_CHANCE = re.compile(
    r"\b(?:move[ds]|tries|attempts|fails (?:two|three))\b|\bcharge|\bby \d"
    r"|(?<!n't )\balready\b|\bto 0\b|\b0 h|advantage"
)
_FAILS = re.compile(r" (?:\w{1,20} ){1,3}fails\b")
# A sentence that goes on to tell what happens to the target, and not what may happen afterwards.
_GOES_ON = re.compile(r"(?:in addition,? )?(?:(?:the |that |each )?(?:target|creature)s?|it|if)\b")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "min": 10, "hr": 600, "rd": 1}
# Matches "for 1 minute" and "until the end of its next turn".
_LASTS = re.compile(
    rf"(?:\bfor (?:the next )?|^ )(?P<count>{NUMBER}|an?) (?P<unit>{'|'.join(_ROUNDS)})"
    r"|\buntil (?:the )?(?P<edge>start|beginning|end) of (?P<whose>[\w' -]{1,50}?) (?:next )?turn\b"
)
_TARGETS_OWN = re.compile(r"its|their|his|her|(?:the |that )?(?:target|creature)'?s")
# Matches "repeat the saving throw at the end of each of its turns" and "(save ends)".
_REPEATS = re.compile(
    r"(?:repeat|another|new|re-?attempt|re-?save)[^.]{0,80}\b(?:end of (?:each|its turn|their turn|every)|on each of)"
    r"|\bend of each of [^.]{0,160}(?:repeat|another|can make)|\bsave ends\b"
)
# Matches "(escape dc 13)" and "dc 13 to escape".
_ESCAPE = re.compile(r"escape:? (?:dc:? ?)?(\d{1,2})\b|dc (\d{1,2}) to escape")
# Matches "dc 12 strength check" and "dc 14 strength (athletics) check".
_BREAKS_FREE = re.compile(r"dc (\d{1,2}) strength(?: \(athletics\))?(?: or dexterity)?(?: \(acrobatics\))? check")
# Matches "while poisoned", "until this grapple ends" and "the charmed target is".
_HANGS_ON = re.compile(
    r"\b(?:while|as long as) (?:(?:it|the target|a creature|the creature) is )?(poisoned|grappled|charmed|frightened)"
    r"|\buntil (?:this |the )?(grapple|poison) ends"
    r"|^(?:the|a) (poisoned|grappled|charmed|frightened) (?:target|creature) is"
)
_MOST_IN_A_SENTENCE = 12
_NOUNS = {"grapple": "grappled", "poison": "poisoned"}


def read_inflicted(outcome: Sequence[str], whole: str) -> tuple[Inflicted, ...]:
    """`outcome` is the sentences that say what a hit or a failure does, and `whole` is the text that they are in."""
    found: dict[str, Inflicted] = {}
    for index, sentence in enumerate(outcome):
        link = _HANGS_ON.search(sentence)
        if not index or (not link and (_GOES_ON.match(sentence) or "fail" in sentence)):
            for caused in _caused(sentence):
                found.setdefault(caused[1], lasting(caused[1], sentence[caused.end() :], whole))
        if link:
            found |= _hanging(sentence, link, found, whole)
    for sentence in sentences(whole) if found else ():
        if sentence.startswith("while ") and (link := _HANGS_ON.match(sentence)):
            found |= _hanging(sentence, link, found, whole)
    return tuple(found.values())


def _hanging(sentence: str, link: re.Match[str], found: dict[str, Inflicted], whole: str) -> dict[str, Inflicted]:
    """Conditions that last as long as another, as in "until this grapple ends, the target is restrained"."""
    word = link[1] or link[2] or link[3]
    cause = _NOUNS.get(word, word)
    named = {caused[1]: sentence[caused.end() :] for caused in _caused(sentence)}
    if cause not in found and not (cause in named and _GOES_ON.match(sentence)):
        return {}
    parent = found.get(cause) or lasting(cause, named[cause], whole)
    return {name: Inflicted(name) if name == "prone" else evolve(parent, condition=name) for name in (cause, *named)}


def _caused(sentence: str) -> Iterator[re.Match[str]]:
    for caused in islice(_CAUSED.finditer(sentence), _MOST_IN_A_SENTENCE):
        before, after = sentence[: caused.start(1)], sentence[caused.end() :]
        clause = _CLAUSE_BREAK.split(before.rstrip(", "))[-1]
        waits = "until" in clause and "next turn" not in clause
        unsure = after.startswith(" if ") and _BY_CHANCE.search(after)
        if not (waits or unsure or _NOT_CAUSED.search(clause)) and all(map(_holds, _PREMISE.findall(before))):
            yield caused


def _holds(premise: str) -> bool:
    return bool(_ELIGIBLE.match(premise) or _FAILS.match(premise)) and not _BY_CHANCE.search(premise)


def lasting(condition: str, rest: str, whole: str) -> Inflicted:
    if condition == "prone":
        return Inflicted(condition)
    escape = _ESCAPE.search(whole) if condition in ("grappled", "restrained") else None
    if escape:
        return Inflicted(condition, escape_dc=int(escape[1] or escape[2]))
    lasts = _LASTS.search(rest)
    if lasts and lasts["edge"]:
        return Inflicted(condition, until=_edge(lasts["whose"], at_end=lasts["edge"] == "end"))
    lasts = lasts or _ENDS_ANYWAY.search(whole)
    return Inflicted(condition, _rounds(lasts) if lasts else None, repeat_save=bool(_REPEATS.search(whole)))


def _rounds(lasts: re.Match[str]) -> int:
    return _ROUNDS[lasts["unit"]] * (1 if lasts["count"] in ("a", "an") else number(lasts["count"]))


def _edge(whose: str, *, at_end: bool) -> Literal["target-start", "target-end", "user-start", "user-end"]:
    if _TARGETS_OWN.fullmatch(whose):
        return "target-end" if at_end else "target-start"
    return "user-end" if at_end else "user-start"


def hanging_on(text: str) -> dict[str, str]:
    """For each condition that lasts only while another does, that other."""
    parents: dict[str, str] = {}
    for sentence in sentences(text):
        if link := _HANGS_ON.search(sentence):
            word = link[1] or link[2] or link[3]
            parent = _NOUNS.get(word, word)
            parents |= {caused[1]: parent for caused in _caused(sentence) if caused[1] not in (parent, "prone")}
    return parents


def escape_dc(text: str) -> int | None:
    found = _ESCAPE.search(text) or _BREAKS_FREE.search(text)
    return int(found[found.lastindex or 1]) if found else None
