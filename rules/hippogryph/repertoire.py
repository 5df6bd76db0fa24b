"""What a character's skills suggest that they would do, when nobody has said."""

from rules.core.text import fold
from rules.hippogryph.sheet import Approach, Character
from rules.hippogryph.traits import rating

# By the start of a skill's name: the attributes that could go with it, and whether the attack is mental.
_FIGHTING = {"fight": (("str", "dex"), False), "shoot": (("dex",), False), "provoke": (("cha",), True)}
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


def _best(sheet: Character, attributes: tuple[str, ...]) -> str:
    return max(attributes, key=lambda each: sheet.attributes.get(each, 0))


def skilled_attacks(sheet: Character) -> tuple[Approach, ...]:
    """The attacks that it lists or, with none, one for each of its fighting skills."""
    return sheet.attacks or tuple(
        Approach((_best(sheet, attributes), skill), mental)
        for skill in sheet.skills
        for start, (attributes, mental) in _FIGHTING.items()
        if fold(skill).startswith(start)
    )


def attacks(sheet: Character) -> tuple[Approach, ...]:
    """Never empty: anyone can throw a punch."""
    return skilled_attacks(sheet) or (Approach((_best(sheet, ("str", "dex")),)),)


def ploy(sheet: Character) -> tuple[str, tuple[str, ...]]:
    """The advantage that it is best placed to create, and what that roll adds."""
    skilled: list[tuple[str, tuple[str, ...]]] = [
        (known[1], (known[0], skill)) for skill in sheet.skills if (known := _PLOYS.get(skill.split()[0].lower()))
    ]
    attribute = _best(sheet, tuple(_UNSKILLED_PLOYS))
    return max([*skilled, (_UNSKILLED_PLOYS[attribute], (attribute,))], key=lambda each: rating(sheet, each[1]))
