"""A sheet as the keys that would make it again."""

from collections.abc import Iterable, Mapping

from rules.core.library.scribe import Written, body_written
from rules.londolon.reader.challenge import proficiency_for, read_challenge
from rules.londolon.reader.printing import heading_of, with_own_entries
from rules.londolon.reader.spellcasting import read_spellcasting
from rules.londolon.sheet import LondolonSheet
from rules.londolon.statblock import Ability, Attack, Defence, Section, Spellcasting, StatBlock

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
    block = sheet.block
    typed = [(each.name, each.attack) for each in block.abilities if each.attack and not each.text]
    return {
        "type": block.type,
        "cr": block.challenge,
        "xp": None if block.xp == read_challenge(block.challenge)[1] else block.xp,
        "prof": None if block.proficiency == proficiency_for(block.challenge) else block.proficiency,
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
        "legendary": block.legendary_actions or None,
        "attack": [_attack(name, attack, sheet.weapon_qualities.get(name, ())) for name, attack in typed],
        **{key: _prose(block.abilities, section) for section, key in SECTION_KEYS.items()},
    }


def _trained(totals: Mapping[str, int], names: Iterable[str]) -> str:
    return ", ".join((*(f"{name} {total:+}" for name, total in totals.items()), *names))


def _defences(defences: tuple[Defence, ...], conditions: Iterable[str] = ()) -> str:
    words = (word for each in defences if each.types for word in (*each.types, *each.unless))
    return ", ".join(dict.fromkeys((*(_QUALIFIERS.get(word, word) for word in words), *conditions)))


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
    manner = "thrown" if attack.ammunition == "thrown" else "" if attack.melee else "ranged"
    return " ".join(filter(None, (name, f"{attack.bonus:+}", damage, manner, "spell" * attack.spell, *qualities)))


def _prose(abilities: tuple[Ability, ...], section: Section) -> list[str]:
    entries = (each for each in with_own_entries(abilities) if each.section == section and each.text)
    return [f"{heading_of(each)}. {each.text}" for each in entries]
