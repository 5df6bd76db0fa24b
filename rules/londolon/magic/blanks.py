"""The blanks in a spell's data, such as `{4+2*above}d6`, and filling them in."""

import re
from collections.abc import Mapping

from rules.core.errors import NotUnderstood
from rules.core.text import either

# In place of a DC that is not known yet: the quantity that looks for it when it is needed.
LATER_DC = "spell_dc"
_BLANK = re.compile(r"\{([^{}]*)\}")
# Matches "3", "above", "2*above" and "above/2".
_TERM = re.compile(r"(\d{1,6})|(?:(\d{1,3})\*)?([a-z]+)(?:/([1-9]))?")


def fill(text: str, values: Mapping[str, int | str]) -> str:
    """A blank is a sum of numbers and names, or one name that stands for a word."""

    def term(written: str) -> int:
        found = _TERM.fullmatch(written.strip())
        value = found and (int(found[1]) if found[1] else values.get(found[3]))
        if not (found and isinstance(value, int)):
            raise NotUnderstood(f'"{written}" is not understood between braces: try a number, {either(values)}')
        return value * int(found[2] or 1) // int(found[4] or 1)

    return _BLANK.sub(lambda blank: str(values.get(blank[1]) or sum(map(term, blank[1].split("+")))), text)
