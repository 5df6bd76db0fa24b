"""How each style looks. Colours are theme variables, so any Textual theme works."""

from rich.style import Style
from textual.theme import Theme

from tracker.ui.stack import DARK, LIGHT

THEMES = (
    Theme(
        name=DARK,
        dark=True,
        background="#15171e",
        surface="#222633",
        panel="#2f3547",
        foreground="#dcdfe8",
        primary="#e8b75a",
        accent="#6cb8e6",
        success="#7fc98a",
        warning="#e8b75a",
        error="#ef7676",
        variables={"quiet": "#8a91a6", "rule": "#485068"},
    ),
    Theme(
        name=LIGHT,
        dark=False,
        background="#fbf8f1",
        surface="#ede7d8",
        panel="#e2dac4",
        foreground="#26242b",
        primary="#8f5a00",
        accent="#14618f",
        success="#25702f",
        warning="#8f5a00",
        error="#b3261e",
        variables={"quiet": "#68646e", "rule": "#b5ad99"},
    ),
)

# For themes that do not define them.
VARIABLE_DEFAULTS = {"quiet": "#8a8a8a", "rule": "#6c6c6c"}

_LOOKS = {
    "plain": "",
    "dim": "color: $quiet;",
    "strong": "text-style: bold;",
    "accent": "color: $accent; text-style: bold;",
    "good": "color: $success;",
    "warn": "color: $warning;",
    "bad": "color: $error;",
    "border": "color: $rule;",
    "selected": "background: $panel;",
    "bar": "background: $surface;",
    "cursor": "color: $background; background: $foreground;",
    # A camera needs the same two colours in every theme.
    "qr": "color: #ffffff; background: #000000;",
}
STYLE_NAMES = tuple(_LOOKS)
STYLE_CSS = "Canvas { width: 1fr; height: 1fr; background: $background; color: $foreground; }" + "".join(
    f"Canvas > .canvas--{name} {{ {look} }}" for name, look in _LOOKS.items()
)

COLOURLESS = {
    "dim": Style(dim=True),
    "border": Style(dim=True),
    "strong": Style(bold=True),
    "accent": Style(bold=True),
    "bad": Style(bold=True),
    "cursor": Style(reverse=True),
}
