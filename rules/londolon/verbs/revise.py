"""`revise`: answering the last roll late."""

from typing import Annotated

from rules.core.language.kinds import Who, one_of
from rules.core.verbs import verb
from rules.londolon.mechanics.revising import How, only_target, revise_last
from rules.londolon.state import LondolonPlay


@verb("revise", "Answer the last roll late: miss (Shield), half (Uncanny Dodge) or saved.", cost="reaction")
def revise(play: LondolonPlay, how: Annotated[How, one_of("miss", "half", "saved")], who: Who | None = None) -> None:
    target = play.named if who is None else who
    revise_last(play, how, only_target(play.state, how) if target is None else target)
