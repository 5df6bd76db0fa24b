"""Looking back from a fight in progress: its replay, its log, and amending a command from that log."""

from collections.abc import Sequence
from functools import partial

from rules.core.errors import AgainstRules, NotUnderstood, Refusal
from rules.core.history.amend import amendment_in
from rules.core.language.kinds import Scope
from rules.core.odds.preview import preview
from tracker.fight.command_line import CommandLine
from tracker.fight.screen import FightScreen
from tracker.replay.log_browser import LogBrowser
from tracker.replay.screen import ReplayScreen
from tracker.ui.drawing import Row, box, inside, overlay, wrap_all
from tracker.views.frames import Frames


def open_replay(fight: FightScreen, index: int | None = None) -> None:
    """At a frame, or else at the present."""
    replay = ReplayScreen(
        fight.stack, fight.wiring.screen_for, fight.game, fight.save.path.stem, fight.save.path.parent
    )
    replay.go_to(len(replay.reel) - 1 if index is None else index)
    fight.stack.open(replay)


class FightLog(LogBrowser):
    def __init__(self, fight: FightScreen) -> None:
        if not fight.game.timeline.steps:
            raise NotUnderstood("The log is empty")
        reel = Frames(fight.game.timeline)
        super().__init__(fight.stack, reel, len(reel) - 1, partial(open_replay, fight), "replay")
        self.hints = [("a", "amend"), *self.hints]
        self.fight = fight

    def press(self, key: str) -> None:
        if key == "a":
            frame = self.reel.frames[self.place[0]]
            marker = amendment_in(frame.step)
            self.stack.open(AmendLine(self, marker.step if marker else frame.number))
        else:
            super().press("enter" if key == "v" else key)


class AmendLine(CommandLine):
    """An earlier command to edit, completed as things stood then, under a preview of what the edit would change."""

    def __init__(self, log: FightLog, number: int) -> None:
        game = log.fight.game
        super().__init__(log.fight, game.timeline.steps[number - 1].command)
        self.label = f"Amend step {number}:"
        self._log, self._number = log, number
        self._then = game.timeline.state_at(number - 1)
        self._tried: dict[str, list[str] | Refusal] = {}

    def scope(self) -> Scope:
        return Scope(self._fight.game.system, self._then, self._fight.game.store)

    def _outcome(self, text: str) -> list[str] | Refusal:
        """What would change if the step became `text`, or why it cannot."""
        if text not in self._tried:
            try:
                self._tried[text] = preview(self._fight.game, f"amend {self._number} {text}")
            except Refusal as refusal:
                self._tried[text] = refusal
        return self._tried[text]

    def _is_understood(self, text: str) -> bool:
        return not isinstance(self._outcome(text.strip()), NotUnderstood)

    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
        elif (text := self._meant()) == self._opened_with:
            self.close()
        elif self._is_understood(text):
            self._log.close()
            before = len(self._fight.game.timeline)
            self._fight.submit(f"amend {self._number} {text}")
            if len(self._fight.game.timeline) > before:
                undo = self._fight.keymap.key_for("undo"), "takes it all back"
                self.stack.say(f"Amended step {self._number}.", "good", undo)

    def _changes(self) -> list[Row]:
        if (text := self._meant()) in (self._opened_with, ""):
            return [[("Edit the command. Later steps keep the dice that they rolled.", "dim")], *self._answers()]
        if isinstance(outcome := self._outcome(text), Refusal):
            return [[(f"✗ {outcome}", "warn" if isinstance(outcome, AgainstRules) else "bad")]]
        parts = (line.partition(": ") for line in outcome)
        return [[(subject + colon, "strong" if colon else "dim"), (rest, "plain")] for subject, colon, rest in parts]

    def _answers(self) -> list[Row]:
        """What was typed at the step's prompts, which its command does not show."""
        answers = self._fight.game.timeline.steps[self._number - 1].answers
        said = [f"{key.rpartition(' #')[0]} {answer}" for key, answer in answers.items() if answer]
        if not said:
            return []
        return [[(f"You answered {'; '.join(said)}.", "plain"), (" Add totals or @ faces to replace them.", "dim")]]

    def help_line(self) -> Row:
        outcome = self._outcome(self._meant())
        if isinstance(outcome, AgainstRules):
            keys = [(f"⏎ then {self._fight.keymap.key_for('override')}", "does it anyway")]
        else:
            keys = [] if isinstance(outcome, Refusal) else [("⏎", "amends")]
        keys += [("tab", "completes"), ("esc", "cancels")]
        return [piece for key, does in keys for piece in ((f" {key}", "accent"), (f" {does} ", "dim"))]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        rows = wrap_all(self._changes(), inside(width))
        room = min(len(rows), (height - 6) // 2)
        foot = f"{len(rows) - room} more" if len(rows) > room else ""
        changes = box("What changes", rows, width, room + 2, foot=foot, lit=True)
        return overlay(super().draw(width, height), changes, 0, height - room - 4)
