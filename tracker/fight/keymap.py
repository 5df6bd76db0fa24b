"""Which key does what on the fight screen: the system's verbs, the screen's actions, and the user's own choices."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from rules.core.system import AnySystem
from rules.core.verbs import Verb
from tracker.ui.bars import key_name

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


@frozen
class Action:
    """Something that the screen does, as against a verb, which the rules do."""

    name: str
    keys: tuple[str, ...]
    help: str
    # Also given whatever follows the name, when the action is typed on the command line.
    run: Callable[["FightScreen", str], None]
    typed: bool = False


class Keymap:
    def __init__(self, system: AnySystem, actions: Iterable[Action], chosen: Mapping[str, Sequence[str]]) -> None:
        self._verbs = system.verbs
        self.actions = {action.name: action for action in actions}
        self.bound: dict[str, Verb | Action] = {verb.key: verb for verb in system.verbs.values() if verb.key}
        self.bound |= {key: action for action in self.actions.values() for key in action.keys}
        self.bound = {key: target for key, target in self.bound.items() if target.name not in chosen}
        for name, keys in chosen.items():
            if target := self.actions.get(name) or system.verbs.get(name):
                self.bound |= dict.fromkeys(keys, target)

    def keys_of(self, target: Verb | Action) -> list[str]:
        return [key_name(key) for key, bound in self.bound.items() if bound is target]

    def key_for(self, name: str) -> str:
        """The first key of the action with this name, or else of the verb."""
        target = self.actions.get(name) or self._verbs.get(name)
        return next(iter(self.keys_of(target)), "") if target else ""
