"""What a combatant can do now: for the list of actions, and as commands for the autopilot."""

from collections.abc import Callable, Iterator

from rules.core.encounter import OBJECT
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Verb
from rules.orlandia import attacks, brawling, chores, grappling, movement
from rules.orlandia.arms import dropped, first_melee, routine
from rules.orlandia.brawling import is_overborne
from rules.orlandia.budget import hindrance_to
from rules.orlandia.conditions import DISARMED, GRAPPLED, PINNED, PRONE, TURNED, helplessness
from rules.orlandia.contact import held_by, holders
from rules.orlandia.delaying import delayers
from rules.orlandia.groups import is_up
from rules.orlandia.magic import casting_cost
from rules.orlandia.movement import hampered_by
from rules.orlandia.scene import FREE, FREE_ACTIONS, NO_COST, NORMAL, SIMPLE, Budget, Fight, Fighter
from rules.orlandia.sheet import UP

_PASS = Command(next_)
_HOSTILE = (
    *("attack", "called-shot", "charge", "coup-de-grace", "two-weapon"),
    *("disarm", "grapple", "overbear", "pummel", "touch"),
)


def _grapples(state: Fight, one: Fighter) -> bool:
    return bool(held_by(state, one.id, GRAPPLED))


def _pins(state: Fight, one: Fighter) -> bool:
    return bool(held_by(state, one.id, PINNED))


def _is_whole_turn_left(state: Fight, one: Fighter) -> bool:
    return is_up(state, one) and bool(state.scene.budget(one.id).extended)


# What an action needs besides its cost.
_NEEDS: dict[str, Callable[[Fight, Fighter], bool]] = {
    "move": lambda state, one: not one.has(GRAPPLED) and state.scene.budget(one.id).moved < one.sheet.speed,
    "charge": lambda state, one: not one.has(GRAPPLED) and not hampered_by(state, one),
    "disengage": lambda state, one: not one.has(GRAPPLED) and state.scene.budget(one.id).free == FREE_ACTIONS,
    "called-shot": lambda state, one: one.sheet.base_to_hit(hero=one.hero) > 0 or not one.sheet.bth_is_known,
    "two-weapon": lambda state, one: len(one.sheet.attacks) != 1 and not one.has(DISARMED),
    "coup-de-grace": lambda state, one: any(map(helplessness, state.opponents(one))),
    "pin": lambda state, one: _grapples(state, one) and not _pins(state, one),
    "throw": _grapples,
    "release": _grapples,
    "maintain-pin": _pins,
    "injure": _pins,
    "break-pin": lambda state, one: bool(holders(one, PINNED)),
    "stand": lambda state, one: one.has(PRONE) and not (state.round and is_overborne(one)),
    "drop-prone": lambda state, one: not one.has(PRONE),
    "ready": lambda state, one: not state.round and one.sheet.readies_left > 0,
    "delay": _is_whole_turn_left,
    "act": lambda state, one: bool(delayers(state)),
    "interrupt": lambda state, one: any(each.side != one.side for each in delayers(state)),
}


def can_afford(state: Fight, one: Fighter, action: Verb) -> bool:
    name = action.name
    if hindrance_to(one, name) or (name in _HOSTILE and one.has(TURNED)):
        return False
    if name in _NEEDS and not _NEEDS[name](state, one):
        return False
    option = chores.PRICED_BY_OPTION.get(name)
    cost = option.of(state) if option else action.cost.lower()
    if not state.round or cost == NO_COST:
        return True
    return (cost == FREE or is_up(state, one)) and _covers(state.scene.budget(one.id), one, name, cost)


def _covers(budget: Budget, one: Fighter, name: str, cost: str) -> bool:
    if name == "move":
        return budget.allows(SIMPLE) or budget.allows(NORMAL)
    if name == "cast":
        return budget.allows(SIMPLE) or budget.allows(casting_cost(one.sheet, 1))
    return budget.allows(cost) or (name == "attack" and bool(budget.routine))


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
    armed = _can_attack(one, budget)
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


def _can_attack(one: Fighter, budget: Budget) -> bool:
    count = len(one.sheet.attacks)
    left = [place for place in budget.routine if place < count]
    if not count or not (left or budget.normal):
        return False
    return not one.effects or any(place != dropped(one) for place in left or routine(one, 0))


def _on_a_held_foe(one: Fighter, foe: Fighter, budget: Budget) -> Iterator[Verb]:
    if one.id in holders(foe, PINNED):
        if budget.simple:
            yield grappling.injure
    elif one.id in holders(foe, GRAPPLED) and budget.extended:
        yield grappling.pin
    if budget.extended and helplessness(foe) and not one.has(DISARMED) and first_melee(one):
        yield attacks.coup_de_grace
