"""An attack line, from "Melee Weapon Attack" to the end of its Hit and Miss text."""

import re
from typing import Literal

from rules.londolon.reader.conditions import read_inflicted
from rules.londolon.reader.damage import Blow, mentions, read_blow
from rules.londolon.reader.prose import sentences
from rules.londolon.statblock import Attack

# A bonus that is a whole number, and not the start of dice or of a sum with a word in it.
_BONUS = r"(?P<sign>[+-]?) ?(?P<bonus>\d{1,2})(?![\d/]|d\d| \d to\b| ?[+-] ?[a-z])"
_KIND = r"(?:melee|ranged?|weapon|spell|magic(?:al)?)"
_OPENINGS = tuple(
    re.compile(opening)
    for opening in (
        # Matches "melee or ranged weapon attack: +4" and "melee attack roll: +4".
        rf"\b{_KIND}(?:(?: or |/|, | and | ){_KIND}){{0,4}}(?: ?attacks?(?: roll)? ?[:.,;(]?|:) ?"
        rf"(?=[+-]|\d\d? to hit){_BONUS}",
        # Matches "one sword, +4 to hit".
        rf"^[^.]{{0,60}}?(?<![\w+-])(?<!\bpb )(?=[+-]){_BONUS} ?to hit(?! with spell)",
        # Matches "it lunges. +4 to hit, reach 5 ft".
        rf"(?<![\w+-])(?<!\bpb )(?=[+-]){_BONUS} ?to hit(?=,? (?:reach|range))",
        # Matches "attack: +4" and "to hit +4".
        rf"^(?:attack(?: roll)?|to hit):? ?(?=[+-]){_BONUS}",
    )
)
# Where what a hit does begins. Matches "hit: 5", "hit 5" and "on a hit, it".
_HIT = re.compile(r"(?<!to )\bhit ?[:.;]|(?<!to )\bhit,? (?=\d)|\bon a hit[,:]|(?<=to hit): (?=\d)")
# Matches "miss: half", "hit or miss: the spear returns" and "on a miss, it".
_MISS = re.compile(r"(?P<either>\bhit or )?\bmiss ?:|\bon a miss[,:]")
_REACH = re.compile(r"\breach:? ?(\d{1,3})")
# Matches "range 80/320 ft" and "range: 30 ft".
_RANGE = re.compile(r"\branged?:? ?\(?(\d{1,4})(?: ?(?:ft|feet|'))?\.?(?: ?/ ?(\d{1,4}))?")
# A reach or a range with no word before it. Matches " to hit, 20/60 ft".
_UNLABELLED = re.compile(r"(?: ?to hit)?,? (\d{1,4})(?:/(\d{1,4}))? ?(?:ft|feet|')")
# With neither "Hit:" nor a full stop, as in "one target the target is restrained".
_RUNS_ON = re.compile(r"\bone (?:target|creature),?(?= (?:the |an? |\w{1,6} or smaller )?(?:target|creature)\b)")
_CREATURE = re.compile(r"\b(?:creatures?|humanoids?)\b")
_ANYTHING = re.compile(r"\b(?:targets?|objects?)\b")
# More of the same blow: after a stray full stop, or as "The target also takes 3 (1d6) fire damage."
_ALSO_TAKES = re.compile(
    r"^(?:(?P<stray>plus |or )"
    r"|(?:in addition,? )?(?:(?:the )?target|it) (?:also )?takes (?:an (?:extra|additional) )?(?=\d))"
)
_ANY_CREATURE = re.compile(r"^if (?:the )?target is a creature,? (?=(?:it|the target) takes)")
# Before the first damage, these words put it on another occasion. Matches "at the start of its turn".
_NOT_THE_BLOW = re.compile(r"\b(?:if|when|until|while|at the (?:start|end|beginning)|ac \d|each)\b")
# What hangs on a check, or on a save that names no ability, does not come with every hit.
_AFTER_A_ROLL = re.compile(r"\bcheck\. on a fail.*|\bdc \d\d? (?:[a-z]{4,12} )?sav(?:e|ing throw) or .*")
_PROJECTILE = re.compile(
    r"(?<!rain)(?<!\bel)bow\b|\b(?:sling|blowgun|pistol|musket|rifle|revolver|blunderbuss|arrows?)\b"
)
_THROWN = re.compile(
    r"(?:javelin|spear|dagger|knife|knives|axe|hatchet|hammer|trident|harpoon|\bdart|\bnet|\brock|\bboulder|\bbola"
    r"|shuriken|chakram)s?\b"
)


def is_attack(text: str) -> bool:
    return _opening(text) is not None


def _opening(text: str) -> re.Match[str] | None:
    if not any(word in text for word in ("attack", "to hit", "melee", "ranged")):
        return None
    return next(filter(None, (pattern.search(text) for pattern in _OPENINGS)), None)


def read_attack(name: str, text: str, save_at: int | None) -> Attack | None:
    """Read regular prose. What follows `save_at` hangs on a saving throw, and is not part of the hit."""
    opening = _opening(text)
    if opening is None:
        return None
    aim, hit, miss = _clauses(text[:save_at] if save_at and save_at > opening.end() else text, opening.end())
    if not miss and (missed := _MISS.search(text)) and not missed["either"]:
        miss = text[missed.end() :]
    kind = opening[0]
    reach, distances = _REACH.search(aim), _RANGE.search(aim)
    if "melee" in kind or distances:
        reach = reach or _UNLABELLED.match(aim)
    elif "range" in kind:
        distances = _UNLABELLED.match(aim)
    ranged = "range" in kind or (distances is not None and ("melee" not in kind or reach is not None))
    melee = "melee" in kind or not ranged or (reach is not None and distances is not None)
    blow, spell = _blow(hit), "spell" in kind
    return Attack(
        bonus=int(opening["sign"] + opening["bonus"]),
        melee=melee,
        ranged=ranged,
        spell=spell,
        reach=int(reach[1]) if reach and melee else None,
        range=tuple(int(feet) for feet in distances.groups() if feet) if distances and ranged else (),
        creature_only=bool(_CREATURE.search(aim)) and not _ANYTHING.search(aim),
        damage=blow.damage,
        alternatives=blow.alternatives,
        inflicts=read_inflicted(sentences(_AFTER_A_ROLL.sub("", hit)), hit),
        miss=_blow(miss.strip()).damage,
        ammunition=_ammunition(name.lower(), text) if ranged and not spell else None,
    )


def _clauses(text: str, start: int) -> tuple[str, str, str]:
    """Whom the attack can reach, what a hit does, and what a miss does."""
    missed = _MISS.search(text, start)
    end = missed.start() if missed else len(text)
    miss = text[missed.end() :] if missed and not missed["either"] else ""
    first = next(mentions(text[start:end]), None)
    label = _HIT.search(text, start, start + first.start + 1 if first else end)
    if label:
        return text[start : label.start()], text[label.end() : end].strip(), miss
    aim, *following = sentences(text[start : start + first.start if first else end])
    if following and following[0].startswith("one "):
        aim += f" {following[0]}"
    if run_on := _RUNS_ON.search(aim):
        aim = aim[: run_on.end()]
    return aim, text[start + len(aim) : end].strip(), miss


def _blow(clause: str) -> Blow:
    sentence, *following = sentences(clause)
    if following and _ALSO_TAKES.match(following[0]):
        sentence = f"{sentence.rstrip('.')} {_ALSO_TAKES.sub(_as_one_sentence, following[0])}"
    sentence = _ANY_CREATURE.sub("", sentence)
    first = next(mentions(sentence), None)
    return read_blow(sentence) if first and not _NOT_THE_BLOW.search(sentence[: first.start]) else Blow()


def _as_one_sentence(opening: re.Match[str]) -> str:
    return opening["stray"] or "plus "


def _ammunition(name: str, text: str) -> Literal["thrown", "projectile"] | None:
    if _PROJECTILE.search(name):
        return "projectile"
    return "thrown" if _THROWN.search(name) and "returns" not in text else None
