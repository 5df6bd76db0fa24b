"""What each combatant did and suffered in a fight."""

from collections.abc import Iterable

from attrs import define, evolve, field

from rules.core.dice import Roll
from rules.core.encounter import Id
from rules.core.events import SUCCESSES, Event, Tested

D20 = 20
HEADINGS = ("Side", "Dealt", "Taken", "Attacks", "Hits", "Criticals", "Falls", "d20s", "Mean", "20s", "1s")


@define
class Totals:
    name: str
    side: str
    # What its like are called.
    kind: str
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    falls: int = 0
    # Every d20 of their rolls against a number, dropped ones too. A total that was called out shows no die.
    faces: list[int] = field(factory=list)
    # The harm that a hero dealt would tell the players how much their foes could take.
    for_players: bool = False

    @property
    def mean(self) -> float | None:
        return round(sum(self.faces) / len(self.faces), 1) if self.faces else None

    def cells(self) -> tuple[str | float | None, ...]:
        """One for each of HEADINGS."""
        dealt = None if self.for_players else self.dealt
        candidates = dealt, self.taken, self.attacks, self.hits, self.criticals, self.falls
        return self.side, *candidates, len(self.faces), self.mean, self.faces.count(D20), self.faces.count(1)


def folded(totals: Iterable[Totals]) -> list[Totals]:
    """Like monsters who never attacked or did harm share one row."""
    alike: dict[object, list[Totals]] = {}
    for place, each in enumerate(totals):
        alike.setdefault(place if each.attacks or each.dealt else (each.kind, each.side), []).append(each)
    return [
        evolve(
            first,
            name=f"{first.kind} ×{1 + len(rest)}",
            taken=first.taken + sum(each.taken for each in rest),
            falls=first.falls + sum(each.falls for each in rest),
            faces=[face for each in (first, *rest) for face in each.faces],
        )
        if rest
        else first
        for first, *rest in alike.values()
    ]


def add_up(totals: dict[Id, Totals], events: Iterable[Event]) -> None:
    """`totals` has an entry for everyone that the events name."""
    tests: list[Tested] = []
    # Where each combatant's latest test is, since a restated one takes its place.
    latest: dict[Id, int] = {}
    for event in events:
        if harm := event.harm():
            totals[harm.target].taken += harm.amount
            if harm.source is not None and harm.source != harm.target:
                totals[harm.source].dealt += harm.amount
        if isinstance(event, Tested):
            if event.restated and event.who in latest:
                tests[_restated(tests, event, latest[event.who])] = event
            else:
                latest[event.who] = len(tests)
                tests.append(event)
    for test in tests:
        roller = totals[test.who]
        roller.attacks += test.attack
        roller.hits += test.attack and test.outcome in SUCCESSES
        roller.criticals += test.outcome == "critical"
        roller.faces += _d20s(test.roll)
        if test.opposing and test.target is not None:
            totals[test.target].faces += _d20s(test.opposing)


def _restated(tests: list[Tested], event: Tested, latest: int) -> int:
    """Which test it replaces. A hit that is turned may be any of several attacks that were rolled together."""
    for at in range(latest, -1, -1) if event.outcome == "miss" else ():
        test = tests[at]
        if (test.who, test.target, test.roll) == (event.who, event.target, event.roll) and test.outcome in SUCCESSES:
            return at
    return latest


def _d20s(roll: Roll) -> list[int]:
    sides = roll.dice.sides() if roll.dice else []
    return [face for size, face in zip(sides, roll.faces, strict=False) if size == D20]
