"""The Combatant pane: a stat block with numbered abilities, and the commands behind their digits."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from rules.core import effects
from rules.core.body import ABILITIES
from rules.core.dice import sum_of
from rules.core.encounter import Effect
from rules.core.features.triggers import ON_USE
from rules.core.features.wording import describe
from rules.core.language import names
from rules.core.text import fold, quote
from rules.core.views import SHORTCUT_KEYS, Line, Offer, Span, glued, pips
from rules.londolon.magic import cost, srd_spells
from rules.londolon.magic.running import lasting_slot
from rules.londolon.magic.spell import Spell, casting_of, spell_attack, spell_dc
from rules.londolon.mechanics import abilities, budget, condition_rules, conditions, d20, resources
from rules.londolon.mechanics.attack_damage import listed_damage
from rules.londolon.mechanics.hp_events import death_saves
from rules.londolon.mechanics.pools import keys_read_by
from rules.londolon.mechanics.trait_words import ESCAPABLE
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import SKILLS, Ability, Damage, Inflicted, Limit, Save
from rules.londolon.state import Fighter, LondolonSheet, State

_SECTIONS = ("action", "bonus", "reaction", "legendary", "lair", "trait")


def _is_usable(ability: Ability) -> bool:
    if ability.origin:
        return not (abilities.is_passive(ability) or resources.is_for_resting(ability))
    if ability.section == "trait":
        is_used = (
            ability.limit or ability.save or (ability.healing and not ability.does) or ON_USE in (ability.does or "")
        )
        return bool(is_used) and "Spellcasting" not in ability.name
    return True


def numbered(sheet: LondolonSheet) -> list[tuple[str, Ability]]:
    """Abilities that can be used, each with its digit while digits last."""
    parents = {each.shares for each in sheet.block.abilities}
    usable = [each for each in sheet.block.abilities if (each.origin or each.name not in parents) and _is_usable(each)]
    usable.sort(key=lambda each: _SECTIONS.index(each.section))
    return [(SHORTCUT_KEYS[index : index + 1], each) for index, each in enumerate(usable)]


def _is_rolled(spell: Spell) -> bool:
    return bool(spell.amounts or spell.save or spell.attack or spell.does)


def _spread(spells: Iterable[Spell]) -> list[Spell]:
    """The first of each level from the highest down, then the second of each. Those with an amount lead."""
    seen: Counter[int | None] = Counter()

    def place(spell: Spell) -> tuple[int, int]:
        seen[spell.level] += 1
        return seen[spell.level], -(spell.level or 0)

    return sorted(sorted(spells, key=lambda each: not each.amounts), key=place)


def numbered_spells(sheet: LondolonSheet) -> list[tuple[str, Spell]]:
    """The digits that are left go to spells. If there are too few, they go to those with something to roll."""
    digits = SHORTCUT_KEYS[len(numbered(sheet)) :]
    spells = [srd_spells.find(name) for name in srd_spells.listed_spells(sheet)]
    if len(spells) > len(digits):
        best = _spread(filter(_is_rolled, spells))[: len(digits)]
        spells = [each for each in spells if each in best]
    return list(zip(digits, spells, strict=False))


def _takes_a_level(ability: Ability) -> bool:
    return bool(ability.origin) and "level" in keys_read_by(ability)


def _ability_command(state: State, one: Fighter, ability: Ability) -> str:
    name = quote(ability.name)
    if ability.section in ("legendary", "lair"):
        return f"{ability.section} {name} "
    if ability.attack:
        off_turn = state.round and not state.is_up(one.id) and ability.section == "action" and ability.attack.melee
        return f"attack with={name} {'opportunity ' if off_turn else ''}"
    if _takes_a_level(ability):
        return f"use {name} level="
    return "multiattack " if ability is budget.multiattack_of(one.sheet) else f"use {name} "


def shortcuts(state: State, one: Fighter) -> list[Offer]:
    actor, offers = names.reference(state, one), []
    for digit, ability in numbered(one.sheet)[: len(SHORTCUT_KEYS)]:
        inner = abilities.underlying(one.sheet, ability)
        aimed = inner.attack or inner.save or abilities.heals_others(inner) or budget.is_multiattack(inner)
        aimed = aimed or bool(ability.origin and ability.range is not None) or _takes_a_level(ability)
        offers.append(Offer(digit, ability.name, f"{actor}: {_ability_command(state, one, ability)}", not aimed))
    for digit, spell in numbered_spells(one.sheet):
        again = "again " if spell.again and lasting_slot(one, spell) is not None else ""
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
        return "; or ".join(map(budget.describe, ability.routines))
    said = []
    if attack := ability.attack:
        said.append(f"{attack.bonus:+} {_damage(listed_damage(one, attack))}".rstrip())
        said += _conditions(attack.inflicts, ability)
    if ability.save:
        said.append(_save(ability.save, ability))
    if ability.healing:
        said.append(f"heals {ability.healing}")
    return ", ".join(said)


def _cost(text: str) -> Span:
    return f" {glued(text)}", "dim"


def _how_often(ability: Ability, limit: Limit) -> str:
    if ability.origin and ability.shares:
        return f"{ability.spends} {ability.shares}" if ability.spends > 1 else ability.shares
    return f"a {limit.per}" if ability.origin else resources.notation(limit)


def ability_line(state: State, one: Fighter, digit: str, ability: Ability) -> Line:
    sheet = one.sheet
    ready = resources.is_ready(state, one, ability)
    line: list[Span] = [(f"{digit or '·'} ", "accent"), (ability.name, "strong" if ready else "dim")]
    if limit := resources.holder(sheet, ability).limit:
        left = resources.uses_left(sheet, ability) or 0
        line += [(f" {pips(left, limit.uses)}", "good" if left else "bad"), _cost(_how_often(ability, limit))]
    if gist := _gist(one, ability):
        line.append((f" {gist}", "plain" if ready else "dim"))
    if (ammo := resources.ammo_left(state, one, ability.name)) is not None:
        line.append((" " + glued(f"ammo {ammo}"), "dim" if ammo else "bad"))
    if ability.section not in ("action", "trait"):
        line.append(_cost(f"({ability.section}{f' ×{ability.cost}' if ability.cost > 1 else ''})"))
    return line


def daily_pips(sheet: LondolonSheet, name: str) -> str:
    most = casting_of(sheet).per_day.get(name)
    return "" if most is None else glued(f" {pips(resources.all_uses_left(sheet)[resources.innate_name(name)], most)}")


def _spell_gist(one: Fighter, spell: Spell, slot: int) -> str:
    sheet = one.sheet
    gist = _gist(one, spell.as_ability(sheet, slot)) or _damage(spell.damage(sheet, slot))
    if spell.attack and spell_dc(sheet) is None:
        gist = gist.replace("+0", "+?", 1)
    shots = spell.shots(sheet, slot)
    return f"{gist} ×{shots}" if shots > 1 else gist


def spell_line(one: Fighter, digit: str, spell: Spell) -> Line:
    sheet, slot = one.sheet, cost.usual_slot(one.sheet, spell)
    ready = not cost.is_spent(one, spell)
    level = f"L{slot}" if slot and not cost.is_innate(sheet, spell) else ""
    facts = [level, "conc" * spell.concentration, spell.cost * (spell.cost != "action")]
    line: list[Span] = [(f"{digit} ", "accent"), (spell.name, "strong" if ready else "dim")]
    line.append((daily_pips(sheet, fold(spell.name)), "good" if ready else "bad"))
    if gist := _spell_gist(one, spell, slot):
        line.append((f" {gist}", "plain" if ready else "dim"))
    return [*line, _cost(" ".join(filter(None, facts)))] if any(facts) else line


def _headline(state: State, one: Fighter) -> Line:
    sheet, most = one.sheet, condition_rules.hit_point_maximum(state, one)
    points = f"{sheet.hp}/{most}" if sheet.hp is not None else f"? ({sheet.taken} taken)" if sheet.taken else "?"
    return [
        *(("AC ", "dim"), ("?" if sheet.ac is None else str(condition_rules.armour_class(state, one)), "strong")),
        *(("  HP ", "dim"), (points, "strong"), (f"+{sheet.temp_hp}" if sheet.temp_hp else "", "good")),
        *(
            ("  Speed ", "dim"),
            (str(condition_rules.speed(state, one) if sheet.status == "up" else sheet.speed), "strong"),
        ),
    ]


def _reasons(state: State, one: Fighter) -> Iterator[Line]:
    """Why a figure of the headline is not the sheet's own."""
    shifts = {
        "AC": condition_rules.wards(state, one),
        "Max HP": condition_rules.maximum_shifts(state, one),
        "Speed": condition_rules.speed_shifts(state, one),
    }
    for figure, each in shifts.items():
        yield from _labelled(figure, (glued(f"{amount:+} {reason}") for reason, amount in each))


def _meaning(state: State, effect: Effect) -> str:
    source = "" if effect.source is None else state[effect.source].name
    escapable = effect.amount and (effect.name in (condition_rules.GRAPPLED, "restrained") or ESCAPABLE in effect.does)
    said = [
        f"while {source} concentrates" if effect.tie == conditions.ON_CONCENTRATION else "",
        f"by {source}" if source and effect.name in (condition_rules.GRAPPLED, "charmed", "frightened") else "",
        f"DC {effect.save[1]} {effect.save[0].title()} save ends it" if effect.save else "",
        f"escape DC {effect.amount}" if escapable else "",
        f"{effect.amount} stacks" if "stack" in effect.does or "modifier_lost" in effect.does else "",
        f"Stealth {effect.amount}" if effect.amount and effect.name == condition_rules.HIDING else "",
        f"level {effect.amount}" if effect.name == condition_rules.EXHAUSTION else "",
    ]
    return "; ".join(filter(None, said))


def _state_lines(state: State, one: Fighter) -> Iterator[Line]:
    sheet = one.sheet
    if sheet.status != "up":
        yield [(f"{sheet.status} {death_saves(sheet.vitals) if sheet.status == 'dying' else ''}".rstrip(), "bad")]
    if sheet.finished:
        return
    own_features = {fold(each.name) for each in sheet.block.abilities if each.origin}
    for effect in one.effects:
        if effect.name == condition_rules.CONCENTRATING:
            yield [
                (f"concentrating on {effect.tie or 'a spell'}", "accent"),
                (f" {effects.duration(state, effect)}", "dim"),
            ]
        elif effect.listed and effect.name in own_features:
            # Its rules are further down, with the feature, and here they would push the digits out of sight.
            yield [(effect.name, "warn"), (f" {effects.duration(state, effect)}", "dim")]
        elif effect.listed:
            yield effects.effect_line(WORDS, state, effect, _meaning(state, effect))
    if plan := sheet.readied:
        yield [(f"readied {plan.name or plan.kind}", "accent"), (f" {plan.trigger}", "dim")]


def _labelled(label: str, items: Iterable[str], separator: str = ", ") -> Iterator[Line]:
    if text := separator.join(filter(None, items)):
        yield [(f"{label} ", "dim"), (text, "plain")]


def _slot_line(sheet: LondolonSheet) -> Iterator[Line]:
    slots = enumerate(zip(resources.slots_left(sheet), casting_of(sheet).slots, strict=True), 1)
    yield from _labelled("Slots", (f"{level}:{pips(left, most)}" for level, (left, most) in slots if most), " ")


def _other_spells(sheet: LondolonSheet, shown: Collection[str]) -> Iterator[Line]:
    names = [name for name in srd_spells.listed_spells(sheet) if name not in shown]
    dc = spell_dc(sheet)
    numbers = [] if dc is None or shown else [glued(f"DC {dc}"), f"{spell_attack(sheet):+}"]
    yield from _labelled("Spells", (*numbers, *(f"{name}{daily_pips(sheet, name)}" for name in names)))


def _number_lines(state: State, one: Fighter) -> Iterator[Line]:
    sheet, block = one.sheet, one.sheet.block
    yield from _labelled("Resists", (each.text for each in block.resistances), "; ")
    yield from _labelled(
        "Immune", (*(each.text for each in block.immunities), ", ".join(block.condition_immunities)), "; "
    )
    yield from _labelled("Vulnerable", (each.text for each in block.vulnerabilities), "; ")
    yield [span for name in ABILITIES for span in _score(sheet, name)]
    saves = [name for name in ABILITIES if name in block.saves or name in sheet.trained_saves]
    yield from _labelled("Saves", (glued(f"{a.title()} {sum_of(d20.save_bonuses(one, a)):+}") for a in saves))
    yield from _labelled("Skills", (_skill(state, one, name) for name in (*block.skills, *sheet.trained_skills)))
    yield from _labelled("Attacks", [f"{sheet.attacks} in an action"] if sheet.attacks else ())
    yield from _labelled("Bonus actions", sheet.bonus_actions)
    yield from _labelled("Maneuvers", sheet.maneuvers)


def _score(sheet: LondolonSheet, name: str) -> tuple[Span, Span]:
    return (name.title(), "dim"), (f"{sheet.modifier(name):+} ", "plain")


def _skill(state: State, one: Fighter, name: str) -> str:
    if name not in SKILLS:
        return name
    return glued(f"{name.title()} {d20.check_throw(state, one, SKILLS[name], name).bonus:+}")


def _in_words(ability: Ability) -> str:
    if not ability.origin:
        return ability.text
    if ability.does:
        rules = describe(WORDS, ability.does)
        return f"{rules[:1].upper()}{rules[1:]}. {ability.text}".rstrip()
    return ability.text and f"By hand. {ability.text}"


def _career_line(sheet: LondolonSheet) -> Iterator[Line]:
    career = sheet.career
    classes = (f"{each.name}{each.subclass and f' ({each.subclass})'} {each.level}" for each in career.classes)
    if said := ", ".join(filter(None, (career.race, *classes, *career.styles))):
        yield [(said.capitalize(), "dim")]


def _resting_lines(sheet: LondolonSheet) -> Iterator[Line]:
    def counted(ability: Ability) -> str:
        left = resources.uses_left(sheet, ability)
        return glued(f"{ability.name} {pips(left or 0, ability.limit.uses)}" if ability.limit else ability.name)

    yield from _labelled("At rest", map(counted, filter(resources.is_for_resting, sheet.block.abilities)))


def _prose_lines(sheet: LondolonSheet) -> Iterator[Line]:
    block = sheet.block
    yield from _labelled("Moves", [block.speeds] if "," in block.speeds else ())
    yield from _labelled("Senses", [block.senses])
    yield from _labelled("Speaks", [block.languages])
    if block.type:
        yield from _labelled(sheet.size.capitalize(), [block.type, block.challenge and f"CR {block.challenge}"])
    if described := [(each.name, text) for each in block.abilities if (text := _in_words(each))]:
        yield []
        for name, text in described:
            yield [(f"{name}. ", "strong"), (text, "dim")]


def sheet_lines(state: State, one: Fighter) -> list[Line]:
    sheet = one.sheet
    usable, spells = numbered(sheet), numbered_spells(sheet)
    shown = {name for _, ability in usable for name in (ability.name, ability.origin and ability.shares)}
    traits = [
        each.name for each in sheet.section("trait") if each.name not in shown and not resources.is_for_resting(each)
    ]
    return [
        _headline(state, one),
        *_reasons(state, one),
        *_state_lines(state, one),
        *effects.feature_lines(WORDS, one),
        *(ability_line(state, one, digit, ability) for digit, ability in usable),
        *_slot_line(sheet),
        *(spell_line(one, digit, spell) for digit, spell in spells),
        *_other_spells(sheet, [fold(spell.name) for _, spell in spells]),
        *_labelled("Traits", (name for name in traits if "Spellcasting" not in name)),
        *_resting_lines(sheet),
        *_career_line(sheet),
        *_number_lines(state, one),
        *_prose_lines(sheet),
    ]
