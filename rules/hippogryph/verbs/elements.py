"""`element` and `drop`."""

from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Count, Who
from rules.core.text import fold
from rules.core.verbs import verb
from rules.hippogryph.mechanics.elements import (
    Bearer,
    ElementDropped,
    ElementName,
    ElementSet,
    element_at,
    find_element,
    in_play,
)
from rules.hippogryph.state import Element, HippogryphPlay, Place


def scene_first(place: Place, element: Element) -> bool:
    return place.on is not None


@verb("element", "State something true of the scene or a character, with no roll.", key="e")
def element_(
    play: HippogryphPlay,
    name: ElementName,
    *,
    on: Bearer | None = None,
    brief: bool = False,
    party: Count | None = None,
    foes: Count | None = None,
) -> None:
    by_hand = party is not None or foes is not None
    if on is None and by_hand and any(fold(place.name) == fold(name) for place, _ in in_play(play.state)):
        on = find_element(play.state, name, None, scene_first)[0].on
    old = element_at(play.state, Place(name, on))
    if old and not by_hand:
        raise NotUnderstood(f'"{old.name}" is true already: party= and foes= set its free invokes')
    stated = old or Element(name, lasting=on is not None and not brief)
    stated = changed(stated, party=stated.party if party is None else party, foes=stated.foes if foes is None else foes)
    play.emit(ElementSet(stated, on))


@verb("drop", "Remove an element that is no longer true.")
def drop(play: HippogryphPlay, name: ElementName, *, on: Who | None = None) -> None:
    play.emit(ElementDropped(find_element(play.state, name, on, scene_first)[0]))
