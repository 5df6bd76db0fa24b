"""The row above the panes: the save, the round and the clock."""

from rules.core.encounter import AnyEncounter
from rules.core.system import AnySystem
from tracker.ui.bars import title_bar
from tracker.ui.drawing import Row, fit, width_of


def header(title: str, system: AnySystem, state: AnyEncounter, status: Row, width: int) -> Row:
    moment = f"Round {state.round}" if state.round else "Between fights" if state.fight else "Setting up"
    if state.delve and not state.round:
        moment = f"Scene {state.delve.scene}"
    parts = [(system.title, "plain"), (moment, "accent"), (system.clock(state), "plain")]
    facts = [piece for part in parts if part[0] for piece in ((" · ", "dim"), part)]
    # A long title gives way, so that the round always shows.
    room = min(width_of([(title, "")]), max(4, width - width_of(facts) - width_of(status) - 4))
    return title_bar([*fit([(title, "strong")], room), *facts], status, width)
