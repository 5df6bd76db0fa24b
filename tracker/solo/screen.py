"""The fight screen for one who plays the party: attacks take one key, and the foes play themselves."""

from collections.abc import Sequence
from functools import partial

from rules.core.autopilot.loop import sides_left
from rules.core.encounter import PARTY
from rules.core.timeline import Record, Step, Undo
from rules.core.verbs import Verb
from rules.core.views import Offer
from rules.solo.foes_summary import recap
from rules.solo.quick_fight import DIFFICULTIES, OFF, SOLO, USUAL_DIFFICULTY
from saves.live_game import LiveGame, Order
from tracker.fight.screen import FightScreen, Wiring
from tracker.solo.guide import Guide
from tracker.ui.stack import ScreenStack


class SoloScreen(FightScreen):
    def __init__(self, stack: ScreenStack, save: LiveGame, wiring: Wiring) -> None:
        super().__init__(stack, save, wiring)
        self.asides["solo"] = self._guide = Guide(self.game, self.keymap)

    def press(self, key: str) -> None:
        self._guide.catch_up()
        if key in ("tab", "shift+tab"):
            self._guide.move_target(1 if key == "tab" else -1)
            return
        if key.isdigit() and self._is_over():
            self._say_it_is_over()
            return
        if key.isdigit():
            # A foe may be selected, as the target, but the abilities are always the player's own.
            self.selection.reset()
        selected = self.selection.focus
        super().press(key)
        if (now := self.selection.focus) and now is not selected:
            self._guide.aim_at(now)

    def open_line(self, text: str) -> None:
        """A key that would ask only for a target uses the one that is marked."""
        if text.endswith(" ") and (command := self._guide.aimed(text)):
            self.run(command)
        elif text in self._guide.openings().values() and (refusal := self._guide.refusal(text)):
            self.stack.say(refusal, "warn", (self.keymap.key_for("next"), "ends your turn"))
        else:
            super().open_line(text)

    def take(self, verb: Verb) -> None:
        if (verb.cost or verb.name in ("next", "auto")) and self._is_over():
            self._say_it_is_over()
        else:
            super().take(verb)

    def _is_over(self) -> bool:
        return bool(self.game.state.round) and not self._guide.fighting

    def _say_it_is_over(self) -> None:
        self.stack.say("This fight is over.", "dim", ("enter", "starts the next"))

    def send(self, order: Order, said: str | None = None) -> None:
        if order.text.partition(" ")[0] == "solo" and not self._guide.fighting:
            self._guide.announce_then(partial(self._give, order, said))
        else:
            self._give(order, said)

    def _give(self, order: Order, said: str | None) -> None:
        timeline = self.game.timeline
        before = len(timeline.records)
        super().send(order, said)
        if len(timeline.records) > before and self._guide.waiting_on_foes:
            self._leave_foes_turn(timeline.records[-1])
        steps = (record for record in timeline.records[before:] if isinstance(record, Step))
        events = (event for step in steps for event in step.events)
        line, hurt = recap(self.game.state, events, self.game.system.harm_unit)
        if line and not self.stack.notice:
            self.stack.say(line, "warn" if hurt else "plain")

    def _leave_foes_turn(self, latest: Record) -> None:
        """A foe's turn waits for the player only where the autopilot itself stopped, to let them react."""
        if isinstance(latest, Step):
            if not any(event.cue for event in latest.events):
                super().send(Order("next"))
        elif isinstance(latest, Undo):
            self.run("undo")
        elif self.game.timeline.redoable:
            self.run("redo")

    def _hinted(self) -> Sequence[str]:
        return ("attack", "menu", "undo", "forecast", "oracle", "log", "auto", "command", "replay", "quit")

    def _offers(self) -> list[Offer]:
        state = self.game.state
        if self._guide.fighting or self._guide.searching:
            return list(self.game.system.offers(state))
        levels, setting = list(DIFFICULTIES), SOLO.of(state)
        at = levels.index(USUAL_DIFFICULTY if setting == OFF else setting)
        offers = [Offer("enter", f"next fight, {levels[at]}", f"solo {levels[at]}")]
        offers += [Offer("<", level, f"solo {level}") for level in levels[:at][-1:]]
        offers += [Offer(">", level, f"solo {level}") for level in levels[at + 1 :][:1]]
        # A reaction may yet turn the blow that felled the hero.
        last_chances = self.game.system.offers(state) if state.round and PARTY not in sides_left(state) else ()
        return [*offers, *(offer for offer in last_chances if offer.key != "enter")]
