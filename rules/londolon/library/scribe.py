"""Londolon's sheets in the library. Files give abilities as prose, which the stat-block reader reads."""

from collections.abc import Mapping
from typing import Any

from rules.core.body import average_hit_points
from rules.core.copying import changed
from rules.core.dice import parse_dice
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import COUNT, TEXT, Kind, Scope, whole
from rules.core.library.scribe import Scribe, Written, body_summary
from rules.core.text import fold, shorten
from rules.core.verbs import Key
from rules.londolon.library.summary import ability_summary
from rules.londolon.library.writing import SECTION_KEYS, written
from rules.londolon.reader.abilities import Entry, read_entries, split_name
from rules.londolon.reader.spellcasting import read_spellcasting
from rules.londolon.sheet import NOTHING_SPENT, LondolonSheet
from rules.londolon.statblock import USUAL_LEGENDARY_ACTIONS, Spellcasting, StatBlock

_AS_GIVEN = {"type": "type", "xp": "xp", "hit-dice": "hit_dice", "senses": "senses", "languages": "languages"}
_NO_CASTING = Spellcasting()


def _read_prose(text: str, scope: Scope) -> tuple[str, str]:
    heading, rest = split_name(text)
    if not heading:
        raise NotUnderstood(f'"{shorten(text)}" must start with a name and a full stop, as in "Bite. Melee Weapon…"')
    return heading, rest


_PROSE = Kind('"NAME. TEXT"', _read_prose, verbatim=True)


class LondolonScribe(Scribe[LondolonSheet]):
    level_name = "CR"
    keys = (
        Key("type", Kind("TYPE", lambda text, _: fold(text)), "Creature type, such as `undead`."),
        Key("xp", COUNT, "Experience, if it is not the usual amount for the rating."),
        Key("hit-dice", Kind("DICE", lambda text, _: parse_dice(text)), "What `hp=roll` throws."),
        Key("init-bonus", whole(-99, 99), "The whole initiative bonus, if it is not simply Dex."),
        Key("movement", TEXT, "Every speed, as printed."),
        Key("senses", TEXT, "As printed."),
        Key("languages", TEXT, "As printed."),
        *(Key(name, _PROSE, "An ability as a stat block prints it.", repeats=True) for name in SECTION_KEYS.values()),
    )

    def classify(self, sheet: LondolonSheet) -> tuple[str, str]:
        return sheet.block.challenge, plain_type(sheet.block.type)

    def rested(self, sheet: LondolonSheet) -> LondolonSheet:
        unhurt = changed(sheet, status="up", hp=sheet.max_hp, taken=0, temp_hp=0, successes=0, failures=0)
        return changed(self.carried(unhurt, {}), used={}, ammo={})

    def carried(self, sheet: LondolonSheet, new_ids: Mapping[Id, Id]) -> LondolonSheet:
        return changed(sheet, spent=NOTHING_SPENT, readied=None, batch=0)

    def written(self, sheet: LondolonSheet) -> Written:
        return written(sheet)

    def with_keys(self, sheet: LondolonSheet, keys: Mapping[str, Any]) -> LondolonSheet:
        block = _with_prose(sheet.block, keys)
        if keys.get("init-bonus", sheet.modifier("dex")) != sheet.modifier("dex"):
            block = changed(block, initiative=keys["init-bonus"])
        given = {field: keys[key] for key, field in _AS_GIVEN.items() if key in keys}
        sheet = changed(sheet, block=changed(block, speeds=keys.get("movement", ""), **given))
        if sheet.max_hp is None and (dice := sheet.block.hit_dice):
            return changed(sheet, hp=average_hit_points(dice), max_hp=average_hit_points(dice))
        return sheet

    def score_giving(self, modifier: int) -> int:
        return 10 + 2 * modifier + (modifier == -5)

    def summary(self, sheet: LondolonSheet) -> dict[str, Any]:
        return {
            **body_summary(sheet),
            "cr": sheet.block.challenge or None,
            "initiative_bonus": sheet.modifier("dex") if sheet.block.initiative is None else sheet.block.initiative,
            "abilities": [ability_summary(ability) for ability in sheet.block.abilities],
        }


def plain_type(printed: str) -> str:
    return "swarm" if printed.startswith("swarm") else printed


def _with_prose(block: StatBlock, keys: Mapping[str, Any]) -> StatBlock:
    entries = [Entry(name, text, section) for section, key in SECTION_KEYS.items() for name, text in keys.get(key, ())]
    if not entries:
        return block
    abilities = read_entries(entries, block.abilities)
    casting = read_spellcasting(abilities)
    if casting and block.spellcasting:
        given = {part: value for part, value in vars(block.spellcasting).items() if value != vars(_NO_CASTING)[part]}
        casting = changed(casting, **given)
    usual = USUAL_LEGENDARY_ACTIONS * (SECTION_KEYS["legendary"] in keys)
    return changed(
        block,
        abilities=(*block.abilities, *abilities),
        spellcasting=casting or block.spellcasting,
        legendary_actions=keys.get("legendary", usual),
    )
