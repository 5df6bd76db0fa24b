"""The fight screen: keys become commands, and commands go to the open save."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from attrs import evolve, frozen

from rules.core.decision import Decision
from rules.core.encounter import AnyCombatant
from rules.core.errors import AgainstRules, NotUnderstood, Refusal
from rules.core.language.lexer import unquote
from rules.core.language.names import reference
from rules.core.language.parser import with_force, without_faces
from rules.core.text import listed
from rules.core.timeline import Step
from rules.core.verbs import Verb
from rules.core.views import Offer
from saves import recent
from saves.errors import SaveError
from saves.live_game import LiveGame, Order
from tracker.fight.command_line import CommandLine
from tracker.fight.keymap import Action, Keymap
from tracker.fight.question import QuestionPrompt
from tracker.fight.reminders import table_offers
from tracker.fight.selection import Selection, references, spells_tags
from tracker.panes import header
from tracker.panes.layout import Aside, Block, PaneLayout
from tracker.panes.log import Scroll
from tracker.ui import bars
from tracker.ui.drawing import Row
from tracker.ui.stack import Screen, ScreenStack
from tracker.views.log import LogView
from tracker.views.order import LONG_TAG, keys_for_tag

_HINTED = ("add", "undo", "menu", "command", "log", "replay", "bestiary", "forecast", "auto", "quit")
_MOST_RECALLED = 500


@frozen
class Wiring:
    """What the fight screen needs from the features that are built on it."""

    actions: Sequence[Action]
    # Offered each paste first. It says whether it took the text.
    takes_paste: Callable[["FightScreen", str], bool]
    blocks: Callable[["FightScreen"], Sequence[Block]]
    screen_for: "Opener"


def _aims_what_it_names(verb: Verb) -> bool:
    """As `cast NAME WHO` does."""
    return bool(verb.cost) and any(each.name == "targets" for each in verb.parameters[1:])


class FightScreen(Screen):
    def __init__(self, stack: ScreenStack, save: LiveGame, wiring: Wiring) -> None:
        super().__init__(stack)
        self.save = save
        self.wiring = wiring
        self.game = save.game
        self.keymap = Keymap(self.game.system, wiring.actions, stack.keys)
        self.selection: Selection = Selection(self.game)
        self.log_view = LogView(self.game.timeline)
        # Whether the last attempt to save failed.
        self.trouble = False
        # Shown in the header, before whether the fight is saved.
        self.badge: Row = ()
        self.asides: dict[str, Aside] = {}
        self._typed: list[str] = []
        self._last_command = ""
        self._refused: Order | None = None
        # Those just typed, with no other key between them.
        self._capitals = ""
        self._page = 0
        self._log_scroll = Scroll()
        save.listen(self.selection.follow_turn)
        recent.remember(save.path)
        if save.notice:
            stack.say(save.notice, "warn")

    @property
    def interval(self) -> float | None:  # type: ignore[override]
        return min(filter(None, (aside.interval for aside in self.asides.values())), default=None)

    def tick(self) -> bool:
        return True in [aside.tick() for aside in self.asides.values() if aside.interval]

    def closed(self) -> None:
        for aside in self.asides.values():
            aside.closed()
        self.save.close()
        self.stack.farewell = f"The fight is saved in {self.save.path}"

    # Keys.

    def press(self, key: str) -> None:
        capitals, self._capitals = self._capitals, ""
        focus = self.selection.focus
        self._log_scroll.back = 0
        shortcuts = self._shortcuts(focus) if focus and key.isdigit() else ()
        if offer := next((each for each in (*self._offers(), *shortcuts) if each.key == key), None):
            self.accept(offer)
        elif key == ":" and focus and capitals.endswith(focus.tag):
            # A tag and a colon, typed straight off, name who acts, as they do on the command line.
            self.open_line(f"{self.selection.as_typed()}: ")
        elif isinstance(bound := self.keymap.bound.get(key), Action):
            bound.run(self, "")
        elif bound:
            self.take(bound)
        elif spells_tags(key):
            self._spell(capitals, key)
        elif len(key) == 1:
            self.stack.say(f"{key} does nothing here.", "dim", (self.keymap.key_for("help"), "lists the keys"))
        if (now := self.selection.focus) and focus and now.id != focus.id:
            self._page = 0

    def _spell(self, so_far: str, key: str) -> None:
        long_tags = {one.tag: one for one in self.game.state.combatants.values() if len(one.tag) > 1}
        # Whoever follows the hint below means that combatant alone.
        self._capitals = capitals = key if key == LONG_TAG and so_far in long_tags else so_far + key
        self.selection.pick_tags(capitals)
        if len(members := self.selection.members) > 1 and (other := long_tags.get(capitals)):
            self.stack.say(
                f"{listed(one.name for one in members)}.", "dim", (keys_for_tag(capitals), f"is {other.name}")
            )

    def select_alike(self) -> None:
        self.selection.pick_alike()
        if together := self.selection.acting_together():
            self.stack.say(f"An action or a digit is now for all {len(together)}.", "dim")

    def click(self, pane: str, item: int | None) -> None:
        if pane == "order" and item is not None and item in self.game.state.combatants:
            self._capitals, self._page = "", 0
            self.selection.pick(item)

    def scroll(self, pane: str, by: int) -> None:
        if pane == "log":
            self._log_scroll.wind(by)
        elif pane == "sheet":
            self.turn_page(by)
        elif pane == "order":
            self._capitals, self._page = "", 0
            self.selection.move(by)

    def paste(self, text: str) -> None:
        if not self.wiring.takes_paste(self, text):
            self.stack.open(line := CommandLine(self, ""))
            line.editor.insert(text.strip("\r\n"))

    def _offers(self) -> list[Offer]:
        return [
            *map(self._for_the_group, self.game.system.offers(self.game.state)),
            *table_offers(self.game.system, self.game.state),
        ]

    def _for_the_group(self, offer: Offer) -> Offer:
        """Before like monsters attack, what the GM vouches for of the first, such as Pack Tactics, goes for all."""
        state, members = self.game.state, self.selection.acting_together()
        if not members or offer.who is not None or state.active is None:
            return offer
        leader, (named, _, rest) = state[state.active], offer.command.partition(": ")
        if named != reference(state, leader) or not self.game.system.can_afford(state, leader, self._attack):
            return offer
        label = f"All {len(members)}: {offer.label.partition(': ')[2] or offer.label}"
        return evolve(offer, label=label, command=self._together(self._attack) + rest)

    @property
    def _attack(self) -> Verb:
        return self.game.system.verbs["attack"]

    def accept(self, offer: Offer) -> None:
        (self.run if offer.ready else self.open_line)(offer.command)

    def _shortcuts(self, focus: AnyCombatant) -> Sequence[Offer]:
        state, system = self.game.state, self.game.system
        offers = system.shortcuts(state, focus)
        if not self.selection.acting_together():
            return offers
        alone, together = f"{reference(state, focus)}: ", self._together(self._attack)
        return [evolve(offer, command=together + offer.command.removeprefix(alone)) for offer in offers]

    def _together(self, verb: Verb) -> str:
        """The opening of a command for the like monsters who are selected, without any who cannot pay for it."""
        state, members = self.game.state, self.selection.acting_together()
        able = [one for one in members if one.id not in state.acted or self.game.system.can_afford(state, one, verb)]
        return f"{references(state, able or members)}: " if members else ""

    def take(self, verb: Verb) -> None:
        """Give a verb at once if it needs nothing more, and otherwise start typing it."""
        state, focus = self.game.state, self.selection.focus
        if verb.name == "next" and not state.round:
            self.run("start")
            return
        actor = f"{reference(state, focus)}: " if verb.cost and focus and state.active is None else ""
        targets = f" {self.selection.as_typed()}" if verb.on_selection and focus else ""
        if verb.cost and not targets and (together := self._together(verb)):
            actor = together
        elif state.active is not None and len(self.selection.members) > 1 and _aims_what_it_names(verb):
            targets = f" targets={self.selection.as_typed()}"
        text = f"{actor}{verb.name}{targets}"
        if verb.opens_line or verb.key_table or any(each.required for each in verb.parameters):
            self.open_line(f"{text} ")
        else:
            self.run(text)

    def turn_page(self, by: int) -> None:
        self._page += by

    # The command line.

    def open_line(self, text: str) -> None:
        self.stack.open(CommandLine(self, text))

    def reopen_line(self) -> None:
        self.open_line(self._typed[-1] if self._typed else "")

    def history(self) -> list[str]:
        """Newest first: what was typed since opening, then the save's own commands."""
        saved = (step.command for step in reversed(self.game.timeline.steps[-_MOST_RECALLED:]))
        return list(dict.fromkeys((*reversed(self._typed), *saved)))

    def typed_action(self, text: str) -> tuple[Action, str] | None:
        name, _, rest = text.partition(" ")
        action = self.keymap.actions.get("quit" if text == "q" else name.lower())
        if action and action.typed and not (rest and action.name in self.game.system.verbs):
            return action, unquote(rest.strip())
        return None

    def submit(self, text: str) -> None:
        if text:
            self._typed.append(text)
            if typed := self.typed_action(text):
                typed[0].run(self, typed[1])
            else:
                self.run(text)

    # Commands.

    def run(self, text: str, answers: Mapping[str, str] | None = None) -> None:
        self.send(Order(text, answers or {}))

    def send(self, order: Order, said: str | None = None) -> None:
        """Give the live game an order, or what was `said` in answer to its question, and show what came of it."""
        self._refused = None
        try:
            decision = self.save.give(order) if said is None else self.save.answer(order, said)
        except (Refusal, SaveError) as error:
            self.report(order, error, editable=said is None and self._typed[-1:] == [order.text])
        else:
            said = None
            if decision:
                self._show(order, decision)
        if order in self.save.pending:
            # A refused list of numbers is kept to be mended. One number is quicker to type again.
            self.ask(order, said if said and " " in said else "")

    def ask(self, order: Order, draft: str = "") -> None:
        self.stack.open(QuestionPrompt(self.stack, self.save, order, partial(self.send, order), draft))

    def report(self, order: Order, error: Refusal | SaveError, *, editable: bool = False) -> None:
        """Say why an order was not carried out, with the key that helps."""
        key_for = self.keymap.key_for
        if isinstance(error, AgainstRules):
            self._refused = order
            self.stack.say(str(error), "bad", (key_for("override"), "does it anyway"))
        elif isinstance(error, SaveError):
            self.trouble = True
            self.stack.say(f"Not done. {error}", "bad", (key_for("save-as"), "saves elsewhere"))
        else:
            self.stack.say(str(error), "bad", (key_for("edit"), "edits it") if editable else None)

    def _show(self, order: Order, decision: Decision) -> None:
        self.trouble &= decision.record is None
        if not isinstance(decision.record, Step):
            self.stack.say(" · ".join(line.text for line in decision.log) or "Nothing to show")
        elif order.text != "next":
            # Passing the turn is one key already, and leaving it out lets a row of monsters each do the same.
            self._last_command = self._for_whoever_is_up(order.text)

    def _for_whoever_is_up(self, text: str) -> str:
        """A digit's command names its user, but repeating it is meant for the next in line."""
        state, (named, _, rest) = self.game.state, text.partition(": ")
        return rest if state.active is not None and named == reference(state, state[state.active]) else text

    def override(self) -> None:
        if self._refused is None:
            raise NotUnderstood("No rule has refused anything, so there is nothing to overrule")
        self.run(with_force(self._refused.text), self._refused.answers)

    def repeat(self) -> None:
        if not self._last_command:
            raise NotUnderstood("There is no command to repeat yet")
        self.run(without_faces(self._last_command, self.game.scope()))

    # Drawing.

    def _hinted(self) -> Sequence[str]:
        return (*self.game.system.hinted, *_HINTED)

    def draw(self, width: int, height: int) -> Sequence[Row]:
        system, state, key_for = self.game.system, self.game.state, self.keymap.key_for
        board = PaneLayout(
            system=system,
            state=state,
            log_view=self.log_view,
            step=len(self.game.timeline),
            selected=[one.id for one in self.selection.members],
            page=self._page,
            offers=self._offers(),
            extras=[*self.wiring.blocks(self), *(block for aside in self.asides.values() for block in aside.blocks())],
            log_scroll=self._log_scroll,
            budget_foot=f"{key_for('menu')} all actions",
        )
        status = [*self.badge, ("NOT SAVING", "bad") if self.trouble else ("saved", "dim")]
        rows = [header.header(self.save.path.stem, system, state, status, width), *board.draw(width, height - 3)]
        notice = bars.notice_rows(self.stack.notice if self.stack.screens[-1] is self else None, width)
        hinted = [(key_for("next"), "next" if state.round else "start")]
        if len(fellows := system.fellows(state)) > 1:
            hinted += [(key_for("alike"), f"all {len(fellows)}")]
        hinted += [(key_for(name), name) for name in (*["move"] * bool(state.field), *self._hinted())]
        return [*rows[: height - 1 - len(notice)], *notice, bars.hints(hinted, width, (key_for("help"), "help"))]


# Makes the screen that a save opens on.
Opener = Callable[[ScreenStack, LiveGame], FightScreen]
