"""A line of input at the foot of whichever screen is beneath."""

from collections.abc import Callable, Sequence

from tracker.ui.bars import notice_rows
from tracker.ui.drawing import Row, fit, restyle, width_of, wrap
from tracker.ui.line_editor import LineEditor
from tracker.ui.stack import Screen, ScreenStack

_MOST_HELP_ROWS = 3


class Prompt(Screen):
    """Enter closes it and hands the text to `accept`. Escape closes it."""

    takes_text = True

    def __init__(
        self, stack: ScreenStack, label: str, accept: Callable[[str], object], hint: str = "", text: str = ""
    ) -> None:
        super().__init__(stack)
        self.label = label
        self.hint = hint
        self.editor = LineEditor(text)
        self._accept = accept

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.close()
        elif key == "enter":
            self.close()
            self._accept(self.editor.text.strip())
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip("\r\n"))

    def scroll(self, pane: str, by: int) -> None:
        if self.beneath and pane in ("log", "sheet"):
            self.beneath.scroll(pane, by)

    def input_row(self, width: int) -> Row:
        return self.editor.draw(width)

    def help_line(self) -> Row:
        return [(f" {self.hint}", "dim"), ("  esc", "accent"), (" cancels", "dim")]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        label: Row = [(f" {self.label} ", "accent")]
        # A long question gets rows of its own, so that none of it is lost.
        above, label = (wrap(label, width), [(" › ", "accent")]) if width_of(label) > width * 2 // 3 else ([], label)
        below = notice_rows(self.stack.notice, width) if self.stack.notice else wrap(self.help_line(), width)
        footer = [
            *above[: height // 3],
            [*label, *self.input_row(width - width_of(label))],
            *(restyle(fit(row, width), "bar") for row in below[:_MOST_HELP_ROWS]),
        ]
        return [*self.draw_beneath(width, height)[: height - len(footer)], *footer]
