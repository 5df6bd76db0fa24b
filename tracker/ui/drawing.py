"""Laying out styled text in terminal cells. Text is only ever text here: there is no markup to escape."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

# A style is a tone from `rules.core.views`, or "border", with any of "selected", "bar" and "cursor" after it.
Piece = tuple[str, str]
Row = Sequence[Piece]

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_WORDS = re.compile(r"[^ ]+| +")
_INDENT = 2
_SPOT = "@"


def spot(name: str) -> Piece:
    """A piece of no width that names, for the mouse, what lies between it and the next spot in its row."""
    return "", _SPOT + name


def spot_at(row: Row, column: int) -> str:
    name = ""
    for text, style in row:
        if style.startswith(_SPOT):
            name = style[1:]
        if (column := column - cell_len(text)) < 0:
            break
    return name


def width_of(row: Row) -> int:
    return sum(cell_len(text) for text, _ in row)


def text_of(row: Row) -> str:
    return "".join(text for text, _ in row)


def clip(row: Row, width: int, ellipsis: str = "…") -> list[Piece]:
    """Cut a row short if it is wider than `width`."""
    pieces = [(_CONTROLS.sub(" ", text), style) for text, style in row if text or style[:1] == _SPOT]
    if width_of(pieces) <= width:
        return pieces
    room, kept = width - len(ellipsis), []
    for text, style in pieces if width > 0 else ():
        if cell_len(text) > room:
            kept.append((set_cell_size(text, room) + ellipsis, style))
            break
        kept.append((text, style))
        room -= cell_len(text)
    return kept


def fit(row: Row, width: int) -> list[Piece]:
    """Cut or pad a row to exactly `width`."""
    pieces = clip(row, width)
    return [*pieces, (" " * (width - width_of(pieces)), "plain")]


def skip(row: Row, cells: int) -> list[Piece]:
    """What is left of a row without its first cells."""
    rest = []
    for text, style in row:
        size = cell_len(text)
        if cells <= 0 or not text:
            rest.append((text, style))
        elif size > cells:
            tail = text[len(set_cell_size(text, cells).rstrip(" ")) :]
            while cell_len(tail) > size - cells:
                tail = tail[1:]
            rest.append((" " * (size - cells - cell_len(tail)) + tail, style))
        cells -= size
    return rest


def spread(left: Row, right: Row, width: int) -> list[Piece]:
    """One row with text at both ends. The left gives way."""
    right = clip(right, width)
    return [*fit(left, width - width_of(right)), *right]


def restyle(row: Row, extra: str) -> list[Piece]:
    return [(text, f"{style} {extra}" if text else style) for text, style in row]


def wrap(line: Row, width: int) -> list[Row]:
    """Break a line at its spaces, indenting what runs over."""
    if width_of(line) <= width or width <= 2 * _INDENT:
        return [line]
    rows: list[list[Piece]] = [[]]
    used = 0
    for word in _words(line, width - _INDENT):
        size = width_of(word)
        if used + size > width:
            rows.append([(" " * _INDENT, "plain")])
            used = _INDENT
        if len(rows) == 1 or used > _INDENT or text_of(word).strip(" "):
            rows[-1] += word
            used += size
    return [row for row in rows if text_of(row).strip()]


def _words(line: Row, longest: int) -> list[list[Piece]]:
    """Runs that cannot be broken, which may change style part-way, and the spaces between them."""
    words: list[list[Piece]] = []
    open_word = False
    for text, style in line:
        for word in _WORDS.findall(_CONTROLS.sub(" ", text)):
            for part in chop_cells(word, longest) if len(word) * 2 > longest else [word]:
                if open_word and part[0] != " " and width_of(words[-1]) + cell_len(part) <= longest:
                    words[-1].append((part, style))
                else:
                    words.append([(part, style)])
                open_word = part[0] != " "
    return words


def wrap_all(lines: Iterable[Row], width: int) -> list[Row]:
    return [row for line in lines for row in wrap(line, width)]


def flow(items: Iterable[Row], width: int, gap: str = "  ") -> list[Row]:
    """As many items to a row as fit whole."""
    rows: list[Row] = []
    used = 0
    for item in items:
        size = width_of(item)
        if rows and (used := used + len(gap) + size) <= width:
            rows[-1] = [*rows[-1], (gap, "plain"), *item]
        else:
            rows.append(item)
            used = size
    return rows


def inside(width: int) -> int:
    """The room for text in a box of this width."""
    return max(1, width - 4)


def box(
    title: str,
    rows: Sequence[Row],
    width: int,
    height: int,
    *,
    foot: str = "",
    lit: bool = False,
    pad: int = 1,
    name: str = "",
) -> list[Row]:
    """Rows in a round border, exactly `width` by `height`. The mouse knows it by `name`."""
    if width < 8 or height < 2:
        return blank(width, height)
    edge = "accent" if lit else "border"
    label = clip([(f" {title} ", "accent" if lit else "strong")], width - 3) if title else []
    note = clip([(f" {foot} ", "dim")], width - 3) if foot else []
    top = [("╭─", edge), *label, ("─" * (width - 3 - width_of(label)) + "╮", edge)]
    bottom = [("╰" + "─" * (width - 3 - width_of(note)), edge), *note, ("─╯", edge)]
    body = [*rows[: height - 2], *[()] * (height - 2 - len(rows))]
    left, right = ("│" + " " * pad, edge), (" " * pad + "│", edge)
    here = spot(name)
    return [[here, *top], *([here, left, *fit(row, width - 2 - 2 * pad), right] for row in body), [here, *bottom]]


def blank(width: int, height: int) -> list[Row]:
    return [[(" " * width, "plain")]] * height


def beside(*columns: Sequence[Row]) -> list[Row]:
    return [[piece for row in rows for piece in row] for rows in zip(*columns, strict=False)]


def overlay(under: Sequence[Row], over: Sequence[Row], left: int, top: int) -> list[Row]:
    rows = list(under)
    for index, row in enumerate(over[: len(rows) - top], top):
        before = clip([*rows[index], (" " * left, "plain")], left, "")
        rows[index] = [*before, *row, *skip(rows[index], left + width_of(row))]
    return rows


def window(count: int, focus: int, room: int) -> range:
    """The rows of a list to show so that `focus` is in view, near the middle."""
    first = max(0, min(focus - (room - 1) // 2, count - room))
    return range(first, min(count, first + max(0, room)))
