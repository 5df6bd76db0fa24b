"""The commands that the autopilot picks from: each attack on each foe, and passing the turn."""

from rules.basic.mechanics.attack import attacks_left
from rules.basic.state import State
from rules.basic.verbs.attack import attack
from rules.core.turns import next_
from rules.core.verbs import Choices, Command

PASS = Command(next_)


def choices(state: State) -> Choices | None:
    if state.active is None or not any(each.fighting for each in state.lineup()):
        return None
    one = state[state.active]
    if not (one.fighting and one.id in state.combatants and attacks_left(state, one)):
        return Choices(one.id, [PASS])
    standing = [foe for foe in state.opponents(one) if foe.fighting]
    # Hidden foes are sought out only when no others are left.
    foes = [foe for foe in standing if not foe.hidden] or standing
    attacks = (Command(attack, {"target": foe.id, "with_": each.name}) for foe in foes for each in one.sheet.attacks)
    return Choices(one.id, [*attacks, PASS])
