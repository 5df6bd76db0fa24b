"""A list to choose from, narrowed as you type, in a box over the screen beneath."""

from collections.abc import Callable, Sequence

from attrs import frozen

from rules.core.language.completion import ranked
from rules.core.text import fold
from tracker.ui.drawing import Row, box, fit, inside, overlay, restyle, spot, text_of, window, wrap
from tracker.ui.line_editor import LineEditor
from tracker.ui.stack import Screen, ScreenStack

_WIDEST = 110
_MOVES = {"down": 1, "tab": 1, "ctrl+n": 1, "up": -1, "shift+tab": -1, "ctrl+p": -1, "pagedown": 10, "pageup": -10}


@frozen
class Item:
    name: str
    row: Row
    choose: Callable[[], object]
    # Shown under the list while the item is highlighted.
    detail: str = ""


class Menu(Screen):
    takes_text = True

    def __init__(self, stack: ScreenStack, title: str, items: Sequence[Item]) -> None:
        super().__init__(stack)
        self._title = title
        self._items = self._shown = items
        self._editor = LineEditor()
        self._index = 0

    def narrowed(self, typed: str) -> Sequence[Item]:
        """Items whose names fit come first, then those that mention it."""
        place = {name: index for index, name in enumerate(ranked(typed, (item.name for item in self._items)))}
        fitting = [item for item in self._items if item.name in place or fold(typed) in fold(text_of(item.row))]
        return sorted(fitting, key=lambda item: place.get(item.name, len(place)))

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c"):
            self.close()
        elif key == "enter":
            self.close()
            if self._shown:
                self._shown[self._index].choose()
        elif key in _MOVES:
            self._index = max(0, min(self._index + _MOVES[key], len(self._shown) - 1))
        else:
            self._editor.press(key)
            self._narrow()

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._narrow()

    def click(self, pane: str, item: int | None) -> None:
        if pane == "menu" and item is not None:
            self._index = item
            self.press("enter")

    def _narrow(self) -> None:
        self._shown, self._index = self.narrowed(self._editor.text.strip()), 0

    def draw(self, width: int, height: int) -> Sequence[Row]:
        box_width = min(width, _WIDEST)
        room = inside(box_width)
        detail_height = 2 * any(item.detail for item in self._items)
        list_height = max(1, min(len(self._items), height - 6 - detail_height))
        rows: list[Row] = []
        for index in window(len(self._shown), self._index, list_height):
            row = fit(
                [spot(f"menu {index}"), ("▶ " if index == self._index else "  ", "accent"), *self._shown[index].row],
                room,
            )
            rows.append(restyle(row, "selected") if index == self._index else row)
        rows = rows or [[("  Nothing fits.", "dim")]]
        detail = wrap([(self._shown[self._index].detail, "dim")], room) if self._shown else []
        body = [[("› ", "accent"), *self._editor.draw(room - 2)], *rows, *[()] * (list_height - len(rows)), *detail]
        foot = "type to narrow · ↑↓ move · ⏎ choose · esc close"
        menu = box(self._title, body, box_width, list_height + 3 + detail_height, foot=foot, lit=True)
        return overlay(self.draw_beneath(width, height), menu, (width - box_width) // 2, 1)
