"""What the Initiative, Combatant and budget panes show."""

from collections.abc import Iterator

from rules.core.body import ABILITIES, body_health
from rules.core.dice import sum_of
from rules.core.effects import reasons_line, rule_lines
from rules.core.engagement import engaged_with
from rules.core.features.query import change_to
from rules.core.text import listed
from rules.core.views import NO_BREAK, SHORTCUT_KEYS, Line, Span, glued, pips, spaced
from rules.orlandia import data
from rules.orlandia.mechanics import powers
from rules.orlandia.mechanics.armour import armour_class, at_ease, shifts, stances
from rules.orlandia.mechanics.attack import weapon_force, weapon_kinds, weapon_skill
from rules.orlandia.mechanics.conditions import GRAPPLED, PINNED, speed_of
from rules.orlandia.mechanics.holds import held_by, holders
from rules.orlandia.mechanics.weapons import dropped, routine, strikes_left
from rules.orlandia.mechanics.words import (
    HOUSE_FIGURES,
    WORDS,
)
from rules.orlandia.options import KNOCK_OUT
from rules.orlandia.state import FREE_ACTIONS, TRAITS, UP, Attack, Fighter, State
from rules.orlandia.verbs.magic import MASTERY
from rules.orlandia.verbs.movement import hampered_by
from rules.orlandia.views.reminders import shortcuts

_MOST_NAMED = 2


def marks(state: State, one: Fighter) -> Line:
    spans: list[Span] = [] if one.sheet.status == UP else [(one.sheet.status, "bad")]
    if one.sheet.finished:
        return spans
    if one.sheet.subdual:
        spans.append((f"{one.sheet.subdual} subdual", "warn"))
    if one.id in state.scene.delaying:
        spans.append(("delaying", "accent"))
    spans += [(stance.name, "dim") for stance, _ in stances(one)]
    return spaced(spans, " ")


def public_marks(one: Fighter) -> Line:
    """What anyone can see a foe doing."""
    return [(" ".join(stance.name for stance, _ in stances(one)), "dim")] if one.fighting and stances(one) else []


def sheet_lines(state: State, one: Fighter) -> list[Line]:
    sheet = one.sheet
    return [
        _summary(state, one),
        *_armour_lines(state, one),
        *_contact_lines(state, one),
        *(_attack_line(state, one, place, attack) for place, attack in enumerate(sheet.attacks)),
        *(_with_figures(state, line) for line in rule_lines(WORDS, state, one, data.load("conditions")["hints"])),
        *_magic_lines(state, one),
        *_details(one),
    ]


def _with_figures(state: State, line: Line) -> Line:
    """The options' numbers, in place of their names."""
    for word, option in HOUSE_FIGURES.items():
        line = [(text.replace(word, option.of(state)), tone) for text, tone in line]
    return line


def _magic_lines(state: State, one: Fighter) -> Iterator[Line]:
    """Powers and spells, each with its key while there are keys to give."""
    keys, uses = {offer.label: offer.key for offer in shortcuts(state, one)}, powers.uses_left(one)
    named = [(name, f" {uses[name]} left" if name in uses else "") for name in powers.usable(one)]
    named += [(spell.name, f" L{spell.level}") for spell in powers.prepared(one.sheet)]
    spans: list[Span] = []
    for name, detail in named:
        key = f"{keys[name]}{NO_BREAK}" if name in keys else ""
        spans += [("  " * bool(spans) + key, "accent"), (glued(name), "strong"), (glued(detail), "dim")]
    if spans:
        yield spans


def _summary(state: State, one: Fighter) -> Line:
    sheet = one.sheet
    if sheet.profession:
        rank = f"{sheet.profession.capitalize()} {sheet.rank if sheet.rank_is_known else '?'}"
    else:
        rank = f"{'Level' if one.hero else 'HD'} {sheet.rank if sheet.rank_is_known else '?'}"
    bth = f"{sheet.base_to_hit(hero=one.hero):+}" if sheet.bth_is_known or not one.hero else "?"
    return [
        (rank, "strong"),
        (f"  BtH{NO_BREAK}{bth}  {sheet.size.capitalize()}  {speed_of(state, one)}{NO_BREAK}ft", "plain"),
    ]


def _armour_lines(state: State, one: Fighter) -> Iterator[Line]:
    melee, ranged = (armour_class(state, one, kind) for kind in ("melee", "ranged"))
    armour = "AC ?" if melee is None else f"AC {melee} melee, {ranged} ranged"
    health = body_health(one.sheet).figures
    hit_points = f"  HP{NO_BREAK}{health}" if one.sheet.hp is not None else f"  {health}"
    yield [(armour, "strong" if melee == ranged == one.sheet.ac else "warn"), (hit_points, "plain")]
    if one.sheet.temp_hp:
        yield [(f"{one.sheet.temp_hp} temporary HP", "good")]
    close, far = (shifts(state, at_ease(one), (kind,)) for kind in ("melee", "ranged"))
    yield from (
        reasons_line("AC", close) if close == far else (*reasons_line("Melee", close), *reasons_line("Ranged", far))
    )
    yield from reasons_line("Speed", change_to(WORDS, state, "speed", one).shifts(one.sheet.speed))
    for stance, against in stances(one):
        change = f"{stance.melee:+}"
        if stance.melee != stance.ranged:
            change += f" melee, {stance.ranged:+} ranged" if stance.ranged else " melee"
        whom = "" if against is None else f" {state[against].name}"
        until = "this round" if stance.ends_with_round else "until next turn"
        yield [(f" {change} {stance.name}{whom}", "warn"), (f" {until}", "dim")]
    if one.sheet.subdual:
        yield [(f"{one.sheet.subdual} subdual", "warn"), (f" knocks out at {KNOCK_OUT.of(state)} HP", "dim")]


def _contact_lines(state: State, one: Fighter) -> Iterator[Line]:
    pinning, pinners = held_by(state, one.id, PINNED), holders(one, PINNED)
    evaders = [each for each in state.combatants.values() if any(against == one.id for _, against in stances(each))]
    relations = {
        "Pinning": pinning,
        "Holding": [each for each in held_by(state, one.id, GRAPPLED) if each not in pinning],
        "Pinned by": [state[who] for who in pinners],
        "Held by": [state[who] for who in holders(one, GRAPPLED) if who not in pinners],
        "Engaged with": engaged_with(state, one.id),
        "Evaded by": evaders,
    }
    for relation, others in relations.items():
        if others:
            names = listed(
                f"{each.name}{NO_BREAK}({each.tag})" if len(others) <= _MOST_NAMED else each.tag for each in others
            )
            yield [(f"{relation} ", "dim"), (names, "accent")]


def _attack_line(state: State, one: Fighter, place: int, attack: Attack) -> Line:
    kinds = weapon_kinds(one, attack, ranged=attack.ranged)
    aim, force = (change_to(WORDS, state, each, one, kinds=kinds).bonuses for each in ("attack", "damage"))
    to_hit = sum_of((*weapon_skill(one, attack), *aim))
    damage = attack.damage.plus(sum_of((*weapon_force(one, attack), *force)))
    reasons = ", ".join(dict.fromkeys(reason for reason, _ in (*aim, *force)))
    traits = [trait for trait in TRAITS if getattr(attack, trait)] + [attack.damage_type] * bool(attack.damage_type)
    times = f" ×{attack.times}" if attack.times > 1 else ""
    return [
        (f"{SHORTCUT_KEYS[place]} " if place < len(SHORTCUT_KEYS) else "  ", "accent"),
        (f"{attack.name}{times}", "strong"),
        (f" {to_hit:+} {damage}", "plain"),
        (reasons and f" with {reasons}", "warn"),
        (" dropped", "bad") if place == dropped(one) else (f" {' '.join(traits)}", "dim"),
    ]


def _details(one: Fighter) -> Iterator[Line]:
    sheet = one.sheet
    if sheet.special:
        yield [(sheet.special, "plain")]
    if sheet.attacks and len(strikes := routine(one, 0)) > 1:
        yield [("Routine: ", "dim"), (", ".join(sheet.attacks[place].name for place in strikes), "plain")]
    modifiers = [glued(f"{each.capitalize()} {sheet.modifier(each):+}") for each in ABILITIES if sheet.modifier(each)]
    if modifiers:
        yield [("  ".join(modifiers), "plain")]
    if sheet.primes:
        yield [("Primes ", "dim"), (" ".join(map(str.capitalize, sheet.primes)), "plain")]
    if sheet.spell_level is not None:
        quick = sheet.spell_level - MASTERY
        yield [(f"Spells to level {sheet.spell_level}", "plain"), (f", Normal to {quick}" if quick > 0 else "", "dim")]
    if sheet.slots:
        slots = enumerate(zip(sheet.slots_left, sheet.slots, strict=True), 1)
        yield [("Slots ", "dim"), ("  ".join(glued(f"{level} {pips(*count)}") for level, count in slots), "plain")]
    facts = (
        sheet.type.capitalize(),
        f"Ready {pips(sheet.readies_left, sheet.readies_a_day)}" if one.hero else "",
        f"Magic {sheet.magic:+}" if sheet.magic else "",
        f"Ward {sheet.ward:+}" if sheet.ward else "",
        f"{sheet.weight} lb" if sheet.weight else "",
    )
    if any(facts):
        yield [("  ".join(glued(fact) for fact in facts if fact), "dim")]


def _gauge(label: str, left: int, most: int = 1) -> Span:
    return f"{label}{NO_BREAK}{pips(left, most)}", "good" if left else "dim"


def budget_lines(state: State, one: Fighter) -> list[Line]:
    if not state.round:
        return [[("No budget applies outside a fight", "dim")]]
    budget = state.scene.budget(one.id)
    choice = [_gauge("Extended", budget.extended), (" or ", "dim"), _gauge("Normal", budget.normal), (" + ", "dim")]
    moved: Span = f"  Moved{NO_BREAK}{budget.moved}/{speed_of(state, one)}{NO_BREAK}ft", "plain"
    lines: list[Line] = [[*choice, _gauge("Simple", budget.simple)], [_gauge("Free", budget.free, FREE_ACTIONS), moved]]
    if left := [one.sheet.attacks[place].name for place in strikes_left(one, budget)]:
        lines.append([(f"Still to strike: {', '.join(left)}", "accent")])
    if budget.normal and held_by(state, one.id, PINNED):
        lines.append([("The pin takes the Normal action", "warn")])
    if hamper := hampered_by(state, one):
        lines.append([(f"No charge {hamper}", "warn")])
    return lines
