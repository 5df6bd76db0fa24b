"""Asking the table for the words of an element, so that a key never leaves a quote to be closed."""

from rules.core.language.kinds import read_name
from rules.core.language.words import unquote
from rules.hippogryph.scene import Table

ASK = "?"


def worded(play: Table, given: str, what: str, stand_in: str) -> str:
    """The name that was given or, for a question mark, the one that the table comes up with."""
    if given != ASK:
        return given
    hint, otherwise = f'a few words, or Enter for "{stand_in}"', f"Give words for {what} in place of {ASK}"
    answer = play.ask(what, f"What is {what}?", hint, otherwise=otherwise)
    return read_name(unquote(answer) or stand_in, play.scope())
