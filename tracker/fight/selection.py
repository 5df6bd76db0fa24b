"""Which combatants the next key applies to."""

import re

from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.game import Game
from rules.core.language.names import reference
from tracker.views.order import listing


def spelled_by(state: AnyEncounter, capitals: str) -> list[Id | None]:
    """The longest tag wins, so AE is one combatant if anyone has that tag, and otherwise two. A stray is None."""
    tagged = {one.tag: one.id for one in state.combatants.values() if one.tag in capitals}
    longest_first = sorted(tagged, key=len, reverse=True)
    return [tagged.get(tag) for tag in re.findall("|".join([*longest_first, "."]), capitals)]


class Selection:
    """With nothing picked, or once the turn has moved, it is whoever is up."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._picked: list[Id] = []
        self._turn = self._current_turn()

    def _current_turn(self) -> tuple[int, Id | None]:
        return self._game.state.round, self._game.state.active

    def follow_turn(self) -> None:
        if self._turn != self._current_turn():
            self._turn = self._current_turn()
            self.reset()

    def reset(self) -> None:
        self._picked = []

    @property
    def members(self) -> list[AnyCombatant]:
        state = self._game.state
        if picked := [state.combatants[who] for who in self._picked if who in state.combatants]:
            return picked
        return listing(state)[:1] if state.active is None else [state[state.active]]

    @property
    def focus(self) -> AnyCombatant | None:
        """The one that the Combatant pane shows."""
        members = self.members
        return members[-1] if members else None

    def pick(self, who: Id) -> None:
        self._picked = [who]

    def pick_tags(self, capitals: str) -> None:
        named = spelled_by(self._game.state, capitals)
        if named[-1] is None:
            raise NotUnderstood(f"Nobody has the tag {capitals[-1]}")
        latest_first = dict.fromkeys(who for who in reversed(named) if who is not None)
        self._picked = list(reversed(latest_first))

    def move(self, by: int) -> None:
        if focus := self.focus:
            everyone = [one.id for one in listing(self._game.state)]
            self.pick(everyone[(everyone.index(focus.id) + by) % len(everyone)])

    def as_typed(self) -> str:
        return ",".join(reference(self._game.state, one) for one in self.members)
