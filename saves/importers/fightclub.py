"""Compendiums for the Fight Club 5 and Game Master 5 apps."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from rules.core.body import ABILITIES, SIZES
from rules.core.encounter import Creature
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.draft import Draft, read_creature
from rules.londolon.statblock import Section
from saves.errors import SaveError
from saves.importers.imported import Found, Source, attempt, place

_ROOT = re.compile(r"<(?:compendium|campaign|monster)[\s>]")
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
    try:
        root = fromstring(source.text.lstrip())
    except ParseError as error:
        raise SaveError(f"Cannot import {source.name}: its XML breaks at line {error.position[0]}") from None
    except DefusedXmlException:
        raise SaveError(f"Cannot import {source.name}: its XML declares entities, which is not safe") from None
    creatures = (element for element in root.iter() if element.tag in ("monster", "npc", "pc") and len(element))
    for number, element in enumerate(creatures, 1):
        yield attempt(place(f"{element.tag} {number}", _all(element, "name")), _creature, element)


def _all(element: Element, tag: str, between: str = ", ") -> str:
    """A tag may be repeated, or hold a list."""
    return between.join(filter(None, ("".join(child.itertext()).strip() for child in element.findall(tag))))


def _creature(element: Element) -> Creature:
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
    return read_creature(draft)


def _entry(element: Element) -> Entry:
    heading, recharge = _all(element, "name"), _all(element, "recharge").upper()
    if recharge:
        heading += f" ({_RESTS.get(recharge) or re.sub('^D', 'Recharge ', recharge)})"
    in_lair = element.get("category") == "lair" or (element.tag == "legendary" and heading.startswith("Lair"))
    return Entry(heading, _all(element, "text", "\n"), "lair" if in_lair else _SECTIONS[element.tag])
