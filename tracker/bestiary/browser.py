"""The bestiary browser: search as you type, filter, preview, and add to the fight."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from rules.core.encounter import FOES, Creature
from rules.core.errors import NotUnderstood
from rules.core.system import AnySystem
from rules.core.text import fold, quote
from saves.library.store import Library
from tracker.bestiary import importing
from tracker.bestiary.editing import CreatureEditor
from tracker.bestiary.preview import Preview, band_lines, creature_lines, roll_call
from tracker.bestiary.search import Entry, Index, Query
from tracker.ui import bars
from tracker.ui.drawing import Row, beside, box, fit, inside, restyle, window, wrap_all
from tracker.ui.line_editor import LineEditor
from tracker.ui.prompt import Prompt
from tracker.ui.stack import Screen, ScreenStack

if TYPE_CHECKING:
    from tracker.fight.screen import FightScreen


_MOVES = {"down": 1, "ctrl+n": 1, "up": -1, "ctrl+p": -1, "shift+down": 10, "shift+up": -10}
_PAGES = {"pagedown": 1, "pageup": -1}
_LEVEL_STEPS = {"right": 1, "left": -1}
_TYPE_STEPS = {"tab": 1, "shift+tab": -1}
_VERBS = {"hero": "pc", "party": "party", "encounter": "encounter"}
_WIDEST_LIST, _TYPE_WIDTH, _LEVEL_WIDTH, _MOST_FIGHT_ROWS = 60, 11, 3, 5


class Browser(Screen):
    """With no `fight`, creatures can be read, edited and imported, but not added."""

    takes_text = True

    def __init__(
        self, stack: ScreenStack, system: AnySystem, fight: "FightScreen | None" = None, typed: str = ""
    ) -> None:
        super().__init__(stack)
        self._system, self._fight = system, fight
        self._level_name = system.sheet_format().level_name
        self._library = Library(system)
        self._creature_editor = CreatureEditor(stack, self._library)
        self._line = LineEditor(typed)
        # After adding, Enter adds the same again, and a letter starts a new search.
        self._spent = False
        self._reload()

    def _reload(self, showing: str = "") -> None:
        self._index = Index(self._library)
        if self._index.fault:
            self.stack.say(self._index.fault, "bad")
        self._narrow()
        if showing and not any(each.folded == fold(showing) for each in self._shown):
            self._line.replace("")
            self._narrow()
        self._move(next((at for at, each in enumerate(self._shown) if each.folded == fold(showing)), 0))

    def _narrow(self) -> None:
        self._query = Query.read(self._line.text)
        self._shown, self._at = self._index.find(self._query), 0
        self._preview: Preview | None = None

    def _move(self, by: int) -> None:
        self._at, self._preview = max(0, min(self._at + by, len(self._shown) - 1)), None

    # Keys.

    def press(self, key: str) -> None:
        actions = {
            "escape": self.close,
            "ctrl+c": self.close,
            "enter": self._add if self._fight else self._edit,
            "ctrl+e": self._edit,
            "ctrl+a": self._create,
            "ctrl+d": self._ask_to_delete,
            "ctrl+o": self.ask_to_import,
        }
        if key in actions:
            actions[key]()
        elif key in _MOVES:
            self._move(_MOVES[key])
        elif key in _PAGES:
            self._previewed().turn(_PAGES[key])
        elif key in _LEVEL_STEPS:
            self._filter(evolve(self._query, level=_step(self._index.levels, self._query.level, _LEVEL_STEPS[key])))
        elif key in _TYPE_STEPS:
            self._filter(evolve(self._query, type=_step(self._index.types, self._query.type, _TYPE_STEPS[key])))
        else:
            if self._spent and len(key) == 1:
                self._line.replace(self._query.filters(self._level_name))
            self._line.press(key)
            self._spent = False
            self._narrow()

    def paste(self, text: str) -> None:
        if not importing.offer_paste(self.stack, self._system, text, self._fight, self._reload):
            self._line.insert(text.strip())
            self._narrow()

    def ask_to_import(self) -> None:
        importing.ask(self.stack, self._system, self._fight, self._reload)

    def _filter(self, query: Query) -> None:
        self._line.replace((evolve(query, count=1, words="") if self._spent else query).typed(self._level_name))
        self._spent = False
        self._narrow()

    def _chosen(self) -> Entry:
        if not self._shown:
            raise NotUnderstood("Nothing fits the search. ctrl+a makes a creature of that name")
        return self._shown[self._at]

    def _creature(self, entry: Entry) -> Creature | None:
        return (self._library if entry.yours else self._system.bestiary()).creature(entry.name)

    def _add(self) -> None:
        assert self._fight
        entry, game = self._chosen(), self._fight.game
        before = game.state
        self._fight.run(f"{_VERBS.get(entry.sort, f'add {self._query.count}')} {quote(entry.name)}")
        self._spent = True
        if added := [one for who, one in game.state.combatants.items() if who not in before.combatants]:
            self.stack.say(f"Added {roll_call(added)}", "good", ("escape", "goes to the fight"))

    def _edit(self) -> None:
        entry = self._chosen()
        if entry.sort in ("party", "encounter"):
            raise NotUnderstood(f"To change it, add it to a fight and give: keep WHO as={quote(entry.name)}")
        creature = self._creature(entry)
        if creature is None:
            raise NotUnderstood(self._library.fault or f"{entry.name} has gone from the library")
        if name := self._creature_editor.edit(creature):
            self._reload(name)

    def _create(self) -> None:
        name = self._query.words.title() if self._query.words and not self._shown else "New creature"
        if name := self._creature_editor.create(name):
            self._reload(name)

    def _ask_to_delete(self) -> None:
        entry = self._chosen()
        if not entry.yours:
            raise NotUnderstood(f"{entry.name} comes with Affray, and cannot be deleted")

        def delete(answer: str) -> None:
            if fold(answer) in ("y", "yes"):
                at, is_band = self._at, entry.sort in ("party", "encounter")
                (self._library.delete_band if is_band else self._library.delete)(entry.name)
                self._reload()
                self._move(at)
                self.stack.say(f"Deleted {entry.name}. Fights that hold it are unchanged")

        self.stack.open(Prompt(self.stack, f"Delete {entry.name} from the library?", delete, "y deletes it for good"))

    # Drawing.

    def _previewed(self) -> Preview:
        if self._preview is None:
            self._preview = self._preview_of(self._shown[self._at]) if self._shown else Preview("", [])
        return self._preview

    def _preview_of(self, entry: Entry) -> Preview:
        if entry.sort in ("party", "encounter"):
            band = self._library.band(entry.name)
            lines = band_lines(self._system, band) if band else ()
        else:
            creature = self._creature(entry)
            lines = creature_lines(self._system, creature) if creature else ()
        return Preview(entry.name, lines or [[(self._library.fault, "bad")]])

    def draw(self, width: int, height: int) -> Sequence[Row]:
        notice = bars.notice_rows(self.stack.notice if self.stack.screens[-1] is self else None, width)
        room, left = height - 2 - len(notice), min(_WIDEST_LIST, width // 2)
        fight = self._fight_box(left, room // 2)
        columns = beside([*self._list_box(left, room - len(fight)), *fight], self._previewed().draw(width - left, room))
        title = [("Bestiary", "strong"), (" · ", "dim"), (self._system.title, "plain")]
        hints = [("enter", "add" if self._fight else "edit"), ("←→" * bool(self._level_name), self._level_name)]
        hints += [
            ("tab", "type"),
            ("^e" * bool(self._fight), "edit"),
            ("^o", "import"),
            ("^a", "new"),
            ("^d", "delete"),
        ]
        header = bars.title_bar(title, [("• in your library", "dim")], width)
        return [header, *columns, *notice, bars.hints(hints, width, ("escape", "close"))]

    def _list_box(self, width: int, height: int) -> list[Row]:
        room = inside(width)
        search = [
            ("› ", "accent"),
            *self._line.draw(room - 2, "" if self._line.text else " a name, or 3 gob for three"),
        ]
        rows = [self._row(at, room) for at in window(len(self._shown), self._at, height - 3)]
        foot = f"{len(self._shown):,} of {len(self._index.entries):,}"
        return box("Search", [search, *(rows or [[("  Nothing fits.", "dim")]])], width, height, foot=foot, lit=True)

    def _row(self, at: int, width: int) -> Row:
        entry, chosen = self._shown[at], at == self._at
        facts = [
            (f" {entry.level:>{_LEVEL_WIDTH}} ", "warn"),
            *fit([(entry.type, "dim")], min(_TYPE_WIDTH, width // 4)),
        ]
        marks = [("▶" if chosen else " ", "accent"), ("•" if entry.yours else " ", "good")]
        name_width = width - 4 - _LEVEL_WIDTH - min(_TYPE_WIDTH, width // 4)
        row = [*marks, *fit([(entry.name, "strong" if chosen else "plain")], name_width), *facts]
        return restyle(row, "selected") if chosen else row

    def _fight_box(self, width: int, most: int) -> list[Row]:
        if self._fight is None:
            return []
        state = self._fight.game.state
        foes = roll_call(one for one in state.combatants.values() if one.side == FOES and not one.sheet.finished)
        called = wrap_all([[(foes or "None yet", "plain" if foes else "dim")]], inside(width))[:2]
        rows = [*called, *wrap_all(self._system.appraisal(state), inside(width))][:_MOST_FIGHT_ROWS]
        return box("Foes in this fight", rows, width, min(most, len(rows) + 2))


def _step(values: Sequence[str], current: str, by: int) -> str:
    """The next value of a filter, with no filter between the last and the first."""
    ring = ["", *values]
    return ring[((ring.index(current) if current in ring else 0) + by) % len(ring)]
