"""`pace`, `wait` and `rest`."""

from typing import Annotated

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.features import triggers
from rules.core.language.kinds import Count, Several, one_of
from rules.core.text import HOUR, MINUTE, either
from rules.core.verbs import verb
from rules.londolon.mechanics import condition_rules, conditions, resources
from rules.londolon.mechanics.clock import PACE, PaceSet, Rested, pass_time, step
from rules.londolon.mechanics.hp_events import VitalsSet
from rules.londolon.mechanics.words import AFTER_REST
from rules.londolon.state import Fighter, LondolonPlay

_RESTS = {"short": HOUR, "long": 8 * HOUR}


def _sleep(play: LondolonPlay, who: Id) -> None:
    if level := condition_rules.exhaustion(play[who]):
        conditions.set_exhaustion(play, who, level - 1)
    one = play[who]
    most = condition_rules.hit_point_maximum(play.state, one)
    woken = changed(one.sheet.vitals, hp=most, taken=0, temp_hp=0, status="up", successes=0, failures=0)
    if woken != one.sheet.vitals:
        play.emit(VitalsSet(who, woken))
        conditions.follow_status(play, who)
    resources.regain_overnight(play, who)


def _name_what_is_left(play: LondolonPlay, one: Fighter) -> None:
    """A short rest mends nothing by itself."""
    sheet = one.sheet
    open_now = [
        each for each in sheet.block.abilities if resources.is_for_resting(each) and resources.uses_left(sheet, each)
    ]
    if open_now and (sheet.hp != sheet.max_hp or sheet.taken or sheet.used):
        play.emit(Remarked(f"{one.name} may now give {either(f'{one.tag}: {each.name.lower()}' for each in open_now)}"))


@verb("pace", "Set how long a Committed Action takes: 10 minutes, 4 hours or 8 hours.")
def pace(play: LondolonPlay, pace: Annotated[str, PACE]) -> None:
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
        triggers.fire(play, AFTER_REST, who, now=True, kinds=(length,))
        if length == "long":
            _sleep(play, who)
        else:
            resources.regain(play, who, ("rest", "roll", "turn"))
            _name_what_is_left(play, play[who])
        if not condition_rules.immobility(play[who]):
            effects.lift(play, who, condition_rules.PRONE)
