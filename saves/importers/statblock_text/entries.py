"""The body of a stat block, parted into its traits and actions."""

import re
from collections.abc import Iterator, Sequence

from rules.londolon.reader.abilities import Entry, split_name
from rules.londolon.reader.prose import ABILITY
from rules.londolon.statblock import Section
from saves.importers.markup import Line
from saves.importers.statblock_text.figures import LABEL

_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
    "mythic actions": "legendary",
    "lair actions": "lair",
}
_WORD = r"[A-ZÀ-Þ][\w'’/!-]{0,24}"
_SMALL = r"(?:of|the|and|or|a|an|in|on|to|with|from|for|by|at|into|as|&)"
# Matches "Sword of the Deep (Recharge 6). The".
_NAME = re.compile(rf"({_WORD}(?:\s(?:{_SMALL}\s){{0,2}}{_WORD}){{0,5}}(?:\s?\([^()]{{1,80}}\)){{0,2}})\.(?=\s\S)")
# Before an attack, or with a limit, a name need not be in title case, nor follow a full stop.
_SURE_NAME = re.compile(
    r"([A-Z][\w'’ -]{1,30}(?:\([^()]{1,80}\))?)"
    r"(?:[.:](?=\s(?:Melee|Ranged)\s[\w\s]{0,25}Attack)"
    r"|(?:(?<=harge \d\))|(?<=\d[-–]6\))|(?<=/[Dd]ay\)))[.:](?=\s[A-Z]))"
)
# A section's title with no line to itself. Matches "Bonus Actions Nimble Escape".
_RUN_IN_SECTION = re.compile(
    "(?:" + "|".join(f"{name.title()}|{name.upper()}".replace(" ", r"\s") for name in _SECTIONS) + r")\s(?=[A-Z])"
)
_AFTER_RATING = r"(?<=XP\))|(?<=PB \+\d\))|(?<=Bonus \+\d)"
# Where an entry could start. A `weak` one has only a capital to go by. Matches "damage. Claw" and "light Claw".
_BREAK = re.compile(rf"\n|(?:(?<=[.!])|{_AFTER_RATING}) |(?P<weak>(?<=[a-z)]) (?=[A-Z]))")
# Matches "Hit:", "Dexterity Saving Throw:" and "Melee Weapon Attack".
_NOT_A_NAME = re.compile(
    rf"(?:hit(?:\spoints?)?|miss|failure|success|trigger|response|at will|cantrips"
    rf"|{ABILITY}(?: saving throw)?)\b ?(?:$|[:(]|or\b)"
    r"|\d|(?:melee|ranged) .{0,20}attack",
    re.I,
)
# A list of spells that runs to the end of the text. Matches "At will: light, mage hand".
_SPELL_LIST = re.compile(r"(?:slots?\)|will\)?|day|each)\s?:[^.]{0,400}[^,.]$", re.I)
_LONGEST_LIST = 500
# A word or a range that is broken across lines. A hyphen that belongs, as in "two-handed", stays.
_SPLIT_WORD = re.compile(
    r"(?<=[a-z]{2})(?<!\dst)(?<!\d[nr]d)(?<!\dth)(?<!non)(?<!half)(?<!two)(?<!foot)-\n(?=[a-z])|(?<=\w[-–])\n(?=\w)"
)


def section_of(text: str) -> Section | None:
    name = text.lower().rstrip(":. ").partition(" (")[0]
    return _SECTIONS.get(name) or _SECTIONS.get(f"{name}s") if text[0].isupper() and text[-1] != "." else None


def split_entries(lines: Sequence[Line]) -> tuple[str, list[Entry], str]:
    """The figures at the top, the entries, and the introduction to the legendary actions."""
    pieces = list(_marked(lines) if any(map(_is_bold_name, lines)) else _unmarked(lines))
    introductions = [piece for piece in pieces[1:] if not piece.heading and piece.text.strip()]
    legendary = " ".join(piece.text for piece in introductions if piece.section == "legendary")
    lair = [Entry("Lair Actions", piece.text, "lair") for piece in introductions if piece.section == "lair"]
    return pieces[0].text, [piece for piece in pieces if piece.heading] + lair, legendary


def _is_bold_name(line: Line) -> bool:
    label = LABEL.match(line.text)
    is_figure = label is not None and len(line.bold.rstrip(":. ")) <= len(label[0])
    is_score = re.fullmatch(ABILITY, line.bold, re.I)
    return bool(line.bold) and not (is_figure or is_score or _NOT_A_NAME.match(line.bold) or section_of(line.text))


def _marked(lines: Sequence[Line]) -> Iterator[Entry]:
    """Names are in bold. Text before a section's first name comes as an entry with no heading."""
    heading, texts = "", list[str]()
    section: Section = "trait"
    for line in lines:
        opened = section_of(line.text)
        if opened or _is_bold_name(line):
            yield Entry(heading, "\n".join(texts), section)
            section = opened or section
            heading, text = ("", "") if opened else _bold_name(line)
            texts = [text]
        else:
            texts.append(line.text)
    yield Entry(heading, "\n".join(texts), section)


def _bold_name(line: Line) -> tuple[str, str]:
    rest = line.text.removeprefix(line.bold).lstrip()
    if line.text.startswith(line.bold) and ". " not in line.bold and not rest.startswith("("):
        return line.bold, rest.lstrip(".: ")
    return split_name(line.text)


def _unmarked(lines: Sequence[Line]) -> Iterator[Entry]:
    """A name is a sentence of a few words in title case."""
    text = _SPLIT_WORD.sub("", "\n".join(line.text for line in lines)) + "\n"
    heading, start, in_figures = "", 0, True
    section: Section = "trait"
    at = 0
    while gap := _BREAK.search(text, at):
        at = gap.end()
        if gap["weak"] and (in_figures or not _ends_spell_list(text, start, at)):
            continue
        while opening := _opening(text, start, at, in_figures):
            yield Entry(heading, text[start:at], section)
            opened, heading, at = opening
            section, start, in_figures = opened or section, at, False
            if heading:
                break
    yield Entry(heading, text[start:], section)


def _opening(text: str, start: int, at: int, in_figures: bool) -> tuple[Section | None, str, int] | None:
    """The section or the name that starts `at`, and where it ends. The entry before it began at `start`."""
    before = text[max(start, at - 3) : at].strip()
    follows_text = not before or before[-1] in '.!)”"' or _ends_spell_list(text, start, at)
    line, ended, after = text[at : at + 40].partition("\n")
    if run_in := _RUN_IN_SECTION.match(text, at):
        if follows_text or in_figures or run_in[0].endswith("\n"):
            return _SECTIONS[" ".join(run_in[0].lower().split())], "", run_in.end()
    elif line and ended and text[at - 1] == "\n" and not after[:1].islower() and (opened := section_of(line)):
        return opened, "", at + len(line) + 1
    sure = _SURE_NAME.match(text, at)
    follows_text = follows_text or (sure is not None and text[at - 1] == "\n")
    name = _NAME.match(text, at) or sure
    if name is None or _NOT_A_NAME.match(name[1]) or _runs_into_section(name[1]):
        return None
    if in_figures:
        label = LABEL.match(name[1])
        follows_text = not (label and label.lastgroup in ("languages", "senses", "gear"))
    return (None, name[1].replace("\n", " "), name.end()) if follows_text else None


def _ends_spell_list(text: str, start: int, at: int) -> bool:
    """A list of spells has no full stop. If their names are capitalised, only a new line or section can end it."""
    listed = _SPELL_LIST.search(text, max(start, at - _LONGEST_LIST), at - 1)
    if listed is None or listed[0].rpartition(":")[2].lstrip()[:1].islower() or _RUN_IN_SECTION.match(text, at):
        return listed is not None and not listed[0].endswith(("Bonus", "Legendary"))
    name = _NAME.match(text, at)
    return text[at - 1] == "\n" and name is not None and "\n" not in name[1]


def _runs_into_section(name: str) -> bool:
    """As when a last language, on a line of its own, stands before "Actions" and the first action's name."""
    return any(section_of(line) for line in name.split("\n")[:-1])
