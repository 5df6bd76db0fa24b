"""The Action budget pane: what whoever is up has left, and what that can still buy."""

from rules.core.encounter import AnyCombatant, AnyEncounter
from rules.core.system import AnySystem
from rules.core.verbs import Verb
from tracker.ui.drawing import Row, box, clip, inside, wrap_all

_TITLE = "Action budget"


def affordable(system: AnySystem, state: AnyEncounter, actor: AnyCombatant) -> list[Verb]:
    actions = [verb for name, verb in system.verbs.items() if verb.cost and name == verb.name]
    return [verb for verb in actions if system.can_afford(state, actor, verb)]


class BudgetPane:
    def __init__(self, system: AnySystem, state: AnyEncounter, width: int) -> None:
        self._width = width
        self._title = _TITLE
        self._left: list[Row] = wrap_all([[("No budget applies outside a turn.", "dim")]], inside(width))
        self._buys: list[Row] = []
        if state.active is not None:
            actor = state[state.active]
            self._title = f"{_TITLE} · {actor.name}"
            self._left = wrap_all(system.budget_lines(state, actor), inside(width))
            by_cost = system.by_cost(state, actor, affordable(system, state, actor))
            self._buys = [[(f"{cost}: ", "dim"), (" ".join(names), "plain")] for cost, names in by_cost.items()]

    @property
    def barest_height(self) -> int:
        return 2 + len(self._left)

    @property
    def least_height(self) -> int:
        return self.barest_height + bool(self._buys)

    @property
    def wanted_height(self) -> int:
        return self.barest_height + len(wrap_all(self._buys, inside(self._width)))

    def draw(self, height: int, foot: str) -> list[Row]:
        room = inside(self._width)
        # Short of room, show the start of each cost's list before the whole of any.
        buys = wrap_all(self._buys, room) if height >= self.wanted_height else [clip(row, room) for row in self._buys]
        return box(self._title, [*self._left, *buys], self._width, height, foot=foot)
