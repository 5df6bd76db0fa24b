"""The Combatant pane: a stat block with numbered abilities, the most useful lines first."""

from collections.abc import Collection, Iterable, Iterator

from rules.core import effects
from rules.core.body import ABILITIES
from rules.core.dice import sum_of
from rules.core.encounter import Effect
from rules.core.text import fold
from rules.core.views import Line, Span, glued, pips
from rules.londolon import afflictions, conditions, d20, limits
from rules.londolon.display import abilityview
from rules.londolon.magic import spellbook
from rules.londolon.magic.spell import casting_of, spell_attack, spell_dc
from rules.londolon.sheet import Fighter, LondolonSheet, State
from rules.londolon.vitals import death_saves


def _headline(one: Fighter) -> Line:
    sheet, most = one.sheet, conditions.hit_point_maximum(one)
    points = f"{sheet.hp}/{most}" if sheet.hp is not None else f"? ({sheet.taken} taken)" if sheet.taken else "?"
    return [
        *(("AC ", "dim"), ("?" if sheet.ac is None else str(conditions.armour_class(one)), "strong")),
        *(("  HP ", "dim"), (points, "strong"), (f"+{sheet.temp_hp}" if sheet.temp_hp else "", "good")),
        *(("  Speed ", "dim"), (str(conditions.speed(one) if sheet.status == "up" else sheet.speed), "strong")),
    ]


def _meaning(state: State, effect: Effect) -> str:
    rule = conditions.rule_of(effect)
    source = "" if effect.source is None else state[effect.source].name
    escapable = effect.amount and effect.name in (conditions.GRAPPLED, "restrained")
    said = [
        f"while {source} concentrates" if effect.tie == afflictions.ON_CONCENTRATION else "",
        f"by {source}" if source and effect.name in (conditions.GRAPPLED, "charmed", "frightened") else "",
        f"DC {effect.save[1]} {effect.save[0].title()} save ends it" if effect.save else "",
        f"escape DC {effect.amount}" if escapable else "",
        f"Stealth {effect.amount}" if effect.amount and effect.name == conditions.HIDING else "",
        rule.meaning if rule else "",
    ]
    return "; ".join(filter(None, said))


def _state_lines(state: State, one: Fighter) -> Iterator[Line]:
    sheet = one.sheet
    if sheet.status != "up":
        yield [(f"{sheet.status} {death_saves(sheet.vitals) if sheet.status == 'dying' else ''}".rstrip(), "bad")]
    if sheet.finished:
        return
    for effect in one.effects:
        if effect.name == conditions.CONCENTRATING:
            yield [
                (f"concentrating on {effect.tie or 'a spell'}", "accent"),
                (f" {effects.duration(state, effect)}", "dim"),
            ]
        elif effect.listed:
            yield effects.effect_line(state, effect, _meaning(state, effect))
    if plan := sheet.readied:
        yield [(f"readied {plan.name or plan.kind}", "accent"), (f" {plan.trigger}", "dim")]


def _labelled(label: str, items: Iterable[str], separator: str = ", ") -> Iterator[Line]:
    if text := separator.join(filter(None, items)):
        yield [(f"{label} ", "dim"), (text, "plain")]


def _slot_line(sheet: LondolonSheet) -> Iterator[Line]:
    slots = enumerate(zip(limits.slots_left(sheet), casting_of(sheet).slots, strict=True), 1)
    yield from _labelled("Slots", (f"{level}:{pips(left, most)}" for level, (left, most) in slots if most), " ")


def _other_spells(sheet: LondolonSheet, shown: Collection[str]) -> Iterator[Line]:
    names = [name for name in spellbook.listed_spells(sheet) if name not in shown]
    dc = spell_dc(sheet)
    numbers = [] if dc is None or shown else [glued(f"DC {dc}"), f"{spell_attack(sheet):+}"]
    yield from _labelled("Spells", (*numbers, *(f"{name}{abilityview.daily_pips(sheet, name)}" for name in names)))


def _number_lines(one: Fighter) -> Iterator[Line]:
    sheet, block = one.sheet, one.sheet.block
    yield from _labelled("Resists", (each.text for each in block.resistances), "; ")
    yield from _labelled(
        "Immune", (*(each.text for each in block.immunities), ", ".join(block.condition_immunities)), "; "
    )
    yield from _labelled("Vulnerable", (each.text for each in block.vulnerabilities), "; ")
    yield [span for name in ABILITIES for span in _score(sheet, name)]
    saves = [name for name in ABILITIES if name in block.saves or name in sheet.trained_saves]
    yield from _labelled("Saves", (glued(f"{a.title()} {sum_of(d20.save_bonuses(one, a)):+}") for a in saves))
    yield from _labelled("Skills", (_skill(one, name) for name in (*block.skills, *sheet.trained_skills)))
    yield from _labelled("Attacks", [f"{sheet.attacks} in an action"] if sheet.attacks else ())
    yield from _labelled("Bonus actions", sheet.bonus_actions)
    yield from _labelled("Maneuvers", sheet.maneuvers)


def _score(sheet: LondolonSheet, name: str) -> tuple[Span, Span]:
    return (name.title(), "dim"), (f"{sheet.modifier(name):+} ", "plain")


def _skill(one: Fighter, name: str) -> str:
    if name not in d20.SKILLS:
        return name
    return glued(f"{name.title()} {d20.check_throw(one, d20.SKILLS[name], name).bonus:+}")


def _prose_lines(sheet: LondolonSheet) -> Iterator[Line]:
    block = sheet.block
    yield from _labelled("Moves", [block.speeds] if "," in block.speeds else ())
    yield from _labelled("Senses", [block.senses])
    yield from _labelled("Speaks", [block.languages])
    if block.type:
        yield from _labelled(sheet.size.capitalize(), [block.type, block.challenge and f"CR {block.challenge}"])
    if described := [each for each in block.abilities if each.text]:
        yield []
        for each in described:
            yield [(f"{each.name}. ", "strong"), (each.text, "dim")]


def sheet_lines(state: State, one: Fighter) -> list[Line]:
    sheet = one.sheet
    usable, spells = abilityview.numbered(sheet), abilityview.numbered_spells(sheet)
    shown = {ability.name for _, ability in usable}
    traits = [each.name for each in sheet.section("trait") if each.name not in shown]
    return [
        _headline(one),
        *_state_lines(state, one),
        *(abilityview.ability_line(state, one, digit, ability) for digit, ability in usable),
        *_slot_line(sheet),
        *(abilityview.spell_line(one, digit, spell) for digit, spell in spells),
        *_other_spells(sheet, [fold(spell.name) for _, spell in spells]),
        *_labelled("Traits", (name for name in traits if "Spellcasting" not in name)),
        *_number_lines(one),
        *_prose_lines(sheet),
    ]
