"""The rules' window onto the user's library, which lives in files that they never touch."""

from collections.abc import Iterable, Sequence

from rules.core.encounter import AnyCombatant, Creature
from rules.core.errors import NotUnderstood


class Shelf:
    """One system's creatures and parties. This base is the empty shelf."""

    def names(self) -> Iterable[str]:
        return ()

    def creature(self, name: str) -> Creature | None:
        """The creature with this name, in any letter case."""
        return None

    def parties(self) -> Iterable[str]:
        return ()

    def party(self, source: str) -> Sequence[AnyCombatant]:
        """The heroes of a named party, or of another save."""
        raise NotUnderstood(f'There is no party or save called "{source}"')
