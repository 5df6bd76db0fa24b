"""CritterDB: a creature or a whole bestiary."""

from collections.abc import Iterator

from rules.core.body import ABILITY_NAMES
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import SKILLS, Section
from saves.importers import phrases
from saves.importers.base import Found, Source
from saves.importers.records import any_has, is_set, keyword, printed, read_records, whole

_SECTIONS: dict[str, Section] = {
    "additionalAbilities": "trait",
    "actions": "action",
    "bonusActions": "bonus",
    "reactions": "reaction",
    "legendaryActions": "legendary",
}


def recognises(source: Source) -> bool:
    return any_has(source, "stats.abilityScores", "stats.numHitDie")


def read(source: Source) -> Iterator[Found]:
    return read_records(source, _draft)


def _draft(record: Record) -> Draft:
    stats = record["stats"]
    scores, count = stats["abilityScores"], whole(stats["numHitDie"])
    modifiers = {name[:3]: phrases.modifier(scores[name]) for name in ABILITY_NAMES}
    dice = (
        f"{count}d{whole(stats['hitDieSize'])}" if stats.get("hitDieSize") else phrases.hit_dice(count, stats["size"])
    )

    def bonus(item: Record, ability: str) -> int:
        if item.get("value") is not None and not is_set(item.get("proficient")):
            return whole(item["value"])
        return modifiers.get(ability, 0) + whole(stats.get("proficiencyBonus")) * is_set(item.get("proficient"))

    saves = {each["ability"]: bonus(each, keyword(each["ability"])[:3]) for each in stats.get("savingThrows") or ()}
    skills = {each["name"]: bonus(each, SKILLS.get(keyword(each["name"]), "")) for each in stats.get("skills") or ()}
    return Draft(
        name=printed(record["name"]),
        kind=f"{printed(stats.get('size'))} {printed(stats.get('race'))}",
        ac=printed(stats["armorClass"]),
        hp=printed(stats.get("hitPointsStr")) or phrases.amount(dice, count * modifiers["con"]),
        speed=printed(stats.get("speed")),
        scores=[printed(scores[name]) for name in ABILITY_NAMES],
        saves=printed(saves),
        skills=printed(skills),
        vulnerabilities=printed(stats.get("damageVulnerabilities"), "; "),
        resistances=printed(stats.get("damageResistances"), "; "),
        immunities=printed(stats.get("damageImmunities"), "; "),
        condition_immunities=printed(stats.get("conditionImmunities")),
        senses=printed(stats.get("senses")),
        languages=printed(stats.get("languages")),
        challenge=printed(stats.get("challengeRating")),
        legendary=f"{printed(stats.get('legendaryActionsPerRound'))} legendary actions",
        entries=[
            Entry(printed(item.get("name")), printed(item.get("description")), section)
            for key, section in _SECTIONS.items()
            for item in stats.get(key) or ()
        ],
    )
