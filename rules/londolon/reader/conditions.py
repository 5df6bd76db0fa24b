"""The conditions that a hit or a failed save inflicts, and how long they last."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve

from rules.londolon.reader.prose import NUMBER, number
from rules.londolon.statblock import CONDITIONS, Inflicted

_CONDITION = "|".join(CONDITIONS)
_CAUSED = re.compile(
    r"(?:\b(?:be|being|becomes?|becoming|is|are|it's|falls?|falling|drops?|knocked|knocking it|knocks it"
    r"|(?:has|have|gains?) the|and|target|creature)|,|^ ?or)"
    rf"(?: (?:also|magically|then|instantly|instead|permanently|knocked)){{0,2}} ({_CONDITION})\b"
    r"(?! (?:creature|target))"
)
_NOT_CAUSED = re.compile(
    r"\b(?:if|while|unless|when|not|cannot|no longer|already|against|immune|instead of|that (?:is|are))\b|n't"
)
_CLAUSE_BREAK = re.compile(r",|\b(?:grapple|poison) ends\b")
_PREMISE = re.compile(r"\b(?:if|when|whenever)\b([^,]{0,200})")
# Who can be affected is for the GM to judge. Any other "if" makes the condition something that may not happen.
_ELIGIBLE = re.compile(
    r" (?:it|(?:the )?(?:target|creature))(?: is|'s) (?:an? |one )?(?:[\w-]{1,20},? ){0,5}?(?:creature|smaller|humanoid)"
)
_BY_CHANCE = re.compile(r"\bmoved\b|\bby \d|\balready\b|\bto 0\b|\b0 h")
_FAILS = re.compile(r" (?:\w{1,20} ){1,3}fails\b")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "min": 10, "hr": 600, "rd": 1}
_LASTS = re.compile(
    rf"(?:\bfor (?:the next )?|^ )(?P<count>{NUMBER}|an?) (?P<unit>{'|'.join(_ROUNDS)})"
    r"|\buntil (?:the )?(?P<edge>start|beginning|end) of (?P<whose>[\w' -]{1,50}?) next turn"
)
_TARGETS_OWN = re.compile(r"its|their|his|her|(?:the |that )?(?:target|creature)'?s")
_REPEATS = re.compile(
    r"(?:repeat|another|new|re-?attempt|re-?save)[^.]{0,80}\bend of (?:each|its turn|their turn|every)"
    r"|\bend of each of [^.]{0,160}(?:repeat|another|can make)|\bsave ends\b"
)
_ESCAPE = re.compile(r"escape:? (?:dc:? ?)?(\d{1,2})\b|dc (\d{1,2}) to escape")
_HANGS_ON = re.compile(
    r"\b(?:while|as long as) (?:(?:it|the target|a creature|the creature) is )?(poisoned|grappled|charmed|frightened)"
    r"|\buntil (?:this |the )?(grapple|poison) ends|^(?:the|a) (poisoned|grappled|charmed|frightened) (?:target|creature) is"
)
_NOUNS = {"grapple": "grappled", "poison": "poisoned"}


def read_inflicted(direct: Sequence[str], later: Sequence[str]) -> tuple[Inflicted, ...]:
    """`direct` sentences say what happens. `later` ones may add a condition that lasts as long as one of those."""
    whole = " ".join((*direct, *later))
    found: dict[str, Inflicted] = {}
    for sentence in direct:
        for caused in _caused(sentence):
            found.setdefault(caused[1], _lasting(caused[1], sentence[caused.end() :], whole))
    for sentence in (*direct, *later):
        link = _HANGS_ON.search(sentence)
        word = (link[1] or link[2] or link[3]) if link else ""
        if cause := found.get(_NOUNS.get(word, word)):
            for caused in _caused(sentence):
                found[caused[1]] = evolve(cause, condition=caused[1])
    return tuple(found.values())


def _caused(sentence: str) -> Iterator[re.Match[str]]:
    for caused in _CAUSED.finditer(sentence):
        before = sentence[: caused.start(1)]
        clause = _CLAUSE_BREAK.split(before.rstrip(", "))[-1]
        waits = "until" in clause and "next turn" not in clause
        if not waits and not _NOT_CAUSED.search(clause) and all(map(_holds, _PREMISE.findall(before))):
            yield caused


def _holds(premise: str) -> bool:
    return bool(_ELIGIBLE.match(premise) or _FAILS.match(premise)) and not _BY_CHANCE.search(premise)


def _lasting(condition: str, rest: str, whole: str) -> Inflicted:
    if condition == "prone":
        return Inflicted(condition)
    escape = _ESCAPE.search(whole) if condition in ("grappled", "restrained") else None
    if escape:
        return Inflicted(condition, escape_dc=int(escape[1] or escape[2]))
    lasts = _LASTS.search(rest)
    if lasts and lasts["edge"]:
        return Inflicted(condition, until=_edge(lasts["whose"], at_end=lasts["edge"] == "end"))
    rounds = (
        _ROUNDS[lasts["unit"]] * (1 if lasts["count"] in ("a", "an") else number(lasts["count"])) if lasts else None
    )
    return Inflicted(condition, rounds, repeat_save=bool(_REPEATS.search(whole)))


def _edge(whose: str, *, at_end: bool) -> Literal["target-start", "target-end", "user-start", "user-end"]:
    if _TARGETS_OWN.fullmatch(whose):
        return "target-end" if at_end else "target-start"
    return "user-end" if at_end else "user-start"
