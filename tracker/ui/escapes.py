"""Keeping the Escape key when another key follows it closely, as it does over a slow link.

Textual reads the pair as Alt and a letter, or drops the Escape, or turns it into a caret. It has no public way to
stop that, so this is our one use of its private parser. The version is pinned, and a terminal test guards it.
"""

import re
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

# Every sequence that a terminal sends us goes on with `[`, or with `O` and one of a few letters.
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O]|O[^A-DFHMP-Sj-y])")


def keep_escapes() -> None:
    feed = XTermParser.feed

    def feed_around_escapes(self: XTermParser, data: str) -> Iterable[Message]:
        for index, piece in enumerate(_LONE_ESCAPE.split(data)):
            if index:
                yield Key("escape", "\x1b")
            # To the parser, no text at all means that the terminal has closed.
            if piece or not data:
                yield from feed(self, piece)

    XTermParser.feed = feed_around_escapes  # type: ignore[method-assign]
