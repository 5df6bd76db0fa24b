"""The prompt for a pending order's question."""

from collections.abc import Callable

from saves.live_game import LiveGame, Order
from tracker.ui.prompt import Prompt
from tracker.ui.stack import ScreenStack


class QuestionPrompt(Prompt):
    """Escape withdraws the order."""

    def __init__(
        self, stack: ScreenStack, save: LiveGame, order: Order, accept: Callable[[str], object], draft: str = ""
    ) -> None:
        assert order.question
        super().__init__(stack, order.question.prompt, accept, order.question.hint, draft)
        self._save = save
        self._order = order

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self._save.withdraw(self._order)
        super().press(key)
