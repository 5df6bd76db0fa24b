"""`next`, which passes over like monsters who have acted together."""

from rules.core.turns import pass_turn, require_fight
from rules.core.verbs import verb
from rules.orlandia.mechanics.groups import fellows, require_turn
from rules.orlandia.state import OrlandiaPlay


@verb("next-group", "End the turn of every monster that shares this one's initiative die.")
def next_group(play: OrlandiaPlay) -> None:
    require_fight(play)
    for one in fellows(play.state):
        require_turn(play, one)
    pass_turn(play)
