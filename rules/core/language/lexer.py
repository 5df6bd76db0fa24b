"""Cutting a command line into words."""

import re

from attrs import frozen

_QUOTED = r'["“”](?P<inside>(?:\\["“”\\]|[^"“”])*+)(?P<closed>["“”])?'
_PIECE = re.compile(rf'{_QUOTED}|[^\s"“”]+')
_WHOLLY_QUOTED = re.compile(_QUOTED)
_KEY = re.compile(r"([A-Za-z][\w-]*)=")
_ESCAPE = re.compile(r'\\(["“”\\])')
_BEFORE_COLON = re.compile(r'((?:["“”](?:\\["“”\\]|[^"“”])*+["“”]|[^"“”:=])++):')


@frozen
class Word:
    """A word without its quotes. In `key=value`, `text` is the value and `start` is where the value begins."""

    text: str
    start: int
    end: int
    key: str = ""
    quoted: bool = False
    unclosed: bool = False

    @property
    def bare(self) -> str:
        """The word in lower case, if it could be a verb or a flag."""
        return "" if self.quoted or self.key else self.text.lower()


def split_words(line: str, start: int = 0) -> list[Word]:
    words: list[Word] = []
    for piece in _PIECE.finditer(line, start):
        quoted = piece["inside"] is not None
        text = _ESCAPE.sub(r"\1", piece["inside"]) if quoted else piece[0]
        begins, key, unclosed = piece.start(), "", quoted and not piece["closed"]
        if words and _continues(words[-1], piece):
            last = words.pop()
            text = last.text + " " * (last.end < begins) + text
            begins, key, quoted = last.start, last.key, quoted or last.quoted
        elif not quoted and (keyed := _KEY.match(text)):
            text, begins, key = text[keyed.end() :], begins + keyed.end(), keyed[1].lower().replace("_", "-")
        words.append(Word(text, begins, piece.end(), key, quoted, unclosed))
    return words


def _continues(last: Word, piece: re.Match[str]) -> bool:
    """A piece carries on the last word if it touches it, or follows a comma in a list such as `C, D`."""
    after_comma = piece.string[last.end - 1] == "," and not _KEY.match(piece[0])
    return last.end == piece.start() or after_comma


def before_colon(line: str) -> tuple[str, int] | None:
    """What stands before the first colon outside quotes, and where the rest of the line starts."""
    if found := _BEFORE_COLON.match(line):
        return " ".join(word.text for word in split_words(found[1])), found.end()
    return None


def unquote(text: str) -> str:
    """Take the quotes off text that is wholly inside one pair."""
    found = _WHOLLY_QUOTED.fullmatch(text)
    return _ESCAPE.sub(r"\1", found["inside"]) if found and found["closed"] else text
