"""Stat-block prose, made regular enough to read."""

import re
from html import unescape
from itertools import pairwise
from unicodedata import normalize

from rules.core.text import MINUS_SIGNS, tidy
from rules.londolon.reader.codes import without_codes
from rules.londolon.statblock import DAMAGE_TYPES

ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b"
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(NUMBER_WORDS)})"

_LINE_BREAK = re.compile(r"\r\n?|\\n|</?(?:br|p|li|tr|h[1-6])\b[^<>]{0,200}>|\[br/\]", re.I)
_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|span|div|a|ul|ol|hr|sup|small|section|blockquote|img|table|thead|tbody|td|th)\b[^<>]{0,400}>"
    r"|\[/?\+{1,2}\]|\\(?=['*_+-])",
    re.I,
)
_EMPHASIS = re.compile(r"[*`\xad]|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])")
# What comes before the last level of a range, such as "1st-" or "1st to ".
FROM_LEVEL = r"(?:\d(?:st|nd|rd|th)? ?(?:[-–—]{1,2}|to|through) ?)"
# Matches "At will:", "3/day each:" and "1st-4th level (2 slots):".
_SPELL_LIST = re.compile(
    rf"(?:at[ -]will|cantrips?|\d{{1,2}} ?/ ?day|{FROM_LEVEL}?\d(?:st|nd|rd|th)[ -]level)[^.:]{{0,30}}:", re.I
)
# A lost space. Matches "one target.Hit".
_RUN_TOGETHER = re.compile(r"(?<=[a-z)][.:])(?=[A-Z][a-z])")
# Before a number, a dash or a plus is a sign: the line broke in the middle of some dice.
_BULLET = re.compile(r"^[-+] (?=[A-Z][a-z]|[a-z]{2}|\d(?:st|nd|rd|th|\d? ?/))|^[•·] ?")
_PLAIN = {**MINUS_SIGNS, **str.maketrans({"’": "'", "‘": "'", "—": " -- ", "⁄": "/"})}
# Scanners take the digit 1 for the letter l, as in "ld6", "2dl0" and "DC l3".
_SCANNED_ONE = re.compile(r"(?<![a-zA-Z])l(?=\d?d[\dl])|(?<=[\dl]d)l(?=\d)|(?<=DC )l(?=\d)|(?<=for )l(?= )")
# Text taken from a PDF may have a space inside a word, as in "(1d6) pierci ng damage".
_SPLIT_TYPE = re.compile(r"(?<=[\d)] )([a-z]{1,10}) ([a-z]{1,10})(?= damage)")
# One virtual tabletop prints "7, 2d6, fire damage".
_COMMAS_FOR_BRACKETS = re.compile(r"(?<=\d), (\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?),")
# A lost or mistyped apostrophe. Matches "cant" and "isn'st".
_CONTRACTION = re.compile(r"\b(ca|is|are|does|do|was|has|wo)n(?:'s)?t\b")
_ABBREVIATION = re.compile(r"\b(ft|lbs?|vs)\.(?! (?-i:[A-Z]))", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def paragraphs(text: str) -> list[str]:
    """The lines of a text that hold anything, without Markdown, HTML or any app's codes."""
    text = without_codes(_TAG.sub("", _LINE_BREAK.sub("\n", text)))
    # The SRD's own PDF prints each hyphen as three.
    text = _EMPHASIS.sub("", unescape(text)).replace("-\u2010\u2011", "-")
    lines = (tidy(line) for line in text.split("\n"))
    return [_RUN_TOGETHER.sub(" ", _BULLET.sub("", line)) for line in lines if line]


def one_line(text: str) -> str:
    """Text as it is shown. Lists of spells are parted by semicolons."""
    lines = paragraphs(text)
    return "".join(
        line + ("; " if line[-1:].isalnum() and _SPELL_LIST.match(after) else " ")
        for line, after in pairwise([*lines, ""])
    ).strip()


def regular(line: str) -> str:
    """Shown text as the patterns expect it: lower case, plain punctuation, and full stops only to end sentences."""
    line = _ABBREVIATION.sub(r"\1", _SCANNED_ONE.sub("1", normalize("NFKC", line).translate(_PLAIN)))
    line = _CONTRACTION.sub(r"\1n't", " ".join(line.lower().split()))
    return _SPLIT_TYPE.sub(_rejoined, _COMMAS_FOR_BRACKETS.sub(r" (\1)", line))


def _rejoined(halves: re.Match[str]) -> str:
    word = halves[1] + halves[2]
    return word if word in DAMAGE_TYPES else halves[0]


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def number(word: str) -> int:
    """The value of something that matched NUMBER."""
    return NUMBER_WORDS.get(word) or int(word)
