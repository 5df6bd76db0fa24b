"""The keyboard state machine: a stack of screens that takes every key at once and in order.

There is no Textual in it, and nothing in it waits, so keys that arrive in a burst do what they do typed slowly.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from attrs import frozen

from rules.core.errors import Refusal
from rules.core.text import clean
from saves.errors import SaveError
from tracker.ui.bugs import log_bug
from tracker.ui.drawing import Row, blank, fit, spot_at, wrap_all

SMALLEST = (40, 12)
DARK, LIGHT = "dark", "light"


@frozen
class Notice:
    """A message that stays until the next key."""

    text: str
    tone: str = "plain"
    # A key that follows it up, and what the key does.
    remedy: tuple[str, str] | None = None


class Screen:
    """A mode. A key is the character typed, or a name such as "enter" or "ctrl+w"."""

    # While this is set, `tick` is called every so many seconds. While no screen sets it, the app uses no CPU.
    interval: float | None = None
    # Whether keys go to a line of text, where Alt moves and deletes by words.
    takes_text = False

    def __init__(self, stack: "ScreenStack") -> None:
        self.stack = stack

    def press(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Pasted text is never run as hotkeys."""

    def click(self, pane: str, item: int | None) -> None:
        """A click on a `spot`, whose name is a pane's and perhaps a number."""

    def scroll(self, pane: str, by: int) -> None:
        """One notch of the wheel, downwards if `by` is positive."""
        self.press("down" if by > 0 else "up")

    def tick(self) -> bool:
        """Do timed work, and say whether there is anything new to draw."""
        return False

    def closed(self) -> None:
        """Let go of files and workers."""

    def close(self) -> None:
        self.stack.close(self)

    @property
    def beneath(self) -> "Screen | None":
        index = self.stack.screens.index(self)
        return self.stack.screens[index - 1] if index else None

    def draw_beneath(self, width: int, height: int) -> Sequence[Row]:
        return self.beneath.draw(width, height) if self.beneath else blank(width, height)


class ScreenStack:
    def __init__(self, keys: Mapping[str, Sequence[str]] | None = None, theme: str = DARK) -> None:
        self.screens: list[Screen] = []
        # The user's own keys, by verb or action.
        self.keys = keys or {}
        self.theme = theme
        self.notice: Notice | None = None
        # Printed in the terminal after the app closes.
        self.farewell = ""
        # Lends the terminal to another program, such as an editor.
        self.suspend: Callable[[], AbstractContextManager[None]] = nullcontext
        # Has `run_posted` called soon, on the screen's own thread.
        self.wake: Callable[[], object] = lambda: None
        self._posted: deque[Callable[[], object]] = deque()

    def post(self, work: Callable[[], object]) -> None:
        """Have some work done between keys. This is the only method that another thread may call."""
        self._posted.append(work)
        self.wake()

    def run_posted(self) -> None:
        while self._posted:
            with self.guarded():
                self._posted.popleft()()

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        """Close a screen and any above it."""
        while screen in self.screens:
            self.screens.pop().closed()

    def quit(self) -> None:
        if self.screens:
            self.close(self.screens[0])

    def say(self, text: str, tone: str = "plain", remedy: tuple[str, str] | None = None) -> None:
        self.notice = Notice(clean(text), tone, remedy)

    def press(self, key: str) -> None:
        self.notice = None
        if key == "ctrl+q":
            self.quit()
        elif key == "ctrl+t":
            self.theme = DARK if self.theme == LIGHT else LIGHT
        elif self.screens:
            with self.guarded():
                self.screens[-1].press(key)

    def press_after_escape(self, key: str) -> None:
        """A terminal sends the same for Alt with a key as for Escape and then the key."""
        for each in [f"alt+{key}"] if self.screens and self.screens[-1].takes_text else ["escape", key]:
            self.press(each)

    def paste(self, text: str) -> None:
        self.notice = None
        if self.screens:
            with self.guarded():
                self.screens[-1].paste(text)

    def point(self, row: Row, column: int, wheel: int = 0) -> None:
        """A click on a row that was drawn, or a turn of the wheel over it."""
        self.notice = None
        pane, _, item = spot_at(row, column).partition(" ")
        if self.screens:
            with self.guarded():
                if wheel:
                    self.screens[-1].scroll(pane, wheel)
                else:
                    self.screens[-1].click(pane, int(item) if item else None)

    @property
    def interval(self) -> float | None:
        return min((screen.interval for screen in self.screens if screen.interval), default=None)

    def tick(self) -> bool:
        news = False
        for screen in [screen for screen in self.screens if screen.interval]:
            notice = self.notice
            with self.guarded():
                news |= screen.tick()
            news |= self.notice is not notice
        return news

    def draw(self, width: int, height: int) -> list[Row]:
        """Exactly `height` rows of `width` cells."""
        rows: Sequence[Row] | None = None
        if width < SMALLEST[0] or height < SMALLEST[1]:
            rows = wrap_all([[(f"Affray needs {SMALLEST[0]}×{SMALLEST[1]}. Keys still work.", "warn")]], width)
        elif self.screens:
            with self.guarded():
                rows = self.screens[-1].draw(width, height)
        if rows is None:
            rows = wrap_all([[(self.notice.text, "bad")], [("u undoes, q quits", "dim")]], width) if self.notice else []
        return [fit(row, width) for row in (*rows, *blank(width, height))[:height]]

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Whatever goes wrong with one key, the fight goes on."""
        try:
            yield
        except (Refusal, SaveError) as error:
            self.say(str(error), "bad")
        except Exception as error:
            self.say(log_bug(error), "bad")
