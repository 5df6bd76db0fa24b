"""A creature or a band as it would look in a fight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from rules.core import roster
from rules.core.encounter import AnyCombatant, Creature
from rules.core.library import transfer
from rules.core.library.creature_store import Band
from rules.core.rooms import described
from rules.core.system import AnySystem
from rules.core.views import Line
from tracker.ui.drawing import Row, box, inside, wrap


def creature_lines(system: AnySystem, creature: Creature) -> Sequence[Line]:
    play = transfer.offstage(system, system.initial_state())
    roster.enlist(play, [roster.draft_of(creature)])
    (one,) = play.state.combatants.values()
    return system.sheet_lines(play.state, one)


def band_lines(system: AnySystem, band: Band) -> Sequence[Line]:
    members = Counter((one.name, system.health(one).figures) for one in band.members)
    lines: list[Line] = [
        [(_counted(name, count), "strong"), (f"  {health}", "dim")] for (name, health), count in members.items()
    ]
    return [*lines, [], [(room, "plain")]] if (room := described(band.room)) else lines


def roll_call(combatants: Iterable[AnyCombatant]) -> str:
    return ", ".join(_counted(*each) for each in Counter(map(transfer.plain_name, combatants)).items())


def _counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


class Preview:
    """Lines in a box, a page at a time. Only as many are wrapped as are shown."""

    def __init__(self, title: str, lines: Sequence[Line]) -> None:
        self._title = title
        self._lines = lines
        self._page = 0

    def turn(self, by: int) -> None:
        self._page = max(0, self._page + by)

    def draw(self, width: int, height: int) -> list[Row]:
        room = max(1, height - 2)
        wrapped = (row for line in self._lines for row in wrap(line, inside(width)))
        rows = list(islice(wrapped, (self._page + 1) * room + 1))
        self._page = min(self._page, max(0, len(rows) - 1) // room)
        rows = rows[self._page * room :]
        foot = " ".join(["pgup"] * bool(self._page) + ["pgdn more"] * (len(rows) > room))
        return box(self._title, rows, width, height, foot=foot)
