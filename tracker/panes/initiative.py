"""The Initiative pane: one combatant to a row or, in a crowd, one kind. Only the rows in view are worked out."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from attrs import evolve, frozen
from rich.cells import cell_len

from rules.core.effects import rounds_left
from rules.core.encounter import CUNNING, PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.options import has_no_gm
from rules.core.system import AnySystem
from rules.core.views import Health, bar
from tracker.ui.drawing import (
    Piece,
    Row,
    box,
    clip,
    fit,
    flow,
    overlay,
    restyle,
    spot,
    text_of,
    width_of,
    window,
    wrap_all,
)
from tracker.views.folding import counted, gathered, likeness, tag_range, times
from tracker.views.order import keys_for_tag, listing

# No fight lasts longer, so a higher count of rounds says nothing.
_MOST_COUNTED = 99
_MOST_OPENED = 6
_NARROWEST_MEMBER = 7
_SHORTEST_MARK = 3
_INDENT = ("    ", "plain")
_NOBODY: Sequence[Row] = (
    [(" Nobody is here yet.", "dim")],
    [],
    [(" * ", "accent"), ("adds a hero: ", "plain"), ("pc Aria", "dim")],
    [(" + ", "accent"), ("adds foes, and Tab lists them", "plain")],
    [(" n ", "accent"), ("starts the fight", "plain")],
)

# Those who share a row.
Fold = Sequence[AnyCombatant]


def wanted_height(state: AnyEncounter) -> int:
    return 2 + (len(state.combatants) or len(_NOBODY))


def is_fallen(one: AnyCombatant) -> bool:
    """Such a one gives up its row when there are too few."""
    return one.sheet.finished and one.side != PARTY


def height_on_stage(state: AnyEncounter) -> int:
    """The height that gives a row to each who is in the fight, and one to all who wait."""
    everyone = state.combatants.values()
    return 2 + sum(not one.waiting and not is_fallen(one) for one in everyone) + any(one.waiting for one in everyone)


@frozen
class _Cells:
    """What a row says, before it is fitted into columns."""

    fold: Fold
    # Whose tag and rank are shown.
    lead: AnyCombatant
    name: str
    rank: str
    armour: str
    health: Health
    marks: Sequence[Row]


class InitiativePane:
    def __init__(self, system: AnySystem, state: AnyEncounter, selected: Sequence[Id], width: int) -> None:
        self._system = system
        self._state = state
        self._selected = selected
        self._width = width - 2
        # Where the AC column ends, once a table has one.
        self._armour_ends = 0

    def draw(self, height: int) -> list[Row]:
        everyone, room = listing(self._state), height - 2
        if not everyone:
            rows, foot = wrap_all(_NOBODY, self._width), ""
        elif len(everyone) <= room:
            rows, foot = self._table([[one] for one in everyone], room), ""
        else:
            rows, foot = self._crowd(everyone, room)
        pane = box("Initiative", rows, self._width + 2, height, foot=foot, pad=0, name="order")
        if pane and len("╭─ Initiative AC") < self._armour_ends < self._width:
            return overlay(pane, [[("AC", "dim")]], self._armour_ends - 1, 0)
        return pane

    def _crowd(self, everyone: Sequence[AnyCombatant], room: int) -> tuple[list[Row], str]:
        """Rows are won back in this order: from the dead, those who wait, like monsters, and last whole kinds."""
        listed = [one for one in everyone if not is_fallen(one) or one.id in self._selected]
        fallen = f"{len(everyone) - len(listed)} fallen" * (len(listed) < len(everyone))
        opened = {one.waiting for one in listed if one.id in self._selected} | {""}
        here = [one for one in listed if one.waiting in opened]
        closed = gathered((one.waiting, one) for one in listed if one.waiting not in opened)
        last = [self._waiting(closed)] if closed and room > 1 else []
        room -= len(last)
        folds: Sequence[Fold] = [[one] for one in here] if len(here) <= room else self._folded(here)
        if len(folds) <= room:
            return [*self._table(folds, room), *last], fallen
        if packed := self._packed(folds, room):
            return [*packed, *last], fallen
        focus = next((at for at, fold in enumerate(folds) if any(one.id in self._selected[-1:] for one in fold)), 0)
        shown = window(len(folds), focus, room)
        beyond = [f"↑ {shown.start}" * bool(shown.start), f"↓ {len(folds) - shown.stop}" * (shown.stop < len(folds))]
        return [*self._table(folds[shown.start : shown.stop], room), *last], "  ".join(filter(None, (fallen, *beyond)))

    def _folded(self, here: Sequence[AnyCombatant]) -> list[Fold]:
        """Like monsters may be scattered through the order, so a fold stands where its next turn comes."""
        place = {one.id: index for index, one in enumerate(here)}
        return sorted(gathered((likeness(one), one) for one in here), key=lambda fold: place[self._lead(fold).id])

    def _lead(self, fold: Fold) -> AnyCombatant:
        state = self._state
        return next((one for one in fold if one.id == state.active or one.id not in state.acted), fold[0])

    def _is_open(self, fold: Fold) -> bool:
        return any(one.id == self._state.active or one.id in self._selected for one in fold)

    def _waiting(self, groups: Sequence[Fold]) -> Row:
        """The groups' names, with their sizes if there is room."""
        for sized in (True, False):
            row = [("  waits:", "dim")]
            for group in groups:
                name = times(group[0].waiting, len(group) if sized else 1)
                row += [spot(f"order {group[0].id}"), (f" {name}{',' * (group is not groups[-1])}", "dim")]
            if width_of(row) <= self._width:
                return row
        return [(f"  {len(groups)} wait:", "dim"), *row[1:]]

    def _packed(self, folds: Sequence[Fold], room: int) -> list[Row]:
        """As few kinds as will do share the last rows, by tag and name alone. Nothing, if even that is too long."""
        minor = [fold for fold in folds if fold[0].side != PARTY and not self._is_open(fold)]
        for count in range(len(folds) - room + 1, len(minor) + 1) if len(folds) <= 3 * room else ():
            shared = flow(map(self._named, minor[-count:]), self._width - 2)
            if len(folds) - count + len(shared) <= room:
                rest = [fold for fold in folds if all(fold is not each for each in minor[-count:])]
                return [*self._table(rest, room - len(shared)), *([("  ", "plain"), *row] for row in shared)]
        return []

    def _named(self, fold: Fold) -> Row:
        first = fold[0]
        name = first.name if len(fold) == 1 else times(first.kind, len(fold))
        return [spot(f"order {first.id}"), (f"{keys_for_tag(first.tag)} ", "warn"), (name, "plain")]

    # The table.

    def _table(self, folds: Sequence[Fold], room: int) -> list[Row]:
        """A row for each fold. Spare rows go to opening folds, and then to marks that do not fit."""
        spare = room - len(folds)
        opening = [fold for fold in folds if len(fold) > 1 and self._is_open(fold)]
        if opening and sum(len(fold) - 1 for fold in opening) <= spare:
            each_alone = ([[one] for one in fold] if self._is_open(fold) else [fold] for fold in folds)
            return self._table([fold for some in each_alone for fold in some], room)
        members: dict[Id, list[Row]] = {}
        for fold in sorted(opening, key=lambda fold: all(one.id not in self._selected for one in fold)):
            members[fold[0].id] = self._members(fold, min(spare, _MOST_OPENED))
            spare -= len(members[fold[0].id])
        table, rows = list(map(self._cells, folds)), list[Row]()
        for cells, row in zip(table, self._columns(table, spare), strict=True):
            marks, left = _joined(cells.marks), self._width - width_of(row)
            under = flow(cells.marks, self._width - width_of([_INDENT]), " ") if width_of(marks) > left else []
            if under and len(under) <= spare and cells.fold[0].id not in members:
                spare -= len(under)
                own = [row, *([_INDENT, *each] for each in under)]
            else:
                own = [[*row, *(_abbreviated(cells.marks, left) if under else marks)]]
            lit = all(one.id in self._selected for one in cells.fold)
            own = [restyle(fit(each, self._width), "selected") if lit else each for each in own]
            rows += [[spot(f"order {cells.lead.id}"), *each] for each in own]
            rows += members.get(cells.fold[0].id, ())
        return rows

    def _cells(self, fold: Fold) -> _Cells:
        system, state, lead = self._system, self._state, self._lead(fold)
        armour = system.armour(state, lead)
        name, health, marks = lead.name, system.health(lead), self._marks(lead)
        if len(fold) > 1:
            shares = [share for one in fold if (share := system.health(one).share) is not None]
            name = times(lead.kind, len(fold))
            health = Health(fmean(shares) if shares else None, tag_range(fold), "", health.bar)
            words = counted((word for one in fold for word in _troubles(one)), len(fold))
            marks = [[(word, "warn")] for word in words]
            if hurt := sum(0 < share < 1 for share in shares):
                marks.append([(f"{hurt} hurt", "dim")])
        return _Cells(fold, lead, name, system.rank(state, lead), "" if armour is None else str(armour), health, marks)

    def _columns(self, table: Sequence[_Cells], spare: int) -> Iterator[Row]:
        """Each row as far as its marks. Maximum hit points give way to marks that have no `spare` row to go to."""
        tag_width = max((len(keys_for_tag(cells.lead.tag)) for cells in table), default=0)
        rank_width = max((cell_len(cells.rank) for cells in table), default=0)
        armour_width = max((len(cells.armour) + 1 for cells in table if cells.armour), default=0)
        longest_name = max((cell_len(cells.name) for cells in table), default=0)
        longest_marks = max((width_of(_joined(cells.marks)) for cells in table), default=0)

        # What is left is shared out in order of need: a readable name, the marks, the whole name, then the bar.
        before_name = 3 + tag_width + rank_width + bool(rank_width)
        figures = [cells.health.figures for cells in table]
        room = self._width - (before_name + armour_width + 2)
        beside = room - max(map(cell_len, figures), default=0) - min(longest_name, 10)
        if beside < 9 and sum(width_of(_joined(cells.marks)) > beside for cells in table) > spare:
            figures = list(map(_without_maximum, figures))
        figures_width = max(map(cell_len, figures), default=0)
        room -= figures_width
        for_marks = min(longest_marks, max(0, room - min(longest_name, 10)), self._width // 3)
        name_width = max(1, min(longest_name, room - for_marks))
        bar_width = min(10, room - name_width - max(for_marks, self._width // 7) - 1)
        if bar_width < 3 or not any(cells.health.bar for cells in table):
            bar_width = 0
        self._armour_ends = armour_width and before_name + name_width + armour_width

        for cells, said in zip(table, figures, strict=True):
            one = cells.lead
            absent = one.sheet.finished or bool(one.waiting)
            is_up = one.id == self._state.active
            picked = any(each.id in self._selected for each in cells.fold)
            tone = "dim" if absent else "strong" if is_up else "plain"
            yield [
                ("▶" if is_up else " ", "accent"),
                ("•" if picked and list(self._selected) != [self._state.active] else " ", "accent"),
                (f"{keys_for_tag(one.tag):{tag_width}} ", "dim" if absent else "good" if one.side == PARTY else "warn"),
                (f"{cells.rank:>{rank_width}} " if rank_width else "", "dim"),
                *fit([(_squeeze(cells.name, name_width), tone)], name_width),
                (f"{cells.armour:>{armour_width}}", "dim"),
                *_gauge(evolve(cells.health, figures=said), bar_width, figures_width, absent=absent),
            ]

    def _members(self, fold: Fold, room: int) -> list[Row]:
        """An open fold's members, several to a row: as many rows as there is room for, around the one that matters."""
        wanted = [*self._selected[-1:], self._state.active]
        focus = next((at for who in wanted for at, one in enumerate(fold) if one.id == who), 0)
        near = window(len(fold), focus, room * (self._width // _NARROWEST_MEMBER))
        rows = flow(map(self._member, fold[near.start : near.stop]), self._width - 2, " ")
        at = next((at for at, row in enumerate(rows) if spot(f"order {fold[focus].id}") in row), 0)
        return [[("  ", "plain"), *rows[index]] for index in window(len(rows), at, room)]

    def _member(self, one: AnyCombatant) -> Row:
        health, marks = self._system.health(one), () if one.waiting else self._marks(one)
        row = [
            ("▶" if one.id == self._state.active else " ", "accent"),
            (keys_for_tag(one.tag), "good" if one.side == PARTY else "warn"),
            (f"#{one.number} ", "dim"),
            (_without_maximum(health.figures), _tone(health)),
            *(piece for mark in marks for piece in ((" ", "plain"), *mark)),
        ]
        return [spot(f"order {one.id}"), *(restyle(row, "selected") if one.id in self._selected else row)]

    def _marks(self, one: AnyCombatant) -> list[Row]:
        marks: list[Row] = [self._system.marks(self._state, one)]
        if not one.sheet.finished:
            rounds = {effect.name: rounds_left(self._state, effect) for effect in one.effects if effect.listed}
            for name, left in rounds.items():
                marks.append([(f"{name} {left}" if left and left <= _MOST_COUNTED else name, "warn")])
        marks += [[(f"waits: {one.waiting}", "dim")]] if one.waiting else [[("hidden", "dim")]] if one.hidden else []
        if not one.sheet.finished:
            # In solo mode every foe is.
            is_marked_auto = one.auto and (one.side == PARTY or not has_no_gm(self._state))
            marks += [[("auto", "dim")] * is_marked_auto, [(one.tactic, "dim")] * (one.tactic != CUNNING)]
        return [mark for mark in marks if mark]


def _troubles(one: AnyCombatant) -> list[str]:
    troubles = [one.sheet.status] if one.sheet.status != "up" else one.conditions if one.effects else []
    return [*troubles, "hidden"] if one.hidden else troubles


def _joined(marks: Sequence[Row]) -> Row:
    return [piece for mark in marks for piece in (*mark, (" ", "plain"))][:-1]


def _abbreviated(marks: Sequence[Row], width: int) -> Row:
    """The start of every mark if that will fit, and otherwise of the first few, and how many more there are."""
    for count in range(len(marks), 0, -1):
        more: list[Row] = [[(f"+{len(marks) - count}", "warn")]] * (count < len(marks))
        for longest in range(width, _SHORTEST_MARK - 1, -1):
            # A leading count, as in `2 prone`, is no part of the word.
            cut = [clip(mark, longest + 2 * text_of(mark)[:1].isdigit(), "") for mark in marks[:count]]
            if width_of(row := _joined([*cut, *more])) <= width:
                return row
    return [(f"+{len(marks)}", "warn")]


def _squeeze(name: str, width: int) -> str:
    """Shorten a name, but keep the number that tells like monsters apart, or counts them."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) <= width or not number.lstrip("×").isdigit() or width < len(number) + 3:
        return name
    return text_of(fit([(stem, "")], width - len(number))) + number


def _without_maximum(figures: str) -> str:
    return figures.partition("/")[0]


def _tone(health: Health) -> str:
    share = health.share
    return "dim" if share is None else "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def _gauge(health: Health, bar_width: int, figures_width: int, *, absent: bool) -> list[Piece]:
    tone = "dim" if absent else _tone(health)
    pieces = [(" ", "plain")]
    if bar_width:
        gauge = " " * bar_width if health.share is None or not health.bar else bar(health.share, bar_width)
        filled = gauge.count("█")
        pieces += [("━" * filled, tone), (gauge[filled:].replace("░", "─") + " ", "border")]
    padding = " " * (figures_width - cell_len(health.figures))
    return [*pieces, (f"{padding}{health.figures} ", "plain" if bar_width and not absent else tone)]
