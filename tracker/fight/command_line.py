"""The command line: completion, history, and a preview of what Enter will do."""

import re
from typing import TYPE_CHECKING

from rules.core.errors import AgainstRules, Refusal
from rules.core.language.completion import Completion, complete, ranked
from rules.core.language.kinds import Scope
from rules.core.language.names import reference
from rules.core.language.parser import LONGEST_COMMAND
from rules.core.odds.preview import Preview
from rules.core.text import shorten
from tracker.ui.drawing import Row, clip, spread, width_of
from tracker.ui.prompt import Prompt

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


_MOST_PREVIEWED = 6
_MOST_OFFERED = 20
_BETWEEN_WORK = 0.002


class CommandLine(Prompt):
    def __init__(self, fight: "FightScreen", text: str) -> None:
        super().__init__(fight.stack, ":", fight.submit, text=text)
        self._fight = fight
        self._opened_with = text
        # While Tab is pressed again and again: the line before the first, what fitted it, and which is showing.
        self._cycle: tuple[str, Completion, int] | None = None
        # While the history is walked: the line as typed, and how far back we are.
        self._recall: tuple[str, int] | None = None
        self._previewed: tuple[str, Preview] | None = None

    def press(self, key: str) -> None:
        cycle, recall, self._cycle, self._recall = self._cycle, self._recall, None, None
        if key in ("tab", "shift+tab"):
            self._complete(cycle, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._walk_history(recall or (self.editor.text, 0), 1 if key == "up" else -1)
        elif key == "backspace" and not self.editor.text:
            self.close()
        elif key == "enter":
            self.editor.replace(self._meant())
            super().press(key)
        elif not (key == " " and cycle and self.editor.before.endswith(" ")):
            super().press(key)

    def click(self, pane: str, item: int | None) -> None:
        """A click names a combatant, and a second click adds another."""
        state, before = self.scope().state, self.editor.before
        if pane == "order" and item is not None and item in state.combatants:
            follows_a_tag = self._is_tag(re.split("[ ,=]", before)[-1])
            gap = "," if follows_a_tag else "" if before[-1:] in " ,=" else " "
            self._cycle = self._recall = None
            self.editor.insert(gap + reference(state, state[item]))

    def scope(self) -> Scope:
        """What the line's words can refer to."""
        return self._fight.game.scope()

    def paste(self, text: str) -> None:
        self.close()
        if self.editor.text.strip() not in ("", "add", "import") or not self._fight.wiring.takes_paste(
            self._fight, text
        ):
            self.stack.open(self)
            super().paste(text)

    def _meant(self) -> str:
        """The line as typed, or with its last word finished, or supplied, if only one will do."""
        text, found = self.editor.text, self._completion()
        partial = text[found.start :]
        # A name that only has the word somewhere inside it is no rival to one that starts with it.
        starting = [each for each in found.options if each.lower().startswith(partial.lower())]
        if len(starting or found.options) != 1 or self.editor.after or self._is_tag(partial):
            return text.strip()
        completed = text[: found.start] + found.options[0]
        wanted = self._ghost(found) or not self._is_understood(text)
        return (completed if wanted and self._is_understood(completed) else text).strip()

    def _is_tag(self, word: str) -> bool:
        return any(one.tag == word for one in self.scope().state.combatants.values())

    def _ghost(self, found: Completion) -> str:
        """The rest of the best completion, which is shown faintly after the cursor."""
        partial, best = self.editor.before[found.start :], "".join(found.options[:1])
        return best[len(partial) :] if partial and best.lower().startswith(partial.lower()) else ""

    def _is_understood(self, text: str) -> bool:
        try:
            return bool(self._fight.typed_action(text.strip()) or Preview(self._fight.game, text))
        except Refusal as refusal:
            return isinstance(refusal, AgainstRules)

    def _completion(self) -> Completion:
        line = self.editor.before
        if len(line) > LONGEST_COMMAND:
            return Completion()
        found = complete(line, self.scope())
        if found.verb or " " in line:
            return found
        actions = ranked(line, (action.name for action in self._fight.keymap.actions.values() if action.typed))
        return Completion(found.start, (*found.options, *actions))

    def _complete(self, cycle: tuple[str, Completion, int] | None, by: int) -> None:
        if cycle is None or len(cycle[1].options) == 1:
            cycle = self.editor.before, self._completion(), -1 if by > 0 else 0
        line, found, index = cycle
        if found.options:
            index = (index + by) % len(found.options)
            option = found.options[index]
            self.editor.before = line[: found.start] + option + ("" if option.endswith("=") else " ")
            self._cycle = line, found, index

    def _walk_history(self, recall: tuple[str, int], by: int) -> None:
        typed, back = recall
        lines = [typed, *(line for line in self._fight.history() if line.startswith(typed) and line != typed)]
        back = max(0, min(back + by, len(lines) - 1))
        self.editor.replace(lines[back])
        self._recall = typed, back

    def input_row(self, width: int) -> Row:
        found, chosen = (self._cycle[1], self._cycle[2]) if self._cycle else (self._completion(), -1)
        partial = self.editor.before[found.start :]
        if self._is_tag(partial):
            return self.editor.draw(width)
        typed = self.editor.draw(width, "" if self._cycle else self._ghost(found))
        room = width - width_of(typed) - 3
        if not found.options or found.options == (partial,) or room < 12:
            return typed
        shown = list(enumerate(found.options))[max(0, chosen - 1) :][:_MOST_OFFERED]
        options = [(f" {text}", "accent" if index == chosen else "dim") for index, text in shown]
        return spread(typed, [*clip([("tab", "border"), *options], room), (" ", "plain")], width)

    def _preview(self, text: str) -> Preview:
        if self._previewed is None or self._previewed[0] != text:
            self._previewed = self.interval = None
            self._previewed = text, Preview(self._fight.game, text)
            self.tick()
        return self._previewed[1]

    def tick(self) -> bool:
        """Long previews and odds are worked out between keys."""
        assert self._previewed
        shown, self.interval = self._previewed[1], None
        before = shown.lines
        shown.work()
        self.interval = _BETWEEN_WORK if shown.busy else None
        return shown.lines != before or shown.refusal is not None

    def help_line(self) -> Row:
        text = self._meant()
        if not text:
            return [(" Type a command. Tab completes, ↑ recalls, esc closes.", "dim")]
        if typed := self._fight.typed_action(text):
            return [(f" {typed[0].help}", "dim")]
        found = self._completion()
        try:
            shown = self._preview(text)
            if shown.refusal:
                raise shown.refusal
            lines = shown.lines
        except AgainstRules as refusal:
            return [(f" ✗ {refusal}", "warn")]
        except Refusal as refusal:
            # A line that is merely unfinished is not a mistake yet.
            unfinished = self.editor.text == self._opened_with or " is missing: " in str(refusal) or found.options
            if not unfinished:
                return [(f" ✗ {refusal}", "bad")]
            lines = []
        if lines:
            more = f" … {len(lines) - _MOST_PREVIEWED} more" if len(lines) > _MOST_PREVIEWED else ""
            return [(" ⏎ ", "accent"), (" · ".join(lines[:_MOST_PREVIEWED]) + more, "good")]
        return [(f" {shorten(found.verb.usage(), 150)}", "dim")] if found.verb else []
