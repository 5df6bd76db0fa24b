"""The attacks and advantages that the autopilot derives from a character's skills."""

from rules.hippogryph.mechanics.skills import best_attribute, rating, skilled_attacks
from rules.hippogryph.state import Approach, HippogryphSheet

# By the start of a skill's name: its attribute, and the advantage that it creates.
_PLOYS = {
    "athletics": ("str", "The high ground"),
    "deceive": ("cha", "A convincing feint"),
    "investigate": ("int", "Found a weak point"),
    "lore": ("int", "Knows their ways"),
    "notice": ("wis", "Spotted an opening"),
    "provoke": ("cha", "Under their skin"),
    "rapport": ("cha", "Rousing words"),
    "stealth": ("dex", "Out of sight"),
    "track": ("wis", "Has their scent"),
}
_UNSKILLED_PLOYS = {"dex": "Better footing", "str": "Bearing down", "int": "A plan", "wis": "A moment to think"}


def attacks(sheet: HippogryphSheet) -> tuple[Approach, ...]:
    """Never empty: anyone can throw a punch."""
    return skilled_attacks(sheet) or (Approach((best_attribute(sheet, ("str", "dex")),)),)


def ploy(sheet: HippogryphSheet) -> tuple[str, tuple[str, ...]]:
    """The advantage that it is best placed to create, and what that roll adds."""
    skilled: list[tuple[str, tuple[str, ...]]] = [
        (known[1], (known[0], skill)) for skill in sheet.skills if (known := _PLOYS.get(skill.split()[0].lower()))
    ]
    attribute = best_attribute(sheet, tuple(_UNSKILLED_PLOYS))
    return max([*skilled, (_UNSKILLED_PLOYS[attribute], (attribute,))], key=lambda each: rating(sheet, each[1]))
