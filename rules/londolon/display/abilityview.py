"""The numbered lines of the Combatant pane, and the commands behind their digits."""

from collections.abc import Iterable

from rules.core.language import names
from rules.core.text import fold, quote
from rules.core.views import SHORTCUT_KEYS, Line, Offer, Span, glued, pips
from rules.londolon import abilities, limits, routines, striking
from rules.londolon.magic import casting, slots, spellbook
from rules.londolon.magic.spell import Spell, casting_of, spell_dc
from rules.londolon.sheet import Fighter, LondolonSheet, State
from rules.londolon.statblock import Ability, Damage, Inflicted, Save

_SECTIONS = ("action", "bonus", "reaction", "legendary", "lair", "trait")


def _is_usable(ability: Ability) -> bool:
    if ability.section == "trait":
        return bool(ability.limit or ability.save or ability.healing) and "Spellcasting" not in ability.name
    return True


def numbered(sheet: LondolonSheet) -> list[tuple[str, Ability]]:
    """Abilities that can be used, each with its digit while digits last."""
    parents = {each.shares for each in sheet.block.abilities}
    usable = [each for each in sheet.block.abilities if each.name not in parents and _is_usable(each)]
    usable.sort(key=lambda each: _SECTIONS.index(each.section))
    return [(SHORTCUT_KEYS[index : index + 1], each) for index, each in enumerate(usable)]


def _is_rolled(spell: Spell) -> bool:
    return bool(spell.amounts or spell.save or spell.attack)


def numbered_spells(sheet: LondolonSheet) -> list[tuple[str, Spell]]:
    """The digits that are left go to spells. If there are too few, those with something to roll come first."""
    digits = SHORTCUT_KEYS[len(numbered(sheet)) :]
    spells = [spellbook.find(name) for name in spellbook.listed_spells(sheet)]
    if len(spells) > len(digits):
        best = sorted(filter(_is_rolled, spells), key=lambda each: not each.amounts)[: len(digits)]
        spells = [each for each in spells if each in best]
    return list(zip(digits, spells, strict=False))


def _ability_command(state: State, one: Fighter, ability: Ability) -> str:
    name = quote(ability.name)
    if ability.section in ("legendary", "lair"):
        return f"{ability.section} {name} "
    if ability.attack:
        off_turn = state.round and state.active != one.id and ability.section == "action" and ability.attack.melee
        return f"attack with={name} {'opportunity ' if off_turn else ''}"
    return "multiattack " if ability is routines.multiattack_of(one.sheet) else f"use {name} "


def shortcuts(state: State, one: Fighter) -> list[Offer]:
    actor, offers = names.reference(state, one), []
    for digit, ability in numbered(one.sheet)[: len(SHORTCUT_KEYS)]:
        inner = abilities.underlying(one.sheet, ability)
        aimed = inner.attack or inner.save or abilities.heals_others(inner) or routines.is_multiattack(inner)
        offers.append(Offer(digit, ability.name, f"{actor}: {_ability_command(state, one, ability)}", not aimed))
    for digit, spell in numbered_spells(one.sheet):
        again = "again " if spell.again and casting.lasting_slot(one, spell) is not None else ""
        offers.append(Offer(digit, spell.name, f"{actor}: cast {quote(spell.name)} {again}", ready=False))
    return offers


def _damage(parts: Iterable[Damage]) -> str:
    return " + ".join(glued(f"{part.dice} {part.type}".rstrip()) for part in parts)


def _conditions(inflicts: Iterable[Inflicted], ability: Ability) -> list[str]:
    """A spell may leave a condition of its own name, which says nothing."""
    return [each.condition for each in inflicts if each.condition != fold(ability.name)]


def _save(save: Save, ability: Ability) -> str:
    brings = [
        _damage(save.damage),
        "either way" if save.regardless else "half" * save.half,
        *_conditions(save.inflicts, ability),
    ]
    number = glued(f"DC {save.dc or '?'} {save.ability.title()}")
    return f"{number} {', '.join(filter(None, brings))}".rstrip()


def _gist(one: Fighter, ability: Ability) -> str:
    if ability.routines:
        return "; or ".join(map(routines.describe, ability.routines))
    said = []
    if attack := ability.attack:
        said.append(f"{attack.bonus:+} {_damage(striking.listed_damage(one, attack))}".rstrip())
        said += _conditions(attack.inflicts, ability)
    if ability.save:
        said.append(_save(ability.save, ability))
    if ability.healing:
        said.append(f"heals {ability.healing}")
    return ", ".join(said)


def _cost(text: str) -> Span:
    return f" {glued(text)}", "dim"


def ability_line(state: State, one: Fighter, digit: str, ability: Ability) -> Line:
    sheet = one.sheet
    ready = limits.is_ready(state, one, ability)
    line: list[Span] = [(f"{digit or '·'} ", "accent"), (ability.name, "strong" if ready else "dim")]
    if limit := limits.holder(sheet, ability).limit:
        left = limits.uses_left(sheet, ability) or 0
        line += [(f" {pips(left, limit.uses)}", "good" if left else "bad"), _cost(limits.notation(limit))]
    if gist := _gist(one, ability):
        line.append((f" {gist}", "plain" if ready else "dim"))
    if (ammo := limits.ammo_left(state, one, ability.name)) is not None:
        line.append((" " + glued(f"ammo {ammo}"), "dim" if ammo else "bad"))
    if ability.section not in ("action", "trait"):
        line.append(_cost(f"({ability.section}{f' ×{ability.cost}' if ability.cost > 1 else ''})"))
    return line


def daily_pips(sheet: LondolonSheet, name: str) -> str:
    most = casting_of(sheet).per_day.get(name)
    return "" if most is None else glued(f" {pips(limits.all_uses_left(sheet)[limits.innate_name(name)], most)}")


def _spell_gist(one: Fighter, spell: Spell, slot: int) -> str:
    sheet = one.sheet
    gist = _gist(one, spell.as_ability(sheet, slot)) or _damage(spell.damage(sheet, slot))
    if spell.attack and spell_dc(sheet) is None:
        gist = gist.replace("+0", "+?", 1)
    shots = spell.shots(sheet, slot)
    return f"{gist} ×{shots}" if shots > 1 else gist


def spell_line(one: Fighter, digit: str, spell: Spell) -> Line:
    sheet, slot = one.sheet, slots.usual_slot(one.sheet, spell)
    ready = not slots.is_spent(one, spell)
    level = f"L{slot}" if slot and not slots.is_innate(sheet, spell) else ""
    facts = [level, "conc" * spell.concentration, spell.cost * (spell.cost != "action")]
    line: list[Span] = [(f"{digit} ", "accent"), (spell.name, "strong" if ready else "dim")]
    line.append((daily_pips(sheet, fold(spell.name)), "good" if ready else "bad"))
    if gist := _spell_gist(one, spell, slot):
        line.append((f" {gist}", "plain" if ready else "dim"))
    return [*line, _cost(" ".join(filter(None, facts)))] if any(facts) else line
