"""Every format that can be imported. The first that recognises a text reads it."""

from collections.abc import Callable, Iterable

from attrs import frozen

from saves.importers import (
    critterdb,
    fightclub,
    fivebits,
    fivetools,
    improved_initiative,
    obsidian,
    old_school,
    open5e,
    own_toml,
    shieldmaiden,
    spreadsheet,
    tetracube,
    workbook,
)
from saves.importers.base import Found, Source
from saves.importers.dndbeyond import reading as dndbeyond
from saves.importers.foundry import reading as foundry
from saves.importers.statblock_text import reading as statblock_text

_ANY_SYSTEM = ()
_FIFTH_EDITION, _OLD_SCHOOL = ("londolon",), ("orlandia",)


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
    Format("Excel workbook", _ANY_SYSTEM, workbook.recognises, workbook.read),
    Format("Foundry VTT", _FIFTH_EDITION, foundry.recognises, foundry.read),
    Format("D&D Beyond", _FIFTH_EDITION, dndbeyond.recognises, dndbeyond.read),
    Format("5etools JSON", _FIFTH_EDITION, fivetools.recognises, fivetools.read),
    Format("Tetra-cube", _FIFTH_EDITION, tetracube.recognises, tetracube.read),
    Format("CritterDB", _FIFTH_EDITION, critterdb.recognises, critterdb.read),
    Format("Shieldmaiden", _FIFTH_EDITION, shieldmaiden.recognises, shieldmaiden.read),
    Format("5e-bits JSON", _FIFTH_EDITION, fivebits.recognises, fivebits.read),
    Format("Open5e v2 JSON", _FIFTH_EDITION, open5e.recognises_v2, open5e.read_v2),
    Format("Open5e v2 data", _FIFTH_EDITION, open5e.recognises_v2_data, open5e.read_v2_data),
    Format("Open5e v1 JSON", _FIFTH_EDITION, open5e.recognises_v1, open5e.read_v1),
    Format("Improved Initiative", _FIFTH_EDITION, improved_initiative.recognises, improved_initiative.read),
    Format("JSON like Open5e's", _FIFTH_EDITION, open5e.recognises_lookalike, open5e.read_v1),
    Format("Fight Club 5 XML", _FIFTH_EDITION, fightclub.recognises, fightclub.read),
    Format("Fantasy Statblocks", _FIFTH_EDITION, obsidian.recognises, obsidian.read),
    Format("Affray TOML", _ANY_SYSTEM, own_toml.recognises, own_toml.read),
    Format("CSV", _ANY_SYSTEM, spreadsheet.recognises, spreadsheet.read),
    Format("Castles & Crusades", _OLD_SCHOOL, old_school.recognises_sentences, old_school.read),
    Format("Old-school stat blocks", _OLD_SCHOOL, old_school.recognises_labels, old_school.read),
    Format("Stat-block text", _FIFTH_EDITION, statblock_text.recognises, statblock_text.read),
)
