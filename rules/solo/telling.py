"""The autopilot's turns as a player wants them: who used what on whom, and who fell, in a line to a turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

from rules.core.autopilot.loop import Chose
from rules.core.encounter import PARTY, AnyEncounter, Id
from rules.core.events import SUCCESSES, Event, Tested
from rules.core.log import LogLine, narrate
from rules.core.text import listed
from rules.core.turns import RoundBegan, TurnBegan
from rules.core.views import Tone


@frozen
class Passage:
    """Events that the autopilot brought about for `who` or, with nobody, those between such runs."""

    who: Id | None
    events: Sequence[Event]
    before: AnyEncounter
    after: AnyEncounter

    @property
    def fallen(self) -> list[Id]:
        standing = (one.id for one in self.before.combatants.values() if one.fighting)
        return [who for who in standing if not self.after[who].fighting]

    def lines(self) -> list[LogLine]:
        if self.who is None:
            return _between_turns(self.before, self.events)
        cuts = [index for index, event in enumerate(self.events) if event.cue]
        state, clauses = self.before, []
        for start, stop in pairwise([*cuts, len(self.events)]):
            clauses += _clauses(state, self.events[start:stop])
            state = _fold(state, self.events[start:stop])
        if not clauses:
            return []
        name = self.after[self.who].name
        said = "; ".join(each.removeprefix(f"{name} ").removeprefix(f"{name}: ") for each in clauses)
        opening = f"{name} " if clauses[0].startswith(f"{name} ") else f"{name}: "
        return [LogLine(". ".join([opening + said, *self._outcomes()]), self._tone())]

    def _outcomes(self) -> Iterator[str]:
        for one in self.before.combatants.values():
            now = self.after[one.id]
            gained = [each for each in now.conditions if each not in one.conditions]
            if gained and now.fighting and one.id != self.who:
                yield f"{now.name}: {listed(gained)}"
        for does, dead in (("fall", False), ("die", True)):
            names = [self.after[who].name for who in self.fallen if (self.after[who].sheet.status == "dead") == dead]
            if names:
                yield f"{listed(names)} {does}{'s' * (len(names) == 1)}"

    def _tone(self) -> Tone:
        if self.fallen:
            return "bad" if any(self.after[who].side == PARTY for who in self.fallen) else "good"
        return "warn" if harm_to_party([self]) else "plain"


def _fold(state: AnyEncounter, events: Sequence[Event]) -> AnyEncounter:
    for event in events:
        state = event.apply(state)
    return state


def _between_turns(state: AnyEncounter, events: Sequence[Event]) -> list[LogLine]:
    """Without whose turn it is, or the rolls for the order: the panes show both."""
    lines, ordering = [], False
    for event in events:
        ordering = ordering and not isinstance(event, TurnBegan)
        if not ordering and not isinstance(event, TurnBegan):
            lines += narrate(state, [event])
        ordering |= isinstance(event, RoundBegan)
        state = event.apply(state)
    return lines


def _clauses(state: AnyEncounter, move: Sequence[Event]) -> list[str]:
    """One command of the autopilot's, and any attack that it drew. If it was aimed at nobody, the log's words do."""
    chose, *events = move
    assert isinstance(chose, Chose)
    after = _fold(state, events)
    attacks = [each for each in events if isinstance(each, Tested) and each.attack and not each.restated]
    answers = {each.who: each for each in attacks if each.who != chose.who}
    if chose.deed and (results := _results(after, events, chose.who)):
        own = (each for each in attacks if each.who == chose.who)
        deed = chose.deed.replace("-", " ")
        if deed == "attack" and (test := next(own, None)):
            deed = _weapon(test)
        clauses = [f"{deed} {results}"]
    else:
        clauses = [line.text for line in narrate(state, events) if line.tone != "dim"][: 1 if answers else None]
    drawn = (f"{after[who].name}'s {_weapon(test)} {_results(after, events, who)}" for who, test in answers.items())
    return [*clauses, *drawn]


def _weapon(test: Tested) -> str:
    return test.purpose.partition(" (")[0]


def _results(state: AnyEncounter, events: Sequence[Event], actor: Id) -> str:
    """Whom the actor hit, for how much, and whom it missed."""
    attacks: dict[Id, Tested] = {}
    saves: dict[Id, Tested] = {}
    dealt: Counter[Id] = Counter()
    for event in events:
        if (harm := event.harm()) and harm.source in (actor, None):
            dealt[harm.target] += harm.amount
        elif isinstance(event, Tested) and event.who == actor and event.target is not None:
            attacks[event.target] = event
        elif isinstance(event, Tested) and not event.attack and state[event.who].side != state[actor].side:
            saves.setdefault(event.who, event)
    told: dict[str, list[str]] = {"hits": [], "misses": []}
    for who in (each for each in {**attacks, **saves, **dealt} if each != actor):
        saved = who in saves and who not in attacks and saves[who].outcome in SUCCESSES
        lands = dealt[who] > 0 or not (saved or (who in attacks and attacks[who].outcome not in SUCCESSES))
        critical = who in attacks and attacks[who].outcome == "critical"
        notes = f" for {dealt[who]}" * (dealt[who] > 0) + " (saved)" * saved + " (critical)" * critical
        told["hits" if lands else "misses"].append(state[who].name + notes)
    return ", ".join(f"{verb} {listed(names)}" for verb, names in told.items() if names)


def passages(state: AnyEncounter, events: Sequence[Event]) -> list[Passage]:
    """Divide the events that follow `state` wherever another creature takes over, or a turn or round begins."""
    starts: list[tuple[int, Id | None]] = [(0, None)]
    for index, event in enumerate(events):
        who = event.who if isinstance(event, Chose) else None
        if (event.cue or isinstance(event, TurnBegan | RoundBegan)) and who != starts[-1][1]:
            starts.append((index, who))
    return [
        Passage(who, events[start:stop], state, state := _fold(state, events[start:stop]))
        for (start, who), (stop, _) in pairwise([*starts, (len(events), None)])
        if stop > start
    ]


def retell(state: AnyEncounter, events: Sequence[Event]) -> list[LogLine]:
    return [line for passage in passages(state, events) for line in passage.lines()]


def harm_to_party(told: Sequence[Passage]) -> dict[str, int]:
    taken: Counter[str] = Counter()
    for passage in told:
        for harm in filter(None, (event.harm() for event in passage.events)):
            if (target := passage.after[harm.target]).side == PARTY:
                taken[target.name] += harm.amount
    return +taken
