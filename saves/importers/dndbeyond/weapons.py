"""A D&D Beyond character's weapons, as attacks of a stat block."""

from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.statblock import DAMAGE_TYPES
from saves.importers import phrases
from saves.importers.dndbeyond.character import Character, Custom, slug
from saves.importers.records import at, is_set, keyword, printed, whole

_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons"}
_RANGED = ("2", "ranged")


def attacks(character: Character) -> list[Entry]:
    """One for each name, those in hand first."""
    named: dict[str, Entry] = {}
    for item in sorted(character.items, key=lambda item: not is_set(item.get("equipped"))):
        if keyword(at(item, "definition.filterType")) == "weapon" and at(item, "definition.damage.diceString"):
            entry = _attack(character, item["definition"], item.get("id", ""))
            named.setdefault(entry.heading, entry)
    return list(named.values())


def _attack(character: Character, weapon: Record, item_id: object) -> Entry:
    properties = {keyword(each["name"]): each.get("notes") for each in weapon.get("properties") or ()}
    is_ranged, modifiers = keyword(weapon.get("attackType")) in _RANGED, weapon.get("grantedModifiers") or ()
    is_monks = is_set(weapon.get("isMonkWeapon")) and "Monk" in dict(character.levels.classes)
    usable = ["str", "dex"] if "finesse" in properties or is_monks else ["dex"] if is_ranged else ["str"]
    is_bound = any(is_set(character.by_hand(kind, item_id)) for kind in (Custom.PACT_WEAPON, Custom.HEX_WEAPON))
    if is_bound:
        usable += [each["subType"][:3] for each in character.modifiers if each["type"] == "replace-weapon-ability"]
    flat = max(map(character.modifier, usable))
    flat += sum(whole(each.get("value")) for each in modifiers if keyword(each["subType"]) == "magic")

    kinds = (_CATEGORIES.get(whole(weapon.get("categoryId")), ""), slug(weapon.get("type") or weapon["name"]))
    is_trained = is_bound or any(character.of("proficiency", kind) for kind in kinds)
    bonus = flat + character.levels.proficiency * is_trained + character.added_by_hand(item_id, Custom.HIT_BONUS)
    bonus += character.plus("weapon-attacks", f"{'ranged' if is_ranged else 'melee'}-weapon-attacks")
    line = phrases.attack_line(
        character.unless_set(Custom.HIT, item_id, bonus),
        reach=0 if is_ranged else 10 if "reach" in properties else 5,
        ranges=[whole(weapon.get(key)) for key in ("range", "longRange")] * (is_ranged or "thrown" in properties),
    )

    flat += character.added_by_hand(item_id, Custom.DAMAGE_BONUS)
    kind = keyword(weapon.get("damageType"))
    hit = f"{phrases.amount(weapon['damage']['diceString'], flat)} {kind} damage"
    if two_handed := properties.get("versatile"):
        hit += f", or {phrases.amount(two_handed, flat)} {kind} damage if used with two hands"
    extras = [each for each in modifiers if keyword(each["type"]) == "damage" and _extra(each)]
    hit += "".join(f" plus {_extra(each)}" for each in extras if not each.get("restriction"))
    hit += "".join(f". Also {_extra(each)}: {each['restriction']}" for each in extras if each.get("restriction"))
    return Entry(printed(character.by_hand(Custom.NAME, item_id)) or weapon["name"], f"{line}. Hit: {hit}.")


def _extra(modifier: Record) -> str:
    dice, kind = at(modifier, "dice.diceString") or at(modifier, "die.diceString"), keyword(modifier["subType"])
    return f"{phrases.amount(dice)} {kind} damage" if dice and kind in DAMAGE_TYPES else ""
