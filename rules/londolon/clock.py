"""Game time: rounds, Committed Actions at each pace, and rests."""

from typing import Annotated

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.language.kinds import Count, Several, one_of, whole
from rules.core.options import Option
from rules.core.text import DAY, HOUR, MINUTE, in_words, listed
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.londolon import afflictions, conditions, harm, limits
from rules.londolon.sheet import LondolonPlay, Scene, State
from rules.londolon.vitals import VitalsSet

ROUND = Scene.round_seconds

_PACE = one_of("exploration", "adventuring", "downtime")
DEFAULT_PACE = Option("default-pace", "exploration", _PACE, "The pace until `pace` is given.", house=True)
EXPLORATION = Option("exploration-minutes", "10", whole(1, 1440), "A Committed Action when exploring.", house=True)
ADVENTURING = Option("adventuring-hours", "4", whole(1, 240), "A Committed Action when adventuring.", house=True)
_RESTS = {"short": HOUR, "long": 8 * HOUR}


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
    days, seconds = divmod(state.scene.elapsed, DAY)
    hours, minutes = seconds // HOUR, seconds % HOUR // MINUTE
    time = f"{hours}:{minutes:02}:{seconds % MINUTE:02}" if hours or days else f"{minutes}:{seconds % MINUTE:02}"
    return f"{'Combat' if state.round else pace_of(state).capitalize()} {f'day {days + 1} ' if days else ''}{time}"


def pass_time(play: LondolonPlay, seconds: int) -> None:
    """Move the clock once, however many actors the command names."""
    if play.command.actors and play.named != play.command.actors[-1]:
        return
    play.emit(TimePassed(seconds))
    harm.forget_blows(play)
    effects.elapse(play, seconds // ROUND)


def _sleep(play: LondolonPlay, who: Id) -> None:
    if level := conditions.exhaustion(play[who]):
        afflictions.set_exhaustion(play, who, level - 1)
    one = play[who]
    most = conditions.hit_point_maximum(one)
    woken = changed(one.sheet.vitals, hp=most, taken=0, temp_hp=0, status="up", successes=0, failures=0)
    if woken != one.sheet.vitals:
        play.emit(VitalsSet(who, woken))
        afflictions.follow_status(play, who)
    if one.sheet.used:
        play.emit(limits.UsesCounted(who, dict.fromkeys(one.sheet.used, 0)))


@verb("pace", "Set how long a Committed Action takes: 10 minutes, 4 hours or 8 hours.")
def pace(play: LondolonPlay, pace: Annotated[str, _PACE]) -> None:
    play.emit(PaceSet(pace))


@verb("wait", "Let time pass: one step of the pace, or the hours and minutes given.")
def wait(play: LondolonPlay, *, hours: Count | None = None, minutes: Count | None = None) -> None:
    if play.state.round:
        play.forbid("In a fight only rounds move the clock: end finishes it")
    seconds = step(play.state) if hours is None and minutes is None else (hours or 0) * HOUR + (minutes or 0) * MINUTE
    if not seconds:
        raise NotUnderstood("That is no time at all")
    pass_time(play, seconds)


@verb("rest", "Rest for 1 hour or 8. A long rest restores hit points, slots and daily uses.")
def rest(play: LondolonPlay, length: Annotated[str, one_of(*_RESTS)], targets: Several = ()) -> None:
    if play.state.round:
        play.forbid("Nobody can rest during a fight: end finishes it")
    named = targets or ([one.id for one in play.state.present()] if play.named is None else (play.named,))
    resting = tuple(who for who in named if not play[who].sheet.finished)
    play.emit(Rested(length, resting))
    pass_time(play, _RESTS[length])
    for who in resting:
        if length == "long":
            _sleep(play, who)
        else:
            limits.regain(play, who, ("rest", "roll", "turn"))
        if not conditions.immobility(play[who]):
            effects.lift(play, who, conditions.PRONE)
