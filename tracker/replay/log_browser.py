"""The log browser: every command with its lines, to scroll, search and choose from."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import read_whole
from rules.core.log import LogLine
from rules.core.text import shorten
from tracker.ui import bars
from tracker.ui.drawing import Piece, Row, box, fit, inside, restyle, wrap
from tracker.ui.prompt import Prompt
from tracker.ui.stack import Screen, ScreenStack
from tracker.views.frames import Frames, neighbour

# A frame, and one of its lines. Line 0 is the command.
Place = tuple[int, int]

_LINES = {"down": 1, "j": 1, "up": -1, "k": -1}
_PAGES = {"pagedown": 1, " ": 1, "pageup": -1}
_HINTS = (("↑↓", "line"), ("←→", "step"), ("/", "search"), ("[ ]", "round"), ("0-9", "go to step"), ("pgup", "page"))


def ask_for_step(stack: ScreenStack, reel: Frames, typed: str, go_to: Callable[[int], None]) -> None:
    last = reel.frames[-1].number

    def accept(text: str) -> None:
        if text:
            if not 1 <= (number := read_whole(text)) <= last:
                raise NotUnderstood(f"There is no step {number}: they run from 1 to {last}")
            go_to(reel.end_of(number))

    stack.open(Prompt(stack, "Go to step:", accept, f"1 to {last}", typed))


class LogBrowser(Screen):
    """Enter closes it, and hands `choose` the frame under the cursor. `purpose` says what that is for."""

    def __init__(
        self, stack: ScreenStack, reel: Frames, index: int, choose: Callable[[int], None], purpose: str
    ) -> None:
        super().__init__(stack)
        self.reel = reel
        self.place: Place = index, 0
        self.hints = [("enter", purpose)]
        self.sought = ""
        self._choose = choose
        self._room = 20

    def _entry(self, index: int) -> list[LogLine]:
        frame = self.reel.frames[index]
        turn = f"  (turn {frame.part} of {frame.parts})" if frame.parts > 1 else ""
        return [LogLine(f"{frame.step.command}{turn}", "strong"), *self.reel.lines(index)]

    def _places(self, start: Place, by: int) -> Iterator[Place]:
        """Every line after `start`, or before it, nearest first."""
        for index in range(start[0], len(self.reel) if by > 0 else -1, by):
            lines = range(len(self.reel.lines(index)) + 1)[::by]
            yield from ((index, line) for line in lines if index != start[0] or (line - start[1]) * by > 0)

    # Keys.

    def press(self, key: str) -> None:
        index, last = self.place[0], len(self.reel) - 1
        if by := _LINES.get(key, 0) + _PAGES.get(key, 0) * self._room:
            *_, self.place = self.place, *islice(self._places(self.place, 1 if by > 0 else -1), abs(by))
        elif key in ("left", "right", "home", "end"):
            self._go_to({"left": max(0, index - 1), "right": min(last, index + 1), "home": 0, "end": last}[key])
        elif key in ("[", "]"):
            self._go_to(neighbour(self.reel.rounds, index, 1 if key == "]" else -1, last))
        elif key.isdecimal():
            ask_for_step(self.stack, self.reel, key, self._go_to)
        elif key == "/" or (key in ("n", "N") and not self.sought):
            self.search()
        elif key in ("n", "N"):
            self.find(self.place, -1 if key == "N" else 1)
        elif key == "enter":
            self.choose()
        elif key in ("escape", "q", "l", "ctrl+c"):
            self.close()

    def choose(self) -> None:
        self.close()
        self._choose(self.place[0])

    def _go_to(self, index: int) -> None:
        self.place = index, 0

    # Searching.

    def search(self, *, choosing: bool = False) -> None:
        """With `choosing`, Enter on a match chooses it at once, and Escape closes the browser too."""
        self.stack.open(_Search(self, choosing=choosing))

    def find(self, start: Place, by: int) -> bool:
        """Move to the nearest line that way that holds what is sought, carrying on from the other end."""
        other_end = (0, -1) if by > 0 else self.past_end()
        holds = self._pattern().search
        for index, line in chain(self._places(start, by), self._places(other_end, by)):
            if holds(self.reel.lines(index)[line - 1].text if line else self.reel.frames[index].step.command):
                self.place = index, line
                return True
        self.stack.say(f'The log has no "{shorten(self.sought)}"', "bad")
        return False

    def past_end(self) -> Place:
        return len(self.reel) - 1, len(self.reel.lines(len(self.reel) - 1)) + 1

    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"({re.escape(self.sought)})".replace("’", "'").replace("'", "['’]"), re.IGNORECASE)

    # Drawing.

    def _rows(self, place: Place, width: int) -> list[Row]:
        index, number = place
        line, gutter = self._entry(index)[number], len(str(self.reel.frames[-1].number))
        text = self._marked(line.text, "strong" if line.heading else line.tone)
        if line.heading:
            text.append((" " + "─" * (width - gutter - len(line.text) - 6), "border"))
        label = " " * (gutter + 3) if number else f"{self.reel.frames[index].number:>{gutter}} › "
        rows: list[Row] = []
        for row in wrap(text, width - gutter - 5):
            pointer = "▶ " if place == self.place and not rows else "  "
            rows.append([(pointer, "accent"), (" " * len(label) if rows else label, "accent"), *row])
        return [restyle(fit(row, width), "selected") for row in rows] if place == self.place else rows

    def _marked(self, text: str, tone: str) -> list[Piece]:
        parts = self._pattern().split(text) if self.sought else [text]
        return [(part, "plain cursor" if number % 2 else tone) for number, part in enumerate(parts)]

    def _page(self, width: int, room: int) -> list[Row]:
        """The cursor's line stays near the middle, until an end of the log comes into view."""
        below = chain.from_iterable(self._rows(place, width) for place in self._places(self.place, 1))
        above = chain.from_iterable(self._rows(place, width)[::-1] for place in self._places(self.place, -1))
        rows = [*self._rows(self.place, width), *islice(below, room)][:room]
        earlier = list(islice(above, max((room - 1) // 2, room - len(rows))))
        return [*reversed(earlier), *rows]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        self._room = height - 4
        foot = f"step {self.reel.frames[self.place[0]].number} of {self.reel.frames[-1].number}"
        rows = box("Log", self._page(inside(width), self._room), width, height - 2, foot=foot, lit=True)
        notice = bars.notice_rows(self.stack.notice if self.stack.screens[-1] is self else None, width)
        offered = [*self.hints, *[("n N", "next, last match")] * bool(self.sought), *_HINTS]
        return [*rows[: height - 1 - len(notice)], *notice, bars.hints(offered, width, ("escape", "close"))]


class _Search(Prompt):
    """Moves the browser's cursor as the words are typed."""

    def __init__(self, browser: LogBrowser, *, choosing: bool) -> None:
        hint = f"↑↓ other matches  ⏎ {'jumps there' if choosing else 'stops there'}"
        super().__init__(browser.stack, "Search:", self._settle, hint)
        self._browser, self._origin, self._choosing = browser, browser.place, choosing
        self._found = False
        browser.sought = ""

    def press(self, key: str) -> None:
        browser = self._browser
        if key in ("escape", "ctrl+c"):
            browser.place, browser.sought = self._origin, ""
            (browser if self._choosing else self).close()
        elif key in ("up", "down") and browser.sought:
            browser.find(browser.place, 1 if key == "down" else -1)
        else:
            super().press(key)
            self._follow()

    def paste(self, text: str) -> None:
        super().paste(text)
        self._follow()

    def _settle(self, _: str) -> None:
        if self._choosing and self._found:
            self._browser.choose()

    def _follow(self) -> None:
        browser = self._browser
        if browser.sought != self.editor.text:
            browser.place, browser.sought = self._origin, self.editor.text
            # From the last step, the nearest match is the latest.
            start, by = (browser.past_end(), -1) if self._origin[0] == len(browser.reel) - 1 else (self._origin, 1)
            self._found = bool(browser.sought) and browser.find(start, by)
