"""`element` and `drop`."""

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Count
from rules.core.text import fold
from rules.core.verbs import verb
from rules.hippogryph.mechanics.elements import (
    Bearer,
    ElementDropped,
    ElementName,
    ElementSet,
    character_and_zone,
    element_at,
    find_element,
    in_play,
)
from rules.hippogryph.state import Element, HippogryphPlay, Place


def scene_first(place: Place, element: Element) -> bool:
    return place.on is not None


@verb("element", "State something true of the scene, a zone or a character, with no roll.", key="e")
def element_(
    play: HippogryphPlay,
    name: ElementName,
    *,
    on: Bearer | None = None,
    brief: bool = False,
    party: Count | None = None,
    foes: Count | None = None,
) -> None:
    on, zone = character_and_zone(on)
    by_hand = party is not None or foes is not None
    if on is None and not zone and by_hand and any(fold(place.name) == fold(name) for place, _ in in_play(play.state)):
        on = find_element(play.state, name, None, scene_first)[0].on
    old = element_at(play.state, Place(name, on))
    if old and not by_hand and old.lying_on(zone) is old:
        raise NotUnderstood(f'"{old.name}" is true already: party= and foes= set its free invokes')
    stated = (old or Element(name, lasting=on is not None and not brief)).lying_on(zone)
    stated = changed(stated, party=stated.party if party is None else party, foes=stated.foes if foes is None else foes)
    play.emit(ElementSet(stated, on))


@verb("drop", "Remove an element that is no longer true.")
def drop(play: HippogryphPlay, name: ElementName, *, on: Bearer | None = None) -> None:
    on, zone = character_and_zone(on)
    place, element = find_element(play.state, name, on, scene_first)
    if zone and zone not in element.zones:
        raise NotUnderstood(f'"{element.name}" does not lie on {zone}')
    elsewhere = tuple(each for each in element.zones if zone and each != zone)
    play.emit(ElementSet(changed(element, zones=elsewhere)) if elsewhere else ElementDropped(place))
