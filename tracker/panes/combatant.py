"""The Combatant pane: the selected combatant's sheet, a page at a time."""

from rules.core.encounter import AnyCombatant, AnyEncounter
from rules.core.system import AnySystem
from tracker.ui.drawing import Row, box, inside, wrap_all


def sheet_rows(system: AnySystem, state: AnyEncounter, combatant: AnyCombatant | None, width: int) -> list[Row]:
    return wrap_all(system.sheet_lines(state, combatant), inside(width)) if combatant else []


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
