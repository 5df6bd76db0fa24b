"""Putting a screen on the terminal."""

import os
import sys
from collections.abc import Callable

from rules.core.errors import NotUnderstood
from rules.core.text import clean
from tracker.preferences import apply_settings
from tracker.ui.stack import Screen, ScreenStack
from tracker.wiring import ACTIONS


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise NotUnderstood("The full screen needs a terminal. For scripts there is affray run")


def launch(first_screen: Callable[[ScreenStack], Screen]) -> int:
    """Run until the last screen closes. The first is made before Textual loads, so a bad save fails at once."""
    # Textual reads these as it is imported. By default it waits 100 ms to see whether Escape was Alt, and has
    # some terminals report Shift as a key of its own, which would break up a run of capitals.
    os.environ.setdefault("ESCDELAY", "20")
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    stack = ScreenStack()
    apply_settings(stack, ACTIONS)
    try:
        stack.open(first_screen(stack))
        require_terminal()
        from tracker.ui.app import AffrayApp

        app = AffrayApp(stack)
        app.run()
    finally:
        stack.quit()
    if stack.farewell:
        print(clean(stack.farewell))
    # Textual gives no status when it is stopped by a fault of its own.
    return 1 if app.return_code is None else app.return_code
