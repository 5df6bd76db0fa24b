"""The keys that set how a creature behaves on autopilot, and when it has had enough."""

from typing import TYPE_CHECKING

from rules.core.encounter import COWARDLY, CUNNING, TACTICS, AnyCombatant, AnyEncounter
from rules.core.language.kinds import YES_NO, Kind, one_of, whole
from rules.core.verbs import Key

if TYPE_CHECKING:
    from rules.core.system import AnySystem


FEARLESS = 100
COWARDS_MORALE = 50
# The condition of one whose morale has broken.
FLEEING = "fleeing"
# With zones there is somewhere to run to. Any other type, such as the undead, fights to the end.
_MORALE_BY_TYPE = {"animal": 60, "beast": 60, "fey": 70, "humanoid": 70, "dragon": 85, "giant": 85}
_TYPES_THAT_YIELD = ("fey", "giant", "humanoid")

PILOT_KEYS = (
    Key("auto", Kind("on|off", YES_NO.read, lambda scope: ("on", "off")), "`next` plays its turns on the autopilot."),
    Key("tactic", one_of(*TACTICS, label="TACTIC"), "`cunning` (the default), `brute`, `cowardly` or `random`."),
    Key("morale", whole(1, FEARLESS), "On autopilot, it gives up once it or its side has lost this percentage."),
)


def morale_of(system: "AnySystem", one: AnyCombatant) -> int:
    """The percentage of losses at which it gives up."""
    if one.has(FLEEING):
        return 0
    if one.morale is not None:
        return one.morale
    if one.zone and one.tactic == CUNNING and not one.hero:
        return _MORALE_BY_TYPE.get(system.tactics.creature_type(one), FEARLESS)
    return COWARDS_MORALE if one.tactic == COWARDLY else FEARLESS


def despair(system: "AnySystem", state: AnyEncounter, one: AnyCombatant) -> str:
    """Why it gives up now, or nothing if it fights on."""
    morale = morale_of(system, one)
    if morale >= FEARLESS or not one.fighting or not any(other.fighting for other in state.opponents(one)):
        return ""
    if one.has(FLEEING):
        return "its morale has broken"
    share = system.health(one).share
    if share is not None and share < 1 and round(100 * (1 - share), 6) >= morale:
        return "too badly hurt"
    side = [state[who] for who in state.order if state[who].side == one.side]
    if one.morale is None and one.tactic == CUNNING:
        # Left to its nature, a troll does not mourn goblins.
        side = [each for each in side if each.kind == one.kind]
    lost = sum(not each.fighting or each.id in state.departed for each in side)
    return "too many allies lost" if lost and 100 * lost >= morale * len(side) else ""


def yields(system: "AnySystem", state: AnyEncounter, one: AnyCombatant) -> bool:
    """Whether one who has had enough is cornered, and of a type that would rather beg than run."""
    cornered = one.zone and not one.hero and state.engaged.get(one.id)
    return bool(cornered) and system.tactics.creature_type(one) in _TYPES_THAT_YIELD
