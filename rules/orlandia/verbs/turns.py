"""`start`, with surprise, and `next-group`."""

from rules.core.effects import EffectImposed
from rules.core.encounter import Effect, Expiry
from rules.core.language.kinds import Several
from rules.core.turns import pass_turn, require_fight, start_fight
from rules.core.verbs import verb
from rules.orlandia.mechanics.conditions import SURPRISED
from rules.orlandia.mechanics.groups import fellows, require_turn
from rules.orlandia.state import OrlandiaPlay


@verb("start", "Roll initiative and begin the fight. The surprised lose the first round.")
def start(play: OrlandiaPlay, *, surprised: Several = ()) -> None:
    for who in surprised:
        play.emit(EffectImposed(who, Effect(SURPRISED, Expiry(1, brief=True))))
    start_fight(play)


@verb("next-group", "End the turn of every monster that shares this one's initiative die.")
def next_group(play: OrlandiaPlay) -> None:
    require_fight(play)
    for one in fellows(play.state):
        require_turn(play, one)
    pass_turn(play)
