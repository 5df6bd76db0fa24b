"""Building a hero in three answers: a name, a class and a level. What comes of them is one `pc` command."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core.errors import Refusal
from rules.core.game import Game
from rules.core.library.creature_store import CreatureStore
from rules.core.system import AnySystem
from rules.core.text import listed, quote
from tracker.ui.drawing import Row, fit, text_of
from tracker.ui.menu import Item, Menu
from tracker.ui.prompt import Prompt
from tracker.ui.stack import ScreenStack

HIGHEST_LEVEL = 20


def summary(system: AnySystem, store: CreatureStore, commands: Sequence[str]) -> Row:
    """In one line, whom these commands would bring. Raises a `Refusal`."""
    game = Game(system, store=store)
    for command in commands:
        game.run(command)
    hero, *others = party = game.state.present()
    if others:
        return [(listed(one.name for one in party), "dim")]
    if missing := system.tactics.missing(hero):
        return [(f"has no {listed(missing)} yet", "warn")]
    headline = "".join(map(text_of, system.sheet_lines(game.state, hero)[:1]))
    abilities = ", ".join(offer.label for offer in system.shortcuts(game.state, hero))
    return [(" · ".join(filter(None, (headline, abilities))), "dim")]


class Builder:
    """`then` is given the hero's name and command. `level` is the one that Enter takes."""

    def __init__(
        self,
        stack: ScreenStack,
        system: AnySystem,
        store: CreatureStore,
        level: int,
        then: Callable[[str, str], object],
    ) -> None:
        if not system.solo.recruits(level):
            raise Refusal(f"{system.title} has no classes to build from: pc adds a hero")
        self._stack = stack
        self._system = system
        self._store = store
        self._level = min(level, HIGHEST_LEVEL)
        self._then = then

    def open(self, name: str = "") -> None:
        if name:
            self._ask_class(name)
        else:
            self._stack.open(Prompt(self._stack, "New hero's name:", self.open, "then a class and a level"))

    def _ask_class(self, name: str) -> None:
        callings = sorted(self._system.solo.recruits(self._level))
        items = [Item(each, fit([(each, "strong")], 14), partial(self._ask_level, name, each)) for each in callings]
        self._stack.open(Menu(self._stack, f"{name} · what class?", items))

    def _command(self, name: str, calling: str, typed: str) -> str:
        """What is typed is a level, other keys, or both."""
        first, _, rest = typed.partition(" ")
        level, keys = (str(self._level), typed) if "=" in first or not first else (first, rest)
        if not (level.isdecimal() and len(level) < 3 and 1 <= int(level) <= HIGHEST_LEVEL):
            raise Refusal(f"Give a level from 1 to {HIGHEST_LEVEL}")
        return f"pc {quote(name)} {self._system.solo.recruits(int(level))[calling]} {keys}".strip()

    def _preview(self, name: str, calling: str, typed: str) -> Row:
        return summary(self._system, self._store, [self._command(name, calling, typed)])

    def _ask_level(self, name: str, calling: str, draft: str = "") -> None:
        def accept(typed: str) -> None:
            try:
                self._preview(name, calling, typed)
            except Refusal:
                self._ask_level(name, calling, typed)
            else:
                self._then(name, self._command(name, calling, typed))

        label = f"{name}, {calling} of level [{self._level}]:"
        self._stack.open(_LevelPrompt(self._stack, label, accept, draft, partial(self._preview, name, calling)))


class _LevelPrompt(Prompt):
    """It shows the hero that Enter would make."""

    def __init__(
        self, stack: ScreenStack, label: str, accept: Callable[[str], object], text: str, preview: Callable[[str], Row]
    ) -> None:
        super().__init__(stack, label, accept, text=text)
        self._preview = preview

    def help_line(self) -> Row:
        try:
            shown = self._preview(self.editor.text.strip())
        except Refusal as refusal:
            return [(f" {refusal}", "warn")]
        return [(" ⏎ ", "accent"), *shown, ("  Keys may follow, such as hp=40", "dim")]
