"""The ways into an import from the screen: a path, a paste, or the user's editor."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rules.core.system import AnySystem
from saves.errors import SaveError
from saves.folders import typed_path
from saves.library.import_batch import read_files, read_pasted
from tracker.bestiary.review import Review
from tracker.ui.drawing import Row
from tracker.ui.external_editor import edit_text
from tracker.ui.prompt import Prompt
from tracker.ui.stack import ScreenStack

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


# Given the name of the first creature, once an import is in the library.
Done = Callable[[str], object]

# A paste of this many lines was meant as a stat block, and not as a command or a name.
_MANY_LINES = 4
_SHORTEST_BLOCK = 20
_LONGEST_TRIED_AT_ONCE = 20_000


def ask(stack: ScreenStack, system: AnySystem, fight: "FightScreen | None" = None, done: Done | None = None) -> None:
    stack.open(_PathPrompt(stack, system, fight, done))


def open_path(
    stack: ScreenStack, system: AnySystem, typed: str, fight: "FightScreen | None" = None, done: Done | None = None
) -> None:
    path = typed_path(typed)
    Review(stack, lambda progress: read_files([path], system.name, progress), fight, done).begin()


def offer_paste(
    stack: ScreenStack, system: AnySystem, text: str, fight: "FightScreen | None" = None, done: Done | None = None
) -> bool:
    """Say whether pasted text was taken as something to import."""
    if len(text.strip().splitlines()) >= _MANY_LINES or len(text) > _LONGEST_TRIED_AT_ONCE:
        Review(stack, lambda progress: read_pasted(text, system, progress), fight, done).begin()
        return True
    if len(text) >= _SHORTEST_BLOCK:
        with suppress(SaveError):
            batch = read_pasted(text, system)
            Review(stack, lambda progress: batch, fight, done).begin()
            return True
    return False


class _PathPrompt(Prompt):
    def __init__(self, stack: ScreenStack, system: AnySystem, fight: "FightScreen | None", done: Done | None) -> None:
        super().__init__(stack, "Import:", self._import, "A path (tab completes), a paste, or ⏎ alone for your editor.")
        self._system, self._fight, self._done = system, fight, done
        self._offered: list[str] = []

    def _import(self, typed: str) -> None:
        if typed:
            open_path(self.stack, self._system, typed, self._fight, self._done)
        elif (text := edit_text(self.stack, "", "Paste a stat block here", ".txt")).strip():
            Review(
                self.stack, lambda progress: read_pasted(text, self._system, progress), self._fight, self._done
            ).begin()

    def press(self, key: str) -> None:
        if key != "tab":
            self._offered = []
            super().press(key)
            return
        self._offered = (
            [*self._offered[1:], self._offered[0]] if len(self._offered) > 1 else _completions(self.editor.text)
        )
        if self._offered:
            self.editor.replace(self._offered[0])

    def paste(self, text: str) -> None:
        self.close()
        if not offer_paste(self.stack, self._system, text, self._fight, self._done):
            self.stack.open(self)
            super().paste(text)

    def help_line(self) -> Row:
        others = "  ".join(Path(each).name for each in self._offered[1:9])
        return [(" tab", "accent"), (f" {others}", "dim")] if others else super().help_line()


def _completions(typed: str) -> list[str]:
    start = max(typed.rfind("/"), typed.rfind(os.sep)) + 1
    folder, begun = typed[:start], typed[start:].lower()
    with suppress(OSError, ValueError):
        fitting = (each for each in typed_path(folder).iterdir() if each.name.lower().startswith(begun))
        return sorted(folder + each.name + "/" * each.is_dir() for each in fitting if begun or each.name[0] != ".")
    return []
