"""The rules that come with the conditions that a hit or a failed save gives, such as harm on later turns."""

import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from rules.londolon.reader import wordings
from rules.londolon.reader.conditions import escape_dc, hanging_on, lasting
from rules.londolon.reader.prose import sentences
from rules.londolon.statblock import Inflicted

# Which condition a sentence is about. Matches "while poisoned", "until the curse ends" and "a swallowed creature".
_ABOUT = re.compile(
    r"\b(?:while|as long as) (?:[\w']{1,12} ){0,4}?(?P<a>[a-z]{3,12}ed)\b|\buntil (?:this|the) (?P<b>[a-z]{4,8}) ends"
    r"|\b(?:the|an?|each) (?P<c>[a-z]{3,12}ed) (?:target|creature)|\beach (?:target|creature) (?P<d>grappled) by"
)
_ROUNDS_IN_AN_HOUR = 600
_NOUNS = {"grapple": "grappled", "poison": "poisoned", "curse": "cursed", "charm": "charmed"}
_CARRIES_ON = ("in addition", "it also", "the target also")
_OF_THE_HIT = ("until the ", "if the target is a creature,")
_FAILS = re.compile(r"\bfail|\bsav(?:e|ing throw) or\b")


def with_rules(
    inflicts: Sequence[Inflicted], outcome: str, given: Mapping[str, str]
) -> tuple[list[Inflicted], list[str]]:
    """`outcome` is regular prose from the hit or the save on. Some conditions come back as clauses that give them."""
    held = {each.condition: each for each in inflicts}
    for child, parent in hanging_on(outcome).items():
        if child in held and parent in held:
            held[child] = evolve(held[child], under=parent)
    lines: dict[str, list[str]] = {}
    givers: dict[str, wordings.Found] = {}
    for found in wordings.found_in("condition", "", outcome):
        name = found.wording.gives
        held.setdefault(name, Inflicted(name))
        lines.setdefault(name, []).append(found.fill(found.wording.rules, given))
        if hours := found.values.get("lasts"):
            held[name] = evolve(held[name], rounds=int(hours) * _ROUNDS_IN_AN_HOUR)
        givers |= {name: found} if found.wording.does else {}
        if "last turn" in found.wording.rules:
            held[name] = evolve(held[name], until="target-end", rounds=None, repeat_save=False)
    for inflicted, rules in _parts(held, outcome, given):
        held.setdefault(inflicted.condition, inflicted)
        # These say most of what it does, so they come before the ways in which it ends.
        lines[inflicted.condition] = [*rules, *lines.get(inflicted.condition, ())]
    ruled = {name: _ruled(each, lines.get(name, []), outcome) for name, each in held.items()}
    clauses = [
        found.fill(found.wording.does, {**given, "becomes": as_outcome(ruled.pop(name))})
        for name, found in givers.items()
    ]
    return list(ruled.values()), clauses


def _parts(
    held: Mapping[str, Inflicted], outcome: str, given: Mapping[str, str]
) -> Iterator[tuple[Inflicted, list[str]]]:
    """The rules in each sentence, with the condition that it is about. That may be one of the ability's own name."""
    about, own = None, given["own"].replace("_", " ")
    for at, sentence in enumerate(told := sentences(outcome)):
        named = (_NOUNS.get(word, word) for each in _ABOUT.finditer(sentence) for word in each.groups() if word)
        about = next(
            (held[name] for name in named if name in held), about if sentence.startswith(_CARRIES_ON) else None
        )
        rules = [each.fill(each.wording.rules, given) for each in wordings.found_in("part", "", sentence)]
        if rules and own and not about and (at == 0 or _FAILS.search(sentence) or sentence.startswith(_OF_THE_HIT)):
            timed = lasting(own, " ".join(told[at:]).replace(" before the ", " until the "), outcome)
            about = timed if timed != Inflicted(own) else None
        if about and rules:
            yield about, rules


def _ruled(inflicted: Inflicted, lines: Sequence[str], outcome: str) -> Inflicted:
    does = "; ".join(dict.fromkeys(filter(None, lines)))
    is_a_hold = inflicted.condition in ("grappled", "restrained") and "last turn" not in does
    if inflicted.escape_dc is None and (is_a_hold or "can be escaped" in does):
        inflicted = evolve(inflicted, escape_dc=escape_dc(outcome))
    return evolve(inflicted, does=does)


def as_outcome(inflicted: Inflicted) -> str:
    """For an ability with no hit or save of its own to give it."""
    escape = f" escape {inflicted.escape_dc}" if inflicted.escape_dc else ""
    rules = f" ({inflicted.does})" if inflicted.does else ""
    words = (inflicted.condition.replace(" ", "_"), duration_of(inflicted))
    return f"becomes {' '.join(filter(None, words))}{escape}{rules}"


def duration_of(inflicted: Inflicted) -> str:
    if inflicted.until:
        whose, edge = inflicted.until.split("-")
        return f"until {'source' if whose == 'user' else 'self'} turn {edge}"
    return f"for {inflicted.rounds} rounds" if inflicted.rounds else ""
