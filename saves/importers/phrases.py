"""Numbers as a stat block words them, for the formats that store no prose for the reader."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.core.body import ABILITIES, ABILITY_NAMES
from rules.core.errors import NotUnderstood
from rules.londolon.reader.abilities import Entry
from rules.londolon.reader.damage import read_dice
from saves.importers.records import keyword, whole

SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
MOVEMENTS = ("walk", "burrow", "climb", "fly", "swim")
_HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
# The most that Dexterity adds to medium armour.
MOST_MEDIUM_DEXTERITY = 2


def modifier(score: Any) -> int:
    return (whole(score) - 10) // 2


def ability_name(ability: str) -> str:
    return dict(zip(ABILITIES, ABILITY_NAMES, strict=True)).get(ability, ability).capitalize()


def hit_dice(count: int, size: Any) -> str:
    if keyword(size) not in _HIT_DIE:
        raise NotUnderstood("its size, which gives its hit die, is not known")
    return f"{count}d{_HIT_DIE[keyword(size)]}"


def armoured(base: int, weight: str, dexterity: int, most_medium: int = MOST_MEDIUM_DEXTERITY) -> int:
    return base + {"heavy": 0, "medium": min(dexterity, most_medium)}.get(weight, dexterity)


def amount(dice: str, flat: int = 0) -> str:
    """As "10 (2d6 + 3)", or as "3" if there are no dice."""
    notation = f"{dice} {'-' if flat < 0 else '+'} {abs(flat)}" if flat else dice
    read = read_dice(notation) if dice else None
    return f"{max(1, int(read.mean))} ({notation})" if read else notation if dice else str(max(0, flat))


def distances(feet: Mapping[str, Any], unit: str = "ft.") -> str:
    """Speeds or senses, as "30 ft., fly 60 ft."."""
    given = (f"{kind} {float(far):g} {unit}" for kind, far in feet.items() if whole(far) or kind == "walk")
    return ", ".join(given).removeprefix("walk ")


def speeds(feet: Mapping[str, Any], unit: str = "ft.", *, hover: bool = False) -> str:
    return distances({way: feet.get(way) or 0 for way in MOVEMENTS}, unit) + " (hover)" * hover


def attack_line(bonus: int, *, reach: int = 0, ranges: Sequence[int] = (), spell: bool = False) -> str:
    """All before "Hit:". With no `ranges` it is a melee attack."""
    ranged = "/".join(str(feet) for feet in dict.fromkeys(ranges) if feet)
    ways = {"Melee": f"reach {reach or 5} ft."} if reach or not ranges else {}
    ways |= {"Ranged": f"range {ranged} ft." if ranged else "at range"} if ranges else {}
    kind = f"{' or '.join(ways)} {'Spell' if spell else 'Weapon'}"
    return f"{kind} Attack: {bonus:+} to hit, {' or '.join(ways.values())}, one target"


def save_sentence(ability: str, dc: int, damage: str = "", *, half: bool = False) -> str:
    failing = f", taking {damage} damage on a failed save" if damage else ""
    passing = ", or half as much on a success" if damage and half else ""
    return f"The target must make a DC {dc} {ability_name(ability)} saving throw{failing}{passing}."


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def level_list(level: int, slots: int) -> str:
    """The head of a list of spells."""
    return f"{ordinal(level)} level ({slots} slots)" if level else "Cantrips (at will)"


def daily_list(uses: int) -> str:
    return f"{uses}/day each" if uses > 0 else "At will"


def spellcasting(
    name: str, spells: Iterable[tuple[str, str]], *, ability: str, dc: int, bonus: int | None, level: int = 0
) -> Entry:
    """`spells` gives the head of each one's list, and its name."""
    lists: dict[str, list[str]] = {}
    for head, spell in spells:
        lists.setdefault(head, []).append(spell)
    figures = [f"spell save DC {dc}"] * bool(dc) + ([] if bonus is None else [f"{bonus:+} to hit with spell attacks"])
    opening = f"It is a {ordinal(level)}-level spellcaster. " * bool(level)
    opening += f"Its spellcasting ability is {ability_name(ability)}"
    opening += f" ({', '.join(figures)})." if figures else "."
    lines = (f"{head}: {', '.join(filter(None, names)) or '—'}" for head, names in lists.items())
    return Entry(name, "\n".join((opening, *lines)), "trait")
