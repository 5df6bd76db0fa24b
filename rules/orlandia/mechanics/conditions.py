"""The conditions that the rules read, and what each does."""

from rules.core.autopilot.morale import FLEEING
from rules.core.dice import Bonus
from rules.orlandia.options import HELPLESS_BONUS, PRONE_BONUS, STUNNED_BONUS
from rules.orlandia.state import UP, Fighter, State

PRONE = "prone"
GRAPPLED = "grappled"
PINNED = "pinned"
DISARMED = "disarmed"
TURNED = "turned"
READY = "ready"
SURPRISED = "surprised"
STUNNED = "stunned"
BLIND = ("blind", "blinded")
SENSELESS = ("helpless", "sleeping", "asleep", "unconscious", "paralysed", "paralyzed")
# These leave a creature able to speak.
HELD_FAST = (PINNED, "bound")
HELPLESS = (*SENSELESS, *HELD_FAST)

SUGGESTED = (PRONE, "blind", STUNNED, "helpless", "sleeping", "bound", "paralysed", DISARMED, TURNED)

_TO_BE_HIT = {
    **dict.fromkeys(HELPLESS, HELPLESS_BONUS),
    **dict.fromkeys((PRONE, *BLIND), PRONE_BONUS),
    STUNNED: STUNNED_BONUS,
}
_MEANINGS = {
    **dict.fromkeys(SENSELESS, "cannot act"),
    **dict.fromkeys(BLIND, "cannot charge or run"),
    "bound": "can only speak",
    PINNED: "can only speak or break-pin",
    GRAPPLED: "cannot move; grapple to escape",
    DISARMED: "until pick-up",
    TURNED: "flees, and cannot attack",
    SURPRISED: "loses the first round",
    FLEEING: "its morale has broken: flee gets it away",
    READY: "a Wis check for initiative 10",
}
KNOWN = (*_TO_BE_HIT, *_MEANINGS)


def first_of(one: Fighter, names: tuple[str, ...]) -> str:
    """The first of these conditions that a combatant has, or nothing."""
    for effect in one.effects:
        if effect.name in names:
            return effect.name
    return ""


def helplessness(one: Fighter) -> str:
    """What leaves a combatant at its enemies' mercy, or nothing."""
    return first_of(one, HELPLESS) if one.sheet.status == UP else one.sheet.status


def exposure(state: State, target: Fighter) -> tuple[Bonus, ...]:
    """The bonus to hit that the target's state gives. Only the best counts."""
    if target.sheet.status != UP:
        return ((target.sheet.status, HELPLESS_BONUS.number(state)),)
    if not target.effects:
        return ()
    openings = [(each.name, _TO_BE_HIT[each.name].number(state)) for each in target.effects if each.name in _TO_BE_HIT]
    return (max(openings, key=lambda opening: opening[1]),) if openings else ()


def meaning(state: State, name: str) -> str:
    easier = f"{_TO_BE_HIT[name].number(state):+} to be hit" if name in _TO_BE_HIT else ""
    return "; ".join(filter(None, (easier, _MEANINGS.get(name))))
