"""The classes, subclasses, races and features that are known: the SRD's, and the GM's own."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.core.errors import NotUnderstood
from rules.core.library.creature_store import CreatureStore
from rules.core.text import fold
from rules.londolon import data
from rules.londolon.heroes import homebrew

Table = Mapping[str, Any]
# What the SRD's tables of each kind are filed in.
_FILES = {"classes": "classes", "subclasses": "subclasses", "races": "races", "features": "styles"}


@cache
def _srd(kind: str) -> dict[str, Table]:
    tables = data.load(_FILES[kind])[kind] if kind in _FILES else {}
    return {fold(name): {"name": name, **table} for name, table in tables.items()}


class Book:
    """Tables are by folded name. One of the GM's replaces the SRD's of that name."""

    def __init__(self, store: CreatureStore | None = None) -> None:
        self._store = store or CreatureStore()
        self._read: dict[str, dict[str, Table]] = {}

    def all(self, kind: str) -> Mapping[str, Table]:
        """`kind` is classes, subclasses, races, features or items."""
        if kind not in self._read:
            own = self._store.homebrew(kind)
            for table in own.values():
                homebrew.check(kind, table)
            self._read[kind] = {**_srd(kind), **own}
        return self._read[kind]

    def is_homebrew(self, kind: str, name: str) -> bool:
        return self.all(kind)[name] is not _srd(kind).get(name)

    def subclass(self, class_name: str, text: str) -> str:
        """The subclass that the text names, as "path of the berserker" does. With no text, the class's usual one."""
        own = [name for name, table in self.all("subclasses").items() if fold(str(table.get("class"))) == class_name]
        return _within(text or self.all("classes").get(class_name, {}).get("subclass", ""), own)

    def race(self, text: str) -> list[str]:
        """The race that the text names, after the one that it is `based-on`. A wood elf is an elf."""
        races = self.all("races")
        if not (name := _within(text.replace("half ", "half-"), list(races))):
            return []
        if (base := fold(str(races[name].get("based-on", "")))) and base not in races:
            raise NotUnderstood(f'The race {name} is based on "{base}", which is not known')
        return [base, name] if base else [name]

    def loose_features(self) -> Mapping[str, Table]:
        """Those that belong to no class or race: fighting styles, feats and magic items."""
        return {**self.all("features"), **self.all("items")}


def _within(text: str, names: list[str]) -> str:
    return max((name for name in names if f" {name} " in f" {fold(text)} "), key=len, default="")
