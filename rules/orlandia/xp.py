"""House figures for experience: a monster's worth by its hit dice and hit points, and each class's levels."""

from rules.orlandia.state import OrlandiaSheet

# By hit dice, from one up. Each further die adds as much as the last did.
_BASE = (5, 10, 20, 40, 80, 120, 180, 250, 400, 600, 700, 950, 1200, 1500, 2100, 2400)
_SECOND_LEVEL = {
    "rogue": 1250,
    "bard": 1500,
    "assassin": 1750,
    "monk": 1750,
    "barbarian": 2100,
    "cleric": 2250,
    "knight": 2250,
    "ranger": 2250,
    "illusionist": 2600,
    "wizard": 2600,
    "paladin": 2700,
}
_USUAL_SECOND_LEVEL = 2000
_LAST_DOUBLING = 9


def worth(sheet: OrlandiaSheet) -> int:
    """The base, which a special power doubles, and one for each hit die for each hit point."""
    if not sheet.rank_is_known:
        return 0
    dice = max(1, sheet.rank)
    base = _BASE[min(dice, len(_BASE)) - 1] + max(0, dice - len(_BASE)) * (_BASE[-1] - _BASE[-2])
    return base * (2 if sheet.special or sheet.features else 1) + dice * (sheet.max_hp or 0)


def for_level(sheet: OrlandiaSheet, level: int) -> int:
    """It doubles with each level up to the ninth, and every later one costs that much again."""
    if level < 2:
        return 0
    doubled = _SECOND_LEVEL.get(sheet.profession, _USUAL_SECOND_LEVEL) << (min(level, _LAST_DOUBLING) - 2)
    return doubled * max(1, level - _LAST_DOUBLING + 1)
