"""Finding a theme, bundled or the player's own, and reading its TOML with a clear word on any fault."""

import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from rules.core.delve import FIGHT, FIND, HAZARD, LAIR, PARLEY, Feature, Site, Theme
from rules.core.errors import NotUnderstood
from rules.core.library.creature_store import CreatureStore
from rules.core.solo_rules import SKILLS
from rules.core.text import did_you_mean, either, fold, shorten, tidy

FEATURES = ("crush", "snare", "mend")
TREASURES = ("coin", "potions", "weapon", "armour")
_TEXTS = ("title", "opening", "goal", "victory", "clock", "leader")
_FIELD = ("zones", "difficult", "at", *FEATURES)
# The keys that each kind of site takes, beside its name and text.
_KEYS = {
    LAIR: _FIELD,
    FIGHT: ("sign", *_FIELD),
    HAZARD: ("sign", "tries", "harm"),
    FIND: ("sign", "tries", "treasure", "item"),
    PARLEY: ("sign", "tries", "secret"),
}
_FEWEST_ZONES, _MOST_ZONES = 3, 5
_MOST_TRIES = 4
_LONGEST_TEXT, _LONGEST_NAME = 600, 60


@cache
def _bundled() -> dict[str, Any]:
    found = (files(__package__) / "themes").iterdir()
    return {each.name.removesuffix(".toml"): each for each in found if each.name.endswith(".toml")}


def bundled_names() -> list[str]:
    return sorted(_bundled())


def theme_names(store: CreatureStore) -> list[str]:
    return sorted({*_bundled(), *store.themes()})


def load_theme(store: CreatureStore, name: str, system: str) -> Theme:
    """The player's own stands in for a bundled one of the same name."""
    own = store.theme(name)
    data = tomllib.loads(_bundled()[name].read_text(encoding="utf-8")) if own is None else own
    top = _Table(data, f"{name}.toml")
    # Any other table may be the foes of a system that is not in play.
    top.allow((*_TEXTS, *_KEYS, *(key for key, value in data.items() if isinstance(value, dict))))
    sites = tuple(_site(kind, each) for kind in _KEYS if kind != LAIR for each in top.tables(kind))
    fights = sum(site.kind == FIGHT for site in sites)
    if fights < 2 or len(sites) - fights < 2:
        raise top.fault("it needs two [[fight]], and two of [[hazard]], [[find]] and [[parley]]")
    if system not in data and (slips := [key for key in data if get_close_matches(fold(key), [system], cutoff=0.8)]):
        raise top.fault(f"[{slips[0]}] is not a system. Did you mean {system}?")
    foes = top.table(system, required=False)
    foes.allow(("bands", "leaders"))
    bands = tuple(foes.texts("bands", each) for each in foes.listed("bands"))
    return Theme(
        name=name,
        **{
            key: top.text(key, longest=_LONGEST_NAME if key in ("title", "clock", "leader") else _LONGEST_TEXT)
            for key in _TEXTS
        },
        bands=tuple(filter(None, bands)),
        leaders=foes.texts("leaders", foes.listed("leaders")),
        lair=_site(LAIR, top.table(LAIR)),
        sites=sites,
    )


class _Table:
    """A table of the file, which knows where it is so that a fault can say so."""

    def __init__(self, data: Mapping[str, Any], where: str) -> None:
        self.data = data
        self._where = where

    def fault(self, why: str) -> NotUnderstood:
        return NotUnderstood(f"{self._where}: {why}")

    def allow(self, keys: Collection[str]) -> None:
        for key in self.data:
            if key not in keys:
                advice = did_you_mean(key, keys) or f": use {either(keys)}"
                raise self.fault(f'"{shorten(key)}" is not a key here{advice}')

    def text(self, key: str, default: str | None = None, longest: int = _LONGEST_TEXT) -> str:
        value = self.data.get(key, default)
        if value is None:
            raise self.fault(f"{key} is missing")
        if not isinstance(value, str) or not (tidy(value) or default == ""):
            raise self.fault(f"{key} must be some text, in quotes")
        if len(tidy(value)) > longest:
            raise self.fault(f"{key} is longer than {longest} characters")
        return tidy(value)

    def one_of(self, key: str, words: Collection[str], default: str) -> str:
        typed = self.text(key, default)
        if (word := next((each for each in (*words, default) if fold(each) == fold(typed)), None)) is None:
            raise self.fault(f'{key} is "{shorten(typed)}", and must be {either(words)}')
        return word

    def listed(self, key: str) -> list[Any]:
        if not isinstance(value := self.data.get(key, []), list):
            raise self.fault(f"{key} must be a list, in square brackets")
        return value

    def texts(self, key: str, values: object) -> tuple[str, ...]:
        if not isinstance(values, list) or not all(isinstance(each, str) and tidy(each) for each in values):
            shape = '[["Goblin", "Wolf"], ["Orc"]]' if key == "bands" else '["One", "Another"]'
            raise self.fault(f"{key} must be written as {shape}")
        return tuple(map(tidy, values))

    def table(self, key: str, *, required: bool = True) -> "_Table":
        if not isinstance(value := self.data.get(key, None if required else {}), dict):
            raise self.fault(f"[{key}] is missing" if value is None else f"{key} must be one table, as [{key}]")
        return _Table(value, f"{self._where}, [{key}]")

    def tables(self, key: str) -> "tuple[_Table, ...]":
        values = self.data.get(key, [])
        if not isinstance(values, list) or not all(isinstance(each, dict) for each in values):
            raise self.fault(f"each {key} must begin with [[{key}]]")
        return tuple(_Table(each, f"{self._where}, {key} {number}") for number, each in enumerate(values, 1))


def _site(kind: str, table: _Table) -> Site:
    table.allow(("name", "text", *_KEYS[kind]))
    zones = _zones(table) if kind in (FIGHT, LAIR) else ()
    return Site(
        kind=kind,
        name=table.text("name", longest=_LONGEST_NAME),
        text=table.text("text"),
        sign=table.text("sign", "", _LONGEST_NAME),
        zones=zones,
        difficult=table.one_of("difficult", zones, ""),
        feature=_feature(table, zones) if zones else None,
        tries=() if zones else _tries(table),
        harm=fold(table.text("harm", "", _LONGEST_NAME)),
        treasure=table.one_of("treasure", TREASURES, "coin") if kind == FIND else "",
        item=table.text("item", "", _LONGEST_NAME),
        secret=table.text("secret") if kind == PARLEY else "",
    )


def _zones(table: _Table) -> tuple[str, ...]:
    zones = table.texts("zones", table.listed("zones"))
    if not _FEWEST_ZONES <= len(set(map(fold, zones))) == len(zones) <= _MOST_ZONES:
        raise table.fault(f"zones must be {_FEWEST_ZONES} to {_MOST_ZONES} different names")
    for name in zones:
        if not any(map(str.isalpha, name)) or "," in name or fold(name) == "none" or len(name) > _LONGEST_NAME:
            raise table.fault(f'"{shorten(name)}" cannot name a zone: it must be short, with a letter and no comma')
    return zones


def _feature(table: _Table, zones: tuple[str, ...]) -> Feature | None:
    given = [does for does in FEATURES if does in table.data]
    if len(given) > 1:
        raise table.fault(f"give only one of {either(FEATURES)}")
    zone = table.one_of("at", zones, zones[1])
    return Feature(given[0], table.text(given[0], longest=_LONGEST_NAME), zone) if given else None


def _tries(site: _Table) -> tuple[tuple[str, str], ...]:
    table = site.table("tries")
    table.allow(SKILLS)
    if not 0 < len(table.data) <= _MOST_TRIES:
        raise table.fault(f'give 1 to {_MOST_TRIES}, as in tries = {{ athletics = "Climb it" }}')
    return tuple((skill, table.text(skill, longest=_LONGEST_NAME)) for skill in table.data)
