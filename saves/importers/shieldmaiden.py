"""Shieldmaiden's NPCs: one, a list, or an export that holds them."""

from collections.abc import Iterator

from rules.core.body import ABILITY_NAMES
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.challenge import proficiency_for
from rules.londolon.reader.fivebits import SECTIONS, Record
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import SKILLS, Section
from saves.importers import phrases
from saves.importers.base import Found, Source
from saves.importers.records import any_has, at, keyword, printed, read_records, whole

_NONMAGICAL = "non_magical_"
_ATTACKS = ("melee_weapon", "ranged_weapon", "spell_attack")


def recognises(source: Source) -> bool:
    own = ("harmless_key", "caster_ability", "legendary_count", *(f"{way}_speed" for way in phrases.MOVEMENTS))
    return any_has(source, "hit_points", "strength", "|".join(own))


def read(source: Source) -> Iterator[Found]:
    return read_records(source, _draft)


def _draft(npc: Record) -> Draft:
    challenge = printed(npc.get("challenge_rating"))
    proficiency = whole(npc.get("proficiency")) or proficiency_for(challenge)
    modifiers = {name[:3]: phrases.modifier(npc[name]) for name in ABILITY_NAMES}
    trained = [keyword(skill) for key in ("skills", "skills_expertise") for skill in npc.get(key) or ()]
    extra = {keyword(skill): more for skill, more in (npc.get("skill_modifiers") or {}).items()}
    skills = {
        skill: modifiers[SKILLS[skill]] + proficiency * trained.count(skill) + whole(extra.get(skill))
        for skill in (*trained, *extra)
    }
    return Draft(
        name=printed(npc["name"]),
        kind=f"{printed(npc.get('size'))} {printed(npc.get('type'))}",
        ac=printed(npc["armor_class"]),
        hp=f"{printed(npc['hit_points'])} ({printed(npc.get('hit_dice'))})",
        speed=phrases.speeds({way: npc.get(f"{way}_speed") for way in phrases.MOVEMENTS}),
        scores=[printed(npc[name]) for name in ABILITY_NAMES],
        saves=printed({name: modifiers[keyword(name)[:3]] + proficiency for name in npc.get("saving_throws") or ()}),
        skills=printed(skills),
        vulnerabilities=_defences(npc.get("damage_vulnerabilities") or []),
        resistances=_defences(npc.get("damage_resistances") or []),
        immunities=_defences(npc.get("damage_immunities") or []),
        condition_immunities=printed(npc.get("condition_immunities")),
        senses=phrases.distances({sense: at(npc, f"senses.{sense}.range") for sense in phrases.SENSES}),
        languages=printed(npc.get("languages")),
        challenge=challenge,
        proficiency=str(proficiency),
        legendary=f"{printed(npc.get('legendary_count'))} legendary actions",
        entries=[*_spells(npc), *(_entry(item, part) for key, part in SECTIONS.items() for item in npc.get(key) or ())],
    )


def _defences(listed: list[str]) -> str:
    types = list(map(keyword, listed))
    qualified = [kind.removeprefix(_NONMAGICAL) for kind in types if kind.startswith(_NONMAGICAL)]
    plain = printed([kind for kind in types if not kind.startswith(_NONMAGICAL)])
    return f"{plain}; {printed(qualified)} from nonmagical attacks" if qualified else plain


def _entry(item: Record, section: Section) -> Entry:
    recharge, cost = keyword(item.get("recharge")), whole(item.get("legendary_cost"))
    usages = [
        recharge and ("Recharges after a Short or Long Rest" if recharge == "rest" else f"Recharge {recharge}"),
        item.get("limit") and f"{item['limit']}/{item.get('limit_type') or 'day'}",
        cost > 1 and f"Costs {cost} Actions",
    ]
    text = printed(item.get("desc"))
    if not any(map(str.isdecimal, text)):
        text = " ".join((*(_rolled(item, each) for each in item.get("action_list") or ()), text))
    return Entry(printed(item["name"]) + "".join(f" ({usage})" for usage in usages if usage), text, section)


def _rolled(item: Record, action: Record) -> str:
    """What the app would roll, for an ability whose text gives no numbers."""
    kind, rolls = keyword(action.get("type")), action.get("rolls") or ()
    damage = " damage plus ".join(map(_damage, rolls))
    if kind == "save":
        half = any(keyword(roll.get("save_fail_mod")) in ("0.5", "0,5") for roll in rolls)
        return phrases.save_sentence(
            keyword(action.get("save_ability")), whole(action.get("save_dc")), damage, half=half
        )
    if kind not in _ATTACKS:
        return ""
    ranges = [whole(feet) for feet in printed(item.get("range")).split("/")] if kind != _ATTACKS[0] else []
    bonus, spell = whole(action.get("attack_bonus")), kind == "spell_attack"
    line = phrases.attack_line(bonus, reach=whole(item.get("reach")), ranges=ranges, spell=spell)
    return f"{line}. Hit: {damage} damage." if damage else f"{line}."


def _damage(roll: Record) -> str:
    dice = f"{count}d{whole(roll['dice_type'])}" if (count := whole(roll.get("dice_count"))) else ""
    kind = keyword(roll.get("damage_type")).removeprefix(_NONMAGICAL)
    return f"{phrases.amount(dice, whole(roll.get('fixed_val')))} {kind}"


def _spells(npc: Record) -> Iterator[Entry]:
    # The database turns a mapping by level into a list, and back, as its keys allow.
    held = npc.get("caster_spell_slots") or {}
    slots = {int(level): whole(count) for level, count in (enumerate(held) if isinstance(held, list) else held.items())}
    known = [(max(0, each["level"]), each["name"]) for each in (npc.get("caster_spells") or {}).values()]
    levelled = sorted([*known, *((level, "") for level, count in slots.items() if count)])
    lists = {
        "caster": [(phrases.level_list(level, slots.get(level, 0)), name) for level, name in levelled],
        "innate": [
            (phrases.daily_list(each["limit"]), each["name"]) for each in (npc.get("innate_spells") or {}).values()
        ],
    }
    for kind, spells in lists.items():
        if ability := npc.get(f"{kind}_ability"):
            yield phrases.spellcasting(
                "Spellcasting" if kind == "caster" else "Innate Spellcasting",
                spells,
                ability=ability,
                dc=whole(npc.get(f"{kind}_save_dc")),
                bonus=npc.get(f"{kind}_spell_attack"),
                level=whole(npc.get(f"{kind}_level")),
            )
