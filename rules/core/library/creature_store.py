"""`CreatureStore`: the interface through which the rules read a library or a bestiary."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from attrs import field, frozen

from rules.core.encounter import PARTY, AnyEncounter, Combatant, Creature, Room, Sheet


class Listing(NamedTuple):
    """What a list of creatures shows of one, without reading its sheet."""

    name: str
    level: str = ""
    type: str = ""
    hero: bool = False


@frozen
class Band:
    """Combatants kept together under one name: a party, or a prepared encounter."""

    name: str
    members: tuple[Combatant[Sheet], ...]
    room: Room = field(factory=Room)

    @property
    def is_party(self) -> bool:
        return all(member.side == PARTY for member in self.members)


class CreatureStore:
    """One system's creatures, parties and encounters. This base is the empty shelf."""

    # One line on why the last look found nothing, if the shelf could not be read.
    fault = ""

    def names(self) -> Iterable[str]:
        return ()

    def creature(self, name: str) -> Creature | None:
        """The creature with this name, in any letter case."""
        return None

    def listings(self, listing_of: Callable[[Creature], Listing]) -> Iterable[Listing]:
        """A large shelf overrides this, so as not to read every sheet."""
        return [listing_of(creature) for name in self.names() if (creature := self.creature(name))]

    def parties(self) -> Iterable[str]:
        return ()

    def encounters(self) -> Iterable[str]:
        return ()

    def band(self, name: str) -> Band | None:
        """The party or encounter with this name, in any letter case."""
        return None

    def effects(self) -> Mapping[str, str]:
        """What `define` has kept: each name's line of the effects language."""
        return {}

    def saves(self) -> Iterable[str]:
        """The names of other saves of this system."""
        return ()

    def saved(self, source: str) -> AnyEncounter | None:
        """The state of another save, given its name or path. Refuses one that cannot be read."""
        return None

    def homebrew(self, kind: str) -> Mapping[str, Mapping[str, Any]]:
        """The GM's own tables of one kind, such as spells, by folded name. Refuses a file that cannot be read."""
        return {}

    def themes(self) -> Iterable[str]:
        """The names of the user's own themes for a delve."""
        return ()

    def theme(self, name: str) -> Mapping[str, Any] | None:
        """What such a theme's file holds. Refuses one that cannot be read."""
        return None
