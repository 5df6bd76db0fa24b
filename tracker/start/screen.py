"""The start screen: resume a fight, begin one, or try a demo."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from pathlib import Path

from attrs import frozen

from rules.registry import all_systems
from saves import examples, recent
from saves.by_name import find_save
from saves.errors import DamagedSave
from saves.folders import new_save_path, typed_path
from saves.live_game import LiveGame
from saves.load import recover
from saves.next_week import next_week
from tracker.bestiary.actions import open_library
from tracker.fight.screen import Opener
from tracker.solo.setup import Setup
from tracker.ui import bars
from tracker.ui.drawing import Row, beside, blank, box, fit, inside, restyle, spread, window
from tracker.ui.menu import Item, Menu
from tracker.ui.prompt import Prompt
from tracker.ui.stack import Screen, ScreenStack

_BANNER = (
    "▄▀▀▀▄ █▀▀▀ █▀▀▀ █▀▀▀▄ ▄▀▀▀▄ █   █",
    "█▄▄▄█ █▄▄  █▄▄  █▄▄▄▀ █▄▄▄█ ▀▄ ▄▀",
    "█   █ █    █    █  ▀▄ █   █   █  ",
)
_WIDEST = 72
_MOVES = {"down": 1, "j": 1, "tab": 1, "up": -1, "k": -1}


@frozen
class _Entry:
    key: str
    label: str
    detail: str
    choose: Callable[[], object]


class StartScreen(Screen):
    def __init__(self, stack: ScreenStack, screen_for: Opener) -> None:
        super().__init__(stack)
        self._screen_for = screen_for
        self._saves = recent.recent_saves()[:9]
        self._recent = [
            _Entry(str(number), save.path.stem, _describe(save), partial(self._resume, save.path))
            for number, save in enumerate(self._saves, 1)
        ]
        library, importer = partial(open_library, stack), partial(open_library, stack, importing=True)
        choose_bundled = partial(self.choose_system, bundled=True)
        self._others = [
            _Entry("n", "New fight", "", partial(self.choose_system, "New fight", self._name_fight)),
            _Entry("d", "Demo", "a fight that is ready to play", partial(choose_bundled, "Demo", self._demo)),
            _Entry("s", "Solo", "against foes that run themselves", partial(self.choose_system, "Solo", self._solo)),
            _Entry(
                "a", "Adventure", "a solo delve, with a last foe", partial(self.choose_system, "Delve", self._delve)
            ),
            _Entry("v", "Replay", "a finished fight to watch", partial(choose_bundled, "Replay", self._replay)),
            _Entry("o", "Open", "a save from anywhere", self._ask_path),
            _Entry("b", "Bestiary", "browse and edit your library", partial(self.choose_system, "Bestiary", library)),
            _Entry("i", "Import", "your monsters and party", partial(self.choose_system, "Import", importer)),
            _Entry("q", "Quit", "", stack.quit),
        ]
        if self._saves:
            self._others.insert(0, _Entry("w", "Next week", "the same party, in a new save", self._next_week))
        self._entries = [*self._recent, *self._others]
        self._index = 0 if self._recent else 1
        self._damaged: DamagedSave | None = None

    def press(self, key: str) -> None:
        damaged, self._damaged = self._damaged, None
        if damaged and key == "c":
            self._resume(recover(damaged))
        elif key in _MOVES:
            self._index = (self._index + _MOVES[key]) % len(self._entries)
        elif key == "enter":
            self._entries[self._index].choose()
        elif key == "ctrl+c":
            self.stack.quit()
        elif entry := next((each for each in self._entries if each.key == key), None):
            entry.choose()

    def choose_system(self, title: str, then: Callable[[str], object], *, bundled: bool = False) -> None:
        """With `bundled`, only among those that come with example fights."""
        items = [
            Item(name, [(f"{name.capitalize():11} ", "strong"), (about, "dim")], partial(then, name))
            for name, about in all_systems().items()
            if not bundled or examples.has_script(name)
        ]
        self.stack.open(Menu(self.stack, title, items))

    def _name_fight(self, system: str) -> None:
        unnamed = f"Fight {date.today()}"

        def create(name: str) -> None:
            self.play(LiveGame(new_save_path(name or unnamed), system))

        self.stack.open(Prompt(self.stack, "Name the fight:", create, f'Enter alone calls it "{unnamed}"'))

    def _next_week(self) -> None:
        """From the save that is highlighted, or else the latest."""
        self.play(next_week(self._saves[self._index if self._index < len(self._saves) else 0].path))

    def _demo(self, system: str) -> None:
        self.play(examples.open_demo(system))

    def _solo(self, system: str) -> None:
        Setup(self.stack, self._screen_for, system).quick_fight()

    def _delve(self, system: str) -> None:
        Setup(self.stack, self._screen_for, system).muster()

    def _replay(self, system: str) -> None:
        from tracker.replay.screen import ReplayScreen

        self.stack.open(ReplayScreen.of_example(self.stack, self._screen_for, system))

    def _ask_path(self) -> None:
        def resume(typed: str) -> None:
            if typed:
                self._resume(find_save(str(typed_path(typed))))

        self.stack.open(Prompt(self.stack, "Open:", resume, "the name or path of a save"))

    def _resume(self, path: Path) -> None:
        try:
            self.play(LiveGame(path, create=False))
        except DamagedSave as damage:
            self._damaged = damage if damage.sound else None
            remedy = ("c", "copies the steps before it into a new save") if damage.sound else None
            self.stack.say(str(damage), "bad", remedy)

    def play(self, save: LiveGame) -> None:
        self.stack.open(self._screen_for(self.stack, save))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        column = min(width, _WIDEST)
        notice = bars.notice_rows(self.stack.notice, width)
        room = height - len(notice) - 1
        rows: list[Row] = []
        if room >= 20:
            rows += [[(line.center(column), "warn")] for line in _BANNER]
            rows += [[], [("A combat tracker for the table".center(column), "dim")], []]
        begin = self._box("Begin" if rows else "Affray", self._others, column, len(self._others))
        if self._recent:
            rows += self._box("Resume", self._recent, column, room - len(rows) - len(begin) - 2)
        rows += begin
        rows = beside(blank((width - column) // 2, len(rows)), rows)
        rows = [*blank(width, (room - len(rows)) // 3), *rows, *blank(width, room)][:room]
        return [*rows, *notice, bars.hints([("↑↓", "move"), ("enter", "choose")], width, ("q", "quit"))]

    def _box(self, title: str, entries: list[_Entry], width: int, most: int) -> list[Row]:
        chosen = self._entries[self._index]
        rows: list[Row] = []
        for index in window(len(entries), entries.index(chosen) if chosen in entries else 0, most):
            entry = entries[index]
            label = [(f"{'▶' if entry is chosen else ' '} {entry.key} ", "accent"), (entry.label, "plain")]
            row = fit(spread(label, [(f" {entry.detail}", "dim")] if width > 50 else [], inside(width)), inside(width))
            rows.append(restyle(row, "selected") if entry is chosen else row)
        return box(title, rows, width, len(rows) + 2)


def _describe(save: recent.RecentSave) -> str:
    return f"{save.system.capitalize()} · {datetime.fromtimestamp(save.modified):%d %b %H:%M}"
