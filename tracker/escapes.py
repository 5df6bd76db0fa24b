"""Keeping the Escape key when another key follows it closely, as it does over a slow link.

Textual reads the pair as Alt and a letter, or drops the Escape, or turns it into a caret. It has no public way to
stop that, so this is our one use of its private parser. The version is pinned, and a terminal test guards it.
"""

import re
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.message import Message

# Every sequence that a terminal sends us goes on with `[`, or with `O` and one of a few letters.
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O]|O[^A-DFHMP-Sj-y])")
_SPELLED_OUT = "\x1b[27u"


def keep_escapes() -> None:
    feed = XTermParser.feed

    def feed_spelled_out(self: XTermParser, data: str) -> Iterable[Message]:
        return feed(self, _LONE_ESCAPE.sub(_SPELLED_OUT, data))

    XTermParser.feed = feed_spelled_out  # type: ignore[method-assign]
