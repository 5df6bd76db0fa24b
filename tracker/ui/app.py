"""The Textual app: it hands every key to the `ScreenStack` and paints the rows that come back."""

import asyncio
import os
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.ui.drawing import Row
from tracker.ui.driver import TerminalDriver
from tracker.ui.input_parser import AFTER_ESCAPE
from tracker.ui.stack import ScreenStack
from tracker.ui.themes import COLOURLESS, STYLE_CSS, STYLE_NAMES, THEMES, VARIABLE_DEFAULTS

_WHEEL = {events.MouseDown: 0, events.MouseScrollDown: 1, events.MouseScrollUp: -1}


class Canvas(Widget):
    """The whole screen. It repaints only the rows that changed."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"canvas--{name}" for name in STYLE_NAMES}
    DEFAULT_CSS = STYLE_CSS
    ALLOW_SELECT = False

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__()
        self._stack = stack
        self._rows: list[Row] = []
        self._styles_by_name: dict[str, Style] = {}

    def redraw(self) -> None:
        width, height = self.size
        old, self._rows = self._rows, self._stack.draw(width, height)
        changed = [y for y, row in enumerate(self._rows) if y >= len(old) or row != old[y]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def on_resize(self) -> None:
        self.redraw()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles_by_name.clear()

    def row(self, y: int) -> Row:
        return self._rows[y] if y < len(self._rows) else [(" " * self.size.width, "plain")]

    def render_line(self, y: int) -> Strip:
        return Strip([Segment(text, self._style(name)) for text, name in self.row(y) if text]).simplify()

    def _style(self, name: str) -> Style:
        if name not in self._styles_by_name:
            parts = name.split()
            if self.app.no_color:
                style = Style.combine(COLOURLESS.get(part, Style()) for part in parts)
            else:
                layers = (self.get_component_rich_style(f"canvas--{part}", partial=True) for part in parts)
                style = Style.chain(self.rich_style, *layers)
            self._styles_by_name[name] = style
        return self._styles_by_name[name]


class AffrayApp(App[None]):
    TITLE = "Affray"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(TerminalDriver, ansi_color=True if "NO_COLOR" in os.environ else None)
        self.stack = stack
        self._canvas = Canvas(stack)
        self._timer: asyncio.TimerHandle | None = None
        self._stale = False
        stack.suspend = self.suspend
        for theme in THEMES:
            self.register_theme(theme)
        self._apply_theme()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return VARIABLE_DEFAULTS

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))
        self.stack.wake = lambda: self.post_message(events.Callback(self._run_posted))
        self._run_posted()

    def _run_posted(self) -> None:
        self.stack.run_posted()
        self._follow_stack()

    async def on_event(self, event: events.Event) -> None:
        # Taken here, before bindings and focus can reorder a burst of keys or swallow one.
        if isinstance(event, events.Key):
            self._press(event)
        elif isinstance(event, events.Paste):
            self.stack.paste(event.text)
        elif isinstance(event, events.MouseEvent):
            if type(event) not in _WHEEL:
                return
            self.stack.point(self._canvas.row(event.y), event.x, _WHEEL[type(event)])
        else:
            await super().on_event(event)
            return
        if not self._stale:
            # Queued behind any keys that are already waiting, so a burst is drawn once.
            self._stale = True
            self.call_later(self._follow_stack)

    def _press(self, event: events.Key) -> None:
        if event.key == "ctrl+z":
            self.action_suspend_process()
        elif event.key.startswith(AFTER_ESCAPE):
            self.stack.press_after_escape(event.key.removeprefix(AFTER_ESCAPE))
        else:
            self.stack.press(event.character if event.is_printable and event.character else event.key)

    def _follow_stack(self) -> None:
        self._stale = False
        if not self.stack.screens:
            self.exit()
            return
        self._apply_theme()
        self._canvas.redraw()
        self._schedule_tick()

    def _apply_theme(self) -> None:
        # The terminal's own colours are the only way to send no colour at all.
        wanted = "ansi-dark" if self.no_color else self.stack.theme
        if wanted != self.theme and wanted in self.available_themes:
            self.theme = wanted

    def _schedule_tick(self) -> None:
        if self._timer is None and (interval := self.stack.interval):
            # Textual's own timer costs a task and a message, which adds up for a screen that ticks all evening.
            self._timer = asyncio.get_running_loop().call_later(interval, self._tick)

    def _tick(self) -> None:
        self._timer = None
        if self.stack.tick():
            self.call_later(self._follow_stack)
        self._schedule_tick()
