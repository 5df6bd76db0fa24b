"""One sentence of a Multiattack, such as "makes three attacks: one with its bite and two with its claws"."""

import re

from attrs import evolve, frozen

from rules.londolon.reader.prose import NUMBER, number
from rules.londolon.reader.references import MARK, Repertoire
from rules.londolon.statblock import Strikes

Parts = tuple[Strikes, ...]

# These patterns read marked text, in which MARK and a number stand for an ability. Matches "§0 , and then §1".
_JOINT = re.compile(r" ((?:(?:[,:;]|--|and|or|then|followed by|plus) ){1,4})")
# Where a comma is missing, as in "one bite one claw".
_UNJOINED = re.compile(rf"({MARK}\d{{1,3}}(?: attacks?)?|attacks)(?= (?:{NUMBER}|once|twice) (?:with|{MARK}))")
# The second, third and fourth groups are one, two and three. Matches "two with", "once" and "both §1".
_COUNT = re.compile(rf"(?<!{MARK})\b(?:({NUMBER})|(once|an?|another)|(twice|both)|(thrice))\b")
_VERB = re.compile(r"\b(?:makes?|uses?|casts?|attacks (?:with|once|twice))\b")
# Attacks that are not named. Matches "two melee attacks" and "attacks twice".
_PLAIN_ATTACKS = re.compile(
    rf"\b(?:{NUMBER}|an?) (?:(?:melee|ranged|weapon|spell|more|additional|other) ){{0,3}}(?:attacks?\b(?! with)|$)"
    rf"|\battacks (?:twice|{NUMBER} times)$|^(?:melee|ranged) "
)
_STRIKING = re.compile(r"\battacks?\b|\bwith (?:its|his|her|their|an?)\b")
_ASIDE = re.compile(r"^(?:if|when|while|each|all|but|only|which|provided|as long as|unless)\b")


@frozen
class _Phrase:
    """The words between two joints. With a count and no names, it calls for an attack that the creature lacks."""

    joint: str
    names: tuple[str, ...]
    count: int | None
    # Such as "two melee attacks", which names none.
    general: bool
    has_verb: bool


def read_count(words: str) -> int | None:
    found = _COUNT.search(words)
    if found is None:
        return None
    return number(found[1]) if found[1] else (found.lastindex or 2) - 1


def read_alternatives(marked: str, repertoire: Repertoire) -> list[Parts]:
    """The ways to do what a marked sentence says. One that needs an unknown attack, or does not add up, is left out."""
    phrases = _merged(_phrases(marked, repertoire), any_mix="combination" in marked)
    done: list[tuple[list[_Phrase], int | None]] = []
    current: list[_Phrase] = []
    total: int | None = None
    for index, phrase in enumerate(phrases):
        after = phrases[index + 1 :]
        is_total = phrase.general and bool(after) and not after[0].general and _itemises(after[0])
        if "or" in phrase.joint.split() and current:
            done.append((current, total))
            current = [] if is_total else _shared(current, phrase, after, total, repertoire)
            total = None if phrase.has_verb or phrase.general else total
        if is_total:
            total = (phrase.count or 1) + _sum(current, repertoire)
        else:
            current.append(phrase)
    done.append((current, total))
    return [
        tuple(_strikes(phrase, repertoire) for phrase in way)
        for way, total in done
        if way and all(phrase.names for phrase in way) and _adds_up(way, total, repertoire)
    ]


def _phrases(marked: str, repertoire: Repertoire) -> list[_Phrase]:
    pieces = ["", *_JOINT.split(_UNJOINED.sub(_joined, marked))]
    phrases = []
    for joint, words in zip(pieces[::2], pieces[1::2], strict=True):
        if _ASIDE.match(words) and not (words.startswith(("each with", "all with"))):
            continue
        words = re.split(r" (?:if|against|while|when|on) ", words)[0]
        names, count = repertoire.named(words), read_count(words)
        general = not names and bool(_PLAIN_ATTACKS.search(words)) and bool(re.search("attack|melee|ranged", words))
        if names or general or (count and _STRIKING.search(words)):
            names = repertoire.attacks(words) if general else names[-1:]
            phrases.append(_Phrase(joint, names, count, general, bool(_VERB.search(words))))
    return phrases


def _joined(before: re.Match[str]) -> str:
    is_verb = before[0] == "attacks" and not read_count(before.string[: before.start()])
    return before[0] if is_verb else f"{before[0]} ,"


def _merged(phrases: list[_Phrase], *, any_mix: bool) -> list[_Phrase]:
    """Join "two with its claws" and "or spear" into one phrase with a choice of names."""
    merged: list[_Phrase] = []
    for phrase in phrases:
        last = merged[-1] if merged else None
        joint = phrase.joint.split()
        if last is None or phrase.count or phrase.has_verb:
            merged.append(phrase)
        elif last.general and not phrase.general and joint == [","]:
            merged[-1] = evolve(last, names=phrase.names, general=False)
        elif "or" in joint or joint == [","] or any_mix:
            merged[-1] = evolve(last, names=tuple(dict.fromkeys(last.names + phrase.names)))
        else:
            merged.append(phrase)
    return merged


def _itemises(phrase: _Phrase) -> bool:
    return not phrase.has_verb and phrase.joint.strip() in (":", ",", ";", "--")


def _shared(
    before: list[_Phrase], phrase: _Phrase, after: list[_Phrase], total: int | None, repertoire: Repertoire
) -> list[_Phrase]:
    """What an "or" keeps of the phrases before it: nothing, or all but the last."""
    if not _sum([phrase], repertoire) and not _sum(before[-1:], repertoire):
        return before[:-1]
    alone = phrase.has_verb or phrase.general or (after and "or" not in after[0].joint) or "," in phrase.joint
    if (total is None and alone) or phrase.count == total or phrase.has_verb:
        return []
    return before[:-1] if phrase.count == before[-1].count else []


def _sum(phrases: list[_Phrase], repertoire: Repertoire) -> int:
    return sum(phrase.count or 1 for phrase in phrases if any(map(repertoire.is_attack, phrase.names)))


def _adds_up(way: list[_Phrase], total: int | None, repertoire: Repertoire) -> bool:
    # Books often miscount, so each attack's own printed count wins. Only a missing count needs the total.
    counted = all(phrase.count or phrase.has_verb for phrase in way)
    return total is None or counted or _sum(way, repertoire) == total


def _strikes(phrase: _Phrase, repertoire: Repertoire) -> Strikes:
    attacks = any(map(repertoire.is_attack, phrase.names))
    return Strikes(phrase.names, phrase.count or 1, optional=not attacks)
