"""What the Initiative, Combatant and budget panes show."""

from collections.abc import Iterator

from rules.core.body import ABILITIES, body_health
from rules.core.dice import sum_of
from rules.core.effects import effect_line
from rules.core.engagement import engaged_with
from rules.core.features.vocabulary import Vocabulary
from rules.core.text import listed
from rules.core.views import NO_BREAK, SHORTCUT_KEYS, Line, Span, glued, pips, spaced
from rules.orlandia.mechanics.armour import armour_class, stances
from rules.orlandia.mechanics.attack import weapon_force, weapon_skill
from rules.orlandia.mechanics.conditions import GRAPPLED, PINNED, meaning
from rules.orlandia.mechanics.holds import held_by, holders
from rules.orlandia.mechanics.weapons import dropped, routine, strikes_left
from rules.orlandia.options import KNOCK_OUT
from rules.orlandia.state import FREE_ACTIONS, TRAITS, UP, Attack, Fighter, State
from rules.orlandia.verbs.magic import MASTERY
from rules.orlandia.verbs.movement import hampered_by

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
    shown = (each for each in one.effects if each.listed)
    return [
        _summary(one),
        *_armour_lines(state, one),
        *_contact_lines(state, one),
        *(_attack_line(one, place, attack) for place, attack in enumerate(sheet.attacks)),
        *(effect_line(Vocabulary(), state, effect, meaning(state, effect.name)) for effect in shown),
        *_details(one),
    ]


def _summary(one: Fighter) -> Line:
    sheet = one.sheet
    if sheet.profession:
        rank = f"{sheet.profession.capitalize()} {sheet.rank if sheet.rank_is_known else '?'}"
    else:
        rank = f"{'Level' if one.hero else 'HD'} {sheet.rank if sheet.rank_is_known else '?'}"
    bth = f"{sheet.base_to_hit(hero=one.hero):+}" if sheet.bth_is_known or not one.hero else "?"
    return [(rank, "strong"), (f"  BtH{NO_BREAK}{bth}  {sheet.size.capitalize()}  {sheet.speed}{NO_BREAK}ft", "plain")]


def _armour_lines(state: State, one: Fighter) -> Iterator[Line]:
    melee, ranged = (armour_class(one, ranged=each) for each in (False, True))
    armour = "AC ?" if melee is None else f"AC {melee} melee, {ranged} ranged"
    health = body_health(one.sheet).figures
    hit_points = f"  HP{NO_BREAK}{health}" if one.sheet.hp is not None else f"  {health}"
    yield [(armour, "strong" if melee == ranged == one.sheet.ac else "warn"), (hit_points, "plain")]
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


def _attack_line(one: Fighter, place: int, attack: Attack) -> Line:
    to_hit = sum_of(weapon_skill(one, attack))
    damage = attack.damage.plus(sum_of(weapon_force(one, attack)))
    traits = [trait for trait in TRAITS if getattr(attack, trait)] + [attack.damage_type] * bool(attack.damage_type)
    times = f" ×{attack.times}" if attack.times > 1 else ""
    return [
        (f"{SHORTCUT_KEYS[place]} " if place < len(SHORTCUT_KEYS) else "  ", "accent"),
        (f"{attack.name}{times}", "strong"),
        (f" {to_hit:+} {damage}", "plain"),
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
    moved: Span = f"  Moved{NO_BREAK}{budget.moved}/{one.sheet.speed}{NO_BREAK}ft", "plain"
    lines: list[Line] = [[*choice, _gauge("Simple", budget.simple)], [_gauge("Free", budget.free, FREE_ACTIONS), moved]]
    if left := [one.sheet.attacks[place].name for place in strikes_left(one, budget)]:
        lines.append([(f"Still to strike: {', '.join(left)}", "accent")])
    if budget.normal and held_by(state, one.id, PINNED):
        lines.append([("The pin takes the Normal action", "warn")])
    if hamper := hampered_by(state, one):
        lines.append([(f"No charge {hamper}", "warn")])
    return lines
