"""Undo and redo. Both are records in the save, so they work after reopening."""

from rules.core.decision import Decision, History
from rules.core.errors import NotUnderstood
from rules.core.log import LogLine
from rules.core.timeline import Redo, Undo
from rules.core.verbs import verb


@verb("undo", "Take back the last command.", key="u", role="history")
def undo(history: History) -> Decision:
    steps = history.game.timeline.steps
    if not steps:
        raise NotUnderstood("There is nothing to undo")
    return Decision(Undo(), [LogLine(f"Undone: {steps[-1].command}")])


@verb("redo", "Bring back the last command that was undone.", key="r", role="history")
def redo(history: History) -> Decision:
    step = history.game.timeline.redoable
    if step is None:
        raise NotUnderstood("There is nothing to redo")
    return Decision(Redo(), [LogLine(f"Redone: {step.command}")])
