"""What a combatant's budget can still buy, for the budget pane and the list of actions."""

from collections.abc import Callable, Iterator, Sequence

from rules.core.verbs import Verb
from rules.core.views import NO_BREAK
from rules.orlandia.mechanics.budget import hindrance_to
from rules.orlandia.mechanics.conditions import (
    DISARMED,
    GRAPPLED,
    PINNED,
    PRONE,
    grant_on,
    has_rules,
    helplessness,
    inability,
    speed_of,
)
from rules.orlandia.mechanics.groups import is_up
from rules.orlandia.mechanics.holds import held_by, holders
from rules.orlandia.mechanics.weapons import dropped, routine, strikes_left
from rules.orlandia.mechanics.words import CANNOT_ATTACK, CANNOT_MOVE
from rules.orlandia.state import (
    COSTS,
    EXTENDED,
    FREE,
    FREE_ACTIONS,
    HIGHEST_SPELL,
    NO_COST,
    NORMAL,
    SIMPLE,
    Budget,
    Fighter,
    State,
)
from rules.orlandia.verbs.actions import PRICED_BY_OPTION
from rules.orlandia.verbs.delay import delayers
from rules.orlandia.verbs.magic import casting_cost
from rules.orlandia.verbs.movement import furthest_move, hampered_by, held_back
from rules.orlandia.verbs.unarmed import is_overborne

_HOSTILE = (
    *("attack", "called-shot", "charge", "coup-de-grace", "two-weapon"),
    *("disarm", "grapple", "overbear", "pummel", "touch"),
)


def _grapples(state: State, one: Fighter) -> bool:
    return bool(held_by(state, one.id, GRAPPLED))


def _pins(state: State, one: Fighter) -> bool:
    return bool(held_by(state, one.id, PINNED))


def _can_disengage(state: State, one: Fighter) -> bool:
    return not grant_on(one, CANNOT_MOVE) and state.scene.budget(one.id).free == FREE_ACTIONS


def _can_charge(state: State, one: Fighter) -> bool:
    return speed_of(state, one) > 0 and not (
        grant_on(one, CANNOT_MOVE) or hampered_by(state, one) or held_back(state, one)
    )


# What an action needs besides its cost.
_NEEDS: dict[str, Callable[[State, Fighter], bool]] = {
    "move": lambda state, one: not grant_on(one, CANNOT_MOVE),
    "charge": _can_charge,
    "disengage": _can_disengage,
    "flee": lambda state, one: not one.hero and _can_disengage(state, one),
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
    "delay": lambda state, one: is_up(state, one) and bool(state.scene.budget(one.id).extended),
    "act": lambda state, one: bool(delayers(state)),
    "interrupt": lambda state, one: any(each.side != one.side for each in delayers(state)),
}


def can_afford(state: State, one: Fighter, action: Verb) -> bool:
    name = action.name
    if hindrance_to(one, name) or (name in _HOSTILE and grant_on(one, CANNOT_ATTACK)):
        return False
    if name in _NEEDS and not _NEEDS[name](state, one):
        return False
    costs = [cost for cost, _ in _within_budget(state, one, action)]
    return bool(costs) and (not state.round or FREE in costs or NO_COST in costs or is_up(state, one))


def can_attack(one: Fighter, budget: Budget) -> bool:
    """Whether a plain `attack` would be rolled from the listed attacks, with nothing to ask or refuse."""
    left = strikes_left(one, budget)
    if not one.sheet.attacks or not (left or budget.normal):
        return False
    if not has_rules(one):
        return True
    armed = any(place != dropped(one) for place in left or routine(one, 0))
    return armed and not inability(one) and not grant_on(one, CANNOT_ATTACK)


def by_cost(state: State, one: Fighter, actions: Sequence[Verb]) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {cost: [] for cost in (*reversed(COSTS), NO_COST)}
    for action in actions:
        for cost, words in _within_budget(state, one, action):
            lists[cost].append(words)
    return {"No cost" if cost == NO_COST else cost.capitalize(): words for cost, words in lists.items() if words}


def _within_budget(state: State, one: Fighter, action: Verb) -> list[tuple[str, str]]:
    """Each form of an action that there is budget for: its cost, and its words."""
    budget, name = state.scene.budget(one.id), action.name
    if name == "attack" and strikes_left(one, budget):
        return [(NO_COST, name)]
    if name == "move":
        prices = list(_moves(state, one, budget))
    elif name == "cast":
        prices = list(_spells(one))
    else:
        prices = [(PRICED_BY_OPTION[name].of(state) if name in PRICED_BY_OPTION else action.cost.lower(), name)]
    return [(cost, words) for cost, words in prices if budget.allows(cost)]


def _moves(state: State, one: Fighter, budget: Budget) -> Iterator[tuple[str, str]]:
    speed, furthest = speed_of(state, one), 0 if held_back(state, one) else furthest_move(state, one)
    left = speed - budget.moved
    for cost, feet in ((SIMPLE, min(left, speed // 2)), (NORMAL, left), (EXTENDED, furthest * (furthest > speed))):
        if feet > 0:
            yield cost, f"move{NO_BREAK}{feet}"


def _spells(one: Fighter) -> Iterator[tuple[str, str]]:
    highest = HIGHEST_SPELL if one.sheet.spell_level is None else one.sheet.spell_level
    for cost in (SIMPLE, NORMAL, EXTENDED):
        if levels := [level for level in range(highest + 1) if casting_cost(one.sheet, level) == cost]:
            yield cost, f"cast{NO_BREAK}{levels[0]}" + (f"-{levels[-1]}" if len(levels) > 1 else "")
