"""A Foundry actor as a stat block."""

from collections.abc import Iterator

from rules.core.body import ABILITIES
from rules.core.errors import NotUnderstood
from rules.core.text import clean, shorten
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.fivebits import Record
from rules.londolon.reader.prose import one_line
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import SKILLS
from saves.importers import phrases
from saves.importers.base import Found, Noted, Source, place
from saves.importers.checks import read_draft
from saves.importers.foundry.activities import HEALING
from saves.importers.foundry.actor import Actor, identifier, skill_code
from saves.importers.foundry.items import Item
from saves.importers.heroes import Hero
from saves.importers.records import any_has, at, keyword, printed, read_records, whole

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_METALS = {"sil": "silvered", "ada": "adamantine"}
_ITEM_TYPES = (
    *("weapon", "feat", "spell", "equipment", "consumable", "class", "subclass", "race", "background"),
    *("tool", "loot", "container", "backpack", "facility"),
)
# Every legendary monster has these, and they say only what the rules do.
_BOILERPLATE = ("legendary-actions", "lair-actions", "regional-effects")


def recognises(source: Source) -> bool:
    """Other games' actors have hit points too, and some have scores, but none has these traits."""
    wanted = ("{0}.abilities.str", "{0}.attributes.hp", "{0}.traits.di|{0}.traits.dr|{0}.traits.weaponProf")
    return any(any_has(source, *(path.format(part) for path in wanted)) for part in ("system", "data"))


def read(source: Source) -> Iterator[Found]:
    return read_records(source, _found)


def _found(record: Record) -> list[Found]:
    if keyword(record["type"]) not in ("npc", "character"):
        raise NotUnderstood(f"it is a {shorten(clean(printed(record['type'])))}, and not a monster or a hero")
    actor = Actor({**_renamed(record), "items": list(map(_renamed, record.get("items") or ()))})
    found = read_draft(_draft(actor), _hero(actor) if actor.is_hero else None)
    doubts = dict.fromkeys(actor.unsolved, "this formula cannot be worked out, so it counts as 0")
    for item in (each for each in actor.items if each["type"] not in _ITEM_TYPES):
        doubts[printed(item.get("name"))] = "this kind of item is not known, so it is left out"
    return [*found, *(Noted(place(one_line(actor.name), what), why) for what, why in doubts.items())]


def _renamed(document: Record) -> Record:
    """Before its version 10, Foundry called `system` `data`."""
    return {"system": document.get("data"), **document, "type": keyword(document.get("type"))}


def _draft(actor: Actor) -> Draft:
    system, kind = actor.system, at(actor.system, "details.type")
    movement, senses = at(system, "attributes.movement") or {}, at(system, "attributes.senses") or {}
    feet = {way: actor.number(movement.get(way)) for way in phrases.MOVEMENTS}
    ranges = {sense: actor.number(senses.get(sense) or at(senses, f"ranges.{sense}")) for sense in phrases.SENSES}
    size, unit = printed(at(system, "traits.size")), "m" if movement.get("units") == "m" else "ft."
    initiative = actor.modifier(at(system, "attributes.init.ability") or "dex") + actor.figure("attributes.init.bonus")
    return Draft(
        name=actor.name,
        kind=f"{_SIZES.get(size, size)} {printed(at(kind, 'value') if isinstance(kind, dict) else kind) or 'humanoid'}",
        ac=str(actor.armour_class() or ""),
        hp=f"{actor.hit_points()} ({printed(at(system, 'attributes.hp.formula'))})",
        current_hp=printed(at(system, "attributes.hp.value")) if actor.is_hero else "",
        speed=phrases.speeds(feet, unit, hover=bool(movement.get("hover")))
        if any(feet.values()) or not actor.is_hero
        else "",
        scores=[str(actor.score(each)) * (at(system, f"abilities.{each}.value") is not None) for each in ABILITIES],
        initiative=str(initiative),
        saves=printed(
            {ability: actor.modifier(ability) + more for ability in ABILITIES if (more := _save(actor, ability))}
        ),
        skills=printed({name: actor.modifier(SKILLS[name]) + more for name in SKILLS if (more := _skill(actor, name))}),
        vulnerabilities=_traits(actor, "dv"),
        resistances=_traits(actor, "dr"),
        immunities=_traits(actor, "di"),
        condition_immunities=_traits(actor, "ci"),
        senses=printed([phrases.distances(ranges, unit), senses.get("special")]),
        languages=_traits(actor, "languages").replace(";", ",").title(),
        challenge="" if actor.is_hero else printed(at(system, "details.cr")),
        proficiency=str(actor.proficiency),
        legendary=f"{actor.figure('resources.legact.max') or ''} legendary actions",
        entries=_entries(actor),
        hero=actor.is_hero,
    )


def _save(actor: Actor, ability: str) -> int:
    """What is added to the ability's modifier."""
    trained = actor.proficiency * actor.figure(f"abilities.{ability}.proficient")
    return trained + actor.figure(f"abilities.{ability}.bonuses.save") + actor.figure("bonuses.abilities.save")


def _skill(actor: Actor, name: str) -> int:
    path = f"skills.{skill_code(name)}"
    trained = actor.number(f"({at(actor.system, f'{path}.value') or 0}) * @prof")
    return trained + actor.number(at(actor.system, f"{path}.bonuses.check"), actor.modifier(SKILLS[name]))


def _traits(actor: Actor, key: str) -> str:
    held = at(actor.system, f"traits.{key}") or {}
    listed, bypasses = held.get("value") or [], held.get("bypasses") or ()
    physical = [kind for kind in listed if kind in _PHYSICAL] if bypasses else []
    metals = " or ".join(metal for code, metal in _METALS.items() if code in bypasses)
    qualifier = f"from {'nonmagical ' * ('mgc' in bypasses)}attacks" + f" that aren't {metals}" * bool(metals)
    plain = [kind for kind in listed if kind not in (*physical, *HEALING)]
    return printed([*plain, physical and f"{printed(physical)} {qualifier}", held.get("custom")], "; ")


def _entries(actor: Actor) -> list[Entry]:
    if actor.is_hero:
        weapons = sorted(actor.of_type("weapon"), key=lambda each: not each["system"].get("equipped"))
        return list({entry.heading: entry for entry in (Item(actor, each).entry() for each in weapons)}.values())
    items = ((each, Item(actor, each)) for each in actor.of_type("feat", "weapon", "equipment", "consumable"))
    entries = [
        item.entry()
        for stored, item in items
        if (stored["type"] in ("feat", "weapon") or item.attacks) and identifier(stored) not in _BOILERPLATE
    ]
    is_told = any("spellcasting" in entry.heading.lower() for entry in entries)
    return entries if is_told or not actor.of_type("spell") else [*entries, _spellcasting(actor)]


def _casting_method(spell: Record) -> str:
    return printed(at(spell, "system.method") or at(spell, "system.preparation.mode"))


def _spellcasting(actor: Actor) -> Entry:
    def head(spell: Record) -> str:
        level = whole(spell["system"].get("level"))
        if _casting_method(spell) in ("atwill", "innate"):
            return phrases.daily_list(actor.number(at(spell, "system.uses.max")))
        slots = actor.figure(f"spells.spell{level}.override") or actor.figure(f"spells.spell{level}.value")
        return phrases.level_list(level, slots)

    spells = [(head(each), each["name"]) for each in actor.of_type("spell")]
    dc, bonus = actor.look_up("attributes.spell.dc"), actor.look_up("attributes.spell.attack")
    return phrases.spellcasting("Spellcasting", spells, ability=actor.caster or "int", dc=dc, bonus=bonus)


def _hero(actor: Actor) -> Hero:
    def is_prepared(spell: Record) -> bool:
        return bool(at(spell, "system.prepared") or at(spell, "system.preparation.prepared"))

    spells = actor.of_type("spell")
    books = [each for each in spells if each["system"].get("level") and _casting_method(each) in ("prepared", "spell")]
    # A class that knows its spells, and prepares none, may have none of them ticked.
    unready = [each for each in books if not is_prepared(each)] if any(map(is_prepared, books)) else []
    return Hero(
        classes=[(each["name"], whole(each["system"]["levels"])) for each in actor.classes],
        subclasses=[each["name"] for each in actor.of_type("subclass")],
        race=printed([each["name"] for each in actor.of_type("race")] or at(actor.system, "details.race")),
        features=[Item(actor, each).entry() for each in actor.of_type("feat")],
        spells=[each["name"] for each in spells if each not in unready],
        caster=actor.caster if spells else "",
        passive=10 + actor.modifier("wis") + _skill(actor, "perception") + actor.figure("skills.prc.bonuses.passive"),
        temp_hp=actor.figure("attributes.hp.temp"),
    )
