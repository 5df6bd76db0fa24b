"""TOML that people edit: naming the line of a fault, and writing a setting."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w

from rules.core.text import shorten

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_WORD_PROCESSED = re.compile("[“”‘\N{NO-BREAK SPACE}]")
_MOST_MENTIONS = 50
# The memory that `tomllib` takes grows as the square of a dotted key's parts.
_LONG_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){32}""", re.M
)
_PLAINER = {
    "Invalid value": "the value is missing, or is text that needs quotes",
    "Cannot overwrite": "it is set twice",
}


class BrokenToml(Exception):
    def __init__(self, line: int, why: str) -> None:
        super().__init__(f"line {line}: {why}")
        self.line = line
        self.why = why


def parse(text: str) -> dict[str, Any]:
    if key := _LONG_KEY.search(text):
        raise BrokenToml(text.count("\n", 0, key.start()) + 1, "its key has too many dots")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        at, why = _POSITION.search(str(error)), _POSITION.sub("", str(error))
        line = int(at[1]) if at and at[1] else text.rstrip().count("\n") + 1
        if _WORD_PROCESSED.search(text.split("\n")[line - 1]) and why.startswith(("Invalid", "Expected")):
            raise BrokenToml(line, "it has a curly quote or a no-break space, where TOML needs a plain one") from None
        plainer = (plain for words, plain in _PLAINER.items() if why.startswith(words))
        raise BrokenToml(line, next(plainer, f"it is not TOML: {why[0].lower()}{why[1:]}")) from None
    except (RecursionError, ValueError):
        raise BrokenToml(1, "it nests too deeply, or has a huge number") from None


def version_fault(table: Mapping[str, Any], newest: int) -> str:
    """Why the file's `version` cannot be read, or nothing. A file may leave it out."""
    version = str(table.get("version", newest))
    known = version in map(str, range(1, newest + 1))
    return "" if known else f"it is version {shorten(version)}, and this Affray reads up to {newest}"


def line_of(text: str, *path: str) -> int:
    """The line that sets a key. `tomllib` keeps no positions, so it is the last to mention it while it is unset."""
    lines = text.split("\n")
    mentions = [at for at, line in enumerate(lines) if path[-1] in line and not line.startswith("#")][:_MOST_MENTIONS]
    return 1 + next((at for at in reversed(mentions) if _lacks("\n".join(lines[:at]), path)), 0)


def _lacks(text: str, path: Sequence[str]) -> bool:
    try:
        table: Any = parse(text)
    except BrokenToml:
        return False
    for key in path:
        if not isinstance(table, dict) or key not in table:
            return True
        table = table[key]
    return False


def assignment(key: str, value: str | int | Sequence[str]) -> str:
    return tomli_w.dumps({key: value}, indent=2).rstrip("\n")
