"""`zones` and `zone`, and the events that lay out the field and move combatants on it."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve, frozen

from rules.core.copying import changed
from rules.core.encounter import AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.field import Field, Route, Trail, Zone
from rules.core.language.kinds import ZONE, Kind, Scope, always, list_of, read_name
from rules.core.language.lexer import split_words, unquote
from rules.core.play import AnyPlay
from rules.core.text import fold, listed
from rules.core.verbs import Key, verb
from rules.core.zones import apart, trail_of

MOST_ZONES = 50
NOWHERE = "none"

AT = Key(
    "at",
    evolve(ZONE, read=lambda text, scope: "" if fold(text) == NOWHERE else ZONE.read(text, scope)),
    "The zone that it is in, or `none`.",
)


@frozen
class FieldLaid(PublicEvent):
    """The whole field, as it now is. Whoever was in a zone that has gone is no longer placed."""

    tag = "field-laid"
    zones: tuple[Zone, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        field = Field(self.zones)
        for one in (*state.combatants.values(), *state.departed.values()):
            if one.zone and one.zone not in field:
                state = state.with_combatant(changed(one, zone=""))
        return changed(state, field=field, trails={})

    def tell(self, voice: Voice) -> str:
        old, new = voice.before.field, voice.after.field
        if not new:
            return "There are no zones now"
        news = [zone for zone in new.zones if zone not in old.zones]
        if len(news) != 1 or len(new.zones) == 1:
            return f"Zones: {listed(zone.name for zone in new.zones)}"
        (zone,) = news
        facts = f"next to {listed(new.neighbours[zone.name]) or 'no other'}", "difficult" * zone.difficult, zone.feature
        return f"Zone {zone.name}: {'; '.join(filter(None, facts))}"


def _put(state: AnyEncounter, who: Id, zone: str) -> AnyEncounter:
    state = state.with_combatant(one := changed(state[who], zone=zone))
    if left_behind := {other for other in state.engaged.get(who, ()) if apart(one, state[other])}:
        engaged = {other: state.engaged[other] - {who} for other in left_behind}
        state = changed(state, engaged={**state.engaged, **engaged, who: state.engaged[who] - left_behind})
    return state


@frozen
class Placed(PublicEvent):
    """By the GM's hand. With no zone, it is no longer placed."""

    tag = "placed"
    who: Id
    zone: str = ""

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        state = _put(state, self.who, self.zone)
        return changed(state, trails={who: trail for who, trail in state.trails.items() if who != self.who})

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} is in {self.zone or 'no zone'}"


@frozen
class Walked(Event):
    """A move from zone to zone. `cost` is in the system's words, and `provoked` may still strike at the mover."""

    tag = "walked"
    who: Id
    route: Route
    cost: str = ""
    provoked: tuple[Id, ...] = ()

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        if state.round:
            trail = trail_of(state, self.who)
            left = (*trail.left, state[self.who].zone, *self.route[:-1])
            trail = Trail(left, (*trail.provoked, *self.provoked), run_up=True)
            state = changed(state, trails={**state.trails, self.who: trail})
        for zone in self.route:
            state = _put(state, self.who, zone)
        return state

    def tell(self, voice: Voice) -> str:
        strikers = self.provoked and f". {listed(map(voice.name, self.provoked))} may strike"
        return f"{self.announce(voice)}{self.cost and f' ({self.cost})'}{strikers or ''}"

    def announce(self, voice: Voice) -> str:
        *crossed, last = self.route
        return f"{voice.name(self.who)} moves{f' through {listed(crossed)}' * bool(crossed)} to {last}"


def line_of(names: Sequence[str]) -> tuple[Zone, ...]:
    """Zones in a line, each next to the one before."""
    return tuple(Zone(name, tuple(names[max(0, index - 1) : index])) for index, name in enumerate(names))


def lay_out(play: AnyPlay, zones: Sequence[Zone]) -> None:
    if len(zones) > MOST_ZONES:
        raise NotUnderstood(f"The limit is {MOST_ZONES} zones")
    play.emit(FieldLaid(tuple(zones)))


def _read_zone_name(text: str, scope: Scope) -> str:
    """A zone that is there already keeps its spelling."""
    name = read_name(text, scope)
    if not any(map(str.isalpha, name)) or "," in name or fold(name) == NOWHERE:
        raise NotUnderstood(f'A zone\'s name needs a letter, has no comma, and is not "{NOWHERE}"')
    return scope.state.field.named(name) or name


def _read_line(text: str, scope: Scope) -> tuple[str, ...]:
    if fold(text) == NOWHERE:
        return ()
    words = split_words(text)
    if any(word.key or word.unclosed for word in words):
        raise NotUnderstood('Give only names, as in zones Gate "Great Hall". Then zone NAME says more of one')
    typed = [unquote(part.strip()) for part in text.split(",")] if "," in text else [word.text for word in words]
    names = tuple(_read_zone_name(name, scope) for name in typed if name)
    if len(set(map(fold, names))) < len(names):
        raise NotUnderstood("A zone is named twice: zone NAME next=ZONE closes a ring")
    return names


_LINE = Kind("NAME…", lambda text, scope: (_read_zone_name(text, scope),), read_bare=_read_line, verbatim=True)


@verb("zones", "Lay out the field afresh, as a line of places: zones Gate Yard Hall. `none` clears it.")
def zones(play: AnyPlay, names: Annotated[tuple[str, ...], _LINE]) -> None:
    lay_out(play, line_of(names))


@verb("zone", "Add a zone, or change one. next= adds ways to it, and next=none closes them all.")
def zone(
    play: AnyPlay,
    name: Annotated[str, Kind("NAME", _read_zone_name, ZONE.suggest, joins=always)],
    *,
    next_: Annotated[tuple[str, ...], list_of(ZONE)] | None = None,
    feature: Annotated[str, Kind('"TEXT"', lambda text, scope: text and read_name(text, scope))] | None = None,
    difficult: bool = False,
    clear: bool = False,
    remove: bool = False,
) -> None:
    field = play.state.field
    if difficult and clear:
        raise NotUnderstood("Give difficult or clear, not both")
    if name in (next_ or ()):
        raise NotUnderstood(f"{name} cannot be next to itself")
    if remove:
        name = field.find(name)
    old = field[name] if name in field else Zone(name)
    new = Zone(
        name,
        tuple(dict.fromkeys((*old.next, *(next_ or ())))),
        difficult or (old.difficult and not clear),
        old.feature if feature is None else feature,
    )
    laid = {**{each.name: each for each in field.zones}, name: new}
    if remove or next_ == ():
        laid = {each.name: _cut_off_from(name, each) for each in laid.values()}
    lay_out(play, [each for each in laid.values() if not (remove and each.name == name)])


def _cut_off_from(name: str, zone: Zone) -> Zone:
    return evolve(zone, next=tuple(other for other in zone.next if name not in (other, zone.name)))
