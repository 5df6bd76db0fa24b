"""Stepping through the turns that the autopilot has just played, with the field as it stood after each."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from rules.core.log import LogLine, narrate
from rules.solo.telling import Passage
from tracker.fight.screen import FightScreen
from tracker.panes import header
from tracker.panes.layout import Block, PaneLayout
from tracker.ui import bars
from tracker.ui.drawing import Row
from tracker.ui.stack import Screen

_BACK = ("left", "[", "backspace")
_OUT = ("escape", "ctrl+c", "q")


@frozen
class _Working:
    """One turn's whole log, dice and all, for the Log pane."""

    turn: Passage

    def backwards(self, last: int) -> Iterator[tuple[int, list[LogLine]]]:
        yield last, narrate(self.turn.before, self.turn.events)


class TurnByTurn(Screen):
    def __init__(self, fight: FightScreen, turns: Sequence[Passage]) -> None:
        super().__init__(fight.stack)
        self._fight = fight
        self._turns = turns
        self._index = 0

    def press(self, key: str) -> None:
        self._index = max(0, self._index + (-1 if key in _BACK else 1))
        if key in _OUT or self._index == len(self._turns):
            self.close()

    def draw(self, width: int, height: int) -> Sequence[Row]:
        game, turn = self._fight.game, self._turns[self._index]
        title = f"Turn {self._index + 1} of {len(self._turns)}"
        board = PaneLayout(
            system=game.system,
            state=turn.after,
            log_view=_Working(turn),
            step=len(game.timeline),
            selected=[who for who in turn.after.combatants if who == turn.who],
            extras=[Block(title, [[(line.text, line.tone)] for line in turn.lines()], urgent=True)],
        )
        return [
            header.header(self._fight.save.path.stem, game.system, turn.after, [(title, "accent")], width),
            *board.draw(width, height - 2),
            bars.hints([("enter", "next"), ("left", "back")], width, ("escape", "to the present")),
        ]
