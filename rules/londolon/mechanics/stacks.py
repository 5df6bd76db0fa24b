"""Conditions that grow each time that they are given: a drained maximum or score, corrosion, a count of damage."""

from functools import partial

from rules.core.copying import changed
from rules.core.effects import EffectImposed
from rules.core.encounter import Effect, Expiry
from rules.core.events import Remarked
from rules.core.features import standard
from rules.core.features.clauses import Amount, Duration, Nested
from rules.core.features.query import Case
from rules.core.features.triggers import Firing
from rules.londolon.mechanics import amounts, condition_rules, outcomes
from rules.londolon.mechanics.hp_events import Damaged
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import DAMAGE_TYPES, Damage
from rules.londolon.state import Fighter, Payload

_UNLISTED_SCORE = 10


def stacks_of(one: Fighter, name: str) -> int:
    return max((effect.amount for effect in one.effects if effect.name == name), default=0)


def _own_stacks(case: Case) -> int:
    return case.rule.effect.amount if case.rule.effect else 0


def _modifier_lost(case: Case) -> int:
    """By one whose condition is named for the score that it drains."""
    score = case.owner.sheet.score(case.rule.name[:3]) if case.rule.name[:3] in WORDS.lists["ABILITY"] else 0
    return score // 2 - (score - _own_stacks(case)) // 2


def _dealt_of(damage_type: str, case: Case) -> int:
    """How much of this type its target has just taken."""
    other = case.occasion.other
    events = reversed(case.play.events) if isinstance(case, Firing) else ()
    last = next((each for each in events if isinstance(each, Damaged) and other and each.who == other.id), None)
    return sum(hurt.amount for hurt in last.hurts if hurt.type == damage_type) if last else 0


WORDS.quantities |= {"stacks": _own_stacks, "modifier_lost": _modifier_lost}
WORDS.quantities |= {f"{each}_dealt": partial(_dealt_of, each) for each in DAMAGE_TYPES}
WORDS.fact("WHO has N NAME", "{0} has {1} or more of {2}")(lambda case, one, least, name: stacks_of(one, name) >= least)


def _grow(firing: Firing, effect: Effect, more: int) -> int:
    """It has no source, so that what several creatures do adds up."""
    total = stacks_of(firing.one, effect.name) + more
    outcomes.land(firing, Payload(effects=(changed(effect, source=None, amount=total),)))
    return total


def _rolled(firing: Firing, amount: Amount) -> int:
    return amounts.roll_amount(firing.play, None, firing.dice(amount), firing.rule.name)


@WORDS.outcome("stack NAME by AMOUNT [DURATION] [RULES]", "gains {1} of {0}[ {2}][ {3}]")
def stack(firing: Firing, name: str, amount: Amount, duration: Duration | None, rules: Nested | None) -> None:
    """With no rules, one that it has already keeps its own."""
    had = next((effect for effect in firing.one.effects if effect.name == name and not rules), None)
    _grow(firing, had or standard.effect_of(firing, name, duration, rules), _rolled(firing, amount))


@WORDS.outcome("tally NAME by AMOUNT", "counts {1} as {0} for this turn")
def tally(firing: Firing, name: str, amount: Amount) -> None:
    state, total = firing.state, stacks_of(firing.one, name) + _rolled(firing, amount)
    expiry = Expiry(state.round, state.active, "end", brief=True)
    firing.play.emit(EffectImposed(firing.subject, Effect(name, expiry, listed=False, amount=total)))


@WORDS.outcome("take AMOUNT [TYPE] per stack", "takes {0} [{1} ]damage for each stack")
def take_per_stack(firing: Firing, amount: Amount, damage_type: str | None) -> None:
    parts = [Damage(firing.dice(amount), damage_type or "")] * max(1, min(_own_stacks(firing), 100))
    outcomes.land(firing, Payload(amounts.roll_damage(firing.play, None, parts)))


@WORDS.outcome("drain maximum AMOUNT [DURATION] [until cured]", "loses {0} from its hit point maximum[ {1}]")
def drain_maximum(firing: Firing, amount: Amount, duration: Duration | None, until_cured: bool) -> None:
    """It lasts until a long rest, unless it says otherwise. One who has no maximum left dies."""
    one = firing.one
    if one.sheet.finished or not (lost := _rolled(firing, amount)):
        return
    most = condition_rules.hit_point_maximum(firing.state, one)
    firing.play.emit(Remarked(f"{one.name}'s hit point maximum falls by {lost}"))
    rules = "maximum -stacks" + "; after rest long: ends" * (not (until_cured or duration))
    name = "withered" if until_cured else "weakened" if duration else "drained"
    _grow(firing, Effect(name, standard.expiry_of(firing, duration), does=rules), lost)
    if most is not None and lost >= most:
        outcomes.die(firing)


@WORDS.outcome("drain ABILITY AMOUNT", "loses {1} from its {0} score until it rests, and dies at 0")
def drain_score(firing: Firing, ability: str, amount: Amount) -> None:
    one = firing.one
    if one.sheet.finished:
        return
    rolls = "".join(f"{ability} {each} -modifier_lost; " for each in ("attack", "weapon damage", "saves", "checks"))
    lost = _grow(firing, Effect(f"{ability} drained", does=f"{rolls}after rest: ends"), _rolled(firing, amount))
    left = max(0, one.sheet.score(ability) - lost)
    if one.hero and set(one.sheet.scores) == {_UNLISTED_SCORE}:
        firing.play.emit(Remarked(f"{one.name} has lost {lost} {ability.title()}, and dies if that leaves none"))
        return
    firing.play.emit(Remarked(f"{one.name}'s {ability.title()} falls to {left}"))
    if not left:
        outcomes.die(firing)
