"""Markdown, Homebrewery and pasted text as plain lines, keeping only what the markup says about structure."""

import re
from collections.abc import Iterator

from attrs import frozen

from rules.londolon.reader.codes import without_codes
from rules.londolon.reader.prose import paragraphs

_MARGIN = re.compile(r"[>\s]*(?:[-+*] (?=[*_]))?")
_HEADING = re.compile(r"#{1,6} ?|<h[1-6]\b[^<>]{0,200}>")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
# Matches "***Bite.***" and "<b>Bite</b>".
_BOLD = re.compile(r"(?:\*\*[*_]?|__[*_]?|_\*\*|<(?:b|strong)>(?:<(?:i|em)>)?) ?([^*_<]{1,150})")
# Tables, pictures and Homebrewery's frames. Matches "<td>", "{{monster,frame" and "![map](map.png)".
_LAYOUT = re.compile(
    r"</?(?:table|thead|tbody|tr|th|td|h[1-6])\b[^<>]{0,200}>|\||::|\{\{[\w,:#%-]{0,200}|\}\}|^\\(?:page|column)\w{0,5}"
    r"|!\[[^\[\]]{0,200}\]\([^()]{0,400}\)"
)


@frozen
class Line:
    number: int
    text: str
    heading: bool = False
    # The words in bold that the line starts with.
    bold: str = ""
    # The first line after a quotation, an admonition or a Homebrewery frame has closed.
    outside: bool = False


def plain_lines(text: str) -> Iterator[Line]:
    """The lines that hold any words."""
    raws = text.split("\n")
    quoted = closed = admonished = False
    depth = 0
    for number, (raw, below) in enumerate(zip(raws, [*raws[1:], ""], strict=True), 1):
        if raw.lstrip("> ").startswith("```"):
            closed, admonished = closed or admonished, "```ad-" in raw
            continue
        # An Obsidian admonition gives its title as a setting. It prints a line where there is nothing to say.
        raw = re.sub(r"^title: ", "# ", raw).replace("⏤", "") if admonished else raw
        closed |= quoted and not raw.strip()
        quoted = raw.lstrip().startswith(">") or (quoted and bool(raw.strip()))
        underlined = bool(_UNDERLINE.fullmatch(below.strip()))
        if line := _line(raw, number, underlined=underlined, outside=closed and not quoted):
            yield line
            closed = False
        opened, depth = depth, max(0, depth + raw.count("{{") - raw.count("}}"))
        closed |= opened > 0 and depth == 0


def _line(raw: str, number: int, *, underlined: bool, outside: bool) -> Line | None:
    margin = _MARGIN.match(raw)
    raw = without_codes(raw[margin.end() :] if margin else raw)
    heading, bold = _HEADING.match(raw), _BOLD.match(raw)
    words = " ".join(paragraphs(_LAYOUT.sub(" ", raw[heading.end() :] if heading else raw)))
    # A dash alone may be the minus sign of dice that were broken across lines.
    if words != "-" and not words.strip("-=:_# "):
        return None
    is_title = underlined and not bold and not any(map(str.isdigit, words)) and words[-1] != "."
    text = words.rstrip(" #") if heading else words
    return Line(number, text, bool(heading) or is_title, bold[1].strip() if bold else "", outside)
