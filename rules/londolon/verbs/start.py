"""`start`, with surprise."""

from rules.core import effects, turns
from rules.core.encounter import Effect
from rules.core.language.kinds import Several
from rules.core.verbs import verb
from rules.londolon.mechanics import condition_rules
from rules.londolon.state import LondolonPlay


@verb("start", "Roll initiative and begin the fight. The surprised lose their first turn.")
def start(play: LondolonPlay, *, surprised: Several = ()) -> None:
    for who in surprised:
        play.emit(
            effects.EffectImposed(who, Effect(condition_rules.SURPRISED, effects.until_turn(play.state, who, "end")))
        )
    turns.start_fight(play)
