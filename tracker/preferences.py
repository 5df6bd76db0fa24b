"""The settings that belong to the screen: its theme and its keys."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from rules.core.errors import NotUnderstood
from rules.core.text import did_you_mean, either, shorten
from rules.registry import working_systems
from saves.settings import Settings, ensure_settings
from tracker.fight.keymap import Action, Keymap
from tracker.ui.stack import DARK, LIGHT, ScreenStack

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


_NAMED_KEYS = (
    *("enter", "escape", "backspace", "delete", "insert", "tab", "shift+tab", "home", "end", "pageup", "pagedown"),
    *("up", "down", "left", "right", *(f"f{number}" for number in range(1, 13))),
)
_OTHER_SPELLINGS = {"space": " ", "esc": "escape", "return": "enter", "pgup": "pageup", "pgdn": "pagedown"}
_TAKEN = {
    "[A-Z]": "capitals select combatants",
    "[0-9]": "digits use abilities",
    r"ctrl\+[himj]": "a terminal sends it as another key",
    r"ctrl\+[qtz]": "it quits, switches theme or suspends on every screen",
}


def apply_settings(stack: ScreenStack, actions: Sequence[Action]) -> Settings:
    """Give the stack the sound settings, and tell the user of the first that is not."""
    settings = Settings()
    stack.theme, stack.keys = _theme(settings), _keys(settings, actions)
    if faults := settings.faults:
        stack.say(faults[0] + f" (and {len(faults) - 1} more: affray settings lists them)" * (len(faults) > 1), "bad")
    return settings


def check_everything(stack: ScreenStack, actions: Sequence[Action]) -> list[str]:
    """Apply the settings, and list every fault, in the options of each system too."""
    settings = apply_settings(stack, actions)
    for system in working_systems():
        settings.option_commands(system.name)
    return settings.faults


def _theme(settings: Settings) -> str:
    theme = str(settings.values.get("theme", DARK)).strip().lower()
    if theme in (DARK, LIGHT):
        return theme
    from textual.theme import BUILTIN_THEMES

    if theme in BUILTIN_THEMES:
        return theme
    known = (DARK, LIGHT, *BUILTIN_THEMES)
    settings.blame(
        f'there is no theme "{shorten(theme)}"{did_you_mean(theme, known) or f": try {either(known)}"}', "theme"
    )
    return DARK


def _keys(settings: Settings, actions: Sequence[Action]) -> dict[str, list[str]]:
    chosen: dict[str, list[str]] = {}
    for typed, value in settings.table("keys").items():
        try:
            name, keys = (
                _bindable(typed, actions),
                [_key(each) for each in (value if isinstance(value, list) else [value])],
            )
            for other, others in chosen.items():
                if shared := set(keys) & set(others):
                    raise NotUnderstood(f'"{min(shared)}" is the key for {other} already')
            chosen[name] = keys
        except NotUnderstood as error:
            settings.blame(str(error), "keys", typed)
    return chosen


def _names(actions: Sequence[Action]) -> Iterator[tuple[str, str]]:
    """Each name or alias, and what it stands for. A system is loaded only if the search gets as far."""
    yield from ((action.name, action.name) for action in actions)
    yield from ((name, verb.name) for system in working_systems() for name, verb in system.verbs.items())


def _bindable(typed: str, actions: Sequence[Action]) -> str:
    wanted = typed.lower().replace("_", "-")
    if name := next((meant for name, meant in _names(actions) if name == wanted), None):
        return name
    if wanted == "theme":
        raise NotUnderstood("theme must stand above the first [heading]")
    raise NotUnderstood(f'there is no action or command "{shorten(typed)}"{did_you_mean(typed, dict(_names(actions)))}')


def _key(value: Any) -> str:
    text = str(value)
    key = text if len(text) == 1 else re.sub(r"^(?:control|ctrl) ?[+-] ?|^\^", "ctrl+", text.strip().lower())
    key = _OTHER_SPELLINGS.get(key, key)
    for pattern, why in _TAKEN.items():
        if re.fullmatch(pattern, key):
            raise NotUnderstood(f'"{text}" cannot be bound: {why}')
    if not ((len(key) == 1 and key.isprintable()) or key in _NAMED_KEYS or re.fullmatch(r"ctrl\+[a-z]", key)):
        raise NotUnderstood(f'"{shorten(text)}" is not a key, such as "n", "ctrl+n", "space" or "f2"')
    return key


def edit_settings(fight: "FightScreen", _: str) -> None:
    from tracker.ui.external_editor import edit_file

    edit_file(fight.stack, ensure_settings())
    faults = check_everything(fight.stack, fight.wiring.actions)
    fight.keymap = Keymap(fight.game.system, fight.wiring.actions, fight.stack.keys)
    fight.stack.say(*(faults[0], "bad") if faults else ("The settings are in use. Options apply to new saves", "good"))
