"""The difficulty ladder."""

from typing import Annotated

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope, read_whole
from rules.core.text import did_you_mean, either, fold, shorten

LADDER = {"very-easy": 0, "easy": 5, "average": 10, "tough": 15, "challenging": 20, "formidable": 25, "improbable": 30}
RUNGS = {number: name.replace("-", " ").title() for name, number in LADDER.items()}


def read_difficulty(text: str, scope: Scope) -> int:
    """A number, or the start of a rung's name."""
    if not text.strip()[:1].isalpha():
        return read_whole(text, least=0)
    wanted = "".join(filter(str.isalnum, fold(text)))
    for name, number in LADDER.items():
        if name.replace("-", "").startswith(wanted):
            return number
    advice = did_you_mean(text, LADDER) or f": give a number, or {either(LADDER)}"
    raise NotUnderstood(f'"{shorten(text)}" is not a difficulty{advice}')


def describe(difficulty: int) -> str:
    return f"{difficulty} ({RUNGS[difficulty]})" if difficulty in RUNGS else str(difficulty)


Difficulty = Annotated[
    int, Kind("DIFFICULTY", read_difficulty, lambda scope: LADDER, joins=lambda text, scope: fold(text) == "very easy")
]
