"""The prompt for a pending order's question."""

from collections.abc import Callable

from rules.core.text import listed
from saves.live_game import LiveGame, Order
from tracker.ui.drawing import Row
from tracker.ui.prompt import Prompt
from tracker.ui.stack import ScreenStack


class QuestionPrompt(Prompt):
    """Escape withdraws the order.

    If a player answers first, it moves on. But once something is typed it waits for Enter, so that the rest of a
    number is not taken for hotkeys or for the next answer.
    """

    def __init__(
        self, stack: ScreenStack, save: LiveGame, order: Order, accept: Callable[[str], object], draft: str = ""
    ) -> None:
        assert order.question
        super().__init__(stack, order.question.prompt, accept, order.question.hint, draft)
        self._save = save
        self._order = order
        self._question = order.question
        self._stop_listening = save.listen(self._follow)

    def closed(self) -> None:
        self._stop_listening()

    @property
    def _answered(self) -> bool:
        return self._order not in self._save.pending or self._order.question is not self._question

    def _follow(self) -> None:
        if self.editor.text:
            return
        if self._order not in self._save.pending:
            self.close()
        elif question := self._order.question:
            self._question, self.label, self.hint = question, question.prompt, question.hint

    def press(self, key: str) -> None:
        if self._answered and key in ("enter", "escape", "ctrl+c"):
            self.editor.replace("")
            self._follow()
            return
        if key in ("escape", "ctrl+c"):
            self._save.withdraw(self._order)
        super().press(key)

    def help_line(self) -> Row:
        if self._answered:
            return [(" A player has answered that already.", "warn"), ("  ⏎", "accent"), (" goes on", "dim")]
        if not self._order.said:
            return super().help_line()
        state = self._save.game.state
        given = ", ".join(f"{state[who].name} {word}" for who, word in self._order.said.items())
        rest = listed(state[who].name for who in self._order.awaited)
        return [(f" {given}.", "good"), (f" Wait for {rest}, type theirs, or Enter to roll them", "dim")]
