"""Death saves that are owed, and becoming stable."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.events import Remarked
from rules.londolon.mechanics import budget, conditions
from rules.londolon.mechanics.hp_events import VitalsSet
from rules.londolon.state import Fighter, LondolonPlay, Vitals

DEATH_SAVE = "death save"


def set_vitals(play: LondolonPlay, who: Id, vitals: Vitals) -> None:
    play.emit(VitalsSet(who, vitals))
    conditions.follow_status(play, who)


def stable(vitals: Vitals) -> Vitals:
    return changed(vitals, hp=vitals.hp and 0, status="stable", successes=0, failures=0)


def owes_death_save(one: Fighter) -> bool:
    return one.sheet.status == "dying" and {DEATH_SAVE, budget.FELL}.isdisjoint(one.sheet.spent.chores)


def note_missed_death_save(play: LondolonPlay, one: Fighter) -> None:
    if owes_death_save(one):
        play.emit(Remarked(f"{one.name} rolled no death save: deathsave {one.tag} rolls it now"))


def stop_dying(play: LondolonPlay, targets: Sequence[Id]) -> None:
    dying = [who for who in targets if play[who].sheet.status == "dying"]
    if not dying:
        play.forbid(f"{play[targets[0]].name} is {play[targets[0]].sheet.status}, and only the dying can be stabilized")
    for who in dying or targets:
        set_vitals(play, who, stable(play[who].sheet.vitals))
