"""`Decision`: a command's events, log lines and result, before anything is saved."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from rules.core.encounter import Id
from rules.core.events import Event, Tested
from rules.core.log import LogLine
from rules.core.play import Answers
from rules.core.timeline import Record

if TYPE_CHECKING:
    from rules.core.game import Game


@frozen
class Decision:
    """A record to save, or none for a query."""

    record: Record | None
    log: Sequence[LogLine] = ()
    result: dict[str, Any] | None = None


@frozen
class History:
    """What a verb with the role "history" is handed in place of a `Play`. It returns a `Decision`."""

    game: "Game"
    text: str
    answers: Answers


def last_test(events: Sequence[Event], actor: Id | None) -> dict[str, Any] | None:
    """The actor's last roll against a number, or anyone's if the actor made none."""
    tests = [event for event in events if isinstance(event, Tested)]
    if not tests:
        return None
    test = ([test for test in tests if test.who == actor] or tests)[-1]
    return {"outcome": test.outcome, "total": test.roll.total, "against": test.against}
