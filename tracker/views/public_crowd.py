"""The players' view of a crowd."""

from collections.abc import Sequence

from attrs import evolve

from rules.core.views import Health
from tracker.views.folding import counted, gathered, times
from tracker.views.public import Figure


def folded(figures: Sequence[Figure], room: int) -> Sequence[Figure]:
    """In a crowd like monsters share a row. The kind that is up opens, as far as there is room."""
    if len(figures) <= room:
        return figures
    folds = gathered(((one.kind, one.hero) if one.kind else one.name, one) for one in figures)
    rows: list[Figure] = []
    for fold in folds:
        acting = [one for one in fold if one.is_up or one.is_next] if any(one.is_up for one in fold) else []
        if acting and len(folds) + len(fold) - 1 <= room:
            rows += fold
        elif len(folds) + len(acting) <= room and (rest := [one for one in fold if one not in acting]):
            rows += [*acting, _together(rest)]
        else:
            rows.append(_together(fold))
    return rows


def _together(fold: Sequence[Figure]) -> Figure:
    if len(fold) == 1:
        return fold[0]
    standing = [one for one in fold if one.standing]
    words = ", ".join(counted((one.health.words for one in fold), len(fold)))
    marks = counted((text for one in standing for text, _ in one.marks), len(fold))
    return evolve(
        fold[0],
        name=times(fold[0].kind, len(fold)),
        health=Health(None, "", words),
        marks=tuple((text, "warn") for text in marks),
        standing=bool(standing),
        is_up=any(one.is_up for one in fold),
        is_next=any(one.is_next for one in fold),
    )
