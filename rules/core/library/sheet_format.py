"""What the library needs to know about a system's sheets. Every default is sound, so a new system can leave it."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from rules.core.copying import changed
from rules.core.encounter import Creature, Id, S
from rules.core.library.creature_store import Listing
from rules.core.verbs import Key

# Keys with their values as they would be typed. A key that repeats has a list.
Written = Mapping[str, str | int | Sequence[str] | None]


class SheetFormat(Generic[S]):
    # What the system calls a creature's level, such as "CR". Nothing, if it has none.
    level_name = ""
    # What files accept besides the system's own keys.
    keys: Sequence[Key] = ()

    def classify(self, sheet: S) -> tuple[str, str]:
        """The level and the type, by which the browser filters."""
        return "", ""

    def rested(self, sheet: S) -> S:
        """Unhurt, with nothing spent."""
        return changed(sheet, status="up")

    def unaffected(self, sheet: S) -> S:
        """Without what its conditions have made of it, for keeping where they do not follow."""
        return sheet

    def carried(self, sheet: S, new_ids: Mapping[Id, Id]) -> S:
        """As it stands, less whatever belongs to its fight. `new_ids` covers those who come along."""
        return sheet

    def written(self, sheet: S) -> Written:
        """Keys that would make this sheet from a blank one, as nearly as keys can."""
        return {}

    def with_keys(self, sheet: S, keys: Mapping[str, Any]) -> S:
        """Apply this format's own `keys`, after the system has applied its own."""
        return sheet

    def score_giving(self, modifier: int) -> int:
        """What `str=` takes for a creature with this modifier."""
        return modifier

    def summary(self, sheet: S) -> dict[str, Any]:
        """What `affray import --json` says of a creature."""
        return {"ac": None, "hp": None, "abilities": []}

    def listing(self, creature: Creature) -> Listing:
        sheet: Any = creature.sheet
        return Listing(creature.name, *self.classify(sheet), creature.hero)
