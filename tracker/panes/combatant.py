"""The Combatant pane: the selected combatant's sheet, a page at a time."""

from collections.abc import Iterator

from rules.core.encounter import AnyCombatant, AnyEncounter
from rules.core.loot import counted
from rules.core.system import AnySystem
from rules.core.views import Line
from rules.core.xp import to_next_level
from tracker.ui.drawing import Row, box, inside, wrap_all


def sheet_rows(system: AnySystem, state: AnyEncounter, combatant: AnyCombatant | None, width: int) -> list[Row]:
    if combatant is None:
        return []
    # On its own turn, its note has a box.
    note = [[("Note ", "dim"), (combatant.note, "strong")]] if combatant.note and combatant.id != state.active else []
    return wrap_all([*note, *system.sheet_lines(state, combatant), *earnings(system, combatant)], inside(width))


def earnings(system: AnySystem, one: AnyCombatant) -> Iterator[Line]:
    if one.sheet.items:
        yield [("Carries ", "dim"), (", ".join(counted(one.sheet.items)), "plain")]
    if one.hero and one.sheet.xp:
        short = to_next_level(system, one)
        progress = "" if short is None else f", {short:,} to the next level" if short else ", enough for a level"
        yield [(f"{one.sheet.xp:,} XP", "plain"), (progress, "dim" if short else "good")]


def draw(
    combatant: AnyCombatant | None, rows: list[Row], page: int, keys: tuple[str, str], width: int, height: int
) -> list[Row]:
    if combatant is None:
        return box("Combatant", [], width, height)
    room = max(1, height - 2)
    pages = max(1, -(-len(rows) // room))
    page %= pages
    foot = f"{keys[0]} {page + 1}/{pages} {keys[1]}" if pages > 1 else ""
    return box(
        f"Combatant · {combatant.name} ({combatant.tag})", rows[page * room :], width, height, foot=foot, name="sheet"
    )
