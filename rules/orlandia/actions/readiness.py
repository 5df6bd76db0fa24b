"""Between fights: standing ready, and letting time pass."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.effects import EffectImposed, elapse, lift
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.language.kinds import whole
from rules.core.text import listed, plural
from rules.core.verbs import verb
from rules.orlandia.budget import action, spend
from rules.orlandia.checks import judge, roll_checks
from rules.orlandia.conditions import READY
from rules.orlandia.harm import bleed, restore, the_dying
from rules.orlandia.options import ROUND_SECONDS
from rules.orlandia.scene import NO_COST, Fight, Fighter, FightPlay, SceneCleared, standing_foes
from rules.orlandia.sheet import DEAD, Stats

MINUTES_A_DAY = 24 * 60


@frozen
class ReadiesCounted(Event):
    tag = "readies-counted"
    who: Id
    used: int = 0

    def apply(self, state: Fight) -> Fight:
        sheet: Stats = state[self.who].sheet
        return state.with_sheet(self.who, changed(sheet, times_readied=self.used))


@frozen
class TimePassed(PublicEvent):
    tag = "time-passed"
    minutes: int

    def tell(self, voice: Voice) -> str:
        return "A day passes" if self.minutes == MINUTES_A_DAY else f"Time passes: {plural(self.minutes, 'minute')}"


@action("ready", NO_COST, "Before a fight: a Wis check at its start gives initiative 10.")
def ready(play: FightPlay) -> None:
    actor = spend(play)
    if play.state.round:
        play.forbid("Ready is taken outside initiative, before the fight starts: in a fight, delay")
    if not actor.sheet.readies_left:
        play.forbid(f"{actor.name} can ready {plural(actor.sheet.readies_a_day, 'time')} a day: rest begins a new one")
    play.emit(ReadiesCounted(actor.id, actor.sheet.times_readied + 1))
    play.emit(EffectImposed(actor.id, Effect(READY)))


def quick_off_the_mark(play: FightPlay, fighters: Sequence[Fighter]) -> list[Id]:
    """Those who stood ready and pass their Wisdom check, which is against the weakest enemy."""
    if not (watchful := [one for one in fighters if one.has(READY)]):
        return []
    rolls, quick = roll_checks(play, watchful, "wis", "ready"), []
    for one in watchful:
        lift(play, one.id, READY)
        level = min((enemy.sheet.rank for enemy in standing_foes(play.state, one)), default=0)
        if judge(play, one, "wis", level, "ready", rolls[one.id]):
            quick.append(one.id)
    return quick


def _pass_time(play: FightPlay, minutes: int) -> None:
    if play.state.round:
        raise NotUnderstood("A fight is under way: end finishes it")
    if dying := the_dying(play.state):
        play.forbid(f"The dying would bleed to death: heal or stabilize {listed(one.name for one in dying)} first")
    rounds = minutes * 60 // ROUND_SECONDS.number(play.state)
    play.emit(TimePassed(minutes))
    play.emit(SceneCleared())
    bleed(play, rounds)
    elapse(play, rounds)
    for who in play.state.combatants:
        lift(play, who, READY)


@verb("wait", "Let minutes pass between fights. Ready lapses, and conditions run down.")
def wait(play: FightPlay, minutes: Annotated[int, whole(1)]) -> None:
    _pass_time(play, minutes)


@verb("rest", "Begin a new day: the uses of Ready come back, and subdual damage is gone.")
def rest(play: FightPlay) -> None:
    _pass_time(play, MINUTES_A_DAY)
    for one in play.state.combatants.values():
        if one.sheet.times_readied:
            play.emit(ReadiesCounted(one.id))
        if one.sheet.subdual and one.sheet.status != DEAD:
            restore(play, one.id, one.sheet.subdual, subdual=True)
