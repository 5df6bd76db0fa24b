"""Game time: rounds, and Committed Actions at each pace."""

from functools import partial

from attrs import frozen

from rules.core import effects
from rules.core.encounter import Id
from rules.core.events import Event, PublicEvent, Voice
from rules.core.language.kinds import one_of, whole
from rules.core.options import Option
from rules.core.text import DAY, HOUR, MINUTE, in_words, listed
from rules.core.views import Tone
from rules.londolon.mechanics import dying, hit_record
from rules.londolon.state import LondolonPlay, Scene, State

ROUND = Scene.round_seconds

PACE = one_of("exploration", "adventuring", "downtime")
DEFAULT_PACE = Option("default-pace", "exploration", PACE, "The pace until `pace` is given.", house=True)
EXPLORATION = Option("exploration-minutes", "10", whole(1, 1440), "A Committed Action when exploring.", house=True)
ADVENTURING = Option("adventuring-hours", "4", whole(1, 240), "A Committed Action when adventuring.", house=True)


@frozen
class TimePassed(PublicEvent):
    tag = "time-passed"
    seconds: int = ROUND

    def apply(self, state: State) -> State:
        return state.with_scene(elapsed=state.scene.elapsed + self.seconds)

    def tell(self, voice: Voice) -> str:
        return "" if self.seconds == ROUND else f"Time passes: {in_words(self.seconds)}"

    def tone(self) -> Tone:
        return "dim"


@frozen
class PaceSet(PublicEvent):
    tag = "pace-set"
    pace: str

    def apply(self, state: State) -> State:
        return state.with_scene(pace=self.pace)

    def tell(self, voice: Voice) -> str:
        return f"The pace is {self.pace}"


@frozen
class Rested(Event):
    tag = "rested"
    length: str
    members: tuple[Id, ...]

    def tell(self, voice: Voice) -> str:
        return f"A {self.length} rest for {listed(map(voice.name, self.members)) or 'nobody'}"

    def announce(self, voice: Voice) -> str:
        party = [voice.name(who) for who in self.members if voice.is_open(who)]
        return f"A {self.length} rest for {listed(party)}" if party else ""


def pace_of(state: State) -> str:
    return state.scene.pace or DEFAULT_PACE.of(state)


def step(state: State) -> int:
    """The seconds that a Committed Action takes."""
    steps = {"exploration": EXPLORATION.number(state) * MINUTE, "adventuring": ADVENTURING.number(state) * HOUR}
    return steps.get(pace_of(state), DAY // 3)


def reading(state: State) -> str:
    """In a fight, how long that fight has lasted."""
    days, seconds = divmod((state.round - 1) * ROUND if state.round else state.scene.elapsed, DAY)
    hours, minutes = seconds // HOUR, seconds % HOUR // MINUTE
    time = f"{hours}:{minutes:02}:{seconds % MINUTE:02}" if hours or days else f"{minutes}:{seconds % MINUTE:02}"
    return f"{'Combat' if state.round else pace_of(state).capitalize()} {f'day {days + 1} ' if days else ''}{time}"


def pass_time(play: LondolonPlay, seconds: int) -> None:
    """Move the clock once, however many actors the command names."""
    if play.command.actors and play.named != play.command.actors[-1]:
        return
    play.emit(TimePassed(seconds))
    hit_record.forget_blows(play)
    effects.elapse(play, seconds // ROUND)
    play.waiting.append(partial(dying.lie_stable, play, seconds))
