"""The actions whose whole rule is their cost, and the mounted maneuver."""

from rules.core.effects import lift
from rules.core.language.kinds import Number
from rules.core.options import Option
from rules.core.verbs import Verb
from rules.orlandia.budget import What, action, spend
from rules.orlandia.checks import judge, roll_check
from rules.orlandia.conditions import DISARMED
from rules.orlandia.options import DRAW_COST, FETCH_COST, MAGIC_ITEM_COST, MOUNTED_ABILITY, STUCK_DOOR_COST
from rules.orlandia.scene import EXTENDED, FREE, NORMAL, SIMPLE, FightPlay

# The actions whose cost is a house reading.
PRICED_BY_OPTION: dict[str, Option] = {"draw": DRAW_COST, "magic-item": MAGIC_ITEM_COST, "fetch": FETCH_COST}


def _chore(name: str, cost: str, deed: str, help: str) -> Verb:
    option = PRICED_BY_OPTION.get(name)

    def perform(play: FightPlay, what: What = "") -> None:
        spend(play, deed, what, cost=option.of(play.state) if option else cost)

    return action(name, cost, help)(perform)


free = _chore("free", FREE, "takes a moment", "Speak, or do anything as slight. Free actions work out of turn.")
put_down = _chore("put-down", SIMPLE, "puts something down", "Put an object down.")
give = _chore("give", SIMPLE, "hands something over", "Hand an object to someone.")
take = _chore("take", SIMPLE, "takes something", "Take an object from someone who does not resist.")
item = _chore("item", SIMPLE, "uses an item", "Use an everyday item: drink a potion, or light a torch.")
draw = _chore("draw", DRAW_COST.default, "draws a weapon", "Draw a weapon.")
class_ability = _chore("class-ability", NORMAL, "uses a class ability", "Use a class ability.")
magic_item = _chore("magic-item", MAGIC_ITEM_COST.default, "uses a magic item", "Use a magic item that is in hand.")
fetch = _chore("fetch", FETCH_COST.default, "fetches an item", "Get an item out of a pack, to use on a later turn.")
search = _chore("search", EXTENDED, "searches", "Look for traps, or for something in a small area.")


@action("pick-up", SIMPLE, "Pick up an object, such as the weapon lost to a disarm.")
def pick_up(play: FightPlay, what: What = "") -> None:
    lift(play, spend(play, "picks something up", what).id, DISARMED)


@action("door", FREE, "Open or close a door. One that is stuck or locked is Normal.")
def door(play: FightPlay, *, stuck: bool = False, locked: bool = False) -> None:
    if stuck or locked:
        spend(play, f"works at a {'stuck' if stuck else 'locked'} door", cost=STUCK_DOOR_COST.of(play.state))
    else:
        spend(play, "opens or closes a door")


@action("reload", FREE, "Load a bow or crossbow. A heavy crossbow is Simple.", aliases=("load",))
def reload(play: FightPlay, *, heavy: bool = False) -> None:
    spend(play, "reloads a heavy crossbow" if heavy else "reloads", cost=SIMPLE if heavy else FREE)


@action("mounted", NORMAL, "A maneuver on horseback: a Dex check against cl=.", opens_line=True)
def mounted(play: FightPlay, what: What = "", *, cl: Number = 0, mod: Number = 0, total: Number | None = None) -> None:
    actor = spend(play, "tries a mounted maneuver", what)
    ability = MOUNTED_ABILITY.of(play.state)
    judge(play, actor, ability, cl, "horsemanship", roll_check(play, actor, ability, cl, "horsemanship", mod, total))
