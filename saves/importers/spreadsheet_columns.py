"""What a spreadsheet's headings and cells mean, however they were worded and formatted."""

import re
from collections.abc import Container, Iterable

from rules.core.body import ABILITIES, ABILITY_NAMES
from rules.core.errors import NotUnderstood
from rules.core.text import MINUS_SIGNS, clean, fold, shorten

# These say where a row goes, and are not keys of any system.
NAME, SIDE, HERO, COUNT, GROUP = OWN_COLUMNS = ("name", "side", "hero", "count", "group")
INITIATIVE = "init-bonus"

_OTHER_WORDS = {
    NAME: "character, character name, char, char name, creature, creature name, monster, monster name, hero name,"
    " pc name, npc, npc name, combatant, names",
    SIDE: "team",
    HERO: "pc, is pc",
    COUNT: "quantity, qty, number appearing",
    GROUP: "party, party name, encounter, encounter name",
    "hp": "hit points, hitpoints, hits, health, current hp, hp current, current hit points, hit points current, cur hp",
    "max-hp": "hp max, maxhp, maximum hp, hp maximum, max hit points, hit point maximum, hit points max, total hp,"
    " maximum hit points",
    "ac": "armor class, armour class",
    INITIATIVE: "init, initiative, initiative bonus, init mod, initiative mod, initiative modifier, init modifier",
    "speed": "move, walking speed, movement speed, walk speed",
    "level": "lvl, lv, character level, char level, total level",
    "prof": "proficiency, proficiency bonus, prof bonus, pb",
    "class": "classes, class and level, class level, class levels, character class",
    "race": "species, ancestry, lineage",
    "subclass": "archetype",
    "player": "player name, played by",
    "passive": "passive perception, pp, passive wisdom, passive perc, pass perc, passive wisdom perception",
    "notes": "note, comments, comment, remarks",
    "cr": "challenge, challenge rating",
    "hd": "hit dice",
    "hit-dice": "hd",
    "bth": "base to hit, basic to hit, bonus to hit",
    "primes": "prime, prime attributes, primary attributes",
    "saves": "saving throws, saving throw proficiencies, save proficiencies, proficient saves",
    "resist": "resistances, resistance, damage resistances",
    "immune": "immunities, damage immunities",
    "vulnerable": "vulnerabilities, damage vulnerabilities",
    "element": "aspect, aspects",
    "attack": "weapon, weapons",
    "attacks": "number of attacks, attacks per round, attacks per turn, attacks per action",
    "spell-dc": "spell save dc, spell save, save dc, spellcasting dc, spell difficulty class",
    "spell-attack": "spell attack bonus, spell attack modifier, spell attack mod, spell atk, spell to hit",
    "caster": "spellcasting ability, casting ability, spell ability, spellcasting stat, casting stat",
    "slots": "spell slots",
    "spells": "spells known, known spells, prepared spells, spells prepared, spell list",
    "skills": "skill proficiencies, proficient skills",
    "maneuvers": "manoeuvres, maneuvers known",
    "temp-hp": "temporary hp, temporary hit points, temp hit points, thp",
    **dict(zip(ABILITIES, ABILITY_NAMES, strict=True)),
}
_MEANINGS = {words: key for key, others in _OTHER_WORDS.items() for words in others.split(", ")}
_MODIFIER_HEADING = re.compile(r" (?:mod|modifier|bonus)$")
_NOTHING = ("", "-", "--", "?", "n/a", "#n/a", "na", "null", "none", "unknown")
# A value written as a formula's text, or after an apostrophe. Matches "'+3".
_SPREADSHEET_QUOTES = re.compile(r"""="(.*)"|'([\d+-].*)""")
# A figure, then any zeros that a cell's format added, a unit, or a remark such as (+3) or (chain mail).
_DRESSED = re.compile(
    r"([+-]?) ?(\d+)(?:[.,]00?)?(?: ?(?:ft\.?|feet|'|hp|lbs?\.?|xp|st|nd|rd|th))?(?: ?\((.*)\))?", re.I
)
# Matches "1,800" and "1 800".
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. '])\d{3}")
# Matches "2.4E+01".
_EXPONENT = re.compile(r"[+-]?\d(?:\.\d+)?e[+-]0\d", re.I)
_SIGNS = MINUS_SIGNS | str.maketrans("＋／⁄", "+//")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet makes of 12/20 or 1/4. Matches "20-Dec", "1/4/2024" and the day's number, "45295".
_DATE = re.compile(
    rf"\d+[-./ ]+(?:{_MONTHS})\w*.*|(?:{_MONTHS})\w*[-./ ]+\d+|\d+([-./])\d+\1\d+(?: [\d:]+)?|4[4-9]\d{{3}}", re.I
)


def heading_words(heading: str) -> str:
    """Lower-case words, without a unit or a number, as in "Speed (ft)" or "Attack 2"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-zA-Z])", " ", clean(heading))
    return " ".join(re.findall(r"[^\W\d_]+", fold(spaced.replace(".", "")))).removesuffix(" ft").removesuffix(" feet")


def key_for(heading: str, keys: Container[str]) -> str | None:
    words = heading_words(heading)
    if is_modifier_heading(heading):
        return _MODIFIER_HEADING.sub("", words)[:3]
    bare = heading_words(heading.partition("(")[0])
    spellings = (words.replace(" ", "-"), words.replace(" ", ""), _MEANINGS.get(words), words.removesuffix("s"))
    others = (words.removesuffix(" score")[:3] if words.endswith(" score") else None, bare, _MEANINGS.get(bare))
    # "Str (save)" is not the score, but "Hit points (HP)" and "AC (armour class)" say one thing twice.
    aside = heading_words(heading.partition("(")[2])
    twice = others if not aside or {aside, _MEANINGS.get(aside)} & {bare, _MEANINGS.get(bare)} - {None} else ()
    return next((key for key in (*spellings, *twice) if key and (key in keys or key in OWN_COLUMNS)), None)


def is_modifier_heading(heading: str) -> bool:
    stem, found = _MODIFIER_HEADING.subn("", heading_words(heading))
    return bool(found) and _MEANINGS.get(stem, stem) in ABILITIES


def is_blank(cell: str) -> bool:
    return fold(clean(cell).translate(MINUS_SIGNS)) in _NOTHING


def unquoted(cell: str) -> str:
    """Without the marks that stop a spreadsheet from reading `24/28` or `+3` as a sum."""
    marked = _SPREADSHEET_QUOTES.fullmatch(cell := cell.strip())
    return marked[1] or marked[2] or "" if marked else cell


def figure(key: str, cell: str) -> str:
    """A number as it would be typed. Anything doubtful is left as it is, for the key to refuse."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), clean(cell).translate(_SIGNS).strip())
    if _EXPONENT.fullmatch(text):
        text = f"{float(text):{'+' if text[0] == '+' else ''}.10g}"
    grouped = _THOUSANDS.fullmatch(text)
    # Hit points of "24.000" are more likely a cell with three decimals.
    if grouped and (key in ("xp", "weight") or (key in ("hp", "max-hp") and grouped[1] != ".")):
        return text.replace(grouped[1], "")
    if key != "xp" and _DATE.fullmatch(text):
        raise NotUnderstood(f'{key}: the spreadsheet has turned it into a date, "{shorten(text)}": format it as text')
    dressed = _DRESSED.fullmatch(text)
    # In "24 (28)" nothing says which is the maximum.
    if dressed is None or (dressed[3] or "").strip().isdecimal():
        return text
    return dressed[1] + dressed[2]


def are_modifiers(figures: Iterable[str]) -> bool:
    """Whether a sheet's attributes are modifiers that lost their plus signs, as they do in a spreadsheet."""
    numbers = [text for text in figures if re.fullmatch(r"[+-]?\d{1,3}", text, re.ASCII)]
    highest = 10 if any(text[0] in "+-0" for text in numbers) else 5
    return bool(numbers) and max(map(int, numbers)) <= highest
