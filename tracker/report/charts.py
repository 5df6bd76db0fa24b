"""The report's pictures, as inline SVG."""

from collections.abc import Iterator, Sequence
from html import escape

from tracker.report.recap import Chapter
from tracker.report.totals import D20
from tracker.views.overview import SIDES

_WIDTH, _HEIGHT = 860, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 774, 16, 240
_MOST_ROUND_LABELS = 20
_LABEL_HEIGHT = 15


def health_chart(chapter: Chapter) -> str:
    """Each side's health as a stepped line, with rounds beneath and a ring at each fall."""
    if len(chapter.strengths) < 2:
        return ""
    parts = [*_grid(chapter), *_lines(chapter), *_falls(chapter)]
    label = "Each side's health over the fight"
    return (
        f'<svg class="health" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">{"".join(parts)}</svg>'
    )


def _x(chapter: Chapter, offset: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * offset / (len(chapter.strengths) - 1), 1)


def _y(share: float | None) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * (share or 0), 1)


def _grid(chapter: Chapter) -> Iterator[str]:
    for share in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path class="grid" d="M{_LEFT} {_y(share)}H{_RIGHT}"/>'
        yield f'<text x="{_LEFT - 8}" y="{_y(share) + 4}" text-anchor="end">{share:.0%}</text>'
    rounds = chapter.fight.rounds
    for number in range(0, len(rounds), -(-len(rounds) // _MOST_ROUND_LABELS)):
        x = _x(chapter, rounds[number] - rounds[0])
        yield f'<path class="grid" d="M{x} {_TOP}V{_BOTTOM + 20}"/>'
        yield f'<text x="{x + 5}" y="{_BOTTOM + 18}">{"Round " * (len(rounds) <= 8)}{number + 1}</text>'


def _lines(chapter: Chapter) -> Iterator[str]:
    labelled: float | None = None
    for place, side in enumerate(SIDES):
        shares = [strength[place] for strength in chapter.strengths]
        if all(share is None for share in shares):
            continue
        changes = [(offset, share) for offset, share in enumerate(shares) if offset and share != shares[offset - 1]]
        steps = "".join(f"H{_x(chapter, offset)}V{_y(share)}" for offset, share in changes)
        path = f"M{_LEFT} {_y(shares[0])}{steps}H{_RIGHT}"
        y = _y(shares[-1]) + 4
        if labelled is not None and abs(y - labelled) < _LABEL_HEIGHT:
            y = labelled + (_LABEL_HEIGHT if y >= labelled else -_LABEL_HEIGHT)
        labelled = y
        yield f'<g class="{side}"><path class="area" d="{path}V{_BOTTOM}H{_LEFT}Z"/><path class="line" d="{path}"/>'
        yield f'<text x="{_RIGHT + 10}" y="{y}">{side.capitalize()} {shares[-1] or 0:.0%}</text></g>'


def _falls(chapter: Chapter) -> Iterator[str]:
    for fall in chapter.fight.falls:
        offset = fall.frame - chapter.fight.rounds[0]
        if fall.side in SIDES and 0 <= offset < len(chapter.strengths):
            if (share := chapter.strengths[offset][SIDES.index(fall.side)]) is None:
                continue
            ring = f'<circle class="{fall.side}" cx="{_x(chapter, offset)}" cy="{_y(share)}" r="5">'
            yield f"{ring}<title>{escape(fall.name)} falls</title></circle>"


def d20_chart(faces: Sequence[int]) -> str:
    """How often each face came up, from 1 on the left to 20 on the right."""
    if not faces:
        return ""
    counts = [faces.count(face) for face in range(1, D20 + 1)]
    tallest = max(3, *counts)
    bars = "".join(f"M{5 * at + 2} 20v-{max(1, round(20 * count / tallest))}" for at, count in enumerate(counts))
    told = " ".join(map(str, faces))
    return f'<svg class="dice" viewBox="0 0 100 20" role="img"><title>{told}</title><path d="{bars}"/></svg>'
