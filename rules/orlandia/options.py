"""Orlandia's options, the house rules among them."""

from rules.core.body import ABILITY
from rules.core.language.kinds import Kind, one_of, whole
from rules.core.options import ON_OFF, Option
from rules.orlandia.state import COSTS

COST = one_of(*COSTS)
_BONUS = whole(0, 99)


def _house(name: str, default: object, kind: Kind, help: str) -> Option:
    return Option(name, str(default), kind, help, house=True)


INITIATIVE = Option(
    "initiative",
    "each",
    one_of("each", "group", aliases={"individual": "each"}),
    "With `group`, like monsters share one die and may act in one command.",
)
TERRAIN = Option(
    "terrain",
    "normal",
    one_of("normal", "difficult", aliases={"clear": "normal", "rough": "difficult"}),
    "Difficult ground forbids charging and limits movement.",
)
VISIBILITY = Option(
    "visibility",
    "normal",
    one_of("normal", "limited", aliases={"clear": "normal"}),
    "Limited visibility forbids charging and limits movement.",
)

TERRAIN_LIMIT = _house("terrain-limit", 1, whole(1, 4), "The most that a hampered move covers, in normal movements.")
ROUND_SECONDS = _house("round-seconds", 10, whole(1, 60), "The length of a round.")
FLANK_REAR = _house("flank-rear", "best", one_of("best", "stack"), "Whether flank and rear add together.")
PRONE_BONUS = _house("prone-bonus", 5, _BONUS, "The bonus to hit a prone or blind target.")
STUNNED_BONUS = _house("stunned-bonus", 2, _BONUS, "The bonus to hit a stunned target.")
HELPLESS_BONUS = _house("helpless-bonus", 10, _BONUS, "The bonus to hit a pinned or helpless target.")
MANEUVER_AC = _house(
    "maneuver-ac",
    "fixed",
    one_of("fixed", "adjusted"),
    "Whether charging, running and evading also change the AC for disarm, grapple, overbear and touch.",
)
DYING_AT = _house("dying-at", -7, whole(-99, 0), "The hit points from which a hero is dying.")
DEAD_AT = _house("dead-at", -10, whole(-99, 0), "The hit points at which a hero is dead.")
BLEED = _house("bleed", 1, _BONUS, "The hit points that a dying hero loses as each round ends.")
KNOCK_OUT = _house(
    "knock-out", "current", one_of("current", "maximum"), "The hit points that subdual damage must reach to knock out."
)
RUN_FROM_MELEE = _house("run-from-melee", "off", ON_OFF, "Whether the engaged and the prone may run or charge.")
MORALE_BASE = _house("morale-base", 12, whole(1, 99), "What a morale check must reach, before the challenge level.")
BREAK_MARGIN = _house("break-margin", 10, whole(1, 99), "By how much the pinned must win to break a pin.")
DRAW_COST = _house("draw-cost", "simple", COST, "The cost of drawing a weapon.")
STUCK_DOOR_COST = _house("stuck-door-cost", "normal", COST, "The cost of a stuck or locked door.")
MAGIC_ITEM_COST = _house("magic-item-cost", "normal", COST, "The cost of using a magic item.")
FETCH_COST = _house("fetch-cost", "normal", COST, "The cost of fetching an item from a pack.")
TURN_ABILITY = _house("turn-ability", "wis", ABILITY, "The ability that is checked to turn undead.")
TURN_ROUNDS = _house("turn-rounds", 10, whole(1, 9999), "How many rounds the turned undead flee.")
MOUNTED_ABILITY = _house("mounted-ability", "dex", ABILITY, "The ability that is checked for horsemanship.")
