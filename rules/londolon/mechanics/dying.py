"""Death saves that are owed, and becoming stable."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.dice import parse_dice
from rules.core.effects import EffectImposed
from rules.core.encounter import Effect, Id
from rules.core.events import Remarked
from rules.core.text import HOUR
from rules.londolon.mechanics import amounts, budget, conditions, healing
from rules.londolon.mechanics.condition_rules import UNCONSCIOUS
from rules.londolon.mechanics.hp_events import VitalsSet
from rules.londolon.state import Fighter, LondolonPlay, Vitals

DEATH_SAVE = "death save"
# Unlisted effects, which end when it wakes.
_SECONDS_STABLE, _HOURS_TO_WAKE = "seconds stable", "hours to wake"
_WAKING = parse_dice("1d4")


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


def _kept(one: Fighter, name: str) -> int:
    return next((effect.amount for effect in one.effects if effect.name == name), 0)


def lie_stable(play: LondolonPlay, seconds: int) -> None:
    """A stable creature regains 1 hit point after 1d4 hours, which are rolled once the first has passed."""
    for one in [one for one in play.state.combatants.values() if one.sheet.status == "stable"]:
        lain, hours = _kept(one, _SECONDS_STABLE) + seconds, _kept(one, _HOURS_TO_WAKE)
        if lain >= HOUR and not hours:
            hours = amounts.roll_amount(play, None, _WAKING, f"hours until {one.name} comes round")
        if hours and lain >= hours * HOUR:
            healing.restore(play, one.id, 1)
        else:
            for name, amount in ((_SECONDS_STABLE, lain), (_HOURS_TO_WAKE, hours)):
                play.emit(EffectImposed(one.id, Effect(name, None, one.id, False, amount=amount, under=UNCONSCIOUS)))
