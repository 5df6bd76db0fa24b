"""Londolon's sheets in the library: as keys, as prose for the reader, and as `affray import --json` gives them."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.body import average_hit_points, body_summary, body_written
from rules.core.copying import changed
from rules.core.dice import parse_dice
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import COUNT, TEXT, Kind, Scope, whole
from rules.core.library.sheet_format import SheetFormat, Written
from rules.core.text import fold, shorten
from rules.core.verbs import Key
from rules.londolon.heroes import keys as heroes
from rules.londolon.heroes.career import level_of, proficiency_at
from rules.londolon.mechanics.forms import own_sheet
from rules.londolon.reader.abilities import Entry, read_entries, split_name
from rules.londolon.reader.challenge import proficiency_for, read_challenge
from rules.londolon.reader.printing import heading_of, with_own_entries
from rules.londolon.reader.spellcasting import read_spellcasting
from rules.londolon.statblock import (
    USUAL_LEGENDARY_ACTIONS,
    Ability,
    Attack,
    Damage,
    Defence,
    Section,
    Spellcasting,
    StatBlock,
)
from rules.londolon.state import NOTHING_SPENT, LondolonSheet


def ability_summary(ability: Ability) -> dict[str, Any]:
    attack, limit, save = ability.attack, ability.limit, ability.save or ability.deferred_save
    failing = save.damage if save and not ability.routines else ()
    on_rest = limit is not None and (limit.per == "rest" or limit.long_rest)
    return {
        "name": ability.name,
        "section": ability.section,
        "attack_bonus": attack.bonus if attack else None,
        "damage": _damage((attack.damage if attack else ()) or failing),
        "recharge": "rest" if on_rest else limit and limit.recharge,
        "per_day": limit.uses if limit and limit.per == "day" and not on_rest else None,
        "save": save and {"ability": save.ability, "dc": save.dc, "half": save.half},
        "save_damage": _damage(failing),
        "shares": ability.shares or None,
    }


def _damage(damages: tuple[Damage, ...]) -> list[dict[str, Any]]:
    return [{"dice": str(damage.dice), "type": damage.type or None} for damage in damages]


SECTION_KEYS: Mapping[Section, str] = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus",
    "reaction": "reactions",
    "legendary": "legendary-actions",
    "lair": "lair-actions",
}
_QUALIFIERS = {"magical": "nonmagical"}


def written(sheet: LondolonSheet) -> Written:
    block = changed(sheet.block, abilities=tuple(each for each in sheet.block.abilities if not each.origin))
    level = level_of(sheet)
    usual_proficiency = proficiency_at(level) if level and not block.challenge else proficiency_for(block.challenge)
    typed = [(each.name, each.attack) for each in block.abilities if each.attack and not each.text]
    return {
        "type": block.type,
        "cr": block.challenge,
        "xp": None if block.xp == read_challenge(block.challenge)[1] else block.xp,
        "prof": None if block.proficiency == usual_proficiency else block.proficiency,
        **heroes.written(sheet.career),
        "player": sheet.player,
        "passive": sheet.passive,
        "notes": sheet.notes,
        **body_written(sheet),
        "hit-dice": str(block.hit_dice or ""),
        "init-bonus": block.initiative,
        "movement": block.speeds if block.speeds != f"{sheet.speed} ft." else None,
        "saves": _trained(block.saves, sheet.trained_saves),
        "skills": _trained(block.skills, sheet.trained_skills),
        "resist": _defences(block.resistances),
        "immune": _defences(block.immunities, block.condition_immunities),
        "vulnerable": _defences(block.vulnerabilities),
        "senses": block.senses,
        "languages": block.languages,
        "attacks": sheet.attacks,
        "bonus-actions": ", ".join(sheet.bonus_actions),
        "maneuvers": ", ".join(sheet.maneuvers),
        **_casting(block),
        # The classes give the level.
        **({"level": None} if sheet.career.classes else {}),
        "legendary": block.legendary_actions or None,
        "attack": [_attack(name, attack, sheet.weapon_qualities.get(name, ())) for name, attack in typed],
        **{key: _prose(block.abilities, section) for section, key in SECTION_KEYS.items()},
    }


def _trained(totals: Mapping[str, int], names: Iterable[str]) -> str:
    return ", ".join((*(f"{name} {total:+}" for name, total in totals.items()), *names))


def _defences(defences: tuple[Defence, ...], conditions: Iterable[str] = ()) -> str:
    return ", ".join(_defence_words(defences, conditions))


def _defence_words(defences: tuple[Defence, ...], conditions: Iterable[str] = ()) -> list[str]:
    words = (word for each in defences if each.types for word in (*each.types, *each.unless))
    return list(dict.fromkeys((*(_QUALIFIERS.get(word, word) for word in words), *conditions)))


def _casting(block: StatBlock) -> Written:
    """Only what the abilities' own text does not say, so that no figure stands twice."""

    def keys(casting: Spellcasting) -> Written:
        numbers = {"level": casting.level, "spell-dc": casting.dc, "spell-attack": casting.attack_bonus}
        lists = {"slots": ", ".join(map(str, casting.slots)), "spells": ", ".join(casting.prepared)}
        return {"caster": casting.ability, **numbers, **lists}

    said = keys(read_spellcasting(block.abilities) or Spellcasting())
    return {key: value for key, value in keys(block.spellcasting or Spellcasting()).items() if value != said[key]}


def _attack(name: str, attack: Attack, qualities: Iterable[str]) -> str:
    damage = " plus ".join(f"{part.dice} {part.type}".rstrip() for part in attack.damage)
    options = "thrown" if attack.ammunition == "thrown" else "" if attack.melee else "ranged"
    return " ".join(filter(None, (name, f"{attack.bonus:+}", damage, options, "spell" * attack.spell, *qualities)))


def _prose(abilities: tuple[Ability, ...], section: Section) -> list[str]:
    entries = (each for each in with_own_entries(abilities) if each.section == section and each.text)
    return [f"{heading_of(each)}. {each.text}" for each in entries]


_AS_GIVEN = {"type": "type", "xp": "xp", "hit-dice": "hit_dice", "senses": "senses", "languages": "languages"}
_NO_CASTING = Spellcasting()


def _read_prose(text: str, scope: Scope) -> tuple[str, str]:
    heading, rest = split_name(text)
    if not heading:
        raise NotUnderstood(f'"{shorten(text)}" must start with a name and a full stop, as in "Bite. Melee Weapon…"')
    return heading, rest


_PROSE = Kind('"NAME. TEXT"', _read_prose, verbatim=True)


class LondolonFormat(SheetFormat[LondolonSheet]):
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
        sheet = changed(own_sheet(sheet), summoned=False)
        unhurt = changed(sheet, status="up", hp=sheet.max_hp, taken=0, temp_hp=0, successes=0, failures=0)
        return changed(self.carried(unhurt, {}), used={}, ammo={})

    def unaffected(self, sheet: LondolonSheet) -> LondolonSheet:
        return own_sheet(sheet)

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
            "level": sheet.block.spellcasting.level if sheet.block.spellcasting and not sheet.block.challenge else None,
            "resist": _defence_words(sheet.block.resistances),
            "immune": _defence_words(sheet.block.immunities, sheet.block.condition_immunities),
            "vulnerable": _defence_words(sheet.block.vulnerabilities),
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
