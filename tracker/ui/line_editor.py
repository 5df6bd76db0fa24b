"""One line of text being typed, with the usual readline keys."""

from rules.core.text import clean
from tracker.ui.drawing import Piece, Row, clip, skip, width_of


class LineEditor:
    def __init__(self, text: str = "") -> None:
        self.before = text
        self.after = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def replace(self, text: str) -> None:
        self.before, self.after = text, ""

    def insert(self, text: str) -> None:
        self.before += clean(text)

    def press(self, key: str) -> None:
        before, after = self.before, self.after
        word_start = before.rstrip().rfind(" ") + 1
        match key:
            case "backspace":
                self.before = before[:-1]
            case "delete" | "ctrl+d":
                self.after = after[1:]
            case "ctrl+w" | "ctrl+backspace" | "alt+backspace":
                self.before = before[:word_start]
            case "ctrl+delete" | "alt+delete":
                self.after = after.lstrip().partition(" ")[2]
            case "ctrl+u":
                self.before = ""
            case "ctrl+k":
                self.after = ""
            case "left" | "ctrl+b":
                self._move_to(len(before) - 1)
            case "right" | "ctrl+f":
                self._move_to(len(before) + 1)
            case "ctrl+left" | "alt+left" | "alt+b":
                self._move_to(word_start)
            case "ctrl+right" | "alt+right" | "alt+f":
                self._move_to(len(self.text) - len(after.lstrip().partition(" ")[2]))
            case "home" | "ctrl+a":
                self._move_to(0)
            case "end" | "ctrl+e":
                self._move_to(len(self.text))
            case _ if len(key) == 1:
                self.insert(key)

    def _move_to(self, position: int) -> None:
        text, position = self.text, max(0, position)
        self.before, self.after = text[:position], text[position:]

    def draw(self, width: int, ghost: str = "") -> Row:
        """The text, scrolled to keep the cursor in view. `ghost` is a suggested ending."""
        rest, tone = (self.after, "plain") if self.after else (ghost, "dim")
        typed: list[Piece] = [(self.before[-width:], "plain")]
        row = [*typed, (rest[:1] or " ", "plain cursor"), (rest[1:width], tone)]
        return clip(skip(row, width_of(typed) + 2 - width), width)
