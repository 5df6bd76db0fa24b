"""Abilities that answer a blow, and so need more than their numbers to be run."""

import re

from rules.core.copying import changed
from rules.core.events import Tested
from rules.londolon.mechanics import conditions, d20, damage, revising
from rules.londolon.mechanics.abilities import Used
from rules.londolon.mechanics.hp_events import VitalsSet
from rules.londolon.statblock import Ability
from rules.londolon.state import Fighter, Hit, LondolonPlay, State

UNDEAD_FORTITUDE = "Undead Fortitude"
_ADDS_TO_AC = re.compile(r"adds (\d{1,2}) to (?:its|his|her|their) AC\b")


def parries(state: State, one: Fighter, ability: Ability) -> Hit | None:
    """The hit on its owner that this reaction would turn into a miss. Unlike Shield, it answers only one."""
    adds = _ADDS_TO_AC.search(ability.text) if ability.section == "reaction" else None
    blow = revising.narrow_hit(state, one.id, int(adds[1])) if adds else None
    return None if blow is None or (blow.ranged and "melee" in ability.text) else blow


def fortitude_dc(state: State, one: Fighter) -> int | None:
    """The Con save that leaves a zombie at 1 hit point, if the blow that felled it leaves a chance."""
    blow = next((each for each in reversed(state.scene.blows) if each.target == one.id), None)
    if not (one.sheet.finished and one.sheet.ability(UNDEAD_FORTITUDE) and blow and blow.outcome):
        return None
    if blow.impact.critical or any(hurt.type == "radiant" for hurt in blow.impact.hurts):
        return None
    dc = 5 + blow.outcome.dealt
    return dc if dc <= 20 + d20.save_throw(one, "con", "", d20.PLAIN).bonus else None


def _cling_on(play: LondolonPlay, one: Fighter, dc: int) -> None:
    throw = d20.save_throw(one, "con", UNDEAD_FORTITUDE, d20.PLAIN)
    roll = throw.make(play, one.id, dc)
    play.emit(Tested(one.id, throw.purpose, roll, dc, d20.verdict(roll.total >= dc), "DC"))
    play.emit(damage.BlowsKept(tuple(each for each in play.state.scene.blows if each.target != one.id)))
    if roll.total >= dc:
        play.emit(VitalsSet(one.id, changed(one.sheet.vitals, hp=1, status="up")))
        conditions.follow_status(play, one.id)


def use_by_own_rule(play: LondolonPlay, ability: Ability) -> bool:
    """Use the ability if it answers the last blow. Otherwise it is left to be used like any other."""
    one, state = play.actor, play.state
    if blow := parries(state, one, ability):
        play.emit(Used(one.id, ability.name))
        revising.revise_blow(play, "miss", blow)
    elif ability is revising.legendary_resistance(one) and revising.last_blow(state, "saved", one.id):
        revising.revise_last(play, "saved", one.id)
    elif ability.name == UNDEAD_FORTITUDE and (dc := fortitude_dc(state, one)):
        _cling_on(play, one, dc)
    else:
        return False
    return True
