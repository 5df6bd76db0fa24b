"""The Initiative pane: everyone, one to a row. Only the rows in view are worked out."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len

from rules.core.effects import rounds_left
from rules.core.encounter import CUNNING, PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.system import AnySystem
from rules.core.views import Health, bar
from tracker.ui.drawing import Piece, Row, box, fit, restyle, width_of, window, wrap_all
from tracker.views.order import listing

# No fight lasts longer, so a higher count of rounds says nothing.
_MOST_COUNTED = 99
_NOBODY: Sequence[Row] = (
    [(" Nobody is here yet.", "dim")],
    [],
    [(" * ", "accent"), ("adds a hero: ", "plain"), ("pc Aria", "dim")],
    [(" + ", "accent"), ("adds foes, and Tab lists them", "plain")],
    [(" n ", "accent"), ("starts the fight", "plain")],
)


def wanted_height(state: AnyEncounter) -> int:
    return 2 + (len(state.combatants) or len(_NOBODY))


def draw(system: AnySystem, state: AnyEncounter, selected: Sequence[Id], width: int, height: int) -> list[Row]:
    everyone = listing(state)
    if not everyone:
        return box("Initiative", wrap_all(_NOBODY, width - 2), width, height, pad=0)
    dead = _dead_foes(everyone, selected) if len(everyone) > height - 2 else set()
    everyone = [one for one in everyone if one.id not in dead]
    focus = next((index for index, one in enumerate(everyone) if selected and one.id == selected[-1]), 0)
    shown = window(len(everyone), focus, height - 2)
    rows = _rows(system, state, everyone[shown.start : shown.stop], selected, width - 2)
    beyond = [f"↑ {shown.start}" * bool(shown.start), f"↓ {len(everyone) - shown.stop}" * (shown.stop < len(everyone))]
    foot = "  ".join(filter(None, (f"{len(dead)} fallen" * bool(dead), *beyond)))
    return box("Initiative", rows, width, height, foot=foot, pad=0)


def _dead_foes(everyone: Sequence[AnyCombatant], selected: Collection[Id]) -> set[Id]:
    """Those who give up their rows when there are too few."""
    return {one.id for one in everyone if one.sheet.finished and one.side != PARTY and one.id not in selected}


def _rows(
    system: AnySystem, state: AnyEncounter, shown: Sequence[AnyCombatant], selected: Collection[Id], width: int
) -> list[Row]:
    ranks = [system.rank(state, one) for one in shown]
    healths = [system.health(one) for one in shown]
    marks = [_marks(system, state, one) for one in shown]
    tag_width = max((len(one.tag) for one in shown), default=0)
    rank_width = max(map(cell_len, ranks), default=0)
    figures_width = max((cell_len(health.figures) for health in healths), default=0)
    longest_name = max((cell_len(one.name) for one in shown), default=0)

    # What is left is shared out in order of need: a readable name, the marks, the whole name, then the bar.
    room = width - (tag_width + rank_width + bool(rank_width) + figures_width + 6)
    for_marks = min(max(map(width_of, marks), default=0), max(0, room - min(longest_name, 10)), 9)
    name_width = max(1, min(longest_name, room - for_marks))
    bar_width = min(10, room - name_width - max(for_marks, width // 5) - 1)
    if bar_width < 3 or not any(health.bar for health in healths):
        bar_width = 0

    rows: list[Row] = []
    for one, rank, health, mark in zip(shown, ranks, healths, marks, strict=True):
        absent = one.sheet.finished or bool(one.waiting)
        is_up = one.id == state.active
        row = [
            ("▶" if is_up else " ", "accent"),
            ("•" if one.id in selected and (len(selected) > 1 or not is_up) else " ", "accent"),
            (f"{one.tag:{tag_width}} ", "dim" if absent else "good" if one.side == PARTY else "warn"),
            (f"{rank:>{rank_width}} " if rank_width else "", "dim"),
            *fit([(_squeeze(one.name, name_width), "dim" if absent else "strong" if is_up else "plain")], name_width),
            *_gauge(health, bar_width, figures_width, absent=absent),
            *mark,
        ]
        rows.append(restyle(fit(row, width), "selected") if one.id in selected else row)
    return rows


def _squeeze(name: str, width: int) -> str:
    """Shorten a name, but keep the number that tells like monsters apart."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) <= width or not number.isdigit() or width < len(number) + 3:
        return name
    return "".join(text for text, _ in fit([(stem, "")], width - len(number))) + number


def _gauge(health: Health, bar_width: int, figures_width: int, *, absent: bool) -> list[Piece]:
    share = health.share
    tone = "dim" if absent or share is None else "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    pieces = [(" ", "plain")]
    if bar_width:
        gauge = " " * bar_width if share is None or not health.bar else bar(share, bar_width)
        filled = gauge.count("█")
        pieces += [("━" * filled, tone), (gauge[filled:].replace("░", "─") + " ", "border")]
    padding = " " * (figures_width - cell_len(health.figures))
    return [*pieces, (f"{padding}{health.figures} ", "plain" if bar_width and not absent else tone)]


def _marks(system: AnySystem, state: AnyEncounter, one: AnyCombatant) -> list[Piece]:
    groups: list[Row] = [system.marks(state, one)]
    if not one.sheet.finished:
        rounds = {effect.name: rounds_left(state, effect) for effect in one.effects if effect.listed}
        groups += [
            [(f"{name} {left}" if left and left <= _MOST_COUNTED else name, "warn")] for name, left in rounds.items()
        ]
    groups += [[(f"waits: {one.waiting}", "dim")]] if one.waiting else [[("hidden", "dim")]] if one.hidden else []
    if (one.auto or one.tactic != CUNNING) and not one.sheet.finished:
        groups += [[("auto", "dim")] * one.auto, [(one.tactic, "dim")] * (one.tactic != CUNNING)]
    return [piece for group in groups if group for piece in (*group, (" ", "plain"))][:-1]
