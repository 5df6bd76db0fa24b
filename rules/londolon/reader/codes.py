"""The codes that apps wrap round a stat block's words: links, dice rollers, tags and colours."""

import re
from collections.abc import Callable

from rules.core.body import ABILITIES, ABILITY_NAMES

_ABILITIES = dict(zip(ABILITIES, ABILITY_NAMES, strict=True))
_KINDS = {"m": "Melee", "r": "Ranged"}
# What each 5etools tag prints, where that is more than its first field.
_TAGS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "chance": "{} percent",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
}
# Which field holds the words to show in place of the first. For a link to an entry it is the third.
_SHOWN_FIELD = dict.fromkeys(("color", "highlight", "filter", "link", "5etools", "book", "adventure", "footnote"), 0)
_SHOWN_FIELD |= {"dice": 1, "damage": 1, "chance": 0, "quickref": 4}
_DEEPEST_TAG = 4


def _tag(found: re.Match[str]) -> str:
    name, fields = found[1], found[2].split("|")
    first = fields[0].strip()
    match name:
        case "atk" | "atkr":
            kinds = " or ".join(word for letter, word in _KINDS.items() if letter in first)
            manner = "Weapon " if "w" in first else "Spell " if "s" in first else ""
            return f"{kinds} {manner}Attack{' Roll' * (name == 'atkr')}:"
        case "hit" | "d20":
            return f"+{first}" if first[:1].isdecimal() else first
        case "recharge":
            return "(Recharge 6)" if first in ("", "6") else f"(Recharge {first}-6)"
        case "actSave":
            return f"{_ABILITIES.get(first, first).capitalize()} Saving Throw:"
        case "actSaveFail" if first:
            return f"{ {'1': 'First', '2': 'Second'}.get(first, 'Third') } Failure:"
        case _ if name in _TAGS:
            return _TAGS[name].format(first)
    return "".join(fields[_SHOWN_FIELD.get(name, 2) :][:1]) or first


def _roller(found: re.Match[str]) -> str:
    dice, *flags = found[1].replace("\\|", "|").split("|")
    shown = next((flag[5:-1] for flag in flags if flag.startswith("text(")), None)
    return shown or re.sub(r"^1?d20 ?(?=[+-])", "", dice.strip())


def _label(found: re.Match[str]) -> str:
    return next(filter(None, reversed(found.groups())), "")


# Matches "{@hit 5}" and "{@condition prone|phb}".
_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,2000})\}")
# Obsidian's and Markdown's. Matches "[[Conditions#Prone|prone]]" and "[prone](rules.md)".
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]|(?<!!)\[([^\[\]]{1,200})\]\((?:[^()]|\([^()]{0,100}\)){0,400}\)"
)
_CODES: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], str]], ...] = (
    # Obsidian's Dice Roller. Matches "`dice:1d20+5|noform|text(+5)`".
    (re.compile(r"`dice(?:-mod|\+|-)?: ?([^`\n]{1,200})`"), _roller),
    # Rolls in Foundry and Roll20. Matches "[[/r 2d6 # fire]]" and "[[/item .a1]]{bite}".
    (re.compile(r"\[\[/\w{1,20} ?([^\[\]#]{0,200})[^\[\]]{0,200}\]\](?:\{([^{}]{1,200})\})?"), _label),
    # Foundry's links. Matches "@UUID[Item.a1]{Light}" and "&Reference[prone apply=false]".
    (re.compile(r"@[A-Z]\w{1,20}\[[^\[\]]{1,300}\](?:\{([^{}]{1,200})\})?"), _label),
    (
        re.compile(
            r"&(?:amp;)?[Rr]eference\[(?:\w{1,20}=)?([^\[\]=]{1,99}?)(?: \w{1,20}=[^\[\]]{1,99})?\]"
            r"(?:\{([^{}]{1,200})\})?"
        ),
        _label,
    ),
    (_LINK, _label),
    # D&D Beyond's. Matches "[rollable]+5;{}[/rollable]" and "[spell]light[/spell]".
    (re.compile(r"\[(\w{1,12})(?:=[^\[\]]{1,100})?\]([^\[\];]{1,400})(?:;[^\[\]]{0,400})?\[/\1\]"), _label),
    # Colours. Matches "<font color=red>", "[color=#f00]", "~={red}" and "=~".
    (
        re.compile(
            r"</?(?:font|mark|colou?r)\b[^<>]{0,200}>|\[/?colou?r(?:=[^\[\]]{1,30})?\]|~=\{\w{1,20}\}|=~"
            r"|\x1b\[[\d;]{0,20}m",
            re.I,
        ),
        _label,
    ),
)
_ANY_CODE = re.compile(r"[\[{<\x1b]|`dice")


def without_links(text: str) -> str:
    return _LINK.sub(_label, text)


def without_codes(text: str) -> str:
    """The words that the app would show."""
    if not _ANY_CODE.search(text):
        return text
    for _ in range(_DEEPEST_TAG):
        text = _TAG.sub(_tag, text)
    for pattern, shown in _CODES:
        text = pattern.sub(shown, text)
    return text
