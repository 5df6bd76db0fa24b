"""What the players may know of a fight. Their screen draws from this alone, and never from the state."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice_sources import TableDice
from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.errors import Refusal
from rules.core.events import Event, Voice
from rules.core.game import Game
from rules.core.log import LogLine
from rules.core.play import Play
from rules.core.text import fold, listed
from rules.core.timeline import Timeline
from rules.core.turns import RoundBegan, TurnBegan
from rules.core.verbs import Command
from rules.core.views import Health, Span
from tracker.views.field import ZoneView, public_field
from tracker.views.folding import is_named

_MOST_LINES = 30
_STEPS_AT_A_TIME = 20
# The log is searched no further back than this for something that may be told.
_MOST_STEPS = 200


@frozen
class Figure:
    name: str
    hero: bool
    # A foe's has only `words`.
    health: Health
    marks: tuple[Span, ...]
    standing: bool
    is_up: bool
    is_next: bool
    # What like monsters are called together. Empty for anyone with a name of their own, whose kind may be a secret.
    kind: str = ""


@frozen
class PublicView:
    moment: str
    clock: str
    up: str
    coming: str
    figures: tuple[Figure, ...]
    log: tuple[LogLine, ...]
    field: tuple[ZoneView, ...] = ()


def public_view(game: Game) -> PublicView:
    state, secrets = game.state, Secrets(game.state)
    up = _shown_as_up(game.timeline)
    following, coming = _coming(game)
    lineup = state.lineup()
    placed = {one.id for one in lineup}
    everyone = [*lineup, *(one for one in state.combatants.values() if one.id not in placed)]
    return PublicView(
        moment=f"Round {state.round}" if state.round else "Between fights" if state.fight else "Getting ready",
        clock=game.system.clock(state),
        up="" if up is None else state[up].name,
        coming=coming,
        figures=tuple(_figure(game, without_secrets(one), secrets, up, following) for one in everyone if one.seen),
        log=tuple(islice(_log_backwards(game.timeline, secrets), _MOST_LINES))[::-1],
        field=public_field(state, up, secrets.named_in),
    )


def without_secrets(one: AnyCombatant) -> AnyCombatant:
    """A system's views cannot show a note or a secret condition that they are not given."""
    if not one.note and not one.effects:
        return one
    return changed(one, note="", effects=tuple(effect for effect in one.effects if not effect.secret))


def _figure(game: Game, one: AnyCombatant, secrets: "Secrets", up: Id | None, following: Id | None) -> Figure:
    system, hero = game.system, one.side == PARTY
    health = system.health(one)
    # A system separates its marks for the Initiative pane, and this screen has its own way.
    marks = [
        (text.strip(" ,"), tone) for text, tone in (system.marks if hero else system.public_marks)(game.state, one)
    ]
    if not one.sheet.finished:
        marks += [(name, "warn") for name in one.public_conditions]
    return Figure(
        name=one.name,
        hero=hero,
        health=health if hero else Health(None, "", health.words),
        marks=tuple((text, tone) for text, tone in marks if text and not secrets.named_in(text)),
        standing=one.sheet.status == "up",
        is_up=one.id == up or (up is not None and one.id in game.state.sharing),
        is_next=one.id == following,
        kind="" if is_named(one) else one.kind,
    )


def _shown_as_up(timeline: Timeline) -> Id | None:
    """An unseen creature's turn passes as part of the one before, so that not even a gap gives it away."""
    state = timeline.state
    seen = {one.id for one in state.combatants.values() if one.seen}
    for step in reversed(timeline.steps) if state.active is not None else ():
        for event in reversed(step.events):
            if isinstance(event, RoundBegan):
                return None
            if isinstance(event, TurnBegan) and event.who in seen:
                return event.who
    return None


def _coming(game: Game) -> tuple[Id | None, str]:
    """Who is next, if that is settled, and the words for it."""
    state, system = game.state, game.system

    def queue(state: AnyEncounter) -> list[AnyCombatant]:
        here = (state.combatants[who] for who in dict.fromkeys(system.queue(state)) if who in state.combatants)
        return [one for one in here if one.seen and system.takes_turn(one)]

    if not state.round:
        return None, ""
    ranked = any(one.initiative is not None for one in state.lineup())
    waiting = queue(state)
    if not ranked and len(waiting) > 1:
        return None, f"Still to act: {listed(one.name for one in waiting)}"
    if ranked and not waiting and (opened := _next_round(game)):
        waiting = queue(opened)
    return (waiting[0].id, f"Next: {waiting[0].name}") if waiting else (None, f"Next: round {state.round + 1}")


def _next_round(game: Game) -> AnyEncounter | None:
    """The next round as it will open, unless dice will decide its order."""
    play = Play(game.system, game.state, dice := TableDice(""))
    play.command = Command(game.system.verbs["next"])
    with suppress(Refusal):
        play.emit(RoundBegan())
        game.system.open_round(play)
        return None if dice.thrown else play.state
    return None


class Secrets:
    """Who is unseen now. Free text, such as a condition's name, may name them too."""

    def __init__(self, state: AnyEncounter) -> None:
        self.state = state
        everyone = [*state.combatants.values(), *state.departed.values()]
        seen = {fold(name) for one in everyone if one.seen for name in (one.name, one.kind)}
        self._unseen = {fold(name) for one in everyone if not one.seen for name in (one.name, one.kind)} - seen
        # Longest first, so that a hidden "Guard" is not found inside a seen "Guard Captain".
        names = sorted(seen | self._unseen, key=len, reverse=True) if self._unseen else []
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def named_in(self, text: str) -> bool:
        return not self._unseen.isdisjoint(self._names.findall(fold(text)))

    def told(self, event: Event, before: AnyEncounter, after: AnyEncounter) -> list[LogLine]:
        """The line that the players may have of an event, if there is one."""
        text = event.announce(voice := _Hindsight(before, after, self.state))
        public = text and not voice.named_unseen and not self.named_in(text) and not voice.gives_away(text)
        return [LogLine(text, event.tone(), event.heading)] if public else []


class _Hindsight(Voice):
    """A line is public only if it was then and would be now: someone may have been hidden just after being added."""

    def __init__(self, before: AnyEncounter, after: AnyEncounter, now: AnyEncounter) -> None:
        super().__init__(before, after)
        self._now = now
        self._named: list[Id] = []

    def name(self, who: Id) -> str:
        self.named_unseen |= not self._now[who].seen
        self._named.append(who)
        return super().name(who)

    def gives_away(self, text: str) -> bool:
        """Whether the line has the name of a secret condition on someone in it, as a roll's reasons may."""
        held = (state[who] for who in self._named for state in (self.before, self.after) if who in state.combatants)
        secrets = {name for one in held if one.effects for name in one.conditions if name not in one.public_conditions}
        return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", fold(text)) for name in secrets)

    def is_open(self, who: Id | None) -> bool:
        return who is not None and super().is_open(who) and self._now[who].side == PARTY


def _log_backwards(timeline: Timeline, secrets: Secrets) -> Iterator[LogLine]:
    for last in range(len(timeline), max(0, len(timeline) - _MOST_STEPS), -_STEPS_AT_A_TIME):
        first = max(0, last - _STEPS_AT_A_TIME)
        state, lines = timeline.state_at(first), list[LogLine]()
        for event in (event for step in timeline.steps[first:last] for event in step.events):
            lines += secrets.told(event, state, state := event.apply(state))
        yield from reversed(lines)
