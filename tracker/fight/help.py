"""Help: the keys, the command language, and every verb of this system."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rules.core.roster import CORE_KEYS
from rules.core.system import AnySystem
from rules.core.verbs import Verb
from tracker.fight.keymap import Action, Keymap
from tracker.ui.bars import hints
from tracker.ui.drawing import Row, box, inside, wrap
from tracker.ui.stack import Screen

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


FIXED_KEYS = (
    ("A to Z", "Select by tag. More capitals add to the selection: AD is A and D, and 'AD is the long tag."),
    ("1 to 0", "Use the selected combatant's numbered abilities, off its turn too."),
    ("ctrl+t", "Switch between dark and light."),
    ("mouse", "The wheel scrolls. A click selects, or names a combatant on the command line. Shift selects text."),
)
LANGUAGE = (
    ("WHO: verb", "Someone else acts, as in C: attack A."),
    ("WHO", "A tag (C), a name or its start (gob2), or several: C,D or goblin* or party or foes."),
    ("@ 17 4", "The faces of real dice, in the order needed. Any others are rolled."),
    ("force", "Do what a rule would refuse."),
    ('"two words"', "Quotes hold text with spaces."),
    ("tab, ↑", "Complete a word; recall an earlier line."),
    ("alt+b, alt+f", "Move by a word. Alt with backspace deletes one."),
)
_LABEL_WIDTH = 16
_SCROLL = {"down": 1, "j": 1, "up": -1, "k": -1}
_PAGE = {"pagedown": 1, " ": 1, "right": 1, "pageup": -1, "left": -1, "end": 1000, "home": -1000}


def key_table(system: AnySystem, keymap: Keymap) -> list[tuple[str, str]]:
    verbs = [(verb, f"{verb.name}: {verb.help}") for name, verb in system.verbs.items() if name == verb.name]
    actions = [(action, action.help) for action in keymap.actions.values()]
    targets: list[tuple[Verb | Action, str]] = [*verbs, *actions]
    bound = [(" ".join(keymap.keys_of(target)), text) for target, text in targets]
    return [*FIXED_KEYS[:2], *(entry for entry in bound if entry[0]), *FIXED_KEYS[2:]]


def _sections(system: AnySystem, keymap: Keymap) -> Iterator[tuple[str, Sequence[tuple[str, str]]]]:
    yield "Keys", key_table(system, keymap)
    yield "On the command line", LANGUAGE
    verbs = sorted((verb for name, verb in system.verbs.items() if name == verb.name), key=lambda verb: verb.name)
    costs = {verb.name: f" Cost: {verb.cost}." if verb.cost else "" for verb in verbs}
    yield f"{system.title} commands", [(verb.name, f"{verb.help}{costs[verb.name]}\n{verb.usage()}") for verb in verbs]
    if system.riders:
        yield "With any action", [(rider.name + "=" * bool(rider.kind), rider.help) for rider in system.riders]
    yield "Keys of pc, add and set", [(f"{key.name}=", key.help) for key in (*system.keys, *CORE_KEYS)]
    yield "Options", [(each.name, f"{each.help} Default: {each.default}.") for each in system.options.values()]


class HelpScreen(Screen):
    def __init__(self, fight: "FightScreen") -> None:
        super().__init__(fight.stack)
        self._sections = list(_sections(fight.game.system, fight.keymap))
        self._laid_out: tuple[int, list[Row]] = 0, []
        self._top = 0
        self._room = 20

    def press(self, key: str) -> None:
        if key in _SCROLL or key in _PAGE:
            self._top = max(0, self._top + _SCROLL.get(key, 0) + _PAGE.get(key, 0) * self._room)
        elif key in ("escape", "q", "?", "enter", "ctrl+c"):
            self.close()

    def _rows(self, width: int) -> Iterator[Row]:
        for title, entries in self._sections:
            yield [(title, "strong")]
            for label, text in entries:
                said, _, usage = text.replace("`", "").partition("\n")
                room = width - max(_LABEL_WIDTH, len(label) + 1)
                for row in (*wrap([(said, "plain")], room), *(wrap([(usage, "dim")], room) if usage else ())):
                    yield [(f"{label:{_LABEL_WIDTH - 1}} ", "accent"), *row]
                    label = ""
            yield []

    def draw(self, width: int, height: int) -> Sequence[Row]:
        if self._laid_out[0] != width:
            self._laid_out = width, list(self._rows(inside(width)))
        rows, self._room = self._laid_out[1], height - 3
        self._top = max(0, min(self._top, len(rows) - self._room))
        foot = f"{min(len(rows), self._top + self._room)} of {len(rows)} lines"
        keys = hints([("↑↓", "scroll"), (" ", "next page"), ("left", "last page")], width, ("escape", "close"))
        return [*box("Help", rows[self._top :], width, height - 1, foot=foot, lit=True), keys]
