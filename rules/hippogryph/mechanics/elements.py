"""Elements: where they are kept, finding one by name, and the events that set and drop them."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from attrs import evolve, frozen

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import Ambiguous, NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import WHO, ZONE, Kind, Scope, always, read_name
from rules.core.language.lexer import unquote
from rules.core.language.names import starts_a_word
from rules.core.text import did_you_mean, either, fold, listed, plural, shorten
from rules.core.views import Tone
from rules.hippogryph.state import Contest, Element, HippogryphPlay, Place, State

Placed = tuple[Place, Element]


def held(state: State, on: Id | None) -> tuple[Element, ...]:
    elements: tuple[Element, ...] = state.scene.elements if on is None else state[on].sheet.elements
    return elements


def _holding(state: State, on: Id | None, elements: tuple[Element, ...]) -> State:
    if on is None:
        return changed(state, scene=changed(state.scene, elements=elements))
    return state.with_sheet(on, changed(state[on].sheet, elements=elements))


def namesake(elements: tuple[Element, ...], name: str) -> Element | None:
    wanted = fold(name)
    return next((element for element in elements if fold(element.name) == wanted), None)


def element_at(state: State, place: Place) -> Element | None:
    return namesake(held(state, place.on), place.name)


def replacing(elements: tuple[Element, ...], element: Element) -> tuple[Element, ...]:
    """The elements with this one in place of its namesake, or else at the end."""
    old = namesake(elements, element.name)
    return tuple(element if each is old else each for each in elements) if old else (*elements, element)


def with_element(state: State, on: Id | None, element: Element) -> State:
    return _holding(state, on, replacing(held(state, on), element))


def in_play(state: State) -> Iterator[Placed]:
    """The scene's elements, then those on each character who is here."""
    for element in state.scene.elements:
        yield Place(element.name), element
    for one in state.combatants.values():
        if not one.waiting:
            for element in one.sheet.elements:
                yield Place(element.name, one.id), element


def at_hand(state: State) -> Iterator[Placed]:
    """Those in play, less the ones that left the scene with whoever bore them."""
    return (placed for placed in in_play(state) if placed[0].on is None or not state[placed[0].on].sheet.finished)


def free_to(state: State, camp: str) -> list[Place]:
    """Those at hand that hold a free invoke for a side. The autopilot asks at every roll, so it looks directly."""
    places = [Place(each.name) for each in state.scene.elements if each.free(camp)]
    for one in state.combatants.values():
        for each in one.sheet.elements:
            if (each.party or each.foes) and each.free(camp) and not one.waiting and not one.sheet.finished:
                places.append(Place(each.name, one.id))
    return places


def find_element(state: State, name: str, on: Id | None, preference: Callable[[Place, Element], Any]) -> Placed:
    """The element with this name, or with a word that starts so. Among namesakes, the lowest `preference` wins."""
    known = list(in_play(state)) if on is None else [(Place(each.name, on), each) for each in held(state, on)]
    wanted = fold(name)
    found = [each for each in known if fold(each[0].name) == wanted]
    found = found or [each for each in known if starts_a_word(each[0].name, wanted)]
    if not found:
        where = "" if on is None else f" on {state[on].name}"
        advice = did_you_mean(name, (place.name for place, _ in known)) or ": element states a new one"
        raise NotUnderstood(f'There is no element "{shorten(name)}"{where}{advice}')
    if len(names := {fold(place.name): place.name for place, _ in found}) > 1:
        raise Ambiguous(f'"{shorten(name)}" could be {either(names.values())}')
    best = min(preference(*each) for each in found)
    found = [each for each in found if preference(*each) == best]
    if len(found) > 1:
        bearers = listed("the scene" if place.on is None else state[place.on].name for place, _ in found)
        raise Ambiguous(f'"{found[0][0].name}" is on {bearers}: say which with on=')
    return found[0]


def where(voice: Voice, place: Place, subject: Id | None = None) -> str:
    """Its bearer goes unsaid if they are the sentence's `subject`."""
    return f'"{place.name}"' if place.on is None or place.on == subject else f'"{place.name}" on {voice.name(place.on)}'


def free_invokes(element: Element) -> str:
    counts = ((element.party, "party"), (element.foes, "foes"))
    return listed(f"{plural(count, 'free invoke')} for the {side}" for count, side in counts if count)


@frozen
class ElementSet(PublicEvent):
    """An element is created, or its free invokes change."""

    tag = "element-set"
    element: Element
    on: Id | None = None

    def apply(self, state: State) -> State:
        return with_element(state, self.on, self.element)

    def tell(self, voice: Voice) -> str:
        place, free = Place(self.element.name, self.on), free_invokes(self.element)
        old, lying = element_at(voice.before, place), listed(self.element.zones)
        if old and old.zones != self.element.zones:
            return f"{where(voice, place)} now lies on {lying}"
        if old:
            return f"{where(voice, place)} now has {free or 'no free invokes'}"
        return f"New element {where(voice, place)}{lying and f' on {lying}'}" + (f", with {free}" if free else "")

    def tone(self) -> Tone:
        return "good"


@frozen
class ElementDropped(PublicEvent):
    tag = "element-dropped"
    place: Place

    def apply(self, state: State) -> State:
        kept = tuple(each for each in held(state, self.place.on) if each.name != self.place.name)
        return _holding(state, self.place.on, kept)

    def tell(self, voice: Voice) -> str:
        return f"{where(voice, self.place)} is no longer true"


def grant(play: HippogryphPlay, place: Place, camp: str, invokes: int, zone: str = "") -> None:
    """Give a side free invokes on an element, creating it if need be."""
    element = element_at(play.state, place) or Element(place.name)
    play.emit(ElementSet(element.granting(camp, invokes).lying_on(zone), place.on))


def _names(scope: Scope) -> list[str]:
    """Likeliest first: those with free invokes, the actor's own, the scene's, then those of anyone in the roll."""
    contest: Contest | None = scope.state.scene.open_roll
    rollers = [effort.who for effort in contest.efforts] if contest else []
    nearest = [*([scope.actor] if scope.actor is not None else rollers[:1]), None, *rollers]
    spent = contest.invoked if contest else ()

    def likelihood(placed: Placed) -> tuple[bool, int]:
        place, element = placed
        return not (element.party or element.foes), [*nearest, place.on].index(place.on)

    ranked = sorted(in_play(scope.state), key=likelihood)
    return list(dict.fromkeys(place.name for place, _ in ranked if place not in spent))


ElementName = Annotated[str, Kind('"NAME"', read_name, _names, joins=always)]


def _read_bearer(text: str, scope: Scope) -> Id | str:
    is_someone = any(text == one.tag or fold(text) == fold(one.name) for one in scope.state.combatants.values())
    return (None if is_someone else scope.state.field.named(text)) or scope.one(text)


# A character, or the name of a zone.
Bearer = Annotated[
    Id | str,
    evolve(WHO, read=_read_bearer, suggest=lambda scope: [*WHO.suggest(scope), *ZONE.suggest(scope)], preposition=True),
]


def character_and_zone(on: Id | str | None) -> tuple[Id | None, str]:
    return (None, on) if isinstance(on, str) else (on, "")


ASK = "?"


def worded(play: HippogryphPlay, given: str, what: str, stand_in: str) -> str:
    """The name that was given or, for a question mark, the one that the table comes up with."""
    if given != ASK:
        return given
    hint, otherwise = f'a few words, or Enter for "{stand_in}"', f"Give words for {what} in place of {ASK}"
    answer = play.ask(what, f"What is {what}?", hint, otherwise=otherwise)
    return read_name(unquote(answer) or stand_in, play.scope())
