"""What the panes show of one character."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.dice import sum_of
from rules.core.language import names
from rules.core.text import listed, quote
from rules.core.verbs import Verb
from rules.core.views import SHORTCUT_KEYS, Health, Line, Offer, Span, Tone, glued, pips, spaced
from rules.hippogryph.mechanics import hero_points, skills, turns
from rules.hippogryph.mechanics.skills import ATTRIBUTES, bonuses
from rules.hippogryph.mechanics.words import WORDS
from rules.hippogryph.state import SEVERITIES, TRACKS, Approach, Fighter, HippogryphSheet, State, Track
from rules.hippogryph.verbs import actions, movement, story

_GLYPHS = {"physical": ("■", "□"), "mental": ("●", "○")}
_MOST_BOXES_DRAWN = 6
_USUAL_BOXES = 4
_MOST_ELEMENT_ROWS = 3
_MOST_TAGS = 10
_LONGEST_UNBROKEN = 32


def together(text: str) -> str:
    return glued(text) if len(text) <= _LONGEST_UNBROKEN else text


def marked_boxes(track: Track, count: int) -> str:
    glyph = _GLYPHS[track][0]
    return glyph * count if count <= _MOST_BOXES_DRAWN else f"{glyph}{count}"


def drawn(sheet: HippogryphSheet, track: Track) -> str:
    boxes, (marked, free) = sheet.boxes(track), _GLYPHS[track]
    if boxes.size > _MOST_BOXES_DRAWN:
        return "".join(f"{glyph}{count}" for glyph, count in ((marked, boxes.marked), (free, boxes.free)) if count)
    return marked * boxes.marked + free * boxes.free or "-"


def health(member: Fighter) -> Health:
    sheet = member.sheet
    complications, share = any(each.severity for each in sheet.elements), sheet.share_left
    if sheet.finished:
        words = "out"
    else:
        words = "hurt" if complications else "fresh" if share == 1 else "strained" if share > 1 / 3 else "faltering"
    # The pane aligns figures on the right, so padding the second track sets both in columns.
    return Health(share, f"{drawn(sheet, 'physical')} {drawn(sheet, 'mental'):{_USUAL_BOXES}}", words, bar=False)


def rank(state: State, member: Fighter) -> str:
    if not state.round or not turns.takes_turns(member):
        return ""
    return "now" if member.id == state.active else "done" if member.id in state.acted else "pick"


def _troubles(sheet: HippogryphSheet) -> list[Span]:
    """What has happened to them in plain sight: complications, then advantages."""
    spans: list[Span] = [(each.name, "bad") for each in sheet.elements if each.severity]
    return spans + [(each.name, "warn") for each in sheet.elements if not each.lasting]


def public_marks(member: Fighter) -> Line:
    return [] if member.sheet.finished else spaced(_troubles(member.sheet), ", ")


def marks(member: Fighter) -> Line:
    if member.sheet.finished:
        return [("out", "bad")]
    if hero_points.uses_pool(member):
        return public_marks(member)
    troubles = public_marks(member)
    return [(f"◆{member.sheet.hero_points}{' ' * bool(troubles)}", "accent"), *troubles]


def _added(sheet: HippogryphSheet, traits: Sequence[str]) -> str:
    added = bonuses(sheet, traits)
    return f"{sum_of(added):+} {', '.join(name for name, _ in added)}".rstrip()


def _attack_label(sheet: HippogryphSheet, approach: Approach) -> str:
    return f"{'Mental attack' if approach.mental else 'Attack'} {_added(sheet, approach.traits)}"


def _points_line(state: State, member: Fighter) -> Line:
    label = "Guide's pool" if hero_points.uses_pool(member) else "Hero points"
    owed = state.scene.owed.count(member.id)
    line: list[Span] = [(f"{label} ", "dim"), (f"◆{hero_points.points_of(state, member)}", "accent")]
    line += [(f" and {owed} owed", "dim")] * bool(owed)
    unscathed = len(member.sheet.free_slots()) == len(SEVERITIES)
    return [*line, (f"  {together('No complications')}", "dim")] if unscathed else line


def _complication_lines(sheet: HippogryphSheet) -> list[Line]:
    taken = [each for severity in SEVERITIES if (each := sheet.complication(severity))]
    lines: list[Line] = [[(f"{each.severity.capitalize()} ", "dim"), (each.name, "bad")] for each in taken]
    if taken and (slots := sheet.free_slots()):
        lines.append([(f"Room for {listed(slots)}", "dim")])
    return lines


def _labelled(*pairs: tuple[str, str], tone: Tone) -> Line:
    spans: list[Span] = []
    for label, value in pairs:
        spans += [(f"{'  ' * bool(spans)}{label} ", "dim"), (value, tone)]
    return spans


def sheet_lines(state: State, member: Fighter) -> list[Line]:
    """Who they are comes before their numbers."""
    sheet = member.sheet
    ratings = [(short.capitalize(), value) for short in ATTRIBUTES if (value := sheet.attributes.get(short))]
    own = [each for each in sheet.elements if not each.severity]
    told: list[Span] = [(together(f'"{each.name}"'), "good" if each.lasting else "warn") for each in own]
    lines: list[Line] = [
        [("Out of the scene", "bad")] if sheet.finished else [],
        *([[span] for span in told] if len(told) <= _MOST_ELEMENT_ROWS else [spaced(told, " ")]),
        _labelled(*((track.capitalize(), drawn(sheet, track)) for track in TRACKS), tone="strong"),
        _labelled(("Temporary", str(sheet.temp_hp)), tone="good") if sheet.temp_hp else [],
        *_complication_lines(sheet),
        _points_line(state, member),
        spaced((together(f"{name} {value:+}"), "plain") for name, value in (*ratings, *sheet.skills.items())),
    ]
    lines += [[(f"{offer.key} ", "accent"), (offer.label, "plain")] for offer in shortcuts(state, member)]
    lines += [
        _labelled(
            ("Defend", _added(sheet, sheet.defence)),
            ("Mental", _added(sheet, sheet.defends_with("mental"))),
            tone="plain",
        )
    ]
    lines += effects.rule_lines(WORDS, state, member)
    return [line for line in lines if line]


def budget_lines(state: State, member: Fighter) -> list[Line]:
    left = turns.has_action(state, member)
    lines: list[Line] = [[("Action ", "dim"), (pips(left, 1), "good" if left else "dim"), ("  Defend is free", "dim")]]
    if state.round and member.id == state.active:
        if waiting := turns.yet_to_act(state):
            tags = ", ".join(one.tag for one in waiting[:_MOST_TAGS]) + " …" * (len(waiting) > _MOST_TAGS)
            lines.append([("Hands off to ", "dim"), (tags, "accent")])
        else:
            lines.append([("Hands off to ", "dim"), (f"anyone, for round {state.round + 1}", "accent")])
    return lines


def can_afford(state: State, member: Fighter, action: Verb) -> bool:
    if not turns.in_scene(member):
        return False
    if action is actions.defend_:
        contest = state.scene.open_roll
        return contest is not None and contest.actor.who != member.id
    if state.scene.pending:
        return False
    if action is movement.move:
        ways = [(zone,) for zone in state.field.neighbours.get(member.zone, ())]
        return any(not (state.round and movement.objection(state, member, way)) for way in ways)
    return action is story.concede or not state.round or (member.id == state.active and turns.has_action(state, member))


def shortcuts(state: State, member: Fighter) -> list[Offer]:
    who, sheet = names.reference(state, member), member.sheet
    return [
        Offer(
            key,
            _attack_label(sheet, each),
            f"{who}: attack using={quote(_typed(each.traits))}{' mental' if each.mental else ''} ",
            ready=False,
        )
        for key, each in zip(SHORTCUT_KEYS, skills.skilled_attacks(sheet), strict=False)
    ]


def _typed(traits: Sequence[str]) -> str:
    # A comma parts the list, and a skill is found by its start.
    return ",".join(trait.partition(",")[0] for trait in traits) or "none"
