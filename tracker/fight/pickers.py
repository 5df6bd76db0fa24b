"""The fight screen's two menus: of actions, and of combatants."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rules.core.language.names import matching
from rules.core.verbs import Verb
from tracker.panes.budget import affordable
from tracker.ui.menu import Item, Menu
from tracker.views.order import listing

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


class ActionMenu(Menu):
    """Every verb with its cost and rule: what the budget can buy, then what it cannot, then the rest."""

    def __init__(self, fight: "FightScreen") -> None:
        system, state = fight.game.system, fight.game.state
        verbs = [verb for name, verb in system.verbs.items() if name == verb.name and name != "state"]
        actor = None if state.active is None else state[state.active]
        open_now = affordable(system, state, actor) if actor else verbs
        name_width, cost_width = max(len(verb.name) for verb in verbs), max(len(verb.cost) for verb in verbs)

        def item(verb: Verb) -> Item:
            spent = bool(verb.cost) and verb not in open_now
            row = [
                (f"{''.join(fight.keymap.keys_of(verb)[:1]):2}", "accent"),
                (f"{verb.name:{name_width}} ", "dim" if spent else "strong"),
                (f"{'✗' if spent else ' '}{verb.cost:{cost_width}} ", "dim" if spent else "warn"),
                (verb.help, "dim" if spent else "plain"),
            ]
            return Item(verb.name, row, partial(fight.take, verb), f"{verb.help} {verb.usage()}")

        verbs.sort(key=lambda verb: (not verb.cost, verb not in open_now))
        numbered = [
            Item(
                each.label,
                [(f"{each.key:2}", "accent"), (each.label, "strong")],
                partial(fight.accept, each),
                each.command,
            )
            for each in (system.shortcuts(state, actor) if actor else ())
        ]
        super().__init__(fight.stack, f"Actions · {actor.name}" if actor else "Actions", [*map(item, verbs), *numbered])


class CombatantFinder(Menu):
    def __init__(self, fight: "FightScreen") -> None:
        self._state = state = fight.game.state
        self._by_id = {
            one.id: Item(
                one.name, [(f"{one.tag:4}", "warn"), (one.name, "plain")], partial(fight.selection.pick, one.id)
            )
            for one in listing(state)
        }
        super().__init__(fight.stack, "Find", list(self._by_id.values()))

    def narrowed(self, typed: str) -> Sequence[Item]:
        """Read the text as a command would, so that `AB` and `g2` work."""
        return [self._by_id[one.id] for one in matching(self._state, typed)] or super().narrowed(typed)
