"""The Field pane: the zones as a strip of linked boxes. Those in melee are joined by ×."""

from collections.abc import Callable, Iterator, Sequence

from rich.cells import cell_len

from rules.core.encounter import PARTY
from rules.core.views import glued
from tracker.ui.drawing import Piece, Row, beside, box, fit, inside, width_of, window, wrap_all
from tracker.views.field import Member, ZoneView

_TITLE = "Field "
_DIFFICULT = "difficult"
_LEAST_WIDTH, _LONGEST_TITLE = 11, 20
# For each row of members, the screen must have this many rows.
_SCREEN_ROWS_EACH = 9
_MOST_ROWS = 3

_Label = Callable[[Member], str]
# From the fullest to the shortest.
_LABELS: tuple[_Label, ...] = (
    lambda one: f"{one.tag} {one.name}".lstrip(),
    lambda one: f"{one.tag} {_shortened(one.name)}".lstrip(),
    lambda one: one.tag or _shortened(one.name),
)


def draw(zones: Sequence[ZoneView], width: int, screen_height: int) -> list[Row]:
    """Nothing if there are no zones. Its height does not change as combatants move, so the panes below stay put."""
    if not zones or screen_height < _SCREEN_ROWS_EACH:
        return []
    rows = min(_MOST_ROWS, screen_height // _SCREEN_ROWS_EACH)
    shown = _in_view(zones, width - len(_TITLE))
    feet = [_foot(zone, shown[max(0, at - 1) : at + 2]) for at, zone in enumerate(shown)]
    widths = _widths(shown, feet, width - len(_TITLE) - (len(shown) - 1))
    unshown = len(zones) - len(shown)
    margin: list[Row] = [[(_TITLE, "strong")], [(f"+{unshown}" * bool(unshown), "dim")], *[[]] * rows]
    columns: list[Sequence[Row]] = [[fit(row, len(_TITLE)) for row in margin]]
    for at, (zone, foot, size) in enumerate(zip(shown, feet, widths, strict=True)):
        if at:
            link = "═" if shown[at - 1].name in zone.next else " "
            columns.append([[(link if row == 1 else " ", "accent")] for row in range(rows + 2)])
        lit = any(one.is_up for one in zone.members)
        columns.append(box(zone.name, _contents(zone, inside(size), rows), size, rows + 2, foot=foot, lit=lit))
    return [fit(row, width) for row in beside(*columns)]


def _least_width(zone: ZoneView) -> int:
    return max(_LEAST_WIDTH, min(cell_len(zone.name), _LONGEST_TITLE) + 5, len(_DIFFICULT) * zone.difficult + 6)


def _in_view(zones: Sequence[ZoneView], width: int) -> Sequence[ZoneView]:
    """As many as fit, around whoever is up."""
    focus = next((at for at, zone in enumerate(zones) if any(one.is_up for one in zone.members)), 0)
    for count in range(len(zones), 1, -1):
        shown = [zones[at] for at in window(len(zones), focus, count)]
        if sum(_least_width(zone) + 1 for zone in shown) - 1 <= width:
            return shown
    return zones[focus : focus + 1]


def _foot(zone: ZoneView, drawn_beside: Sequence[ZoneView]) -> str:
    """What the picture cannot show: hard going, and the ways to zones that are not drawn beside it."""
    ways = [name for name in zone.next if all(name != other.name for other in drawn_beside)]
    return " ".join([_DIFFICULT] * zone.difficult + [f"↔{name}" for name in ways])


def _widths(zones: Sequence[ZoneView], feet: Sequence[str], width: int) -> list[int]:
    """The room that is left after each box's title goes to those with the most to show."""
    least = [min(width, _least_width(zone)) for zone in zones]
    needs = [
        1 + max(cell_len(foot), cell_len(zone.feature)) + sum(cell_len(one.name) + 4 for one in zone.members)
        for zone, foot in zip(zones, feet, strict=True)
    ]
    spare = width - sum(least)
    widths = [size + spare * need // sum(needs) for size, need in zip(least, needs, strict=True)]
    widths[needs.index(max(needs))] += width - sum(widths)
    return widths


def _contents(zone: ZoneView, width: int, height: int) -> list[Row]:
    melees = list(_melees(zone.members))
    for label in _LABELS:
        gap = " " if label is _LABELS[-1] else "  "
        told = [_melee(members, label) for members in melees]
        one_line = [piece for melee in told for piece in ((gap, "plain"), *melee)][1:]
        rows = wrap_all(told, width)
        if len(rows) + bool(zone.feature) > height:
            rows = wrap_all([one_line], width) if told else []
        if len(rows) <= height:
            return [*rows, [(zone.feature, "dim")]]
    count = f" …{len(zone.members)} in all"
    return [*rows[: height - 1], [*fit(rows[height - 1], max(0, width - width_of([(count, "")]))), (count, "dim")]]


def _melees(members: Sequence[Member]) -> Iterator[list[Member]]:
    """Those who are engaged, even by way of others, go together. Anyone else is alone."""
    left = {one.name: one for one in members}
    while left:
        melee = [left.pop(next(iter(left)))]
        for one in melee:
            melee.extend([left.pop(name) for name in one.engaged if name in left])
        yield sorted(melee, key=lambda one: one.side != PARTY)


def _melee(members: Sequence[Member], label: _Label) -> list[Piece]:
    pieces: list[Piece] = []
    for before, one in zip((None, *members), members, strict=False):
        if before:
            pieces.append((", ", "dim") if before.side == one.side else (" × ", "bad"))
        tone = "dim" if not one.standing else "good" if one.side == PARTY else "warn"
        pieces += [("▶" * one.is_up, "accent"), (glued(label(one)), tone)]
    return pieces


def _shortened(name: str) -> str:
    """An Adult Red Dragon is Drag, and Goblin 2 is Gobl2."""
    *words, last = name.split()
    return words[-1][:4] + last if words and last.isdecimal() else last[:4]
