"""From the start screen to a quick fight or a delve: who goes, where, and how hard it is."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core.errors import Refusal
from rules.core.text import listed, quote
from rules.registry import load_system
from rules.solo.delve.theme import load_theme, theme_names
from rules.solo.quick_fight import DIFFICULTIES, LARGEST_PARTY, SOLO, USUAL_DIFFICULTY
from saves.folders import new_save_path
from saves.library.store import Library
from saves.live_game import LiveGame
from saves.themes import themes_folder
from tracker.fight.screen import Opener
from tracker.heroes.builder import HIGHEST_LEVEL, Builder
from tracker.solo import heroes
from tracker.solo.heroes import Pick
from tracker.ui.drawing import Row, fit
from tracker.ui.menu import Item, Menu
from tracker.ui.stack import ScreenStack

_ODDS_IN_WORDS = {"easy": "9 times in 10", "fair": "7 times in 10", "hard": "half the time", "deadly": "1 time in 4"}
_USUAL_LEVEL = 3


class Setup:
    def __init__(self, stack: ScreenStack, screen_for: Opener, system_name: str) -> None:
        self._stack = stack
        self._screen_for = screen_for
        self._system = load_system(system_name)
        self._library = Library(self._system)
        self._party: list[Pick] = []
        self._level = _USUAL_LEVEL

    def _menu(self, question: str, items: Sequence[Item]) -> None:
        self._stack.open(Menu(self._stack, f"{self._system.title} · {question}", items))

    def _items(self, offered: Sequence[Pick], then: Callable[[Pick], None], detail: str) -> list[Item]:
        rows = heroes.rows(self._system, self._library, offered)
        return [Item(each.name, row, partial(then, each), detail) for each, row in zip(offered, rows, strict=True)]

    def _building(self, then: Callable[[Pick], None]) -> list[Item]:
        if not self._system.solo.recruits(self._level):
            return []
        builder = Builder(
            self._stack, self._system, self._library, self._level, lambda name, command: then(Pick(name, [command]))
        )
        return [_item("Build a hero", "from a name, a class and a level", builder.open)]

    # A quick fight.

    def quick_fight(self) -> None:
        if not (offered := heroes.picks(self._system, self._library)):
            raise Refusal(f"{self._system.title} has no ready-made heroes: make one with pc in any fight, then keep it")
        detail = "To play a hero of your own, make one with pc in any fight, then keep it."
        self._menu("who will you be?", [*self._items(offered, self._fight_as, detail), *self._building(self._fight_as)])

    def _fight_as(self, pick: Pick) -> None:
        self._party = [pick]
        self._choose_difficulty("solo", list(DIFFICULTIES))

    # A delve.

    def muster(self) -> None:
        """Heroes are added one at a time, and the menu comes back until the party sets out."""
        names = [each.name for each in self._party]
        items = [_item(f"Set out with {listed(names)}", "", self._choose_theme)] * bool(names)
        if len(names) < LARGEST_PARTY:
            offered = [
                each for each in heroes.picks(self._system, self._library, self._level) if each.name not in names
            ]
            items += self._items(
                offered, self._enlist, f"Go alone, or take up to {LARGEST_PARTY}. Survivors are kept in your library."
            )
            items += self._building(self._enlist)
            if self._system.solo.recruits(self._level):
                items.append(_item("Level", f"of the recruits above is {self._level}: change it", self._choose_level))
        items += [_item(f"Leave {names[-1]} behind", "", self._dismiss)] if names else []
        if not items:
            raise Refusal(f"{self._system.title} has no ready-made heroes: make one with pc in any fight, then keep it")
        self._menu("who else goes?" if names else "who goes?", items)

    def _enlist(self, pick: Pick) -> None:
        self._party.append(pick)
        self.muster()

    def _dismiss(self) -> None:
        self._party.pop()
        self.muster()

    def _choose_level(self) -> None:
        def take(level: int) -> None:
            self._level = level
            self.muster()

        self._menu("what level?", [_item(str(each), "", partial(take, each)) for each in range(1, HIGHEST_LEVEL + 1)])

    def _choose_theme(self) -> None:
        levels = sorted(DIFFICULTIES, key=lambda name: name != USUAL_DIFFICULTY)
        advice = f"Themes of your own go in {themes_folder()}"
        items = [_item("Anywhere", "let the dice say", partial(self._choose_difficulty, "delve", levels), advice)]
        for name in theme_names(self._library):
            try:
                theme = load_theme(self._library, name, self._system.name)
            except Refusal as fault:
                items.append(Item(name, [(f"{name} cannot be read", "warn")], self._choose_theme, str(fault)))
            else:
                go = partial(self._choose_difficulty, f"delve {quote(name)}", levels)
                items.append(Item(name, [*fit([(theme.title, "strong")], 30), (theme.goal, "dim")], go, theme.opening))
        self._menu("where to?", items)

    # Both.

    def _choose_difficulty(self, command: str, levels: Sequence[str]) -> None:
        detail = "That is, if you play as well as the autopilot does."
        items = [
            _item(
                f"{name.capitalize():7}",
                f"you win about {_ODDS_IN_WORDS[name]}",
                partial(self._begin, command, name),
                detail,
            )
            for name in levels
        ]
        self._menu("how hard?", items)

    def _begin(self, command: str, difficulty: str) -> None:
        title = f"{listed(each.name for each in self._party[:3])} {command.split()[0]}"
        save = LiveGame(new_save_path(title), self._system.name)
        try:
            save.run(f"option {SOLO.name}={difficulty}")
            for pick in self._party:
                for line in pick.commands:
                    save.run(line)
        finally:
            self._stack.open(screen := self._screen_for(self._stack, save))
        screen.run(command)


def _item(name: str, about: str, choose: Callable[[], object], detail: str = "") -> Item:
    row: Row = [(f"{name}  ", "strong"), (about, "dim")]
    return Item(name.strip(), row, choose, detail)
