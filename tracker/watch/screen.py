"""The players' screen: large and plain, and following the save."""

from collections.abc import Sequence

from rich.cells import cell_len

from rules.core.views import bar
from saves.follow import Follower
from tracker.panes import field
from tracker.ui.bars import title_bar
from tracker.ui.drawing import Piece, Row, beside, blank, box, fit, flow, inside, restyle, text_of, width_of, wrap_all
from tracker.ui.stack import Screen, ScreenStack
from tracker.views.public import Figure, PublicView, public_view
from tracker.views.public_crowd import folded
from tracker.watch.big_letters import SHORT, TALL, large

_LOG_BESIDE_FROM = 130
_LEAST_LOG = 4


class WatchScreen(Screen):
    """It shows no title and no error's details, since either could give the game away."""

    # Asking the file system is the one way to follow a file that works everywhere, shared folders included.
    interval = 0.1

    def __init__(self, stack: ScreenStack, follower: Follower) -> None:
        super().__init__(stack)
        self._follower = follower
        self._view = public_view(follower.game)

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.close()

    def tick(self) -> bool:
        if changed := self._follower.refresh():
            self._view = public_view(self._follower.game)
        return changed

    def draw(self, width: int, height: int) -> Sequence[Row]:
        view = self._view
        turn = view.up and f"{view.up}'s turn"
        moment = [(view.moment, "accent"), *((f" · {fact}", "plain") for fact in (turn, view.clock) if fact)]
        status = ("Waiting: the save cannot be read just now", "bad") if self._follower.lost else ("q quits", "dim")
        top = [title_bar(moment, [status], width), *_banner(view, width, height)]
        top += field.draw(view.field, width, height)
        room = height - len(top)
        if width >= _LOG_BESIDE_FROM:
            left = width * 3 // 5
            return [*top, *beside(_order(folded(view.figures, room - 2), left, room), _log(view, width - left, room))]
        figures = folded(view.figures, room - 2 - _LEAST_LOG)
        count = max(1, len(figures))
        spaced = 2 * count + 3
        order = spaced if spaced + _LEAST_LOG <= room else count + 2 if count + 2 + _LEAST_LOG <= room else room
        return [*top, *_order(figures, width, order), *_log(view, width, room - order)]


def _centred(row: Row, width: int) -> Row:
    return [(" " * ((width - width_of(row)) // 2), "plain"), *row]


def _banner(view: PublicView, width: int, height: int) -> list[Row]:
    """Whose turn it is, and who is next. Its height is the same for every name, so the list beneath stays put."""
    size = TALL if height >= 32 else SHORT if height >= 20 else 1
    up = next((figure for figure in view.figures if figure.is_up), None)
    text, tone = (up.name, "good" if up.hero else "warn") if up else (view.moment, "accent")
    letters: list[Row] = [[(row, tone)] for row in large(text, width - 2, size)]
    letters = letters or [[(f"{text}'s turn" if up else text, f"{tone} strong")]]
    margin = size > 1
    rows = [*blank(0, margin + (size - len(letters)) // 2), *letters, *blank(0, size)][: margin + size]
    rows += [*blank(0, size == TALL), [(view.coming, "strong")], *blank(0, size == TALL)]
    return [_centred(row, width) for row in rows]


def _overflow(figures: Sequence[Figure], room: int, width: int) -> tuple[list[Figure], list[Row], int]:
    """Those who get a row, rows that only name the others, and how many even those leave out."""
    for naming in range(room // 2 + 1):
        shown = _in_view(figures, room - naming)
        rest = [one for one in figures if one not in shown]
        names = flow(([(one.name, "warn" if one.standing else "dim")] for one in rest), width, " · ")
        if len(names) <= naming:
            return shown, names, 0
    shown = _in_view(figures, room)
    return shown, [], len(figures) - len(shown)


def _in_view(figures: Sequence[Figure], room: int) -> list[Figure]:
    """In a crowd: whoever is up and next, then the heroes, then the rest as their turns will come."""
    up = next((index for index, figure in enumerate(figures) if figure.is_up), 0)

    def claim(index: int) -> tuple[bool, bool, int]:
        figure = figures[index]
        return not (figure.is_up or figure.is_next), not figure.hero, (index - up) % len(figures)

    return [figures[index] for index in sorted(sorted(range(len(figures)), key=claim)[: max(1, room)])]


def _order(figures: Sequence[Figure], width: int, height: int) -> list[Row]:
    if not figures:
        return box("Order", [[("Nobody is here yet.", "dim")]], width, height)
    room, cells = height - 2, inside(width)
    shown, named, unshown = _overflow(figures, room, cells)
    names = min(max(cell_len(figure.name) for figure in shown), cells // 3)
    gauge = min(24, cells // 6)
    healths = [_health(figure, gauge) for figure in shown]
    health_width = min(max(map(width_of, healths)), gauge + 8)
    spaced = 2 * len(shown) + 1 <= room
    rows: list[Row] = [[]] * spaced
    for figure, health in zip(shown, healths, strict=True):
        pointer = ("▶ now " if figure.is_up else "  next" if figure.is_next else "      ", "accent")
        tone = "dim" if not figure.standing else "good strong" if figure.hero else "warn strong"
        marks = [piece for mark in figure.marks if mark[0] != text_of(health) for piece in ((", ", "dim"), mark)][1:]
        row = [pointer, ("  ", "plain"), *fit([(figure.name, tone)], names), ("  ", "plain")]
        row = fit([*row, *fit(health, max(health_width, width_of(health))), ("  ", "plain"), *marks], cells)
        rows += [restyle(row, "selected") if figure.is_up else row, *[[]] * spaced]
    return box("Order", [*rows, *named], width, height, foot=f"{unshown} more" if unshown else "")


def _health(figure: Figure, gauge: int) -> list[Piece]:
    health = figure.health
    if not health.figures:
        return [(health.words, "plain" if figure.standing else "dim")]
    if health.share is None:
        return [(health.figures, "plain")]
    tone = "good" if health.share > 0.5 else "warn" if health.share > 0.25 else "bad"
    if not health.bar:
        return [(health.figures, tone)]
    filled = bar(health.share, gauge).count("█")
    return [("▇" * filled, tone), ("▁" * (gauge - filled), "border"), (f" {health.figures}", "strong")]


def _log(view: PublicView, width: int, height: int) -> list[Row]:
    rows = wrap_all(([(line.text, "strong" if line.heading else line.tone)] for line in view.log), inside(width))
    return box("Log", rows[-max(1, height - 2) :], width, height)
