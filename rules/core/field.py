"""The field: named zones, which are next to which, and the ways between them."""

from collections.abc import Callable, Mapping
from functools import cached_property
from heapq import heappop, heappush

from attrs import frozen

from rules.core.errors import Ambiguous, NotUnderstood
from rules.core.text import did_you_mean, either, fold, shorten

# The zones that are entered on the way to one, ending with it.
Route = tuple[str, ...]


@frozen
class Zone:
    name: str
    next: tuple[str, ...] = ()
    difficult: bool = False
    # Something that is there for all to see, such as "a rusted portcullis".
    feature: str = ""


@frozen(slots=False)
class Field:
    """Two zones are next to each other if either says so."""

    zones: tuple[Zone, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.zones)

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Zone:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> Mapping[str, Zone]:
        return {zone.name: zone for zone in self.zones}

    @cached_property
    def neighbours(self) -> Mapping[str, tuple[str, ...]]:
        return {
            zone.name: tuple(other.name for other in self.zones if other.name in zone.next or zone.name in other.next)
            for zone in self.zones
        }

    @cached_property
    def steps(self) -> Mapping[str, Mapping[str, int]]:
        """The fewest steps from each zone to each that can be reached from it."""
        return {
            start: {end: len(route) for end, route in self._routes(start, lambda name: 1).items()}
            for start in self._by_name
        }

    def route(self, start: str, end: str, difficult_steps: int) -> Route | None:
        """The cheapest way, if there is one, where a step into a difficult zone counts as several."""
        key = start, difficult_steps
        if key not in self._cheapest:
            self._cheapest[key] = self._routes(start, lambda name: difficult_steps if self[name].difficult else 1)
        return self._cheapest[key].get(end)

    @cached_property
    def _cheapest(self) -> dict[tuple[str, int], dict[str, Route]]:
        return {}

    def _routes(self, start: str, price: Callable[[str], int]) -> dict[str, Route]:
        found: dict[str, Route] = {}
        frontier: list[tuple[int, int, Route, str]] = [(0, 0, (), start)]
        while frontier:
            cost, length, route, here = heappop(frontier)
            if found.setdefault(here, route) is route:
                for name in self.neighbours[here]:
                    if name not in found:
                        heappush(frontier, (cost + price(name), length + 1, (*route, name), name))
        return found

    def named(self, text: str) -> str | None:
        """The zone with exactly this name, in any letter case."""
        wanted = fold(text)
        return next((name for name in self._by_name if fold(name) == wanted), None)

    def find(self, text: str) -> str:
        """The zone with this name, or with a word that starts so."""
        if not self:
            raise NotUnderstood("There are no zones: lay some out first, as in zones Gate Yard Hall")
        if exact := self.named(text):
            return exact
        fitting = [name for name in self._by_name if fold(text) and f" {fold(text)}" in f" {fold(name)}"]
        if len(fitting) > 1:
            raise Ambiguous(f'"{shorten(text)}" could be {either(fitting)}')
        if not fitting:
            advice = did_you_mean(text, self._by_name) or f": choose {either(self._by_name)}"
            raise NotUnderstood(f'There is no zone "{shorten(text)}"{advice}')
        return fitting[0]


@frozen(slots=False)
class Trail:
    """Where a combatant has been during the turn in progress."""

    # The zones that it has left, the latest last.
    left: tuple[str, ...] = ()
    # The ids of the foes whom it has given an opportunity attack.
    provoked: tuple[int, ...] = ()
    # Whether it has yet to attack since it entered its zone.
    run_up: bool = False


class Occupants(tuple[int, ...]):
    """The ids of everyone in a zone, where a command named the zone and not them."""

    zone: str


def occupants_of(zone: str, members: list[int]) -> Occupants:
    found = Occupants(members)
    found.zone = zone
    return found
