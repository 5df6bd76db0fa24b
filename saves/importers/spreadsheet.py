"""A party or a roster as CSV: a row for each creature, and a column for each key of `pc` and `add`."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import PurePath

from attrs import frozen

from rules.core.body import ABILITIES, SIZES
from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.language.kinds import read_whole
from rules.core.library.key_values import KeyValues
from rules.core.roster import MOST_COMBATANTS
from rules.core.text import clean, did_you_mean, fold, listed, shorten, tidy
from rules.registry import load_system
from saves.importers import spreadsheet_columns
from saves.importers.base import Found, Group, Noted, Skipped, Source, place
from saves.importers.spreadsheet_columns import COUNT, GROUP, HERO, INITIATIVE, NAME, SIDE

_DELIMITERS = ",;\t|"
_MOST_ABOVE = 30
_ENOUGH_TEXT = 20_000


@frozen
class GridRow:
    line: int
    cells: list[str]


@frozen
class Heading:
    delimiter: str
    row: GridRow
    # How many of its cells were understood.
    score: int


def rows_of(text: str, delimiter: str, first_line: int = 1) -> Iterator[GridRow | Skipped]:
    """The rows that hold anything."""
    lines, at = [f"{line.rstrip(' ')}\n" for line in text.split("\n")], first_line - 1
    while at < len(lines):
        try:
            cells, spanned = _row_at(lines, at, delimiter, strict=False)
            if spanned > 1:
                # A cell may hold line breaks, but a quote that was left open must not swallow the rows after it.
                _row_at(lines, at, delimiter, strict=True)
        except csv.Error:
            yield Skipped(f"line {at + 1}", "a quote is never closed, or a cell is too long")
            at += 1
            continue
        if any(map(str.strip, cells)):
            yield GridRow(at + 1, cells)
        at += spanned


def _row_at(lines: list[str], at: int, delimiter: str, *, strict: bool) -> tuple[list[str], int]:
    """The cells, and how many lines they take."""
    following = (lines[index] for index in range(at, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return next(reader), reader.line_num


def find_heading(text: str, understands: Callable[[str], object]) -> Heading | None:
    """The row near the top with the most headings that are understood, under any delimiter."""
    candidates = [
        Heading(delimiter, row, sum(bool(understands(cell)) for cell in row.cells if len(cell) < 40))
        for delimiter in _DELIMITERS
        if delimiter == "," or delimiter in text[:_ENOUGH_TEXT]
        for row in islice(rows_of(text[:_ENOUGH_TEXT], delimiter), _MOST_ABOVE)
        if isinstance(row, GridRow)
    ]
    return max((each for each in candidates if each.score), key=lambda each: each.score, default=None)


_SUFFIXES = (".csv", ".tsv", ".tab")
_HEROES = ("party", "hero", "heroes", "pc", "player", "yes", "y", "true", "1", "x")
_FOES = ("foes", "foe", "enemy", "enemies", "monster", "monsters", "npc", "no", "n", "false", "0")
_SIDES_AS_TYPES = ("pc", "hero", "player", "npc", "monster", "enemy", "foe")
_NOT_A_CREATURE = re.compile(r"#.*|\W+|(?:grand |sub|party )?(?:totals?|average|sum)\b:?|.*:|(?:\S+ ){6}.*", re.I)
_FIGURES = ("N", "CR", "DICE")
_MOST_INITIATIVE_BONUS = 10
# A longer cell is part of a sentence.
_LONGEST_HEADING = 80


def recognises(source: Source) -> bool:
    if source.json is not None or source.text.lstrip().startswith("<"):
        return False
    if source.name.lower().endswith(_SUFFIXES):
        return bool(source.text.strip())
    form = KeyValues(load_system(source.system))
    heading = _heading(source, form)
    if heading is None or any(len(cell) > _LONGEST_HEADING for cell in heading.row.cells):
        return False
    # A table in Markdown is parted by bars, and a stat block's row of scores has no name.
    return heading.delimiter != "|" and heading.score > 1 and NAME in _keys(heading.row.cells, form)


def read(source: Source) -> Iterator[Found]:
    form = KeyValues(load_system(source.system))
    heading = _heading(source, form)
    if heading is None:
        raise source.unreadable("it has no row of headings with a Name column")
    if NAME not in _keys(heading.row.cells, form):
        raise source.unreadable(f"its headings, on line {heading.row.line}, have no Name column")
    rows = list(rows_of(source.text, heading.delimiter, heading.row.line))[1:]
    if not rows:
        raise source.unreadable(f"it has headings, on line {heading.row.line}, and no rows")
    sheet = _Sheet(form, source, heading.row, [row for row in rows if isinstance(row, GridRow)])
    for row in rows:
        if found := sheet.read(row) if isinstance(row, GridRow) else row:
            yield found
    yield from sheet.groups()
    yield from sheet.notes


def _heading(source: Source, form: KeyValues) -> Heading | None:
    return find_heading(source.text, partial(spreadsheet_columns.key_for, keys=form.keys))


def _keys(headings: Sequence[str], form: KeyValues) -> list[str | None]:
    keys = [spreadsheet_columns.key_for(heading, form.keys) for heading in headings]
    words = [spreadsheet_columns.heading_words(heading) for heading in headings]
    # With no better column, "Hero" or "Player" holds the names.
    for stand_in in ("hero", "pc", "player", "player name"):
        if NAME not in keys and stand_in in words:
            keys[words.index(stand_in)] = NAME
    return keys


class _Sheet:
    def __init__(self, form: KeyValues, source: Source, heading: GridRow, rows: list[GridRow]) -> None:
        self._form, self._source, self._heading, self._rows = form, source, heading, rows
        self.notes: list[Noted] = []
        self._members: dict[tuple[str, bool], list[Creature]] = defaultdict(list)
        self._keys = _keys(heading.cells, form)
        self._settle_columns()
        self._signed = self._modifier_columns()

    # The columns.

    def _column(self, at: int) -> list[str]:
        cells = (spreadsheet_columns.unquoted(row.cells[at]) for row in self._rows if at < len(row.cells))
        return [
            cell for cell in cells if not spreadsheet_columns.is_blank(cell) and cell != self._heading.cells[at].strip()
        ]

    def _figures(self, at: int) -> Iterator[str]:
        for cell in self._column(at):
            with suppress(NotUnderstood):
                yield spreadsheet_columns.figure("", cell)

    def _note(self, at: int, why: str) -> None:
        self.notes.append(Noted(place(f"column {at + 1}", self._heading.cells[at]), why))

    def _settle_columns(self) -> None:
        keys, headings, known = self._keys, self._heading.cells, self._form.keys
        scores = {
            key
            for key, heading in zip(keys, headings, strict=True)
            if not spreadsheet_columns.is_modifier_heading(heading)
        }
        for at, (key, heading) in enumerate(zip(keys, headings, strict=True)):
            if key is None and self._column(at):
                near = did_you_mean(spreadsheet_columns.heading_words(heading), known)
                self._note(at, f"it is left out, as {self._form.system.title} has no use for it{near}")
            elif key == NAME and spreadsheet_columns.heading_words(heading).startswith("player"):
                self._note(at, "there is no Name column, so these are the names")
            elif spreadsheet_columns.is_modifier_heading(heading) and key in scores:
                keys[at] = None
            elif key == "attacks" and any(not figure.isdecimal() for figure in self._figures(at)):
                keys[at] = "attack"
            elif key == INITIATIVE and self._holds_rolls(at):
                keys[at] = None
                self._note(at, 'it is left out, as it holds rolls. For bonuses, head it "Init bonus"')
            elif key in keys[:at] and key and not (key in known and known[key].repeats):
                twins = f'"{shorten(clean(headings[keys.index(key)]))}" and "{shorten(clean(heading))}"'
                raise self._source.unreadable(f"line {self._heading.line}: {twins} both give {key}")

    def _holds_rolls(self, at: int) -> bool:
        says_bonus = " " in spreadsheet_columns.heading_words(self._heading.cells[at])
        unsigned = [int(figure) for figure in self._figures(at) if figure.isdecimal() and len(figure) < 9]
        return not says_bonus and max(unsigned, default=0) > _MOST_INITIATIVE_BONUS

    def _modifier_columns(self) -> set[int]:
        attributes = {at for at, key in enumerate(self._keys) if key in ABILITIES}
        headed = {at for at in attributes if spreadsheet_columns.is_modifier_heading(self._heading.cells[at])}
        figures = [figure for at in attributes - headed for figure in self._figures(at)]
        if not spreadsheet_columns.are_modifiers(figures):
            return headed
        if self._form.sheet_format.score_giving(0) and any(map(str.isdecimal, figures)):
            names = listed(clean(self._heading.cells[at]).strip() for at in sorted(attributes - headed))
            self.notes.append(Noted(names, "the numbers are too low for scores, so they are read as modifiers"))
        return attributes

    # The rows.

    def read(self, row: GridRow) -> Creature | Skipped | None:
        cells = [spreadsheet_columns.unquoted(cell) for cell in row.cells]
        name = dict(zip(self._keys, cells, strict=False)).get(NAME, "")
        where = place(f"line {row.line}", name.partition("\n")[0])
        alone = not any(cells[: self._keys.index(NAME)] + cells[self._keys.index(NAME) + 1 :])
        if list(map(fold, cells)) == list(map(fold, self._heading.cells)):
            return None
        if _NOT_A_CREATURE.fullmatch(name) and (alone or " " not in name.strip("# ")):
            self.notes.append(Noted(where, "it is left out, as it does not look like a creature"))
            return None
        try:
            self._check_shape(cells, name)
            creature = self._creature(cells, name)
        except NotUnderstood as error:
            return Skipped(where, str(error))
        if any(self._keys[len(cells) :]):
            self.notes.append(Noted(where, f"it has only {len(cells)} of {len(self._keys)} cells, read from the left"))
        return creature

    def _check_shape(self, cells: list[str], name: str) -> None:
        if any(cells[len(self._keys) :]):
            raise NotUnderstood("it has more cells than there are headings: put quotes around text with a comma")
        if not name:
            raise NotUnderstood("it has no name")

    def _creature(self, cells: list[str], name: str) -> Creature:
        texts: dict[str, list[str]] = defaultdict(list)
        for at, (key, cell) in enumerate(zip(self._keys, cells, strict=False)):
            if key and key != NAME and not spreadsheet_columns.is_blank(cell):
                texts[key] += self._values(at, key, cell)
        if fold(texts.get("type", [""])[0]) in _SIDES_AS_TYPES:
            texts.setdefault(SIDE, texts.pop("type"))
        own = {key: texts.pop(key)[0] for key in (SIDE, HERO, COUNT, GROUP) if key in texts}
        side = fold(own.get(SIDE) or own.get(HERO) or "")
        if side not in ("", *_HEROES, *_FOES):
            raise NotUnderstood(f'"{shorten(side)}" is not a side: write party or foes')
        # A hero's sheet may list hit dice too, beside a class or a level.
        rated = "cr" in texts or ("hd" in texts and not {"class", "level"} & set(texts))
        count = read_whole(spreadsheet_columns.figure(COUNT, own.get(COUNT, "1")), 1, MOST_COMBATANTS)
        hero = side in _HEROES if side else not (rated or count > 1 or HERO in self._keys)
        creature = self._form.fill(name, texts, hero=hero)
        if hero or COUNT in self._keys or GROUP in own:
            self._members[tidy(own.get(GROUP, "")), hero] += [creature] * count
        return creature

    def _values(self, at: int, key: str, cell: str) -> list[str]:
        known = self._form.keys.get(key)
        if known is None or known.kind is None:
            return [cell]
        if known.repeats:
            # A comma parts two values only after a rating, as in "Fight +2, Shoot +1".
            between = r"\n" if known.kind.verbatim else r"[;\n]|(?<=\d), ?(?=[A-Z])"
            return [part for part in re.split(between, cell) if part.strip()]
        if key == "size":
            return [next((size for size in SIZES if size[0] == fold(cell)), cell)]
        if known.kind.label not in _FIGURES:
            return [cell]
        figure = spreadsheet_columns.figure(key, cell)
        return [f"+{figure}" if at in self._signed and figure.isdecimal() else figure]

    def groups(self) -> Iterator[Group]:
        """A party and an encounter cannot share a name."""
        stem = tidy(PurePath(self._source.name).stem)
        for (name, hero), members in self._members.items():
            clashes = not hero and (name, True) in self._members
            yield Group(f"{name or stem}{' foes' * clashes}", tuple(members))
