"""Late reactions: taking a hit back and landing it again as it should have fallen."""

from collections.abc import Callable
from typing import Literal

from rules.core import effects
from rules.core.copying import changed
from rules.core.effects import EffectImposed, EffectLifted
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked, Tested
from rules.core.text import either
from rules.londolon.mechanics import (
    amounts,
    budget,
    condition_rules,
    conditions,
    damage,
    forms,
    hit_record,
    resources,
    summons,
)
from rules.londolon.mechanics.hp_events import Spared
from rules.londolon.mechanics.trait_words import LEGENDARY_RESISTANCE
from rules.londolon.statblock import Ability
from rules.londolon.state import NOTHING_SPENT, Fighter, Held, Hit, LondolonPlay, Payload, State

How = Literal["miss", "half", "saved"]
_NOTHING_TO = {"miss": "hit to turn into a miss", "half": "damage to halve", "saved": "failed save to change"}


def legendary_resistance(one: Fighter) -> Ability | None:
    """The ability that lets it turn a failed save into a success, and whose uses that spends."""
    name = condition_rules.grant_on(one, LEGENDARY_RESISTANCE)
    return (one.sheet.ability(name) or Ability(name=name, section="trait")) if name else None


def _broke_concentration(blow: Hit) -> bool:
    outcome = blow.outcome
    save = outcome and outcome.concentration_save
    return bool(outcome and save and save.total < damage.concentration_dc(outcome.dealt))


def failed_save(blow: Hit) -> tuple[str, int] | None:
    """Its ability and DC. The hit's own save comes before one for concentration."""
    if blow.short_by is None and blow.outcome and _broke_concentration(blow):
        return "con", damage.concentration_dc(blow.outcome.dealt)
    return None if blow.short_by is None else blow.save


def short_by(blow: Hit) -> int | None:
    """How much more would have made its save, check or attack. Nothing is enough for a 1 on an attack."""
    if short := blow.shortfall:
        return None if short.target is not None and short.roll.natural == 1 else short.against - short.roll.total
    if blow.short_by is None and (save := failed_save(blow)) and blow.outcome and blow.outcome.concentration_save:
        return save[1] - blow.outcome.concentration_save.total
    return blow.short_by


def _can_be(blow: Hit, how: How) -> bool:
    if how == "miss":
        return blow.if_missed is not None
    if how == "half":
        return bool(blow.outcome and blow.outcome.dealt)
    return blow.if_saved is not None or _broke_concentration(blow)


def last_blow(state: State, how: How, who: Id) -> Hit | None:
    fitting = [each for each in reversed(state.scene.blows) if each.target == who and _can_be(each, how)]
    return min(fitting, key=lambda each: bool(each.cause) and how == "half", default=None)


def is_recent(state: State, turn: tuple[int, Id | None]) -> bool:
    """What happened in a turn can be answered in that turn, or later if turns have only been passed since."""
    return turn == (state.round, state.active) or (
        state.active is not None and state[state.active].sheet.spent == NOTHING_SPENT
    )


def has_had_a_turn_since(state: State, who: Id, turn: tuple[int, Id | None]) -> bool:
    """Whether a turn of its own has begun after that one."""
    if not (state.round and turn[0]) or not {who, turn[1], state.active} <= {*state.order}:
        return False
    own, then, now = (state.order.index(each) for each in (who, turn[1], state.active))
    return (turn[0] + (own <= then), own) <= (state.round, now)


def is_fresh(state: State, blow: Hit) -> bool:
    return bool(blow.shakes_off) or is_recent(state, state.scene.struck_on)


def close_turn(play: LondolonPlay) -> None:
    """A turn in which something else was done puts earlier hits and spells out of reach."""
    scene = play.state.scene
    if scene.blows and not is_recent(play.state, scene.struck_on):
        hit_record.forget_blows(play)
    elif scene.last_spell and not is_recent(play.state, scene.last_spell.turn):
        play.emit(hit_record.BlowsKept(scene.blows))


def by_serial(state: State, serial: int) -> Hit:
    if hit := next((each for each in reversed(state.scene.blows) if each.serial == serial), None):
        return hit
    raise NotUnderstood("There is no hit or failed save left for that to change")


def restate(play: LondolonPlay, hit: Hit, now: Hit | None) -> None:
    """Change the record of a hit, or with None drop it."""
    blows = (now if each is hit else each for each in play.state.scene.blows)
    play.emit(hit_record.BlowsKept(tuple(filter(None, blows))))


def is_as_left(state: State, who: Id) -> bool:
    """Whether the creature's hit points are still what the last blow left."""
    last = next(each for each in reversed(state.scene.blows) if each.target == who)
    return last.outcome is not None and last.outcome.after == state[who].sheet.vitals


def is_open(state: State, blow: Hit) -> bool:
    return is_fresh(state, blow) and is_as_left(state, blow.target)


def narrow_hit(state: State, who: Id, armour: int) -> Hit | None:
    """The last hit on it that this much more AC would have turned aside."""
    hits = (each for each in reversed(state.scene.blows) if each.target == who and each.margin is not None)
    blow = next((each for each in hits if (each.margin or 0) < armour), None)
    return blow if blow and is_open(state, blow) else None


def _undo(play: LondolonPlay, how: str, blow: Hit) -> list[Hit]:
    """Undo a hit and those that fell on the same target after it, and return those later ones."""
    blows, who = play.state.scene.blows, blow.target
    at = max(index for index, each in enumerate(blows) if each is blow)
    undone = [each for each in blows[at:] if each.target == who]
    outcomes = [each.outcome for each in undone if each.outcome]
    play.emit(hit_record.BlowsKept((*blows[:at], *(each for each in blows[at:] if each.target != who))))
    for outcome in reversed(outcomes):
        forms.put_back(play, outcome.guises, who)
    play.emit(Spared(who, outcomes[0].before, how, sum(each.dealt for each in outcomes), blow.source))
    for outcome in reversed(outcomes):
        for held in outcome.gained:
            play.emit(EffectLifted(held.who, held.effect.name, held.effect.source, held.effect.does))
        for held in outcome.lost:
            play.emit(EffectImposed(held.who, held.effect))
            summons.recall(play, held.who, held.effect)
    # A split is not taken back, and has lowered the maximum.
    conditions.keep_to_maximum(play, who)
    return undone[1:]


def _take_back(play: LondolonPlay, how: str, blow: Hit) -> list[Hit]:
    """As `_undo`. A hit that is now a miss or a save takes with it all that it set off, on anyone."""
    causes = {blow.serial} if blow.serial and how in ("miss", "saved") else set()
    for each in play.state.scene.blows:
        causes |= {each.serial} if each.cause in causes else set()
    for serial in sorted(causes - {blow.serial}, reverse=True):
        elsewhere = [each for each in play.state.scene.blows if each.serial == serial and each.target != blow.target]
        if elsewhere and is_as_left(play.state, elsewhere[-1].target):
            for later in _undo(play, "undone", elsewhere[-1]):
                _land_again(play, later)
    return [
        each
        for each in _undo(play, how, by_serial(play.state, blow.serial) if causes else blow)
        if each.cause not in causes
    ]


def land_instead(play: LondolonPlay, how: str, blow: Hit, change: Callable[[Payload], Payload]) -> None:
    """The same hit, with other damage."""
    later = _take_back(play, how, blow)
    _land_again(play, changed(blow, impact=change(blow.impact), if_saved=blow.if_saved and change(blow.if_saved)))
    for each in later:
        _land_again(play, each)


def _pay(play: LondolonPlay, how: How, blow: Hit) -> None:
    one = play[blow.target]
    if "free" in play.command.riders:
        return
    if how == "saved" and (resistance := legendary_resistance(one)):
        resources.expend(play, one.id, resistance)
        if (left := resources.uses_left(play[one.id].sheet, resistance)) is not None:
            play.emit(Remarked(f"{one.name} uses {resistance.name}: {left} left"))
        return
    if how == "saved" and not one.hero:
        play.forbid(f"{one.name} has no Legendary Resistance")
    else:
        budget.pay(play, one.id, "reaction")


def _land_again(play: LondolonPlay, blow: Hit) -> None:
    damage.land(play, blow, concentration_save=blow.outcome.concentration_save if blow.outcome else None)


def _land_revised(play: LondolonPlay, how: How, blow: Hit) -> None:
    if how == "half":
        _land_again(play, changed(blow, impact=blow.impact.halved(), if_saved=blow.if_saved and blow.if_saved.halved()))
    elif how == "miss":
        if blow.roll and blow.source is not None:
            play.emit(
                Tested(blow.source, "attack", blow.roll, None, "miss", "", blow.target, attack=True, restated=True)
            )
        if blow.if_missed:
            impact = Payload(amounts.roll_damage(play, blow.source, blow.if_missed), (), blow.impact.qualities)
            _land_again(
                play, changed(blow, impact=impact, if_missed=None, roll=None, margin=None, if_saved=None, short_by=None)
            )
    elif blow.if_saved is None:
        damage.land(play, blow, steady=True)
    else:
        for effect in blow.shakes_off:
            effects.lift_effect(play, blow.target, effect)
        _land_again(play, changed(blow, impact=blow.if_saved, if_saved=None, shakes_off=(), short_by=None))


def revise_blow(play: LondolonPlay, how: How, blow: Hit, *, paid: bool = False) -> None:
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


def only_target(state: State, how: How) -> Id:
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


def could_react(state: State, one: Fighter) -> bool:
    return could_react_to(state, one, last_blow(state, "miss", one.id))


def could_react_to(state: State, one: Fighter, blow: Hit | None) -> bool:
    """As it was before the hit, which may have felled it."""
    if not blow or not budget.has_reaction(state, one):
        return False
    before = as_before(one, blow)
    return not (condition_rules.hindrance(before) or condition_rules.daze(before))


def as_before(one: Fighter, blow: Hit) -> Fighter:
    """Its conditions, hit points and status before the hit."""
    if not (outcome := blow.outcome):
        return one
    kept = (effect for effect in one.effects if Held(one.id, effect) not in outcome.gained)
    had = (*kept, *(held.effect for held in outcome.lost if held.who == one.id))
    return changed(one, effects=had, sheet=changed(one.sheet, **vars(outcome.before)))
