"""Every format that can be imported. The first that recognises a text reads it."""

from collections.abc import Callable, Iterable

from attrs import frozen

from saves.importers import (
    castles_and_crusades,
    fightclub,
    fivebits,
    improved_initiative,
    obsidian,
    open5e,
    own_toml,
    spreadsheet,
    statblock_text,
)
from saves.importers.base import Found, Source

_ANY_SYSTEM = ()
_FIFTH_EDITION = ("londolon",)


@frozen
class Format:
    name: str
    systems: tuple[str, ...]
    recognises: Callable[[Source], bool]
    # Raises SaveError only if the whole text is unreadable.
    read: Callable[[Source], Iterable[Found]]

    def serves(self, system: str) -> bool:
        return self.systems == _ANY_SYSTEM or system in self.systems


FORMATS = (
    Format("5e-bits JSON", _FIFTH_EDITION, fivebits.recognises, fivebits.read),
    Format("Open5e v2 JSON", _FIFTH_EDITION, open5e.recognises_v2, open5e.read_v2),
    Format("Open5e v1 JSON", _FIFTH_EDITION, open5e.recognises_v1, open5e.read_v1),
    Format("Improved Initiative", _FIFTH_EDITION, improved_initiative.recognises, improved_initiative.read),
    Format("Fight Club 5 XML", _FIFTH_EDITION, fightclub.recognises, fightclub.read),
    Format("Fantasy Statblocks", _FIFTH_EDITION, obsidian.recognises, obsidian.read),
    Format("Affray TOML", _ANY_SYSTEM, own_toml.recognises, own_toml.read),
    Format("CSV", _ANY_SYSTEM, spreadsheet.recognises, spreadsheet.read),
    # Tried for every system, so that it can say which it is for before its HP and AC are taken for the next format's.
    Format("Castles & Crusades", _ANY_SYSTEM, castles_and_crusades.recognises, castles_and_crusades.read),
    Format("Stat-block text", _FIFTH_EDITION, statblock_text.recognises, statblock_text.read),
)
