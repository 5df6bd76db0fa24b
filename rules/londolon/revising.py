"""Late reactions: taking a blow back and landing it again as it should have fallen."""

from typing import Annotated, Literal

from rules.core import effects
from rules.core.copying import changed
from rules.core.effects import EffectImposed, EffectLifted
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.language.kinds import Who, one_of
from rules.core.text import either
from rules.core.verbs import verb
from rules.londolon import budget, harm, limits
from rules.londolon.blows import Blow, Impact
from rules.londolon.sheet import Fighter, LondolonPlay, State
from rules.londolon.statblock import Ability
from rules.londolon.vitals import Spared

How = Literal["miss", "half", "saved"]
_NOTHING_TO = {"miss": "hit to turn into a miss", "half": "damage to halve", "saved": "failed save to change"}


def legendary_resistance(one: Fighter) -> Ability | None:
    return next((each for each in one.sheet.block.abilities if each.name.startswith("Legendary Resistance")), None)


def _broke_concentration(blow: Blow) -> bool:
    outcome = blow.outcome
    save = outcome and outcome.concentration_save
    return bool(outcome and save and save.total < harm.concentration_dc(outcome.dealt))


def _can_be(blow: Blow, how: How) -> bool:
    if how == "miss":
        return blow.if_missed is not None
    if how == "half":
        return bool(blow.outcome and blow.outcome.dealt)
    return blow.if_saved is not None or _broke_concentration(blow)


def last_blow(state: State, how: How, who: Id) -> Blow | None:
    return next((each for each in reversed(state.scene.blows) if each.target == who and _can_be(each, how)), None)


def is_fresh(state: State, blow: Blow) -> bool:
    """A save made as a turn ends can only be answered once the next has begun."""
    return bool(blow.shakes_off) or state.scene.struck_on == (state.round, state.active)


def is_as_left(state: State, who: Id) -> bool:
    """Whether the creature's hit points are still what the last blow left."""
    last = next(each for each in reversed(state.scene.blows) if each.target == who)
    return last.outcome is not None and last.outcome.after == state[who].sheet.vitals


def is_open(state: State, blow: Blow) -> bool:
    return is_fresh(state, blow) and is_as_left(state, blow.target)


def narrow_hit(state: State, who: Id, armour: int) -> Blow | None:
    """The last hit on it that this much more AC would have turned aside."""
    hits = (each for each in reversed(state.scene.blows) if each.target == who and each.margin is not None)
    blow = next((each for each in hits if (each.margin or 0) < armour), None)
    return blow if blow and is_open(state, blow) else None


def would_miss(state: State, who: Id, armour: int) -> bool:
    return narrow_hit(state, who, armour) is not None


def _take_back(play: LondolonPlay, how: How, blow: Blow) -> list[Blow]:
    """Undo a blow and those that fell on the same target after it, and return those later ones."""
    blows, who = play.state.scene.blows, blow.target
    at = max(index for index, each in enumerate(blows) if each is blow)
    undone = [each for each in blows[at:] if each.target == who]
    outcomes = [each.outcome for each in undone if each.outcome]
    play.emit(harm.BlowsKept((*blows[:at], *(each for each in blows[at:] if each.target != who))))
    play.emit(Spared(who, outcomes[0].before, how, sum(each.dealt for each in outcomes), blow.source))
    for outcome in reversed(outcomes):
        for held in outcome.gained:
            play.emit(EffectLifted(held.who, held.effect.name, held.effect.source))
        for held in outcome.lost:
            play.emit(EffectImposed(held.who, held.effect))
    return undone[1:]


def _pay(play: LondolonPlay, how: How, blow: Blow) -> None:
    one = play[blow.target]
    if "free" in play.command.riders:
        return
    if how == "saved" and (resistance := legendary_resistance(one)):
        limits.expend(play, one.id, resistance)
        if (left := limits.uses_left(play[one.id].sheet, resistance)) is not None:
            play.emit(Remarked(f"{one.name} uses {resistance.name}: {left} left"))
        return
    if how == "saved" and not one.hero:
        play.forbid(f"{one.name} has no Legendary Resistance")
    else:
        budget.pay(play, one.id, "reaction")


def _land_again(play: LondolonPlay, blow: Blow) -> None:
    harm.land(play, blow, concentration_save=blow.outcome.concentration_save if blow.outcome else None)


def _land_revised(play: LondolonPlay, how: How, blow: Blow) -> None:
    if how == "half":
        _land_again(play, changed(blow, impact=blow.impact.halved(), if_saved=blow.if_saved and blow.if_saved.halved()))
    elif how == "miss":
        if blow.roll and blow.source is not None:
            play.emit(
                Tested(blow.source, "attack", blow.roll, None, "miss", "", blow.target, attack=True, restated=True)
            )
        if blow.if_missed:
            impact = Impact(harm.roll_damage(play, blow.source, blow.if_missed), (), blow.impact.qualities)
            _land_again(play, changed(blow, impact=impact, if_missed=None, margin=None, if_saved=None))
    elif blow.if_saved is None:
        harm.land(play, blow, steady=True)
    else:
        for effect in blow.shakes_off:
            effects.lift_effect(play, blow.target, effect)
        _land_again(play, changed(blow, impact=blow.if_saved, if_saved=None, shakes_off=()))


def revise_blow(play: LondolonPlay, how: How, blow: Blow, *, paid: bool = False) -> None:
    later = _take_back(play, how, blow)
    if not paid:
        _pay(play, how, blow)
    _land_revised(play, how, blow)
    for each in later:
        _land_again(play, each)


def revise_last(play: LondolonPlay, how: How, who: Id) -> None:
    blow, name = last_blow(play.state, how, who), play[who].name
    if blow is None:
        raise NotUnderstood(f"The last roll left {name} no {_NOTHING_TO[how]}")
    if not is_as_left(play.state, who):
        raise NotUnderstood(f"{name}'s hit points have changed since that roll: undo or amend reaches further back")
    if not is_fresh(play.state, blow):
        play.forbid("That was on an earlier turn, and a reaction must answer at once")
    revise_blow(play, how, blow)


def _only_target(state: State, how: How) -> Id:
    fitting = list(dict.fromkeys(each.target for each in state.scene.blows if _can_be(each, how)))
    fitting = [who for who in fitting if who in state.combatants]
    if how == "saved":
        fitting = [who for who in fitting if legendary_resistance(state[who])] or fitting
    if not fitting:
        raise NotUnderstood(f"The last roll left no {_NOTHING_TO[how]}")
    # Attacks come one after another, but an area's saves are made all at once.
    if len(fitting) > 1 and how != "miss":
        raise NotUnderstood(f"Say whose: {either(state[who].name for who in fitting)}")
    return fitting[-1]


@verb("revise", "Answer the last roll late: miss (Shield), half (Uncanny Dodge) or saved.", cost="reaction")
def revise(play: LondolonPlay, how: Annotated[How, one_of("miss", "half", "saved")], who: Who | None = None) -> None:
    target = play.named if who is None else who
    revise_last(play, how, _only_target(play.state, how) if target is None else target)
