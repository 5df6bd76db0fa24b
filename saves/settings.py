"""The user's settings file. A faulty line is named and passed over, so that it never keeps a fight from opening."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Scope
from rules.core.library.creature_store import CreatureStore
from rules.core.text import did_you_mean, quote, shorten
from rules.registry import DEFAULT_SYSTEM, SYSTEMS, all_systems, is_system, load_system, working_systems
from saves.errors import SaveError
from saves.files import read_bytes, write_whole
from saves.folders import settings_folder

VERSION = 1
_SECTIONS = ("version", "theme", "keys", "options")
_TEMPLATE = f"""\
# Affray's settings. Take the # from a line to use it. `affray settings` checks this file.
version = {VERSION}

# theme = "light"

# An action or a command, and its key or keys. Help (?) lists the names.
[keys]
# next = ["n", "enter"]
# undo = "ctrl+u"

# Options for each new save, in every system that has them.
[options]
# players-roll = "on"

# The same, for one system.
# [options.{DEFAULT_SYSTEM}]
"""


def settings_path() -> Path:
    return settings_folder() / "settings.toml"


def ensure_settings() -> Path:
    """The file, made from a template if there is none."""
    if not (path := settings_path()).exists():
        write_whole(path, _TEMPLATE.encode())
    return path


class Settings:
    def __init__(self) -> None:
        self.path = settings_path()
        self.values: Mapping[str, Any] = {}
        self._faults: dict[tuple[int, str], None] = {}
        self._text = ""
        if self.path.exists():
            self._load()

    def _load(self) -> None:
        # Most people have no settings, and start-up should not pay for reading them.
        from saves.plaintext import decode, with_bare_newlines
        from saves.tomltext import BrokenToml, parse, version_fault

        try:
            self._text = with_bare_newlines(decode(read_bytes(self.path), str(self.path)))
            values = parse(self._text)
        except SaveError as error:
            self._faults[0, str(error)] = None
        except BrokenToml as broken:
            self._faults[broken.line, f"{broken.why}. No setting is in use"] = None
        else:
            if why := version_fault(values, VERSION):
                self.blame(why, "version")
            else:
                self.values = values
        for name in self.values:
            if name not in _SECTIONS:
                self.blame(f'there is no setting "{shorten(name)}"{did_you_mean(name, _SECTIONS)}', name)

    def blame(self, why: str, *path: str) -> None:
        """Record a fault against the line that sets this key."""
        from saves.tomltext import line_of

        self._faults[line_of(self._text, *path), why] = None

    @property
    def faults(self) -> list[str]:
        return [f"{self.path}, line {line}: {why}" if line else why for line, why in sorted(self._faults)]

    def table(self, *path: str) -> Mapping[str, Any]:
        table = self.table(*path[:-1]).get(path[-1], {}) if path else self.values
        if isinstance(table, Mapping):
            return table
        self.blame(f"write [{'.'.join(path)}] as a heading, with its settings on the lines below", *path)
        return {}

    def option_commands(self, system: str) -> list[str]:
        """The one command, if any, that gives a new save of this system its options."""
        chosen = dict(self._options(system, "options")) | dict(self._options(system, "options", system))
        return [f"option {' '.join(f'{name}={quote(value)}' for name, value in chosen.items())}"] if chosen else []

    def _options(self, system_name: str, *path: str) -> Iterator[tuple[str, str]]:
        system = load_system(system_name)
        for name, value in self.table(*path).items():
            text = ("on" if value else "off") if isinstance(value, bool) else str(value)
            if name in system.options:
                try:
                    system.options[name].kind.read(text, Scope(system, system.initial_state(), CreatureStore()))
                except NotUnderstood as error:
                    self.blame(f"{name}: {error}", *path, name)
                else:
                    yield name, text
            elif len(path) > 1 or name not in SYSTEMS:
                self._check_elsewhere(name, path)

    def _check_elsewhere(self, name: str, path: tuple[str, ...]) -> None:
        known: list[str] = []
        for system in map(load_system, path[1:]) if path[1:] else working_systems():
            if name in system.options:
                return
            known += system.options
        if path[1:] or not is_system(name):
            near = did_you_mean(name, (*known, *all_systems()))
            self.blame(f'there is no option "{shorten(name)}"{near}', *path, name)
