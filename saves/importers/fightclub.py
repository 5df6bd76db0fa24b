"""Compendiums for the Fight Club 5 and Game Master 5 apps."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from rules.core.body import ABILITIES, SIZES
from rules.core.errors import NotUnderstood
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section
from saves.importers.base import Found, Skipped, Source, attempt, attempts, place
from saves.importers.checks import read_draft
from saves.importers.heroes import described

_ROOT = re.compile(r"<(?:compendium|campaign|monster)[\s>]")
_CREATURES = ("monster", "npc", "pc")
_OPENING = re.compile(rf"(?=<(?:{'|'.join(_CREATURES)})[\s>])")
_CLOSING = re.compile(rf"</(?:{'|'.join(_CREATURES)})>")
_NAME = re.compile(r"<name>([^<]{1,100})")
_SIZES = {size[0].upper(): size for size in SIZES}
_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
}
_RESTS = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}


def recognises(source: Source) -> bool:
    return source.text.lstrip().startswith("<") and bool(_ROOT.search(source.text))


def read(source: Source) -> Iterator[Found]:
    text = source.text.lstrip()
    first_line = source.text.count("\n", 0, len(source.text) - len(text)) + 1
    try:
        elements: Iterable[Element | Skipped] = _parse(text, first_line).iter()
    except DefusedXmlException:
        raise source.unreadable("its XML declares entities, which is not safe") from None
    except NotUnderstood as broken:
        if not _OPENING.search(text):
            raise source.unreadable(str(broken)) from None
        elements = _one_by_one(text, first_line)
    creatures = (each for each in elements if isinstance(each, Skipped) or (each.tag in _CREATURES and len(each)))
    for number, each in enumerate(creatures, 1):
        if isinstance(each, Skipped):
            yield each
        else:
            yield from attempts(place(f"{each.tag} {number}", _all(each, "name")), _creature, each)


def _parse(text: str, first_line: int) -> Element:
    try:
        return fromstring(text.encode(errors="replace").decode())
    except ParseError as error:
        raise NotUnderstood(f"its XML breaks at line {first_line + error.position[0] - 1}") from None


def _one_by_one(text: str, line: int) -> Iterator[Element | Skipped]:
    """Each creature parsed alone, so that a stray "&" in a hand-edited file loses only one."""
    before, *pieces = _OPENING.split(text)
    line += before.count("\n")
    for piece in pieces:
        closing, name = _CLOSING.search(piece), _NAME.search(piece)
        yield attempt(
            place(f"line {line}", name and name[1]), _parse, piece[: closing.end()] if closing else piece, line
        )
        line += piece.count("\n")


def _all(element: Element, tag: str, between: str = ", ") -> str:
    """A tag may be repeated, or hold a list."""
    return between.join(filter(None, ("".join(child.itertext()).strip() for child in element.findall(tag))))


def _creature(element: Element) -> list[Found]:
    size, passive = _all(element, "size"), _all(element, "passive")
    draft = Draft(
        name=_all(element, "label") or _all(element, "name"),
        kind=f"{_SIZES.get(size.upper(), size)} {_all(element, 'type')}",
        ac=_all(element, "ac"),
        hp=_all(element, "hp"),
        speed=_all(element, "speed"),
        scores=[_all(element, ability) for ability in ABILITIES],
        initiative=_all(element, "init"),
        saves=_all(element, "save"),
        skills=_all(element, "skill"),
        vulnerabilities=_all(element, "vulnerable", "; "),
        resistances=_all(element, "resist", "; "),
        immunities=_all(element, "immune", "; "),
        condition_immunities=_all(element, "conditionImmune"),
        senses=", ".join(filter(None, (_all(element, "senses"), passive and f"passive Perception {passive}"))),
        languages=_all(element, "languages"),
        challenge=_all(element, "cr"),
        entries=[_entry(child) for child in element if child.tag in _SECTIONS],
        spells=_all(element, "spells"),
        slots=_all(element, "slots"),
        hero=element.tag == "pc",
    )
    # A hero's name is its label, which leaves the name for "Elf Ranger 5".
    kind = _all(element, "name") if _all(element, "label") else ""
    return read_draft(draft, described(kind, _all(element, "level") or kind) if draft.hero else None)


def _entry(element: Element) -> Entry:
    heading, recharge = _all(element, "name"), _all(element, "recharge").upper()
    if recharge:
        heading += f" ({_RESTS.get(recharge) or re.sub('^D', 'Recharge ', recharge)})"
    in_lair = element.get("category") == "lair" or (element.tag == "legendary" and heading.startswith("Lair"))
    return Entry(heading, _all(element, "text", "\n"), "lair" if in_lair else _SECTIONS[element.tag])
