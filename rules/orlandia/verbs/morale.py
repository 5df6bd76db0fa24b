"""`morale`: the check that a GM calls for when a fight turns against the monsters."""

from rules.core.autopilot.morale import FEARLESS, FLEEING
from rules.core.dice import D20
from rules.core.effects import EffectImposed, lift
from rules.core.encounter import FOES, Effect
from rules.core.errors import NotUnderstood
from rules.core.events import Tested
from rules.core.language.kinds import Number, Several
from rules.core.verbs import verb
from rules.orlandia.options import MORALE_BASE
from rules.orlandia.state import UNDEAD, Fighter, OrlandiaPlay


def _knows_fear(one: Fighter) -> bool:
    return one.fighting and not one.hero and one.sheet.type != UNDEAD and one.morale != FEARLESS


@verb("morale", "d20 + HD against 12 + cl=, once for each kind of foe. Those who fail are fleeing.")
def morale(play: OrlandiaPlay, targets: Several = (), *, cl: Number = 0, total: Number | None = None) -> None:
    """Those who are fleeing check only if they are named, and rally if they pass."""
    foes = (one for one in play.state.present() if one.side == FOES and not one.has(FLEEING))
    kinds: dict[str, list[Fighter]] = {}
    for one in filter(_knows_fear, map(play.__getitem__, targets) if targets else foes):
        kinds.setdefault(one.kind, []).append(one)
    if not kinds:
        raise NotUnderstood("Nobody has morale to check: heroes, the fallen, the undead and morale=100 never do")
    against = MORALE_BASE.number(play.state) + cl
    for members in kinds.values():
        leader = max(members, key=lambda one: one.sheet.rank)
        roll = play.roll(D20, leader.id, "morale", (("HD", leader.sheet.rank),), called=total, against=against)
        holds = roll.total >= against
        play.emit(Tested(leader.id, "morale", roll, against, "success" if holds else "failure"))
        for one in members:
            if holds:
                lift(play, one.id, FLEEING)
            else:
                play.emit(EffectImposed(one.id, Effect(FLEEING)))
