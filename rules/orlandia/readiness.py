"""Between fights: standing ready, and letting time pass."""

from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.effects import EffectImposed, elapse, lift
from rules.core.encounter import AnyEncounter, Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.kinds import whole
from rules.core.text import listed, plural
from rules.core.verbs import verb
from rules.orlandia.budget import action, spend
from rules.orlandia.checks import judge, roll_check
from rules.orlandia.conditions import READY
from rules.orlandia.harm import bleed, restore, the_dying
from rules.orlandia.options import ROUND_SECONDS
from rules.orlandia.scene import NO_COST, Fighter, FightPlay, SceneCleared
from rules.orlandia.sheet import DEAD, UP, Stats

MINUTES_A_DAY = 24 * 60


@frozen
class ReadiesCounted(Event):
    tag = "readies-counted"
    who: Id
    used: int = 0

    def apply(self, state: AnyEncounter) -> AnyEncounter:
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


def was_ready(play: FightPlay, one: Fighter) -> bool:
    """Make the Wisdom check of someone who stood ready, against the weakest enemy."""
    enemies = [enemy for enemy in play.state.opponents(one) if enemy.sheet.status == UP]
    level = min((enemy.sheet.rank for enemy in enemies), default=0)
    lift(play, one.id, READY)
    return judge(play, one, "wis", level, "ready", roll_check(play, one, "wis", level, "ready"))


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
