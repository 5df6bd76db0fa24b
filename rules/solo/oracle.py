"""The oracle: yes-or-no answers for a player with no GM to ask."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from rules.core.dice import D20
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Voice
from rules.core.language.kinds import Kind, read_text
from rules.core.language.lexer import unquote
from rules.core.play import AnyPlay
from rules.core.verbs import verb
from rules.core.views import Tone

ANSWERS = ("no, and", "no", "no, but", "yes, but", "yes", "yes, and")
# The highest face of a d20 that gives each answer.
LADDERS = {
    "unlikely": (3, 12, 15, 17, 19, 20),
    "even": (2, 7, 10, 13, 18, 20),
    "likely": (1, 3, 5, 8, 17, 20),
}
# Twists are prompts to read into the scene. They fit any question, since "yes" is not always good news.
MORE_SO = (
    "more so than anyone guessed",
    "it has been so for a long while",
    "everyone nearby knows it",
    "someone made sure of it",
    "it happens at once",
    "there is no undoing it",
    "the same goes for the next one",
    "it leaves a mark",
    "it draws a stranger in",
    "it explains an old puzzle",
    "the ground itself shows it",
    "a second thing follows from it",
)
LESS_SO = (
    "not for long",
    "only in part",
    "someone is watching",
    "a price could change that",
    "it looks otherwise",
    "not in the way you meant",
    "there is a way round",
    "one voice says otherwise",
    "it hangs by a thread",
    "only in this place",
    "something small is left behind",
    "a debt comes into it",
)

Question = Annotated[str, Kind("QUESTION", read_text, verbatim=True, leaves_faces=True)]


@frozen
class OracleAnswered(Event):
    tag = "oracle-answered"
    question: str
    likelihood: str
    face: int
    answer: str
    twist: str = ""

    def tell(self, voice: Voice) -> str:
        answer = (
            f"{self.answer.capitalize()} {self.twist}" if self.twist else self.answer.partition(",")[0].capitalize()
        )
        return f"Oracle: {self.question} ({self.likelihood}, d20 {self.face}) {answer}."

    def tone(self) -> Tone:
        return "strong"


def _draw(play: AnyPlay, table: Sequence[str]) -> str:
    return table[play.dice.face(len(table)) - 1]


def chance_of_yes(likelihood: str) -> float:
    return 1 - LADDERS[likelihood][ANSWERS.index("no, but")] / 20


def consult(play: AnyPlay, question: str, likelihood: str, *, twisted: bool = True) -> OracleAnswered:
    face = play.roll(D20, purpose=f"Oracle, {likelihood}").total
    answer = next(each for each, highest in zip(ANSWERS, LADDERS[likelihood], strict=True) if face <= highest)
    twists = {"and": MORE_SO, "but": LESS_SO}.get(answer[-3:]) if twisted else None
    play.emit(answered := OracleAnswered(question, likelihood, face, answer, _draw(play, twists) if twists else ""))
    return answered


@verb("oracle", "Ask a yes-or-no question. End it with likely or unlikely to lean the answer.", key="o")
def oracle(play: AnyPlay, question: Question) -> None:
    asked, _, last = question.rpartition(" ")
    if (likelihood := last.lower()) not in ("likely", "unlikely"):
        asked, likelihood = question, "even"
    if not (asked := unquote(asked.strip())):
        raise NotUnderstood(f"The question is missing, as in oracle Is the door locked? {likelihood}")
    said = consult(play, asked, likelihood)
    play.result = {"answer": said.answer, "yes": said.answer.startswith("yes"), "twist": said.twist or None}
