"""An import on screen: its progress, then what it found, which Enter puts in the library."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Thread
from typing import TYPE_CHECKING, Any

from rules.core.text import plural, quote
from rules.core.views import Line
from saves.importers.reading import Progress
from saves.library.import_batch import ImportBatch
from saves.library.store import Library, Tally
from tracker.bestiary.preview import Preview, creature_lines
from tracker.ui import bars
from tracker.ui.drawing import Row, beside, box, fit, inside, overlay, restyle, window
from tracker.ui.stack import Screen, ScreenStack

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


# Work that takes less than this is simply waited for, so that keys typed ahead find the next screen there.
_PATIENCE = 1.0
_REPAINT = 0.25
_MOVES = {"down": 1, "up": -1, "shift+down": 10, "shift+up": -10}
_PAGES = {"pagedown": 1, "right": 1, "pageup": -1, "left": -1}
_WIDEST_LIST = 50
_ADDING_KEYS = [("enter", "keep and add"), ("+", "add hidden or waiting"), ("k", "only keep")]


class _Cancelled(Exception):
    pass


class Review(Screen):
    def __init__(
        self,
        stack: ScreenStack,
        read: Callable[[Progress], ImportBatch],
        fight: "FightScreen | None",
        done: Callable[[str], object] | None,
    ) -> None:
        super().__init__(stack)
        self._read, self._fight, self._done = read, fight, done
        self._batch: ImportBatch | None = None
        self._work: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._count, self._at, self._cancelled = 0, 0, False

    def begin(self) -> None:
        self.stack.open(self)
        self._start(lambda: self._read(self._progress), self._show)

    # Work, which goes on in a thread if it is long.

    def _start(self, work: Callable[[], Any], then: Callable[[Any], None]) -> None:
        future: Future[Any] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        self._work, self.interval = (future, then), _REPAINT
        Thread(target=run).start()
        wait([future], _PATIENCE)
        self.tick()

    def _progress(self, count: int) -> None:
        if self._cancelled:
            raise _Cancelled
        self._count = count

    def tick(self) -> bool:
        if self._work and self._work[0].done():
            (future, then), self._work, self.interval = self._work, None, None
            if future.exception() and self._batch is None:
                self.close()
            then(future.result())
        return True

    def closed(self) -> None:
        self._cancelled = True

    def _show(self, batch: ImportBatch) -> None:
        self._batch, self._creatures = batch, batch.creatures
        self._held = {name.casefold() for name in Library(batch.system).names()}
        # The notes on a lone creature stand above it, and need no page of their own.
        is_lone = len(batch.creatures) == 1 and not (batch.skipped or batch.bands)
        self._notes, self._report = (_report(batch), []) if is_lone else ([], _report(batch))
        self._move(0)

    # Keys.

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c") and not (self._work and self._batch):
            self.close()
            self.stack.say("Nothing was imported", "dim")
        elif self._work or self._batch is None:
            return
        elif key in ("enter", "k") or (key == "+" and self._command()):
            batch = self._batch
            self._start(batch.store, lambda tally: self._finish(batch, tally, key))
        elif key in _MOVES:
            self._move(_MOVES[key])
        elif key in _PAGES:
            self._preview.turn(_PAGES[key])

    def _move(self, by: int) -> None:
        assert self._batch
        reports = bool(self._report)
        self._at = max(0, min(self._at + by, len(self._creatures) + reports - 1))
        if reports and self._at == 0:
            self._preview = Preview("Report", self._report)
        else:
            creature = self._creatures[self._at - reports]
            self._preview = Preview(creature.name, [*self._notes, *creature_lines(self._batch.system, creature)])

    def _command(self) -> str:
        """What brings the import into the fight, if it is one band or one creature."""
        assert self._batch
        bands, creatures = self._batch.bands, self._creatures
        if (
            self._fight
            and len(bands) == 1
            and {one.name for one in creatures} <= {one.name for one in bands[0].members}
        ):
            return f"{'party' if bands[0].is_party else 'encounter'} {quote(bands[0].name)}"
        if self._fight and len(creatures) == 1:
            return f"{'pc' if creatures[0].hero else 'add 1'} {quote(creatures[0].name)}"
        return ""

    def _finish(self, batch: ImportBatch, tally: Tally, key: str) -> None:
        self.close()
        self.stack.say(batch.headline(tally), "good")
        if self._done:
            self._done(self._creatures[0].name if self._creatures else "")
        if self._fight and (command := self._command()):
            if key == "enter":
                self._fight.run(command)
            elif key == "+":
                self._fight.open_line(f"{command} ")

    # Drawing.

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._work or self._batch is None:
            doing, foot = ("Storing", "") if self._batch else ("Reading", "esc cancels")
            progress = box(
                "Import",
                [[(f"{doing}… {self._count:,}" if self._count else f"{doing}…", "plain")]],
                30,
                3,
                foot=foot,
                lit=True,
            )
            return overlay(self.draw_beneath(width, height), progress, (width - 30) // 2, height // 3)
        notice = bars.notice_rows(self.stack.notice, width)
        room, left = height - 2 - len(notice), min(_WIDEST_LIST, width * 2 // 5)
        rows = [
            self._row(at, inside(left)) for at in window(len(self._creatures) + bool(self._report), self._at, room - 2)
        ]
        found = box(plural(len(self._creatures), "creature"), rows, left, room, lit=True)
        title = [("Import", "strong"), (" · ", "dim"), (self._batch.sources[0][1].format, "plain")]
        keys = _ADDING_KEYS if self._command() else [("enter", "keep")]
        return [
            bars.title_bar(title, [("not in the library yet", "dim")], width),
            *beside(found, self._preview.draw(width - left, room)),
            *notice,
            bars.hints([*keys, ("↑↓", "move")], width, ("escape", "discard")),
        ]

    def _row(self, at: int, width: int) -> Row:
        assert self._batch
        if self._report and at == 0:
            name, remark = "Report", f" {len(self._batch.skipped)} skipped" * bool(self._batch.skipped)
        else:
            name = self._creatures[at - bool(self._report)].name
            remark = " replaces" * (name.casefold() in self._held)
        row = [("▶ " if at == self._at else "  ", "accent"), *fit([(name, "plain")], width - 2 - len(remark))]
        return restyle([*row, (remark, "warn")], "selected") if at == self._at else [*row, (remark, "warn")]


def _report(batch: ImportBatch) -> list[Line]:
    lines: list[Line] = [[(f"Skipped {each.where}: ", "bad"), (each.why, "plain")] for each in batch.skipped]
    lines += [[(f"Note on {each.where}: ", "warn"), (each.why, "plain")] for each in batch.notes]
    for band in batch.bands:
        lines.append(
            [(f"{'Party' if band.is_party else 'Encounter'} of {len(band.members)}: ", "good"), (band.name, "plain")]
        )
    return lines
