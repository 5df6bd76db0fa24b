"""Which combatants the next key applies to."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.game import Game
from rules.core.language.names import reference
from tracker.views.folding import likeness
from tracker.views.order import LONG_TAG, keys_for_tag, listing


def references(state: AnyEncounter, members: Iterable[AnyCombatant]) -> str:
    return ",".join(reference(state, one) for one in members)


def spells_tags(key: str) -> bool:
    return len(key) == 1 and key in ascii_uppercase + LONG_TAG


def spelled_by(state: AnyEncounter, typed: str) -> list[Id | None]:
    """AD is A and D, and 'AD is one combatant. Bare, a long tag must have no other reading. A stray is None."""
    tagged = {one.tag: one.id for one in state.combatants.values() if one.tag in typed}
    spellings = {keys_for_tag(tag): who for tag, who in tagged.items()}
    spellings |= {tag: who for tag, who in tagged.items() if len(tagged.keys() & set(tag)) < len(tag)}
    longest_first = sorted(spellings, key=len, reverse=True)
    return [spellings.get(each) for each in re.findall("|".join([*longest_first, f"{LONG_TAG}.{{0,2}}", "."]), typed)]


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
        if LONG_TAG in capitals[-2:]:
            return
        if named[-1] is None:
            raise NotUnderstood(f"Nobody has the tag {capitals[-2:] if LONG_TAG in capitals[-3:] else capitals[-1]}")
        latest_first = dict.fromkeys(who for who in reversed(named) if who is not None)
        self._picked = list(reversed(latest_first))

    def pick_alike(self) -> None:
        """All who may share the turn with the one selected, or else all of its kind."""
        state, focus = self._game.state, self.focus
        if focus:
            alike = [one for one in listing(state) if likeness(one) == likeness(focus) and not one.sheet.finished]
            fellows = self._game.system.fellows(state)
            self._picked = [one.id for one in (fellows if focus in fellows else alike)]

    def acting_together(self) -> list[AnyCombatant]:
        """Those selected, if they are several and may all act now."""
        members = self.members
        fellows = {one.id for one in self._game.system.fellows(self._game.state)} if len(members) > 1 else ()
        return members if all(one.id in fellows for one in members) else []

    def move(self, by: int) -> None:
        if focus := self.focus:
            everyone = [one.id for one in listing(self._game.state)]
            self.pick(everyone[(everyone.index(focus.id) + by) % len(everyone)])

    def as_typed(self) -> str:
        return references(self._game.state, self.members)
