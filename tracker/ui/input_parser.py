"""What the terminal sends, as keys and pastes. Textual's parser does the work, apart from two things.

It reads an Escape that another key follows closely, as it does over a slow link, as Alt, or drops it. And an escape
code inside a paste comes out as keys. The parser is private, so its version is pinned and terminal tests guard this.
"""

import re
import time
from collections.abc import Iterable

from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.constants import ESCAPE_DELAY
from textual.events import Key, Paste
from textual.message import Message

# Escape and then one of these is also how terminals send it with Alt, so only the screen can say which was meant.
AFTER_ESCAPE = "escape+"
_WORD_KEYS = {
    "b": "b",
    "f": "f",
    "[3;3~": "delete",
    **dict.fromkeys(("\x7f", "\x08"), "backspace"),
    **dict.fromkeys(("[1;3D", "[1;9D", "\x1b[D"), "left"),
    **dict.fromkeys(("[1;3C", "[1;9C", "\x1b[C"), "right"),
}
_OURS = re.compile(
    r"\x1b(?:(?P<unfinished>\[200~|(?:\[[0-9;]*)?\Z)"
    rf"|(?P<word_key>{'|'.join(map(re.escape, _WORD_KEYS))})"
    # Every sequence that a terminal sends us goes on with `[`, or with `O` and one of a few letters.
    r"|(?=[^\[O]|O[^A-DFHMP-Sj-y]))"
)
# Colours, titles and links, as in text copied from a log.
_CODES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\r\n]*(?:\x07|\x1b\\)|\(B)?|\x00")


class InputParser(XTermParser):
    # A paste that has not ended, or what may be the start of one, and when it last grew.
    _held = ""
    _held_at = 0.0

    def feed(self, data: str) -> Iterable[Message]:
        text, self._held = self._held + data, ""
        while found := _OURS.search(text):
            yield from self._pass_on(text[: found.start()])
            text = text[found.end() :]
            if found["unfinished"] is None:
                yield Key(AFTER_ESCAPE + _WORD_KEYS[found["word_key"]] if found["word_key"] else "escape", None)
            elif found[0] == BRACKETED_PASTE_START and BRACKETED_PASTE_END in text:
                pasted, _, text = text.partition(BRACKETED_PASTE_END)
                yield Paste(_CODES.sub("", pasted))
            else:
                self._held, self._held_at = found[0] + text, time.monotonic()
                return
        yield from self._pass_on(text)

    def _pass_on(self, text: str) -> Iterable[Message]:
        # To Textual, no text at all means that the terminal has closed.
        return super().feed(text) if text else ()

    def tick(self) -> Iterable[Message]:
        if self._held in ("\x1b", "\x1b[") and time.monotonic() - self._held_at >= ESCAPE_DELAY:
            typed, self._held = self._held[1:], ""
            yield Key("escape", None)
            yield from self._pass_on(typed)
        yield from super().tick()
