"""A screen's keys, in a box over it. Any key closes the box."""

from collections.abc import Sequence

from tracker.ui.drawing import Row, box, overlay, width_of
from tracker.ui.stack import Screen, ScreenStack


class KeyList(Screen):
    def __init__(self, stack: ScreenStack, title: str, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__(stack)
        self._title = title
        widest = max(len(key) for key, _ in keys)
        self._rows: list[Row] = [[(f"{key:{widest}} ", "accent"), (does, "plain")] for key, does in keys]

    def press(self, key: str) -> None:
        self.close()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        size = min(width, max(map(width_of, self._rows)) + 4), min(height, len(self._rows) + 2)
        keys = box(self._title, self._rows, *size, foot="any key closes", lit=True)
        return overlay(self.draw_beneath(width, height), keys, (width - size[0]) // 2, (height - size[1]) // 3)
