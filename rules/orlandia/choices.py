"""What a combatant can do now: for the list of actions, and as commands for the autopilot."""

from collections.abc import Iterator

from rules.core.encounter import OBJECT
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Verb
from rules.orlandia import attacks, brawling, chores, grappling, movement
from rules.orlandia.affording import can_afford, can_attack
from rules.orlandia.arms import first_melee
from rules.orlandia.conditions import DISARMED, GRAPPLED, PINNED, TURNED, helplessness
from rules.orlandia.contact import holders
from rules.orlandia.scene import Budget, Fight, Fighter
from rules.orlandia.sheet import UP

_PASS = Command(next_)


def takes_turn(one: Fighter) -> bool:
    return one.sheet.status == UP and one.side != OBJECT


def choices(state: Fight) -> Choices | None:
    if state.active is None:
        return None
    one = state[state.active]
    if not takes_turn(one) and not any(map(takes_turn, state.lineup())):
        return None
    return Choices(one.id, [*_worth_doing(state, one), _PASS])


def _worth_doing(state: Fight, one: Fighter) -> Iterator[Command]:
    """The actions that win a fight. It leaves out those that need the GM to know where everyone stands."""
    budget, actors = state.scene.budget(one.id), (one.id,)
    if one.sheet.status != UP:
        return
    if one.effects:
        recoveries = [grappling.break_pin, movement.stand, *([chores.pick_up] if one.has(DISARMED) else [])]
        yield from (Command(each, {}, actors) for each in recoveries if can_afford(state, one, each))
        if helplessness(one) or one.has(TURNED):
            return
    armed = can_attack(one, budget)
    for foe in state.opponents(one):
        if foe.sheet.status != UP:
            continue
        if foe.effects:
            yield from (Command(each, {"target": foe.id}, actors) for each in _on_a_held_foe(one, foe, budget))
        if foe.sheet.ac is None:
            continue
        if armed:
            yield Command(attacks.attack, {"targets": (foe.id,)}, actors)
        elif budget.normal:
            yield Command(brawling.pummel, {"target": foe.id}, actors)


def _on_a_held_foe(one: Fighter, foe: Fighter, budget: Budget) -> Iterator[Verb]:
    if one.id in holders(foe, PINNED):
        if budget.simple:
            yield grappling.injure
    elif one.id in holders(foe, GRAPPLED) and budget.extended:
        yield grappling.pin
    if budget.extended and helplessness(foe) and not one.has(DISARMED) and first_melee(one):
        yield attacks.coup_de_grace
