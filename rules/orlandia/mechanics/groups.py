"""Like monsters who share one initiative die, and so may share one turn."""

from rules.core.encounter import Id
from rules.core.text import fold
from rules.core.turns import share_turn
from rules.orlandia.mechanics.conditions import grant_on
from rules.orlandia.mechanics.words import CANNOT_ACT
from rules.orlandia.options import INITIATIVE
from rules.orlandia.state import UP, Fighter, OrlandiaPlay, State


def likeness(state: State, one: Fighter) -> Id | tuple[str, str]:
    """Equal for those who share a die."""
    return one.id if one.hero or INITIATIVE.of(state) != "group" else (fold(one.kind), one.side)


def is_up(state: State, one: Fighter) -> bool:
    """Whether it is this combatant's turn, or its group's."""
    if one.id == state.active:
        return True
    if state.active is None or one.waiting or one.id in state.scene.delaying:
        return False
    leader = state[state.active]
    return one.initiative == leader.initiative and likeness(state, one) == likeness(state, leader)


def fellows(state: State) -> list[Fighter]:
    """Everyone still standing who shares the turn in progress, the one who is up included."""
    if state.active is None or INITIATIVE.of(state) != "group":
        return []
    return [one for one in state.lineup() if one.sheet.status == UP and is_up(state, one)]


def require_turn(play: OrlandiaPlay, one: Fighter) -> None:
    """Refuse to act out of turn. One of the group that is up begins its own turn here."""
    state = play.state
    if not state.round or one.id == state.active:
        return
    if one.id in state.scene.delaying:
        play.forbid(f"{one.name} is delaying: act or interrupt brings the turn back")
    elif not is_up(state, one):
        alike = len(play.command.actors) > 1 and INITIATIVE.of(state) != "group" and not one.hero
        advice = ". With option initiative=group, like monsters share a turn" * alike
        play.forbid(f"It is not {one.name}'s turn, and only Free actions may be taken out of turn{advice}")
    elif one.id not in state.acted:
        share_turn(play, one.id)


def pass_over_the_senseless(play: OrlandiaPlay) -> None:
    """When a group has acted together, its sleepers' turns go by with it, unless something is due to end on one."""
    for one in fellows(play.state):
        due = any(effect.expiry and effect.expiry.anchor == one.id for effect in one.effects)
        if grant_on(one, CANNOT_ACT) and not due:
            require_turn(play, one)
