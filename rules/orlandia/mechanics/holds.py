"""Who holds whom."""

from rules.core.effects import lift_effect
from rules.core.encounter import Effect, Id
from rules.core.engagement import part
from rules.orlandia.mechanics.conditions import GRAPPLED, PINNED
from rules.orlandia.state import Fighter, OrlandiaPlay, State


def holders(one: Fighter, hold: str) -> list[Id]:
    """Those who have this combatant `GRAPPLED`, or `PINNED`."""
    return [effect.source for effect in one.effects if effect.name == hold and effect.source is not None]


def held_by(state: State, holder: Id, hold: str) -> list[Fighter]:
    return [one for one in state.combatants.values() if one.effects and holder in holders(one, hold)]


def let_go(play: OrlandiaPlay, holder: Id, victim: Id, hold: str = GRAPPLED) -> None:
    for effect in play[victim].effects:
        if effect.name == hold and effect.source == holder:
            lift_effect(play, victim, effect)


def let_go_of_all(play: OrlandiaPlay, holder: Id, hold: str = GRAPPLED) -> None:
    for victim in held_by(play.state, holder, hold):
        let_go(play, holder, victim.id, hold)


def after_effect(play: OrlandiaPlay, who: Id, ended: Effect) -> None:
    """A pin cannot outlast the grapple that it grew from."""
    if ended.name == GRAPPLED and ended.source is not None:
        let_go(play, ended.source, who, PINNED)


def release_everyone(play: OrlandiaPlay) -> None:
    for one in play.state.combatants.values():
        for holder in holders(one, GRAPPLED):
            let_go(play, holder, one.id)


def drop_out(play: OrlandiaPlay, who: Id) -> None:
    """End every engagement and hold of someone who has fallen or left."""
    part(play, who)
    let_go_of_all(play, who)
    for holder in holders(play[who], GRAPPLED):
        let_go(play, holder, who)
