"""The party view: every hero's figures in one table, over the fight."""

from collections.abc import Sequence

from rules.core.encounter import AnyEncounter
from rules.core.game import Game
from rules.core.system import AnySystem
from tracker.ui.drawing import Row, box, fit, inside, overlay, width_of, wrap
from tracker.ui.stack import Screen, ScreenStack

_WIDEST, _LONGEST_NAME = 100, 20
_MOVES = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 10, "pageup": -10}


def party_rows(system: AnySystem, state: AnyEncounter, width: int) -> list[Row]:
    """A heading, then each hero. A figure that is known of nobody has no column."""
    heroes = [one for one in state.present() if one.hero]
    figures = [system.party_figures(state, one) for one in heroes]
    columns = {
        heading: max(len(heading), *(len(each[heading]) for each in figures)) + 2
        for heading in figures[0]
        if any(each[heading] for each in figures)
    }
    name_width = min(_LONGEST_NAME, max(width_of([(one.name, "plain")]) for one in heroes))
    rows: list[Row] = [
        [(" " * (name_width + 3), "dim"), *((f"{name:>{room}}", "dim") for name, room in columns.items())]
    ]
    for one, own in zip(heroes, figures, strict=True):
        cells: Row = [(f"{own[heading] or '·':>{room}}", "plain") for heading, room in columns.items()]
        rows.append([(f"{one.tag:3}", "warn"), *fit([(one.name, "strong")], name_width), *cells])
        if notes := " · ".join(system.party_notes(one)):
            rows += [[("   ", "dim"), *row] for row in wrap([(notes, "dim")], width - 3)]
    return rows


class PartyView(Screen):
    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack)
        self._game = game
        self._top = 0

    def press(self, key: str) -> None:
        if key in _MOVES:
            self._top = max(0, self._top + _MOVES[key])
        else:
            self.close()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        box_width = min(width, _WIDEST)
        heading, *rows = party_rows(self._game.system, self._game.state, inside(box_width))
        room = max(1, min(len(rows), height - 5))
        self._top = min(self._top, len(rows) - room)
        foot = "↑↓ more · " * (room < len(rows)) + "any key closes"
        shown = box("Party", [heading, *rows[self._top : self._top + room]], box_width, room + 3, foot=foot, lit=True)
        return overlay(self.draw_beneath(width, height), shown, (width - box_width) // 2, 1)
