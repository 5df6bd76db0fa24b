"""What a weapon's name says of it, if it is one of the SRD's."""

import re
from functools import lru_cache

from rules.core.text import fold

_HEAVY = ("glaive", "greataxe", "greatsword", "halberd", "maul", "pike", "heavy crossbow", "longbow")
PROPERTIES = {
    "finesse": ("dagger", "dart", "rapier", "scimitar", "shortsword", "whip"),
    "heavy": _HEAVY,
    "two-handed": (*_HEAVY, "greatclub", "light crossbow", "shortbow"),
    "ranged": ("blowgun", "crossbow", "dart", "longbow", "net", "shortbow", "sling"),
    "unarmed": ("unarmed", "fist", "punch", "kick"),
}
_PLAIN = (
    *("battleaxe", "club", "flail", "handaxe", "javelin", "lance", "light hammer", "longsword", "mace", "morningstar"),
    *("quarterstaff", "sickle", "spear", "trident", "war pick", "warhammer"),
)
# Among the kinds of an attack whose weapon is not known by its name.
UNKNOWN = "unknown weapon"


def kind(weapon_property: str) -> str:
    return f"{weapon_property} weapon"


@lru_cache(maxsize=1024)
def kinds_of(name: str) -> tuple[str, ...]:
    """A name may have other words in it, and "Short Sword" is a shortsword."""

    def is_named(weapon: str) -> bool:
        return bool(re.search(rf"\b{' ?'.join(weapon.replace(' ', ''))}s?\b", fold(name)))

    found = tuple(kind(each) for each, weapons in PROPERTIES.items() if any(map(is_named, weapons)))
    return found or (() if any(map(is_named, _PLAIN)) else (UNKNOWN,))
