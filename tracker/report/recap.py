"""A save's story, fight by fight and round by round, as plain data for any format to write."""

from collections.abc import Iterator, Sequence

from attrs import define, evolve, field, frozen

from rules.core.encounter import PARTY, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Tested
from rules.core.game import Game
from rules.core.history.amend import Amended
from rules.core.library.transfer import plain_name
from rules.core.log import LogLine, narrate
from rules.core.options import OptionSet
from rules.core.table_verbs import Noted
from rules.core.text import clean, plural
from rules.core.turns import FightEnded, FightStarted, RoundBegan, TurnBegan
from tracker.report.journal import Page, journal
from tracker.report.story import NO_FIGHT, Story
from tracker.report.totals import Totals, add_up
from tracker.views.frames import Frames
from tracker.views.overview import Fight, Strength, Survey
from tracker.views.public import Secrets


@frozen
class Entry:
    step: int
    line: LogLine
    note: bool = False


@define
class Turn:
    """`who` is empty for what happens outside anyone's turn."""

    who: str = ""
    side: str = ""
    entries: list[Entry] = field(factory=list)


@define
class Passage:
    """A round, or what came before or after the fight."""

    title: str
    round: int = 0
    turns: list[Turn] = field(factory=lambda: [Turn()])


@frozen
class Chapter:
    fight: Fight
    outcome: str
    # The story's lines, each with its label.
    story: list[tuple[str, str]]
    passages: list[Passage]
    totals: list[Totals]
    # Each side's health at the frames from the first round to the fight's end.
    strengths: list[Strength]

    @property
    def title(self) -> str:
        return f"Fight {self.fight.number}" if self.fight.number else "Before any fight"


@frozen
class Recap:
    title: str
    system: str
    # What harm is counted in, such as "damage".
    unit: str
    chapters: list[Chapter]
    # Empty unless there has been a delve.
    journal: Sequence[Page] = ()


def recap(game: Game, title: str, number: int | None = None, *, for_players: bool = False) -> Recap:
    """Of every fight, or only the one with this number. It is of the steps in effect, so none that was undone."""
    reel = Frames(game.timeline)
    survey = Survey(game.system, reel)
    fights = [fight for fight in survey.fights if number is None or 0 < number == fight.number]
    if not fights:
        count = survey.fights[-1].number
        raise NotUnderstood(f"There is no fight {number}: this save has {plural(count, 'fight') if count else 'none'}")
    secrets = Secrets(game.state) if for_players else None
    chapters = [_chapter(reel, survey, fight, secrets, game.system.harm_unit) for fight in fights]
    outcomes = {each.fight.number: each.outcome for each in chapters}
    pages = journal(reel, outcomes, secrets) if game.state.delve and number is None else ()
    title = "The story so far" if for_players else clean(title)
    return Recap(title, game.system.title, game.system.harm_unit, chapters, pages)


def _chapter(reel: Frames, survey: Survey, fight: Fight, secrets: Secrets | None, unit: str) -> Chapter:
    if not reel.frames:
        return Chapter(fight, NO_FIGHT, [], [], [], [])
    events = [event for frame in reel.frames[fight.first : fight.last + 1] for event in frame.events]
    state, cast = reel.after(fight.last), _cast(reel, fight, events)
    totals = {who: Totals(state[who].name, state[who].side, plain_name(state[who])) for who in sorted(cast)}
    add_up(totals, events)
    for fall in fight.falls:
        totals.setdefault(fall.who, Totals(fall.name, fall.side, fall.name)).falls += 1
    last = fight.last if fight.ended is None else fight.ended
    strengths = survey.strengths[fight.rounds[0] : last + 1] if fight.rounds else []
    story = Story(reel, fight, strengths, secrets)
    if secrets:
        seen = {who for who in totals if state[who].seen and secrets.state[who].seen}
        fight = evolve(fight, falls=[fall for fall in fight.falls if fall.who in seen])
        totals = {who: evolve(totals[who], for_players=True) for who in sorted(seen) if totals[who].side == PARTY}
        strengths = [(party, None) for party, _ in strengths]
    return Chapter(
        fight,
        story.outcome,
        story.lines(unit),
        [passage for passage in _passages(reel, fight, secrets) if passage.turns],
        sorted(totals.values(), key=lambda each: each.side != PARTY),
        strengths,
    )


def _cast(reel: Frames, fight: Fight, events: list[Event]) -> set[Id]:
    """Whoever had a place in the fight, or rolled, harmed or was harmed."""
    state = reel.after(fight.last) if fight.ended is None else reel.before(fight.ended)
    cast: set[Id | None] = {*state.order, *(one.id for one in state.present())}
    for event in events:
        if harm := event.harm():
            cast |= {harm.target, harm.source}
        if isinstance(event, Tested):
            cast |= {event.who, event.target}
    return {who for who in cast if who is not None}


def _passages(reel: Frames, fight: Fight, secrets: Secrets | None) -> Iterator[Passage]:
    state, passage = reel.before(fight.first), Passage("Before the fight")
    for frame in reel.frames[fight.first : fight.last + 1]:
        for event in frame.events:
            before, state = state, event.apply(state)
            if isinstance(event, RoundBegan) or (isinstance(event, FightEnded) and before.round):
                yield _trimmed(passage)
                passage = Passage(f"Round {state.round}" if state.round else "Afterwards", state.round)
            elif isinstance(event, TurnBegan) and event.who is not None:
                # An unseen creature's turn passes as part of the one before.
                if not secrets or secrets.told(event, before, state):
                    passage.turns.append(Turn(state[event.who].name, state[event.who].side))
            elif isinstance(event, Noted) and not secrets:
                passage.turns[-1].entries.append(Entry(frame.number, LogLine(event.text), note=True))
            elif not isinstance(event, FightStarted | Amended | OptionSet | Remarked):
                lines = secrets.told(event, before, state) if secrets else narrate(before, [event])
                passage.turns[-1].entries += [Entry(frame.number, line) for line in lines]
    yield _trimmed(passage)


def _trimmed(passage: Passage) -> Passage:
    """Without the turns in which nothing was logged. A round keeps its place even so."""
    turns = [turn for turn in passage.turns if turn.entries]
    return Passage(passage.title, passage.round, turns or [Turn()] * bool(passage.round))
