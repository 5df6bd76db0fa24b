"""Plain data that a system hands to the panes. Text in it is never read as markup."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

Tone = Literal["plain", "dim", "strong", "accent", "good", "warn", "bad"]
Span = tuple[str, Tone]
# A pane wraps a long line at its spaces and indents what runs over. NO_BREAK holds words together.
Line = Sequence[Span]
NO_BREAK = "\N{NO-BREAK SPACE}"

# The keys of a combatant's numbered abilities, in the order of the keyboard.
SHORTCUT_KEYS = "1234567890"


@frozen
class Health:
    """How much fight someone has left. `share` runs from 0 to 1, or is None if their maximum is unknown."""

    share: float | None
    figures: str
    # What the players are told of a foe, with no numbers in it.
    words: str
    # False if `figures` is a picture already, such as a row of boxes.
    bar: bool = True


@frozen
class Offer:
    """A command that one key gives. It runs at once if `ready`, and otherwise opens the command line."""

    key: str
    label: str
    command: str
    ready: bool = True
    # Whose choice it is, so that it shows on a hero's phone. With nobody, only the GM sees it.
    who: int | None = None
    # The label for that phone, if the GM's own holds a secret.
    public_label: str = ""


@frozen
class Panel:
    """A titled block that stays in view beside the budget, such as a scene's elements or an open roll."""

    title: str
    lines: Sequence[Line]
    urgent: bool = False


def glued(text: str) -> str:
    """Words that stay on one row."""
    return text.replace(" ", NO_BREAK)


def spaced(spans: Iterable[Span], gap: str = "  ") -> list[Span]:
    return [(f"{gap if index else ''}{text}", tone) for index, (text, tone) in enumerate(spans)]


def pips(left: int, most: int) -> str:
    """A small count as `●●○`, and a large one as figures."""
    return "●" * left + "○" * (most - left) if 0 <= left <= most <= 6 else f"{left}/{most}"


def bar(share: float, width: int) -> str:
    """A gauge that is empty only at nothing and full only at everything."""
    filled = 0 if share <= 0 else width if share >= 1 else min(width - 1, max(1, round(share * width)))
    return "█" * filled + "░" * (width - filled)
