"""Labelled figures, as a Castles & Crusades monster book, Old-School Essentials and Basic Fantasy print them."""

import re
from collections.abc import Iterator, Mapping

from attrs import frozen

from rules.core.body import SIZES
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.text import MINUS_SIGNS, shorten
from rules.orlandia.keys import build_sheet
from rules.orlandia.library.stat_line import DAMAGE, counted, listed_attack, read_primes
from rules.orlandia.state import Attack, OrlandiaSheet

_LABELS = {
    "ac": "Armou?r Class|AC",
    "hd": r"Hit Dice|HD|Level(?=:? \d{1,3} ?\(?d\d)",
    "hp": "Hit Points|HP|(?-i:hp)",
    "thac0": "THAC[0O]",
    "bonus": "Attack Bonus|AB|BtH",
    "attacks": r"No\.? of Attacks|Attacks?|#? ?Att?k?",
    "damage": r"Damage|Dam|Dmg|(?-i:D)(?= \d{1,2}[d–-]\d)",
    "move": "Movement|Move|MV|Speed",
    "morale": "Morale|ML",
    "saves": "Saving Throws|Save As|Saves?|SV",
    "special": "Special(?: Attacks| Abilities)?",
    "size": "Size",
    "other": r"(?:No\.?|Number) (?:Appearing|Encountered)|Treasure(?: Type)?|Alignment|Intelligence|XP"
    r"|(?-i:INT|AL|NA|TT)",
    "type": "Type",
}
# A label has a capital, and then a colon or a figure. "Alignment Neutral" needs neither.
LABEL = re.compile(
    r"(?<![\w#])(?=(?-i:[A-Z#]|hp ))(?:"
    + "|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items())
    + r")(?: ?:|(?=\.? [\d½+\[−–-]| (?-i:[A-Z])))",
    re.I,
)
# Matches "7 [12]", "-1[20]" and "15 (11)".
_ARMOUR = re.compile(r"(-?\d{1,2})(?![\dd])(?: ?\[(\d{1,2})\])?")
# Matches "5d8+15", "5 (d8)" and "3+1".
_HIT_DICE = re.compile(r"(?P<half>½|1/2)|\d{1,3}(?: ?\(d\d{1,3}\)|d\d{1,3})?(?: ?[+-] ?\d{1,3})?(?![\d/])")
# Matches "(9hp)" and "1 hit point".
_POINTS = re.compile(r"(?<![\dd+-])(\d{1,4}) ?(?:hp|hit points?)\b")
# Matches "18 [+1]" and "11 (+9)".
_BRACKETED_BONUS = re.compile(r"\[\+?(\d{1,2})\]|\(\+(\d{1,2})\)")
# A turn's movement, and a round's. Matches "90' (30')".
_MOVEMENT = re.compile(r"(\d{1,3})[^\d(]{0,6}(?:\((\d{1,3}))?")
# What parts two attacks, outside brackets. Matches ", " and " or ".
_JOINT = re.compile(r"(,? or |, ?|; ?| and |(?<!\d)/(?= ?\d)|(?<=\d)/(?= ?\d))(?![^()]{0,80}\))")
# Words that name no attack. Matches "[", "by weapon" and the start of "1 to 3 canes".
_ASIDES = re.compile(r"[\[\]]|\bby (?=weapon)|\b\d to (?=\d )|, each\b")
# Matches "+ poison" and "plus disease".
_RIDER = re.compile(r"(?:\+|\bplus) ?[a-z]")
_ROLL = re.compile(rf"(?<![\w/])(?:{DAMAGE})(?!\d)|^\d{{1,2}}(?= point| ?$)")
# Counting downwards, no armour is 9, and it and the ascending class add up to 19. So do THAC0 and the bonus to hit.
UNARMOURED, _SUM = 9, 19
_MOST_INCHES = 24


@frozen
class Reading:
    sheet: OrlandiaSheet
    notes: tuple[str, ...]


def labelled(text: str) -> dict[str, str]:
    """Each field's text. One that is printed twice keeps its first."""
    labels = list(LABEL.finditer(text))
    ends = [*(label.start() for label in labels[1:]), len(text)]
    figures: dict[str, str] = {}
    for label, end in zip(labels, ends, strict=False):
        value = text[label.end() : end].strip(" ,;.")
        # The last may end with the bracket that holds them all.
        figures.setdefault(label.lastgroup or "", value[:-1] if value.count(")") > value.count("(") else value)
    return figures


def read_figures(printed: Mapping[str, str]) -> Reading:
    """Raises `NotUnderstood`."""
    figures = {field: text.translate(MINUS_SIGNS).lower() for field, text in printed.items()}
    if "hd" not in figures:
        raise NotUnderstood("it gives no hit dice")
    armour, dice = _ARMOUR.match(figures["ac"]), _HIT_DICE.match(figures["hd"])
    if armour is None or dice is None:
        label = "hd" if armour else "ac"
        raise NotUnderstood(f'its {label.upper()} cannot be read in "{shorten(printed[label], 16)}"')
    must_turn = not armour[2] and int(armour[1]) <= UNARMOURED
    points = _POINTS.search(figures["hd"]) or re.match(r"(\d{1,4})(?![\dd])", figures.get("hp", ""))
    attacks, is_whole = _attacks(figures.get("attacks", ""), figures.get("damage", ""))
    fighting = "" if is_whole else ": ".join(printed[field] for field in ("attacks", "damage") if field in printed)
    special = "" if figures.get("special") in ("none", "-", "--") else printed.get("special", "")
    sheet = build_sheet(
        hit_dice="1d4" if dice["half"] else re.sub(r"[ ()]", "", dice[0]),
        hp=int(points[1]) if points else None,
        ac=_SUM - int(armour[1]) if must_turn else int(armour[2] or armour[1]),
        primes=read_primes(figures.get("saves", "")) if not re.search(r"\d", figures.get("saves", "")) else "",
        attacks=attacks,
        size=next((size for size in SIZES if size in figures.get("size", "")), "medium"),
        speed=_speed(figures.get("move", ""), by_the_turn=must_turn or bool(armour[2]) or "thac0" in figures),
        special=". ".join(filter(None, (fighting, special))),
    )
    kind = re.match(r"[a-z ]{0,30}", figures.get("type", ""))
    notes = [f"its AC counts downwards, so it is taken from {_SUM}"] * must_turn
    notes += ["its hit dice are a range, of which the first is read"] * bool(
        re.match(r"\d+ ?(?:to|or) ?\d", figures["hd"])
    )
    return Reading(changed(sheet, bth=_to_hit(figures), type=kind[0].strip() if kind else ""), tuple(notes))


def _to_hit(figures: Mapping[str, str]) -> int | None:
    if bracketed := _BRACKETED_BONUS.search(f"{figures.get('thac0', '')} {figures['hd']}"):
        return int(bracketed[1] or bracketed[2])
    if given := re.match(r"\+?(\d{1,2})\b", figures.get("bonus") or figures.get("thac0", "")):
        return int(given[1]) if "bonus" in figures else max(0, _SUM - int(given[1]))
    return None


def _speed(movement: str, *, by_the_turn: bool) -> int:
    """Basic Fantasy's brackets hold a turning distance. Where armour counts downwards, they hold the speed."""
    found = _MOVEMENT.search(movement)
    if found is None:
        return 30
    if not by_the_turn:
        return int(found[1])
    # The oldest books count in inches on the table, each of ten feet.
    is_in_inches = int(found[1]) <= _MOST_INCHES and not re.match(r"\d+ ?(?:['’]|f)", found[0])
    return int(found[2] or int(found[1]) * (10 if is_in_inches else 1) // 3)


def _attacks(listed: str, damages: str) -> tuple[list[Attack], bool]:
    """The attacks that have damage, and whether they are all that the two lines say."""
    pieces, rolls = ["", *_JOINT.split(_ASIDES.sub("", listed))], _JOINT.split(damages.replace(" or by ", " "))[::2]
    named = [(joint, *counted(part.partition("(")[0].partition(" + ")[0]), part) for joint, part in _pairs(pieces)]
    is_each_given = len(rolls) == sum(times for _, times, _, _ in named)
    attacks: list[Attack] = []
    is_whole, strikes = not _RIDER.search(f"{listed} {damages}"), 0
    for at, (joint, times, name, part) in enumerate(named):
        in_place = rolls[strikes if is_each_given else at :][:1]
        aside = part.partition("(")[2].rstrip(")")
        told = aside if _ROLL.search(aside) else _damage_of(name, rolls, in_place, is_only=len(named) == 1)
        strikes += times
        if roll := _ROLL.search(told):
            attacks.append(listed_attack(name, roll[0], times, instead=bool(attacks) and "or" in joint))
        is_whole = is_whole and (roll is not None or not part)
    return attacks, is_whole and len(attacks) >= sum("d" in roll for roll in rolls if _ROLL.search(roll))


def _pairs(pieces: list[str]) -> Iterator[tuple[str, str]]:
    return zip(pieces[::2], pieces[1::2], strict=True)


def _damage_of(name: str, rolls: list[str], in_place: list[str], *, is_only: bool) -> str:
    """The part of the Damage line that names this attack, or else the one in its place, unless that names another."""
    words = [word.removesuffix("s")[:4] for word in re.findall(r"[a-z]{3,}", name.replace("hooves", "hoof"))]
    by_name = max(rolls, key=lambda roll: sum(word in roll for word in words))
    if _ROLL.search(by_name) and any(word in by_name for word in words):
        return by_name
    return next((roll for roll in in_place if is_only or not re.search(r"\d [a-z]{3}", roll)), "")
