"""The fight screen for one who plays the party: attacks take one key, and the foes play themselves."""

from collections.abc import Sequence

from attrs import evolve

from rules.core.autopilot.loop import sides_left
from rules.core.delve import GOING, Delve
from rules.core.encounter import PARTY
from rules.core.errors import NotUnderstood
from rules.core.text import listed
from rules.core.timeline import Record, Step, Undo
from rules.core.verbs import Verb
from rules.core.views import SHORTCUT_KEYS, Offer
from rules.solo.quick_fight import DIFFICULTIES, FOES_TURNS, OFF, SOLO, USUAL_DIFFICULTY
from rules.solo.telling import Passage, harm_to_party, passages, retell
from saves.live_game import LiveGame, Order
from tracker.fight.keymap import Action
from tracker.fight.screen import FightScreen, Wiring
from tracker.panes import header
from tracker.solo import story
from tracker.solo.guide import Guide
from tracker.solo.setup import Setup
from tracker.solo.turns import TurnByTurn
from tracker.ui import bars
from tracker.ui.drawing import Row
from tracker.ui.stack import ScreenStack
from tracker.views.log import LogView

_TURNS_IN_VIEW = 2


class SoloScreen(FightScreen):
    def __init__(self, stack: ScreenStack, save: LiveGame, wiring: Wiring) -> None:
        turns = Action("turns", ("[",), "Step through the foes' last turns.", lambda *_: self.step_through())
        super().__init__(stack, save, evolve(wiring, actions=(*wiring.actions, turns)))
        self.log_view = LogView(self.game.timeline, wording=retell)
        # The turns that the autopilot played last, and whether the last key answered one of them.
        self._turns: Sequence[Passage] = ()
        self._just_reacted = False
        # Between a delve's fights, the usual panes can stand in for the story.
        self._shows_sheets = False
        self.asides["solo"] = self._guide = Guide(self.game, self.keymap)

    def press(self, key: str) -> None:
        if not (self._press_at_a_pause(key) or self._press_in_a_delve(key) or self._press_on_a_turn(key)):
            self._press_as_usual(key)

    def _press_at_a_pause(self, key: str) -> bool:
        """This and the next two say whether they took the key."""
        just_reacted, self._just_reacted = self._just_reacted, False
        is_next = self.keymap.bound.get(key) is self.game.system.verbs["next"]
        if just_reacted and is_next and self._guide.is_players_turn:
            # It was meant for the pause, which the reaction has ended already.
            self.stack.say("The foes have carried on, and it is your turn.", "plain", (key, "again ends it"))
        elif key == "enter" and self._guide.waiting_on_foes and not any(each.key == key for each in self._offers()):
            self.run("next")
        else:
            return False
        return True

    def _press_on_a_turn(self, key: str) -> bool:
        if maneuver := self._guide.maneuvers().get(key):
            self.run(maneuver.command)
        elif key in ("tab", "shift+tab"):
            self._guide.move_target(1 if key == "tab" else -1)
        elif key.isdigit() and self._is_over():
            self._say_it_is_over()
        else:
            return False
        return True

    def _press_as_usual(self, key: str) -> None:
        if key.isdigit():
            # A foe may be selected, as the target, but the abilities are always the player's own.
            self.selection.reset()
        selected = self.selection.focus
        super().press(key)
        if (now := self.selection.focus) and now is not selected:
            self._guide.aim_at(now)

    @property
    def _delve(self) -> Delve | None:
        """The delve in progress, or one that has ended with nothing begun since."""
        state = self.game.state
        return state.delve if state.delve and (state.delve.ending == GOING or not state.round) else None

    def _press_in_a_delve(self, key: str) -> bool:
        delve, bound = self._delve, self.keymap.bound.get(key)
        if delve and delve.ending == GOING and bound and bound.name == "end":
            super().open_line("retreat")
        elif not delve or self.game.state.round:
            return False
        elif key == "tab":
            self._shows_sheets = not self._shows_sheets
        elif key in SHORTCUT_KEYS and delve.choices and not self._shows_sheets:
            self.run(f"choose {SHORTCUT_KEYS.index(key) + 1}")
        elif key == "h" and delve.ending != GOING:
            Setup(self.stack, self.wiring.screen_for, self.game.system.name).muster()
        elif bound and bound.name in ("next", "auto"):
            # Whoever is still ending turns must not stumble into a choice.
            self.stack.say("No fight is under way.", "dim", ("enter", "goes on"))
        else:
            return False
        return True

    def open_line(self, text: str) -> None:
        """A key that would ask only for a target uses the one that is marked."""
        if text.endswith(" ") and self._guide.is_players_turn and (aimed := self._guide.aimed(text)):
            for command in filter(None, (aimed.step, aimed.command)):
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
        self.stack.say("This fight is over.", "dim", ("enter", "goes on"))

    def send(self, order: Order, said: str | None = None) -> None:
        timeline, paused = self.game.timeline, self._guide.waiting_on_foes
        records, steps = len(timeline.records), len(timeline)
        super().send(order, said)
        if len(timeline.records) == records:
            return
        self._shows_sheets &= not order.text.startswith(("choose", "onward", "delve"))
        if self._guide.waiting_on_foes:
            self._leave_foes_turn(timeline.records[-1])
        self._just_reacted = paused and order.text != "next" and isinstance(timeline.records[-1], Step)
        if isinstance(timeline.records[-1], Step) and (turns := self._turns_since(steps)):
            self._tell_of(turns)

    def _turns_since(self, steps: int) -> list[Passage]:
        later = self.game.timeline.walk(steps + 1)
        return [
            each for _, step, before in later for each in passages(before, step.events) if each.who and each.lines()
        ]

    def _tell_of(self, turns: Sequence[Passage]) -> None:
        """The log has a line for each turn. What it has no room for, or must not be missed, is said here too."""
        self._turns = turns
        remedy = (self.keymap.key_for("turns"), "steps through")
        if FOES_TURNS.of(self.game.state) == "step" and any(each.who and each.after[each.who].auto for each in turns):
            self.step_through()
        elif self.stack.notice:
            return
        elif felling := [each for each in turns if any(each.after[who].side == PARTY for who in each.fallen)]:
            self.stack.say(" · ".join(line.text for each in felling for line in each.lines()), "warn", remedy)
        elif len(turns) > _TURNS_IN_VIEW:
            taken = listed(f"{name} took {amount}" for name, amount in harm_to_party(turns).items())
            self.stack.say(f"In {len(turns)} turns, {taken or 'the party came to no harm'}.", "plain", remedy)

    def step_through(self) -> None:
        if not self._turns:
            raise NotUnderstood("The foes have not acted yet")
        self.stack.open(TurnByTurn(self, self._turns))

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
        return ("auto", "menu", "undo", "turns", "forecast", "oracle", "log", "command", "replay", "quit")

    def _offers(self) -> list[Offer]:
        state = self.game.state
        if self._guide.fighting:
            return list(self.game.system.offers(state))
        # A reaction may yet turn the blow that felled the hero.
        last_chances = (
            self.game.system.offers(state) if state.round and PARTY not in sides_left(self.game.system, state) else ()
        )
        return [*self._ways_on(), *(offer for offer in last_chances if offer.key != "enter")]

    def _ways_on(self) -> list[Offer]:
        state, delve = self.game.state, self._delve
        if delve and delve.ending == GOING:
            return [Offer("enter", next((each.label for each in delve.choices if each.default), "go on"), "choose")]
        levels, setting = list(DIFFICULTIES), SOLO.of(state)
        at = levels.index(USUAL_DIFFICULTY if setting == OFF else setting)
        verb, label = ("delve", "another delve") if delve else ("solo", "next fight")
        offers = [Offer("enter", f"{label}, {levels[at]}", f"{verb} {levels[at]}")]
        offers += [Offer("<", level, f"{verb} {level}") for level in levels[:at][-1:]]
        offers += [Offer(">", level, f"{verb} {level}") for level in levels[at + 1 :][:1]]
        if not delve:
            return offers
        survivors = any(one.fighting for one in state.present())
        return [*offers * survivors, Offer("h", "muster another party, in a new save", "")]

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if not (delve := self._delve) or self.game.state.round or self._shows_sheets:
            return super().draw(width, height)
        system, key_for = self.game.system, self.keymap.key_for
        status = [*self.badge, ("NOT SAVING", "bad") if self.trouble else ("saved", "dim")]
        notice = bars.notice_rows(self.stack.notice if self.stack.screens[-1] is self else None, width)
        hinted = [("tab", "sheets"), *[(key_for("end"), "retreat")] * (delve.ending == GOING)]
        hinted += [(key_for(name), name) for name in ("undo", "oracle", "log", "command", "replay", "quit")]
        return [
            header.header(self.save.path.stem, system, self.game.state, status, width),
            *story.draw(self.game, delve, self._offers(), width, height - 2 - len(notice)),
            *notice,
            bars.hints(hinted, width, (key_for("help"), "help")),
        ]
