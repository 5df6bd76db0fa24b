"""The actions that only spend budget, readying, and passing time."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from rules.core import loot
from rules.core.copying import changed
from rules.core.effects import EffectImposed, elapse, lift
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Voice
from rules.core.features import answers
from rules.core.features.harm import TempSet
from rules.core.features.query import Rule
from rules.core.language.kinds import Number, Several, whole
from rules.core.options import Option
from rules.core.text import listed, plural, shorten
from rules.core.verbs import Verb, verb
from rules.orlandia.mechanics import powers
from rules.orlandia.mechanics.budget import What, action, spend
from rules.orlandia.mechanics.checks import judge, roll_check
from rules.orlandia.mechanics.conditions import DISARMED, READY
from rules.orlandia.mechanics.damage import bleed, restore, the_dying
from rules.orlandia.options import (
    DRAW_COST,
    FETCH_COST,
    MAGIC_ITEM_COST,
    MOUNTED_ABILITY,
    ROUND_SECONDS,
    STUCK_DOOR_COST,
)
from rules.orlandia.state import (
    DEAD,
    EXTENDED,
    FREE,
    NO_COST,
    NORMAL,
    SIMPLE,
    OrlandiaPlay,
    OrlandiaSheet,
    SceneCleared,
    State,
)
from rules.orlandia.verbs.hit_points import heal
from rules.orlandia.verbs.magic import SlotsCounted

# The actions whose cost is a house reading.
PRICED_BY_OPTION: dict[str, Option] = {"draw": DRAW_COST, "magic-item": MAGIC_ITEM_COST, "fetch": FETCH_COST}

# House figures, by a word in the potion's name.
_POTIONS = {"critical": "5d8", "serious": "3d8", "": "1d8"}


def _chore(name: str, cost: str, deed: str, help: str) -> Verb:
    option = PRICED_BY_OPTION.get(name)

    def perform(play: OrlandiaPlay, what: What = "") -> None:
        spend(play, deed, what, cost=option.of(play.state) if option else cost)

    return action(name, cost, help)(perform)


free = _chore("free", FREE, "takes a moment", "Speak, or do anything as slight. Free actions work out of turn.")
put_down = _chore("put-down", SIMPLE, "puts something down", "Put an object down.")
give = _chore("give", SIMPLE, "hands something over", "Hand an object to someone.")
take = _chore("take", SIMPLE, "takes something", "Take an object from someone who does not resist.")
draw = _chore("draw", DRAW_COST.default, "draws a weapon", "Draw a weapon.")
class_ability = _chore("class-ability", NORMAL, "uses a class ability", "Use a class ability.")
magic_item = _chore("magic-item", MAGIC_ITEM_COST.default, "uses a magic item", "Use a magic item that is in hand.")
fetch = _chore("fetch", FETCH_COST.default, "fetches an item", "Get an item out of a pack, to use on a later turn.")
search = _chore("search", EXTENDED, "searches", "Look for traps, or for something in a small area.")


@action("item", SIMPLE, "Use an everyday item: light a torch, or drink a potion from the loot.")
def item(play: OrlandiaPlay, what: What = "") -> None:
    if what and (found := loot.find(play.state, play.actor.id, what)):
        _use(play, *found, None)
    else:
        spend(play, "uses an item", what)


@action("use", SIMPLE, "Use an item from the loot, or a feature. A power such as a breath is Normal.")
def use(play: OrlandiaPlay, what: answers.Usable, target: Several = ()) -> None:
    """A healing potion heals its user, or the one named. Taking a feature's offer costs nothing."""
    if rules := answers.rules_named(play, what):
        answers.use(play, rules, target, lambda: _use_power(play, rules, target))
    elif not (found := loot.find(play.state, play.actor.id, what)):
        raise NotUnderstood(f'{play.actor.name} has no "{shorten(what)}": loot gives it, and item needs no record')
    elif len(target) > 1:
        raise NotUnderstood("An item is used on one creature")
    else:
        _use(play, *found, target[0] if target else None)


def _use_power(play: OrlandiaPlay, rules: Sequence[Rule], targets: Sequence[Id]) -> None:
    actor, name = spend(play, cost=NORMAL), rules[0].name
    if not powers.has_use(actor, name):
        play.forbid(f"{actor.name} has no use of {name} left today: rest begins a new day")
    powers.spend_use(play, actor.id, name)
    powers.unleash(play, rules, targets)


def _use(play: OrlandiaPlay, item: str, owner: loot.Owner, target: Id | None) -> None:
    actor = spend(play, "uses an item", loot.use(play, item, owner))
    if healing := loot.healing_of(item, _POTIONS):
        heal.handler(play, (actor.id if target is None else target,), healing)


@action("pick-up", SIMPLE, "Pick up an object, such as the weapon lost to a disarm.")
def pick_up(play: OrlandiaPlay, what: What = "") -> None:
    lift(play, spend(play, "picks something up", what).id, DISARMED)


@action("door", FREE, "Open or close a door. One that is stuck or locked is Normal.")
def door(play: OrlandiaPlay, *, stuck: bool = False, locked: bool = False) -> None:
    if stuck or locked:
        spend(play, f"works at a {'stuck' if stuck else 'locked'} door", cost=STUCK_DOOR_COST.of(play.state))
    else:
        spend(play, "opens or closes a door")


@action("reload", FREE, "Load a bow or crossbow. A heavy crossbow is Simple.", aliases=("load",))
def reload(play: OrlandiaPlay, *, heavy: bool = False) -> None:
    spend(play, "reloads a heavy crossbow" if heavy else "reloads", cost=SIMPLE if heavy else FREE)


@action("mounted", NORMAL, "A maneuver on horseback: a Dex check against cl=.", opens_line=True)
def mounted(
    play: OrlandiaPlay, what: What = "", *, cl: Number = 0, mod: Number = 0, total: Number | None = None
) -> None:
    actor = spend(play, "tries a mounted maneuver", what)
    ability = MOUNTED_ABILITY.of(play.state)
    judge(play, actor, ability, cl, "horsemanship", roll_check(play, actor, ability, cl, "horsemanship", mod, total))


MINUTES_A_DAY = 24 * 60


@frozen
class ReadiesCounted(Event):
    tag = "readies-counted"
    who: Id
    used: int = 0

    def apply(self, state: State) -> State:
        sheet: OrlandiaSheet = state[self.who].sheet
        return state.with_sheet(self.who, changed(sheet, times_readied=self.used))


@frozen
class TimePassed(PublicEvent):
    tag = "time-passed"
    minutes: int

    def tell(self, voice: Voice) -> str:
        return "A day passes" if self.minutes == MINUTES_A_DAY else f"Time passes: {plural(self.minutes, 'minute')}"


@action("ready", NO_COST, "Before a fight: a Wis check at its start gives initiative 10.")
def ready(play: OrlandiaPlay) -> None:
    actor = spend(play)
    if play.state.round:
        play.forbid("Ready is taken outside initiative, before the fight starts: in a fight, delay")
    if not actor.sheet.readies_left:
        play.forbid(f"{actor.name} can ready {plural(actor.sheet.readies_a_day, 'time')} a day: rest begins a new one")
    play.emit(ReadiesCounted(actor.id, actor.sheet.times_readied + 1))
    play.emit(EffectImposed(actor.id, Effect(READY)))


def _pass_time(play: OrlandiaPlay, minutes: int) -> None:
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
def wait(play: OrlandiaPlay, minutes: Annotated[int, whole(1)]) -> None:
    _pass_time(play, minutes)


@verb("rest", "Begin a new day: spells, powers and Ready come back, and subdual damage is gone.")
def rest(play: OrlandiaPlay) -> None:
    _pass_time(play, MINUTES_A_DAY)
    for one in play.state.combatants.values():
        if one.sheet.times_readied:
            play.emit(ReadiesCounted(one.id))
        if one.sheet.used:
            play.emit(powers.PowersCounted(one.id))
        if one.sheet.temp_hp:
            play.emit(TempSet(one.id, 0))
        if one.sheet.cast:
            play.emit(SlotsCounted(one.id))
        if one.sheet.subdual and one.sheet.status != DEAD:
            restore(play, one.id, one.sheet.subdual, subdual=True)
