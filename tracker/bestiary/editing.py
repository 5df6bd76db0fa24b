"""Editing a creature of the library as text."""

from weakref import WeakKeyDictionary

from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood, Refusal
from rules.core.text import fold
from saves.library.edit_as_text import as_text, from_text
from saves.library.store import Library
from tracker.ui.external_editor import edit_text
from tracker.ui.stack import ScreenStack

# Text that could not be kept, by system and creature. It outlasts the browser, so that no typing is lost to a slip.
_DRAFTS: WeakKeyDictionary[ScreenStack, dict[str, str]] = WeakKeyDictionary()


class CreatureEditor:
    """Each method returns the name under which the creature was kept, or nothing."""

    def __init__(self, stack: ScreenStack, library: Library) -> None:
        self._stack, self._library, self._system = stack, library, library.system

    def edit(self, creature: Creature) -> str:
        return self._edit(creature, creature.name, "ctrl+e")

    def create(self, name: str) -> str:
        return self._edit(Creature(name, self._system.blank_sheet(hero=False)), "", "ctrl+a")

    def _edit(self, original: Creature, known_as: str, key: str) -> str:
        drafts, label = _DRAFTS.setdefault(self._stack, {}), f"{self._system.name}/{fold(known_as)}"
        untouched = as_text(self._system, original)
        text = edit_text(self._stack, drafts.get(label, untouched), original.name, ".toml")
        drafts.pop(label, None)
        if text == untouched or not text.strip():
            self._stack.say("Nothing was changed", "dim")
            return ""
        try:
            creature = from_text(self._system, text, original)
            if fold(creature.name) != fold(known_as) and (namesake := self._library.creature(creature.name)):
                raise NotUnderstood(f"the library has another {namesake.name}: choose a new name")
            self._library.revise(original, creature)
        except Refusal as refusal:
            drafts[label] = text
            self._stack.say(f"Not kept: {refusal}", "bad", (key, "reopens your text"))
            return ""
        self._stack.say(f"Kept {creature.name} in the library", "good")
        return creature.name
