"""Reading a Multiattack's sentences into routines."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

from attrs import evolve, frozen

from rules.londolon.reader.prose import NUMBER, number, sentences
from rules.londolon.reader.references import MARK, Repertoire
from rules.londolon.statblock import Routine, Strikes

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


_MOST_ROUTINES = 16
# Where a sentence's subject ends. Matches "the bear makes" and "two claws".
_PREDICATE = re.compile(rf"^{NUMBER}\b(?!-)|\b(?:can|may|makes?|uses|attacks|replaces?)\b")
# As in "gores once" and "Roar then one Bite".
_NAMED_FIRST = re.compile(rf"{MARK}\d{{1,3}} (?:or {MARK}\d{{1,3}} )?(?:, )?(?:once|twice|then)\b")
# Matches "in hybrid form, it".
_PREMISE = re.compile(r"^(?:if|when|while|in|as long as)\b[^,]{0,200},")
# The number of attacks is not fixed. Matches "makes 1d4 attacks" and "one for each head".
_UNCOUNTED = re.compile(r"\bas many\b|\d ?d\d|\bnumber of\b|\bfor each\b|\bequal to\b|\bper \w")
# Matches "as many bite attacks as it has heads".
_ONE_FOR_EACH = re.compile(r"as many ([a-z ]{1,40}) as it has ([a-z]{1,20})")
# Matches "makes a tail attack" and "one melee attack".
_USES = re.compile(r"^one (?!creature|target)|\b(?:makes?|uses?|attacks (?:once )?with)\b")
# Before the verb: someone else attacks, or it does later. Matches "one ally " and "if it is hit and ".
_NOT_NOW = re.compile(r"\b(?:until|whenever|each time|commands?|all(?:y|ies))\b|(?:\bif\b[^,]{0,100}|\bto |n't )$")
# Another routine, and not more of the last. Matches "or it makes" and "it can instead make".
_OTHERWISE = re.compile(r"^(?:or|alternat\w{1,6}|otherwise|in [^,]{0,60} form)\b|\binstead\b|\balternatively\b")
# Where a limit on the attacks begins. Matches "three attacks, only one of which can be a bite".
_RIDER = re.compile(
    r"(?<!only)(?<!than),? (?:but )?(?=only one\b|no more than one\b|(?:each|one|any|either) of which\b|replacing\b)"
)
_SWAPS = tuple(
    re.compile(wording)
    for wording in (
        # Matches "in place of one claw, it can bite".
        r"^(?:in place|instead) of (?P<old>[^,]{1,200}?)(?:,| (?=(?:it|he|she|they|the \w{1,20}) can))(?P<new>.*)",
        # Matches "one of which it can replace with a bite".
        r"^(?P<old>\w{1,6}) of which (?:\w{1,20} ){0,3}(?:replaced? with|be)(?P<new>.*)",
        # Matches "it can replace one attack with a bite".
        r"\b(?:replac(?:es?|ing)|forgo)(?P<old>.{1,200}) (?:with|to(?! cast))(?! its §\d+ with)(?P<new>.*)",
        # Matches "it can substitute a bite for one claw".
        r"\bsubstitute(?P<new>.{1,200}) for (?P<old>.*)",
        # Matches "it can bite instead of one claw".
        r"^(?P<new>.{1,300}) in(?: place|stead| lieu) of (?P<old>.*)",
        # Matches "one claw can be replaced by a bite".
        r"^(?P<old>.{1,200}) be replaced (?:with|by)(?P<new>.*)",
    )
)


def read_routines(text: str, repertoire: Repertoire) -> tuple[Routine, ...]:
    """Read regular prose. It gives nothing if the number of attacks is not fixed, or an attack is unknown."""
    ways: list[Parts] = []
    text = _ONE_FOR_EACH.sub(lambda each: repertoire.counted(each[2], each[1]) or each[0], text)
    for clause in (clause for sentence in sentences(text) for clause in _RIDER.split(sentence)):
        if _UNCOUNTED.search(clause):
            if not _attacking(ways):
                return ()
        else:
            ways = _with_clause(ways, clause, repertoire)[:_MOST_ROUTINES]
    if "different weapon" in text:
        ways = [distinct for way in ways for distinct in _distinct(way)]
    return tuple(map(Routine, dict.fromkeys(ways))) if _attacking(ways) else ()


def read_use(text: str, repertoire: Repertoire, *, any_attack: bool) -> str:
    """The ability that "makes a tail attack" calls on. With `any_attack`, "one melee attack" means the first."""
    sentence = _PREMISE.sub("", sentences(text.rpartition("response: ")[2])[0])
    verb = _USES.search(sentence)
    if verb is None or _NOT_NOW.search(sentence[: verb.start()]) or "bonus action" in sentence[verb.start() :]:
        return ""
    marked = repertoire.mark(sentence[verb.start() :])
    ways = read_alternatives(marked, repertoire) if any_attack or MARK in marked else []
    return ways[0][0].names[0] if ways and len(ways[0]) == 1 and ways[0][0].count == 1 else ""


def _attacking(ways: list[Parts]) -> bool:
    return any(not part.optional for way in ways for part in way)


def _with_clause(ways: list[Parts], clause: str, repertoire: Repertoire) -> list[Parts]:
    if clause.startswith(("only one", "no more than one")):
        return [_only_one(way, repertoire.named(repertoire.mark(clause))) for way in ways]
    premise = _PREMISE.match(clause) if "place of" not in clause[:12] else None
    body = clause[premise.end() :] if premise else clause
    marked = repertoire.mark(body)
    if swap := next(filter(None, (wording.search(marked) for wording in _SWAPS)), None):
        return _swapped(ways, swap["old"], swap["new"], repertoire)
    predicate = _predicate(body, repertoire)
    if not predicate or re.search(r"can't|cannot", body):
        return ways
    found = read_alternatives(predicate, repertoire)
    if not _attacking(ways):
        return [way + more for way in ways or [()] for more in found] or ways
    adds = re.search(r"\b(?:also|then|additional|extra)\b", body) or "hit" in clause
    if _OTHERWISE.search(clause) or (_attacking(found) and not adds):
        return ways + found
    if premise and "drawn" not in premise[0]:
        found = [tuple(evolve(part, optional=True) for part in more) for more in found]
    return [way + more for way in ways for more in found] or ways


def _predicate(clause: str, repertoire: Repertoire) -> str:
    """The marked clause without its subject, whose name may hold that of an attack, as "the blade demon" does."""
    verb = _PREDICATE.search(clause)
    if named_first := _NAMED_FIRST.search(repertoire.mark(clause[: verb.start()] if verb else clause)):
        return repertoire.mark(clause)[named_first.start() :]
    return repertoire.mark(clause[verb.start() :]) if verb else ""


def _only_one(way: Parts, limited: tuple[str, ...]) -> Parts:
    *before, last = way
    others = tuple(name for name in last.names if name not in limited)
    if not limited or not others or last.count < 2:
        return way
    return (*before, Strikes(others, last.count - 1), Strikes(others + limited))


def _distinct(way: Parts) -> Iterator[Parts]:
    *before, last = way
    for names in islice(combinations(last.names, last.count), _MOST_ROUTINES):
        yield (*before, *(Strikes((name,)) for name in names))


def _swapped(ways: list[Parts], old: str, new: str, repertoire: Repertoire) -> list[Parts]:
    """Add the routines in which `new` takes the place of `old`."""
    names = repertoire.named(new)
    if not names:
        return ways
    replaceable = repertoire.named(old)
    if re.search(r"\b(?:any|each)\b(?! one)", old):
        return [tuple(_widened(part, names, replaceable) for part in way) for way in ways]
    substitute = Strikes(names, read_count(new) or 1, optional=not any(map(repertoire.is_attack, names)))
    count = read_count(old)
    whole = count is None and bool(replaceable)
    return ways + [swap for way in ways for swap in _swaps(way, replaceable, None if whole else count or 1, substitute)]


def _fits(part: Strikes, replaceable: tuple[str, ...]) -> bool:
    return any(name in replaceable for name in part.names) if replaceable else not part.optional


def _widened(part: Strikes, names: tuple[str, ...], replaceable: tuple[str, ...]) -> Strikes:
    return evolve(part, names=tuple(dict.fromkeys(part.names + names))) if _fits(part, replaceable) else part


def _swaps(way: Parts, replaceable: tuple[str, ...], count: int | None, substitute: Strikes) -> Iterator[Parts]:
    """With no `count`, the whole of a part is replaced."""
    for index, part in enumerate(way):
        left = part.count - (count or part.count)
        if _fits(part, replaceable) and left >= 0:
            kept = (evolve(part, count=left),) if left else ()
            yield (*way[:index], *kept, substitute, *way[index + 1 :])
