"""The Combatant pane: a stat block with numbered abilities, the most useful lines first."""

from collections.abc import Iterable, Iterator

from rules.core import effects, names
from rules.core.body import ABILITIES
from rules.core.encounter import Effect
from rules.core.text import quote
from rules.core.views import Line, Offer, Span, pips
from rules.londolon import abilities, afflictions, conditions, d20, limits, routines, striking
from rules.londolon.sheet import Fighter, LondolonSheet, State
from rules.londolon.statblock import Ability, Damage, Save
from rules.londolon.vitals import death_saves

_DIGITS = "1234567890"
_SECTIONS = ("action", "bonus", "reaction", "legendary", "lair", "trait")


def _glued(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def numbered(sheet: LondolonSheet) -> list[tuple[str, Ability]]:
    """Abilities that can be used, each with its digit while digits last."""
    parents = {each.shares for each in sheet.block.abilities}
    usable = [
        each
        for each in sheet.block.abilities
        if each.name not in parents and (each.section != "trait" or each.limit or each.save or each.healing)
    ]
    usable.sort(key=lambda each: _SECTIONS.index(each.section))
    return [(_DIGITS[index : index + 1], each) for index, each in enumerate(usable)]


def shortcuts(state: State, one: Fighter) -> list[Offer]:
    actor = names.reference(state, one)
    offers = []
    for digit, ability in numbered(one.sheet)[: len(_DIGITS)]:
        inner = abilities.underlying(one.sheet, ability)
        command = f"use {quote(ability.name)} "
        if ability.section in ("legendary", "lair"):
            command = f"{ability.section} {quote(ability.name)} "
        elif ability.attack:
            off_turn = state.round and state.active != one.id and ability.section == "action" and ability.attack.melee
            command = f"attack with={quote(ability.name)} {'opportunity ' if off_turn else ''}"
        elif ability is routines.multiattack_of(one.sheet):
            command = "multiattack "
        aimed = bool(inner.attack or inner.save or inner.routines or inner.healing) or command == "multiattack "
        offers.append(Offer(digit, ability.name, f"{actor}: {command}", ready=not aimed))
    return offers


def _damage(parts: Iterable[Damage]) -> str:
    return " + ".join(_glued(f"{part.dice} {part.type}".rstrip()) for part in parts)


def _save(save: Save) -> str:
    brings = [_damage(save.damage), "half" * save.half, *(each.condition for each in save.inflicts)]
    return " ".join([_glued(f"DC {save.dc} {save.ability.title()}"), ", ".join(filter(None, brings))]).rstrip()


def _gist(one: Fighter, ability: Ability) -> str:
    if ability.routines:
        return "; or ".join(map(routines.describe, ability.routines))
    said = []
    if attack := ability.attack:
        said.append(f"{attack.bonus:+} {_damage(striking.listed_damage(one, attack))}".rstrip())
        said += [each.condition for each in attack.inflicts]
    if ability.save:
        said.append(_save(ability.save))
    if ability.healing:
        said.append(f"heals {ability.healing}")
    return ", ".join(said)


def _ability_line(state: State, one: Fighter, digit: str, ability: Ability) -> Line:
    sheet = one.sheet
    ready = limits.is_ready(state, one, ability)
    line: list[Span] = [(f"{digit or '·'} ", "accent"), (ability.name, "strong" if ready else "dim")]
    if limit := limits.holder(sheet, ability).limit:
        left = limits.uses_left(sheet, ability) or 0
        line += [
            (f" {pips(left, limit.uses)}", "good" if left else "bad"),
            (f" {_glued(limits.notation(limit))}", "dim"),
        ]
    if gist := _gist(one, ability):
        line.append((f" {gist}", "plain" if ready else "dim"))
    if (ammo := limits.ammo_left(state, one, ability.name)) is not None:
        line.append((" " + _glued(f"ammo {ammo}"), "dim" if ammo else "bad"))
    if ability.section not in ("action", "trait"):
        cost = f" ×{ability.cost}" if ability.cost > 1 else ""
        line.append((" " + _glued(f"({ability.section}{cost})"), "dim"))
    return line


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


def _spell_lines(sheet: LondolonSheet) -> Iterator[Line]:
    if (casting := sheet.block.spellcasting) is None:
        return
    slots = enumerate(zip(limits.slots_left(sheet), casting.slots, strict=True), 1)
    yield from _labelled("Slots", (f"{level}:{pips(left, most)}" for level, (left, most) in slots if most), " ")
    left = limits.all_uses_left(sheet)
    daily = [f"{name.lower()} {pips(left[name], most)}" for name, most in limits.innate_spells(sheet).items()]
    numbers = [f"DC {casting.dc}" if casting.dc else "", f"{casting.attack_bonus:+}" if casting.attack_bonus else ""]
    yield from _labelled("Spells", (*numbers, *casting.prepared, *casting.at_will, *daily))


def _number_lines(one: Fighter) -> Iterator[Line]:
    sheet, block = one.sheet, one.sheet.block
    yield from _labelled("Resists", (each.text for each in block.resistances), "; ")
    yield from _labelled(
        "Immune", (*(each.text for each in block.immunities), ", ".join(block.condition_immunities)), "; "
    )
    yield from _labelled("Vulnerable", (each.text for each in block.vulnerabilities), "; ")
    yield [span for name in ABILITIES for span in _score(sheet, name)]
    saves = [name for name in ABILITIES if name in block.saves or name in sheet.trained_saves]
    yield from _labelled(
        "Saves", (_glued(f"{a.title()} {sum(n for _, n in d20.save_bonuses(one, a)):+}") for a in saves)
    )
    yield from _labelled("Skills", (_skill(one, name) for name in (*block.skills, *sheet.trained_skills)))
    yield from _labelled("Attacks", [f"{sheet.attacks} in an action"] if sheet.attacks else ())
    yield from _labelled("Bonus actions", sheet.bonus_actions)
    yield from _labelled("Maneuvers", sheet.maneuvers)


def _score(sheet: LondolonSheet, name: str) -> tuple[Span, Span]:
    return (name.title(), "dim"), (f"{sheet.modifier(name):+} ", "plain")


def _skill(one: Fighter, name: str) -> str:
    if name not in d20.SKILLS:
        return name
    return _glued(f"{name.title()} {d20.check_throw(one, d20.SKILLS[name], name).bonus:+}")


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
    usable = numbered(one.sheet)
    shown = {ability.name for _, ability in usable}
    traits = [each.name for each in one.sheet.block.abilities if each.section == "trait" and each.name not in shown]
    return [
        _headline(one),
        *_state_lines(state, one),
        *(_ability_line(state, one, digit, ability) for digit, ability in usable),
        *_labelled("Traits", (name for name in traits if "Spellcasting" not in name)),
        *_spell_lines(one.sheet),
        *_number_lines(one),
        *_prose_lines(one.sheet),
    ]
