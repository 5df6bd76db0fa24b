"""Stat blocks in Markdown or plain text: finding each among the prose, and parting it into figures and entries."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Any

from attrs import evolve, frozen

from rules.core.body import ABILITIES, SIZES
from rules.core.errors import NotUnderstood
from rules.core.text import MINUS_SIGNS
from rules.londolon.reader.abilities import Entry, split_name
from rules.londolon.reader.prose import ABILITY, one_line
from rules.londolon.reader.statblock import Draft
from rules.londolon.statblock import Section
from saves.importers.base import Found, Noted, Source, attempts, place
from saves.importers.checks import of_another_game, read_draft
from saves.importers.markup import Line

_LABELS = {
    "ac": "Armou?r Class|AC",
    "initiative": "Initiative",
    "hp": "Hit Points|HP",
    "speed": "Speed",
    "scores": r"(?:Str|Strength)(?=:? (?:[+−–-]?\d|(?i:dex)))",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerabilities": "(?:Damage )?Vulnerabilit(?:y|ies)|Vulnerable",
    "resistances": "(?:Damage )?Resistances?|Resistant",
    "condition_immunities": "Condition Immunit(?:y|ies)",
    "immunities": "(?:Damage )?Immunit(?:y|ies)|Immune",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages?",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": r"Proficiency(?: Bonus)?(?: \(PB\))?|PB",
}
LABEL = re.compile(
    r"\b(?=(?-i:[A-Z]))(?:" + "|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items()) + r")(?![\w]) ?:?",
    re.I,
)
_COLUMN_HEADS = re.compile(r"\b(?:MOD\sSAVE|Mod\sSave|Ability\sScore)\b")
_ASIDE = re.compile(r"\([^()]{0,20}\)")
# A score, then any modifier and save. Matches "dex 14" and "dex 14 +2 +4".
_LABELLED_SCORE = re.compile(rf"\b({ABILITY}):? ([+-]?\d{{1,2}})\b(?: [+-]?\d{{1,2}} ([+-]?\d{{1,2}})\b)?")


def with_figures(draft: Draft, text: str) -> Draft:
    """Labels are found wherever they stand, since a PDF breaks its lines anywhere."""
    text = " ".join(_COLUMN_HEADS.sub("", text).split())
    labels: dict[str, re.Match[str]] = {}
    for label in LABEL.finditer(text):
        labels.setdefault(label.lastgroup or "", label)
    ends = [*(label.start() for label in labels.values()), len(text)][1:]
    figures: dict[str, Any] = {
        field: text[label.start() if field == "scores" else label.end() : end].strip(" ;,")
        for (field, label), end in zip(labels.items(), ends, strict=True)
    }
    figures.pop("gear", None)
    if "scores" in figures:
        figures |= _scores(_ASIDE.sub("", figures["scores"].lower().translate(MINUS_SIGNS)))
    return evolve(draft, **figures)


def _scores(table: str) -> dict[str, Any]:
    labelled = {ability[:3]: (score, save) for ability, score, save in _LABELLED_SCORE.findall(table)}
    if len(labelled) == len(ABILITIES):
        scores = {"scores": [labelled[ability][0] for ability in ABILITIES]}
        saves = ", ".join(f"{ability} {save}" for ability, (_, save) in labelled.items() if save)
        return {**scores, "saves": saves} if saves else scores
    plain, signed = re.findall(r"(?<![\d+-])\d{1,3}", table), re.findall(r"[+-]\d{1,2}", table)
    if len(signed) >= len(ABILITIES) > len(plain):
        # Some games print only the modifiers.
        return {"scores": signed[: len(ABILITIES)]}
    return {"scores": plain}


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


_ARMOUR = r"(?:A(?i:rmou?r\sclass)|AC)\b"
_HEALTH = r"(?:H(?i:it\spoints)|HP)\b"
_LABEL = re.compile(rf"\b(?:{_ARMOUR}|{_HEALTH})")
# Matches "Armor Class 15 (leather) Hit Points" and "AC 15 HP".
_BOTH = re.compile(rf"(?:{_ARMOUR}\s?:?\s?(?:\d(?:(?!Armou?r\sClass)[^.]){{0,200}}?|\S{{1,20}}\s)\b{_HEALTH})")
_MORE_FIGURES = re.compile(r"[^.]{1,200}?\b(?:Speed|SPEED|STR|Str)\b")
# A size, unless it is the second of two or a swarm's members'. Matches "Small humanoid".
_SIZE = re.compile(rf"(?<!\b(?:or|of|to)\s)\b(?:(?:legendary|elite)\s)?(?:{'|'.join(SIZES)})\s", re.I)
# What follows a size. Matches "humanoid" and, for a type that we do not know, "horror, unaligned".
_TYPE = re.compile(
    r"(?:\S{1,12}\s){0,2}(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    r"|ooze|plant|swarm|undead)|[^\n.]{1,40},",
    re.I,
)
# A type and an alignment with no size that we know. Matches "Undead, chaotic evil".
_SIZELESS = re.compile(r"[^.,:]{3,60}, (?:typically )?(?:unaligned|any|lawful|neutral|chaotic)\b[a-z -]{0,30}", re.I)
# A title that ends in a rating. Matches "Goblin CR 1/4".
_RATED = re.compile(r"(?:^|\s)(?:CR|Challenge|CHALLENGE)\s([\d/]{1,4})$")
# How far, in characters, a block's size may stand before its first figure.
_NEAR = 200
# How many lines may part a heading from the figures that it names, if no size comes between.
_HEADING_LINES = 3


class _Page:
    """The lines as one text, since a PDF may break them anywhere and a paste may lose the breaks."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self.starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))

    def index(self, at: int) -> int:
        return bisect_right(self.starts, at) - 1

    def line_start(self, at: int) -> int:
        return self.starts[self.index(at)]

    def between(self, start: int, end: int) -> Iterator[Line]:
        for index in range(self.index(start), self.index(end - 1) + 1):
            text = self.text[max(start, self.starts[index]) : min(end, self.starts[index + 1])].strip()
            if text:
                yield evolve(self.lines[index], text=text)


@frozen
class _Opening:
    """Where a block's name, its size and its first figure start."""

    name: int
    kind: int
    figures: int


def recognises(source: Source) -> bool:
    mentions = (r"\barmou?r\b|\bac\b", r"\bhit\W{1,9}points|\bhp\b")
    is_likely = source.json is None and all(re.search(words, source.text, re.I) for words in mentions)
    return is_likely and any(_openings(_Page(source.lines)))


def read(source: Source) -> Iterator[Found]:
    page = _Page(source.lines)
    openings = list(_openings(page))
    ends = [*(opening.name for opening in openings[1:]), len(page.text)]
    for opening, end in zip(openings, ends, strict=False):
        title = " ".join(page.text[opening.name : opening.kind].split())
        where = place(f"line {page.lines[page.index(opening.name)].number}", title)
        first, *others = page.between(opening.figures, end)
        lines = [first, *takewhile(_is_inside, others)]
        yield from attempts(where, _creature, title, page.text[opening.kind : opening.figures], lines)


def _openings(page: _Page) -> Iterator[_Opening]:
    earliest = 0
    for label in _LABEL.finditer(page.text):
        at = label.start()
        if at < earliest or page.lines[page.index(at)].heading:
            continue
        both, more = _BOTH.match(page.text, at), _MORE_FIGURES.match(page.text, at)
        kind = _kind(page, at, earliest) if both or more else None
        # An object's "AC 10, HP 5" may start a line of an ability's text, but has no size before it or speed after.
        is_sure = more or label[0] != "AC" or (kind is not None and kind == page.line_start(kind))
        if (both and is_sure and at == page.line_start(at)) or (more and kind is not None):
            kind = at if kind is None else kind
            yield _Opening(_name(page, kind, earliest, has_kind=kind < at), kind, at)
            earliest = max(found.end() for found in (both, more) if found)


def _kind(page: _Page, figures: int, earliest: int) -> int | None:
    """Where the size and type start. The last size is the one, as a creature may be called "Huge Crab"."""
    for size in reversed(list(_SIZE.finditer(page.text, max(earliest, figures - _NEAR), figures))):
        at = size.start()
        if any(line.heading for line in page.lines[page.index(at) + 1 : page.index(figures)]):
            break
        is_prose = "." in page.text[at:figures] and not (at == page.line_start(at) and _is_marked(page, at))
        if not is_prose and _TYPE.match(page.text, size.end(), figures):
            return at
    above = page.index(figures) - 1
    is_under_a_name = above > 0 and page.starts[above] > earliest and not page.lines[above].heading
    return page.starts[above] if is_under_a_name and _SIZELESS.fullmatch(page.lines[above].text) else None


def _is_marked(page: _Page, at: int) -> bool:
    return page.lines[max(0, page.index(at) - 1)].heading


def _name(page: _Page, end: int, earliest: int, *, has_kind: bool) -> int:
    """The name is what comes last before the size: a heading, a line, or the words after a full stop."""
    last = page.index(max(0, end - 1))
    if not has_kind:
        nearby = range(last, max(page.index(earliest), last - _HEADING_LINES + 1) - 1, -1)
        last = next((index for index in nearby if page.lines[index].heading), last)
    if last and _RATED.match(page.lines[last].text):
        last -= 1
    start = max(earliest, page.starts[last])
    runs_on = page.line_start(end) != end
    return max(start, page.text.rfind(". ", start, end) + 1) if runs_on else min(start, end)


def _is_inside(line: Line) -> bool:
    return not line.outside and (not line.heading or section_of(line.text) is not None)


def _creature(title: str, kind: str, lines: Sequence[Line]) -> list[Found]:
    rated = _RATED.search(title)
    name = title[: rated.start()] if rated else title
    figures, entries, legendary = split_entries(lines)
    draft = Draft(name=name.title() if name.isupper() else name, kind=kind, challenge=rated[1] if rated else "")
    draft = with_figures(draft, figures)
    if not draft.hp:
        raise NotUnderstood("it has no hit points")
    found = read_draft(evolve(draft, entries=entries, legendary=legendary))
    return [*found, *(Noted(one_line(draft.name), why) for why in of_another_game(figures))]
