"""Maneuvers: grapple and shove, which everyone knows, those that must be learned, and escaping a hold."""

from typing import Annotated

from rules.core import effects, engagement, zones
from rules.core.body import SIZES
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Tested
from rules.core.language.kinds import Kind, Number, Scope, Who, read_name
from rules.core.text import either, fold
from rules.core.verbs import verb
from rules.londolon.arguments import Difficulty
from rules.londolon.mechanics import budget, condition_rules, conditions, d20, hit_record
from rules.londolon.mechanics.abilities import Used
from rules.londolon.mechanics.condition_rules import GRAPPLED, PRONE
from rules.londolon.mechanics.trait_words import is_escapable
from rules.londolon.state import Fighter, LondolonPlay
from rules.londolon.verbs import actions

_COMMON = ("grapple", "shove")
_ATHLETICS, _EITHER_SKILL = ("athletics",), ("athletics", "acrobatics")


def known_to(one: Fighter) -> tuple[str, ...]:
    return (*_COMMON, *one.sheet.maneuvers)


def _known(scope: Scope) -> tuple[str, ...]:
    return _COMMON if scope.actor is None else known_to(scope.state[scope.actor])


Maneuver = Annotated[
    str, Kind("NAME", lambda text, scope: fold(read_name(text, scope)), _known, lambda t, s: fold(t) in _known(s))
]


def _wins_contest(play: LondolonPlay, who: Id, throw: d20.D20Roll, other: Id, skills: tuple[str, ...]) -> bool:
    """A tie leaves things as they were."""
    roll = throw.make(play, who)
    opposing = d20.best_skill(play.state, play[other], skills).make(play, other)
    won = roll.total > opposing.total
    play.emit(Tested(who, throw.purpose, roll, opposing.total, d20.verdict(won), target=other, opposing=opposing))
    return won


def _wrestle(play: LondolonPlay, name: str, target: Fighter, given: d20.Circumstances, *, push: bool) -> None:
    one = play.actor
    effect = Effect(GRAPPLED, source=one.id, tie=conditions.ON_GRAPPLE) if name == "grapple" else Effect(PRONE)
    if SIZES.index(target.sheet.size) > SIZES.index(one.sheet.size) + 1:
        play.forbid(f"{target.name} is more than one size larger than {one.name}")
    if not push and conditions.is_immune(play.state, target, effect.name):
        play.forbid(f"{target.name} is immune to being {effect.name}")
    if zones.apart(one, target):
        play.forbid(f"A {name} needs the same zone: {zones.whereabouts(one, target)}")
    if one.zone and target.zone:
        engagement.engage(play, one, target)
    hit_record.forget_blows(play)
    play.emit(actions.Acted(one.id, name, target.id))
    throw = d20.best_skill(play.state, one, _ATHLETICS, given)
    won = condition_rules.incapacity(target) or _wins_contest(play, one.id, throw, target.id, _EITHER_SKILL)
    if won and not push:
        conditions.impose(play, target.id, effect)


@verb("maneuver", "Grapple, shove, or use a maneuver that you know.", cost="action", aliases=("manoeuvre",))
def maneuver(
    play: LondolonPlay,
    name: Maneuver,
    target: Who | None = None,
    *,
    push: bool = False,
    total: Number | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
) -> None:
    one = play.actor
    if name not in known_to(one):
        play.forbid(f"{one.name} does not know the maneuver {name}, only {either(known_to(one))}")
    if push and name != "shove":
        raise NotUnderstood("push goes with shove, in place of knocking prone")
    if target == one.id or (target is not None and play[target].sheet.finished):
        play.forbid(f"A maneuver needs someone else, and alive: not {play[target].name}")
    budget.take(play, "maneuver")
    if name in _COMMON and target is not None:
        _wrestle(play, name, play[target], d20.Circumstances(adv, dis, mod, total), push=push)
    else:
        play.emit(Used(one.id, f"the maneuver {name}", () if target is None else (target,)))


def hold_on(one: Fighter) -> Effect | None:
    """What there is to escape from: what a restraint may hang on comes before the restraint."""
    holds = [effect for effect in one.effects if effect.name in (GRAPPLED, "restrained") or is_escapable(one, effect)]
    return min(holds, key=lambda each: (bool(each.under), not each.amount, each.name != GRAPPLED), default=None)


def has_known_difficulty(hold: Effect) -> bool:
    is_sure = hold.name not in (GRAPPLED, "restrained")
    return is_sure or bool(hold.amount) or (hold.name == GRAPPLED and hold.source is not None)


@verb("escape", "Break a hold with Athletics or Acrobatics, or beat out flames.", cost="action")
def escape(
    play: LondolonPlay,
    dc: Difficulty | None = None,
    *,
    total: Number | None = None,
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
) -> None:
    if (hold := hold_on(play.actor)) is None:
        raise NotUnderstood(f"{play.actor.name} is neither grappled nor restrained")
    if dc is None and not has_known_difficulty(hold):
        raise NotUnderstood("The DC to escape is not known: give it, as in escape 13")
    one = actions.take(play, "escape")
    throw = d20.best_skill(play.state, one, _EITHER_SKILL, d20.Circumstances(adv, dis, mod, total))
    if dc is None and not hold.amount and hold.name != GRAPPLED:
        # Beating out flames, or pulling off a stirge, takes only the action.
        free = True
    elif dc is None and not hold.amount and hold.source is not None:
        free = _wins_contest(play, one.id, throw, hold.source, _ATHLETICS)
    else:
        dc = hold.amount if dc is None else dc
        free = d20.roll_check(play, one.id, throw, dc).total >= dc
    if free:
        effects.lift_effect(play, one.id, hold)
