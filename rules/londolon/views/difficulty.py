"""How hard a fight is, by the fifth edition's XP thresholds and its multiplier for numbers."""

from bisect import bisect_right
from collections.abc import Sequence

from attrs import frozen

from rules.core.encounter import FOES, PARTY
from rules.core.text import listed
from rules.core.views import Line, Tone
from rules.londolon.heroes.career import level_of
from rules.londolon.state import Fighter, State
from rules.londolon.xp import worth

GRADES = ("trivial", "easy", "medium", "hard", "deadly")
_TONES: tuple[Tone, ...] = ("dim", "good", "plain", "warn", "bad")
# The XP at which a fight becomes easy, medium, hard and deadly for one hero, from first level up.
_THRESHOLDS = (
    *((25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500), (250, 500, 750, 1100)),
    *((300, 600, 900, 1400), (350, 750, 1100, 1700), (450, 900, 1400, 2100), (550, 1100, 1600, 2400)),
    *((600, 1200, 1900, 2800), (800, 1600, 2400, 3600), (1000, 2000, 3000, 4500), (1100, 2200, 3400, 5100)),
    *((1250, 2500, 3800, 5700), (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200), (2000, 3900, 5900, 8800)),
    *((2100, 4200, 6300, 9500), (2400, 4900, 7300, 10_900), (2800, 5700, 8500, 12_700)),
)
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
# The numbers of foes at which the multiplier steps up.
_STEPS = (1, 2, 3, 7, 11, 15)
_SMALL_PARTY, _LARGE_PARTY = 2, 6


@frozen
class Difficulty:
    xp: int
    multiplier: float
    thresholds: tuple[int, ...]

    @property
    def adjusted(self) -> int:
        return int(self.xp * self.multiplier)

    @property
    def grade(self) -> str:
        return GRADES[bisect_right(self.thresholds, self.adjusted)]


def difficulty(levels: Sequence[int], xps: Sequence[int]) -> Difficulty:
    """For at least one hero, given each hero's level and each foe's XP."""
    step = bisect_right(_STEPS, len(xps)) + (len(levels) <= _SMALL_PARTY) - (len(levels) >= _LARGE_PARTY)
    rows = (_THRESHOLDS[min(level, len(_THRESHOLDS)) - 1] for level in levels)
    return Difficulty(sum(xps), _MULTIPLIERS[step], tuple(map(sum, zip(*rows, strict=True))))


def appraisal(state: State) -> list[Line]:
    standing = [one for one in state.combatants.values() if not one.sheet.finished]
    heroes = [one for one in standing if one.hero and one.side == PARTY and not one.waiting]
    foes = [one for one in standing if one.side == FOES]
    here, everyone = _xps([one for one in foes if not one.waiting]), _xps(foes)
    if not everyone:
        return []
    unrated = dict.fromkeys(one.kind for one in foes if worth(one) is None)
    caveats: list[Line] = [[(f"Not counted, with no CR: {listed(unrated)}", "dim")]] if unrated else []
    known = [level for hero in heroes if (level := level_of(hero.sheet))]
    if not known:
        advice = "To rate it: set party level=N" if heroes else "Add heroes to rate it"
        return [[(f"{sum(everyone):,} XP", "strong")], [(advice, "dim")], *caveats]
    usual = round(sum(known) / len(known))
    if unknown := [hero.name for hero in heroes if not level_of(hero.sheet)]:
        caveats.append([(f"Level {usual} assumed for {listed(unknown)}", "dim")])
    levels = [level_of(hero.sheet) or usual for hero in heroes]
    lines = [_verdict(difficulty(levels, here))] if here else []
    groups = dict.fromkeys(one.waiting for one in foes if one.waiting and worth(one) is not None)
    for group in groups:
        joined = difficulty(levels, _xps([one for one in foes if one.waiting in ("", group)]))
        lines.append([(f"With {group}: ", "dim"), *_brief_verdict(joined)])
    if len(groups) > 1:
        lines.append([("With all: ", "dim"), *_brief_verdict(difficulty(levels, everyone))])
    return [*lines, _scale(difficulty(levels, here or everyone)), *caveats]


def _xps(foes: Sequence[Fighter]) -> list[int]:
    return [xp for xp in map(worth, foes) if xp is not None]


def _verdict(rated: Difficulty) -> Line:
    working = f" × {rated.multiplier:g} = {rated.adjusted:,}" if rated.multiplier != 1 else ""
    return [(rated.grade.capitalize(), _TONES[GRADES.index(rated.grade)]), (f" {rated.xp:,} XP{working}", "plain")]


def _brief_verdict(rated: Difficulty) -> Line:
    return [*_verdict(rated)[:1], (f" {rated.adjusted:,}", "plain")]


def _scale(rated: Difficulty) -> Line:
    """Where this grade began, and where the next does."""
    at = GRADES.index(rated.grade)
    marks = list(zip(GRADES[1:], rated.thresholds, strict=True))[max(0, at - 1) : at + 1]
    return [(", ".join(f"{grade} from {xp:,}" for grade, xp in marks), "dim")]
