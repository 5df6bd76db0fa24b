"""The replay screen: the fight's panes at any moment, read-only."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from time import monotonic

from rules.core.encounter import AnyEncounter, Id
from rules.core.errors import NotUnderstood
from rules.core.game import Game
from rules.core.history.diff import differences
from rules.core.text import shorten
from saves.examples import finished_fight
from saves.live_game import LiveGame
from saves.load import fork
from tracker.fight.screen import Opener
from tracker.fight.selection import spelled_by, spells_tags
from tracker.panes import header
from tracker.panes.layout import Block, PaneLayout
from tracker.replay import timeline_pane
from tracker.replay.log_browser import LogBrowser, ask_for_step
from tracker.ui import bars
from tracker.ui.drawing import Row
from tracker.ui.key_list import KeyList
from tracker.ui.stack import Screen, ScreenStack
from tracker.views.frames import Frames, LogUntil, neighbour
from tracker.views.order import listing
from tracker.views.overview import Survey

# In frames a second.
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_LONGEST_TICK, _EARLY_ENOUGH = 0.25, 0.02
_MOST_CHANGES = 40
KEYS = (
    ("← →", "Back or on by a step, or by a turn inside a long automatic step."),
    ("[ ]", "By a round."),
    ("{ }", "By a fight."),
    ("< >", "To the last or next fall: ✗ marks a foe's, † a hero's."),
    ("home end", "To the first or last step."),
    ("0 to 9", "To a step, by its number."),
    ("space", "Play or pause."),
    ("+ -", "Play faster or slower."),
    ("/", "Search the log, and jump to a line."),
    ("l", "Browse the log."),
    ("A to Z, ↑ ↓", "Keep a combatant's sheet in view. pgup and pgdn turn its pages."),
    ("f", "Fork: play on from this moment, in a new save."),
    ("q esc", "Leave the replay."),
)
_HINTS = (("←→", "step"), ("[ ]", "round"), ("/", "search"), ("f", "fork"), ("q", "leave"), ("+ -", "speed"))
_MORE_HINTS = (("< >", "fall"), ("l", "log"), ("home", "first"), ("end", "last"))


class ReplayScreen(Screen):
    """Opens as the first fight begins. A fork is written in `folder`, or else with the user's saves."""

    def __init__(
        self, stack: ScreenStack, screen_for: Opener, game: Game, title: str, folder: Path | None = None
    ) -> None:
        super().__init__(stack)
        if not game.timeline.steps:
            raise NotUnderstood(f"There is nothing to replay: {title} has no steps yet")
        self._screen_for = screen_for
        self._system, self._title, self._folder = game.system, title, folder
        self.reel = Frames(game.timeline)
        self._survey = Survey(game.system, self.reel)
        self._falls = [fall.frame for fight in self._survey.fights for fall in fight.falls]
        self._starts = [fight.rounds[0] for fight in self._survey.fights if fight.rounds]
        self._speed = SPEEDS.index(1)
        self._pinned: Id | None = None
        self._capitals = ""
        self._page = 0
        self._due = 0.0
        self.go_to(self._starts[0] if self._starts else 0)

    @classmethod
    def of_example(cls, stack: ScreenStack, screen_for: Opener, system: str) -> "ReplayScreen":
        title, game = finished_fight(system)
        return cls(stack, screen_for, game, title)

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.reel) - 1))
        self._before: AnyEncounter = self.reel.before(self.index)
        self.state: AnyEncounter = self.reel.frames[self.index].fold(self._before)

    # Keys.

    def press(self, key: str) -> None:
        capitals, self._capitals = self._capitals, ""
        if (target := self._destination(key)) is not None:
            self._pause()
            self.go_to(target)
        elif action := self._action(key):
            action()
        elif key.isdecimal():
            self._pause()
            ask_for_step(self.stack, self.reel, key, self.go_to)
        elif spells_tags(key):
            self._capitals = capitals + key
            self._pinned = spelled_by(self.state, self._capitals)[-1]
        elif len(key) == 1:
            self.stack.say("A replay changes nothing.", "dim", ("f", "plays on from here, in a new save"))

    def click(self, pane: str, item: int | None) -> None:
        if pane == "order" and item is not None:
            self._pinned, self._page = item, 0

    def scroll(self, pane: str, by: int) -> None:
        if pane == "order":
            self._select(by)
        elif pane == "sheet":
            self._turn_page(by)
        else:
            self.press("right" if by > 0 else "left")

    def _destination(self, key: str) -> int | None:
        last = len(self.reel) - 1
        for keys, stops in ((("[", "]"), self.reel.rounds), (("{", "}"), self._starts), (("<", ">"), self._falls)):
            if key in keys:
                return neighbour(stops, self.index, 1 if key == keys[1] else -1, last)
        return {"left": self.index - 1, "right": self.index + 1, "home": 0, "end": last}.get(key)

    def _action(self, key: str) -> Callable[[], None] | None:
        actions: dict[tuple[str, ...], Callable[[], None]] = {
            (" ",): self._pause if self.interval else self._play,
            ("+", "="): lambda: self._change_speed(1),
            ("-",): lambda: self._change_speed(-1),
            ("down", "j"): lambda: self._select(1),
            ("up", "k"): lambda: self._select(-1),
            ("pagedown",): lambda: self._turn_page(1),
            ("pageup",): lambda: self._turn_page(-1),
            ("l",): self._browse,
            ("/",): lambda: self._browse(searching=True),
            ("f",): self._fork,
            ("?",): lambda: self.stack.open(KeyList(self.stack, "Replay", KEYS)),
            ("q", "escape", "v", "ctrl+c"): self.close,
        }
        return next((action for keys, action in actions.items() if key in keys), None)

    def _select(self, by: int) -> None:
        if everyone := [one.id for one in listing(self.state)]:
            self._pinned, self._page = everyone[(everyone.index(self._selected()[0]) + by) % len(everyone)], 0

    def _turn_page(self, by: int) -> None:
        self._page += by

    def _browse(self, *, searching: bool = False) -> None:
        self._pause()
        browser = LogBrowser(self.stack, self.reel, self.index, self.go_to, "jump")
        self.stack.open(browser)
        if searching:
            browser.search(choosing=True)

    def _fork(self) -> None:
        path = fork(self._system, self.reel.steps_until(self.index), self._title, self._folder)
        save = LiveGame(path, create=False)
        self.stack.quit()
        self.stack.open(self._screen_for(self.stack, save))
        self.stack.say(f"Now playing a fork, {path.name}. {self._title} is as you left it.", "good")

    # Playing.

    def _play(self) -> None:
        if self.index == len(self.reel) - 1:
            fight = self._survey.fights[-1]
            self.go_to(fight.rounds[0] if fight.rounds else 0)
        self._wait()

    def _wait(self) -> None:
        """Ticks come at least this often, so that a change of speed is felt at once."""
        self._due = monotonic() + 1 / SPEEDS[self._speed]
        self.interval = min(1 / SPEEDS[self._speed], _LONGEST_TICK)

    def _pause(self) -> None:
        self.interval = None

    def _change_speed(self, by: int) -> None:
        self._speed = max(0, min(self._speed + by, len(SPEEDS) - 1))
        if self.interval:
            self._wait()

    def tick(self) -> bool:
        # Another screen's timer, such as a forecast's, ticks this one too.
        if monotonic() < self._due - _EARLY_ENOUGH:
            return False
        self._wait()
        self.go_to(self.index + 1)
        if self.index == len(self.reel) - 1:
            self._pause()
        return True

    # Drawing.

    def _selected(self) -> list[Id]:
        """Whoever was picked, or else whoever has just played an automatic turn, or else whoever is up."""
        automatic = any(event.cue for event in self.reel.frames[self.index].events)
        wanted = (self._pinned, self._before.active if automatic else None, self.state.active)
        here = [who for who in wanted if who is not None and who in self.state.combatants]
        return here[:1] or [one.id for one in listing(self.state)[:1]]

    def _changes(self) -> Block:
        frame = self.reel.frames[self.index]
        lines: list[Row] = []
        for change in islice(differences(self._system, self._before, self.state), _MOST_CHANGES):
            spans = [piece for span in change.changes for piece in (span, (", ", "dim"))][:-1]
            lines.append([(f"{change.subject} ", "dim" if change.who is None else "strong"), *spans])
        # Harm and conditions matter more than a spent action, and a short pane shows only the first lines.
        lines.sort(key=lambda line: all(tone in ("dim", "plain", "strong") for _, tone in line))
        return Block(f"Changed · {shorten(frame.step.command)}", lines or [[("Nothing but the log.", "dim")]])

    def _status(self, width: int) -> Row:
        frame, steps = self.reel.frames[self.index], self.reel.frames[-1].number
        turn = f", turn {frame.part}/{frame.parts}" if frame.parts > 1 else ""
        motion = f"{'Playing' if self.interval else 'Replay'} {SPEEDS[self._speed]:g}×"
        place = f" · step {frame.number}/{steps}{turn}" if width >= 60 else f" {frame.number}"
        return [(motion, "good" if self.interval else "accent"), (place, "plain")]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        board = PaneLayout(
            system=self._system,
            state=self.state,
            log_view=LogUntil(self.reel, self.index),
            step=self.reel.frames[self.index].number,
            selected=self._selected(),
            keeps_sheet=self._pinned is not None,
            page=self._page,
            page_keys=("pgup", "pgdn"),
            extras=[self._changes()],
        )
        strip_height = timeline_pane.height_for(self._survey, height)
        rows = [
            header.header(self._title, self._system, self.state, self._status(width), width),
            *board.draw(width, height - 2 - strip_height),
            *timeline_pane.draw(self._survey, self.index, width, strip_height),
        ]
        if self.stack.notice and self.stack.screens[-1] is self:
            notice = bars.notice_rows(self.stack.notice, width)
            return [*rows[: height - len(notice)], *notice]
        offered = [(" ", "pause" if self.interval else "play"), *_HINTS, *_MORE_HINTS]
        return [*rows, bars.hints(offered, width, ("?", "keys"))]
