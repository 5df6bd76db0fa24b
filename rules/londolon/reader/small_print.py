"""The small print of an ability: whom it is for, what prompts it, whether it is magic, and what a miss does."""

import re
from typing import Literal

from attrs import evolve

from rules.londolon.reader.aims import read_aim, read_patient, read_proviso
from rules.londolon.reader.areas import read_reach
from rules.londolon.reader.conditions import read_inflicted
from rules.londolon.reader.prose import regular, sentences
from rules.londolon.statblock import ANYONE, Ability, Attack, Miss

_HIT, _MISS = re.compile(r"\bhit ?:"), re.compile(r"(?<!or )\bmiss ?:", re.I)
_HALF = re.compile(r"(?:(?:the target|it) takes )?half (?:as much |the |of the |that )?damage(?: only)?\b")
# Matches "magically charmed" and "against this magic".
_MAGICAL = re.compile(r"(?<!non)magical|against this magic")
_A_DAY_OF_IMMUNITY = re.compile(r"\bimmune to [^.]{1,100} 24 hours")
_ONCE_IT_ENDS = re.compile(r"(?:effect|possession) (?:on it )?ends")
_ON_DYING = re.compile(
    r"(?:when|if) [^,.]{1,60} (?:dies\b|(?:drops|is reduced) to 0 h[^.]{1,40} (?:explodes|bursts))"
    r"|[^.]{1,60} when it dies\b"
)
_ON_ITS_TURN = re.compile(r"\b(?:starts|begins) (?:its|their) turn")
_ORDINALS = ("First ", "Second ", "Third ")


def hit_text(words: str) -> str:
    return _MISS.split(_HIT.split(words, maxsplit=1)[-1])[0].strip()


def _miss(text: str, attack: Attack) -> Miss | None:
    if (label := _MISS.search(text)) is None:
        return None
    printed = text[label.end() :].strip()
    words = regular(printed)
    inflicts = () if "saving throw" in words else read_inflicted(sentences(words), words)
    return Miss(printed, bool(_HALF.match(words)) and not attack.miss, inflicts)


def _cue(ability: Ability, words: str) -> Literal["death", "turn start"] | None:
    if ability.attack or not ability.save or ability.section not in ("trait", "reaction"):
        return None
    return "death" if _ON_DYING.match(words) else "turn start" if _ON_ITS_TURN.search(words) else None


def _inures(words: str) -> Literal["success", "any"] | None:
    if "24 hours" not in words or not _A_DAY_OF_IMMUNITY.search(words):
        return None
    return "any" if _ONCE_IT_ENDS.search(words) else "success"


def with_small_print(ability: Ability, words: str) -> Ability:
    attack, only_heals = ability.attack, ability.healing and not (ability.attack or ability.save)
    aim = read_patient(words) if only_heals else read_aim(words, single=bool(attack))
    feet, area = read_reach(words) if (ability.save or ability.healing) and not attack else (None, None)
    if attack:
        attack = evolve(attack, proviso=read_proviso(hit_text(words)), on_miss=_miss(ability.text, attack))
    return evolve(
        ability,
        attack=attack,
        aim=None if aim is ANYONE else aim,
        range=feet,
        area=area,
        cue=_cue(ability, words),
        magical=bool(ability.save and _MAGICAL.search(hit_text(words))),
        inures=_inures(words) if ability.save else None,
        in_order=next(
            (at for at, each in enumerate(_ORDINALS) if ability.shares and ability.name.startswith(each)), None
        ),
        follows_a_hit=bool(ability.name.startswith("Multiattack") and " hit" in words),
    )
