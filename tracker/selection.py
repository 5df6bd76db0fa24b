"""Which combatants the next key applies to."""

from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.game import Game
from rules.core.language.names import reference


def listing(state: AnyEncounter) -> list[AnyCombatant]:
    """Everyone, as the Initiative pane lists them: the order, then objects, then those who wait."""
    lineup = state.lineup()
    if len(lineup) == len(state.combatants):
        return lineup
    placed = {one.id for one in lineup}
    rest = [one for one in state.combatants.values() if one.id not in placed]
    return [*lineup, *sorted(rest, key=lambda one: one.waiting)]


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

    def pick(self, who: Id, *, adding: bool = False) -> None:
        self._picked = [*(other for other in self._picked if adding and other != who), who]

    def pick_tag(self, tag: str, *, adding: bool) -> None:
        tagged = next((one for one in self._game.state.combatants.values() if one.tag == tag), None)
        if tagged is None:
            raise NotUnderstood(f"Nobody has the tag {tag}")
        self.pick(tagged.id, adding=adding)

    def move(self, by: int) -> None:
        if focus := self.focus:
            everyone = [one.id for one in listing(self._game.state)]
            self.pick(everyone[(everyone.index(focus.id) + by) % len(everyone)])

    def as_typed(self) -> str:
        return ",".join(reference(self._game.state, one) for one in self.members)
