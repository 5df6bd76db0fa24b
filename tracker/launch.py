"""Putting a screen on the terminal."""

import os
import sys
from collections.abc import Callable

from rules.core.errors import NotUnderstood
from rules.core.text import clean
from tracker.desk import Desk, Screen
from tracker.preferences import apply_settings


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise NotUnderstood("The full screen needs a terminal. For scripts there is affray run")


def launch(first_screen: Callable[[Desk], Screen]) -> int:
    """Run until the last screen closes. The first is made before Textual loads, so a bad save fails at once."""
    # Textual reads these as it is imported. By default it waits 100 ms to see whether Escape was Alt, and has
    # some terminals report Shift as a key of its own, which would break up a run of capitals.
    os.environ.setdefault("ESCDELAY", "20")
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    desk = Desk()
    apply_settings(desk)
    try:
        desk.open(first_screen(desk))
        require_terminal()
        from tracker.app import AffrayApp

        app = AffrayApp(desk)
        app.run(mouse=False)
    finally:
        desk.quit()
    if desk.farewell:
        print(clean(desk.farewell))
    return app.return_code or 0
