"""The small print of an attack: whom its save and conditions spare, and what a miss does besides damage."""

import re
from functools import lru_cache

from attrs import frozen

from rules.core.body import SIZES
from rules.core.encounter import OBJECT
from rules.londolon.statblock import Inflicted
from rules.londolon.state import Fighter

_ELIGIBLE = re.compile(r"\bif (?:the target|it) is ([^,.]{1,80})", re.IGNORECASE)
_LARGEST = re.compile(rf"\b({'|'.join(SIZES)}) or smaller")
_HIT, _MISS = re.compile(r"\bHit ?:"), re.compile(r"(?<!or )\bMiss ?:")
_HALF = re.compile(r"(?:(?:the target|it) takes )?half (?:as much |the |of the |that )?damage(?: only)?\b")


@frozen(kw_only=True)
class _Eligible:
    largest: str = SIZES[-1]
    only_humanoids: bool = False
    # The words that name the types which are left out, as in "an undead or a construct".
    except_: str = ""


@lru_cache(maxsize=1024)
def _eligible(text: str) -> _Eligible | None:
    """Only the first proviso of the hit counts: later ones belong to later effects."""
    hit = hit_text(text)
    found = _ELIGIBLE.search(hit)
    if found is None or re.search("saving throw|grappled", hit[: found.start()].rpartition(". ")[0]):
        return None
    words = found[1].lower()
    largest = _LARGEST.search(words)
    return _Eligible(
        largest=largest[1] if largest else SIZES[-1],
        only_humanoids=words == "a humanoid",
        except_=words.partition("other than")[2],
    )


def spares(text: str, target: Fighter) -> bool:
    """Whether a hit brings only its damage, as a ghoul's claws do to the undead."""
    if target.side == OBJECT:
        return True
    if (eligible := _eligible(text)) is None:
        return False
    kind = target.sheet.block.type.partition(" ")[0] or "humanoid"
    too_large = SIZES.index(target.sheet.size) > SIZES.index(eligible.largest)
    return too_large or kind in eligible.except_.split() or (eligible.only_humanoids and kind != "humanoid")


def hit_text(text: str) -> str:
    return _MISS.split(_HIT.split(text, maxsplit=1)[-1])[0].strip()


@frozen
class Miss:
    text: str
    # It deals half of a hit's damage.
    half: bool
    inflicts: tuple[Inflicted, ...]


@lru_cache(maxsize=1024)
def miss_of(text: str) -> Miss | None:
    if (label := _MISS.search(text)) is None:
        return None
    # Imported here so that opening a save does not compile the reader's patterns.
    from rules.londolon.reader.conditions import read_inflicted
    from rules.londolon.reader.prose import regular, sentences

    printed = text[label.end() :].strip()
    words = regular(printed)
    inflicts = () if "saving throw" in words else read_inflicted(sentences(words), words)
    return Miss(printed, bool(_HALF.match(words)), inflicts)
