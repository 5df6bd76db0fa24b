"""Making a roll with what the rules in force do to it."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import D20, Bonus, Dice, Roll, parse_dice
from rules.core.features import triggers
from rules.core.features.query import ADVANTAGE, DISADVANTAGE, UNCHANGED, Adjustment
from rules.core.play import AnyPlay

D20_BY_LEAN = {0: D20, ADVANTAGE: parse_dice("2d20kh1"), DISADVANTAGE: parse_dice("2d20kl1")}


def with_lean(purpose: str, adjustment: Adjustment) -> tuple[str, Dice]:
    """What a d20 roll is called, with the reasons for any advantage, and its dice."""
    if not (lean := adjustment.lean):
        return purpose, D20
    reasons = ", ".join(dict.fromkeys(reason for reason, way in adjustment.leans if way and reason))
    word = "advantage" if lean == ADVANTAGE else "disadvantage"
    return f"{purpose} with {word}" + (f" ({reasons})" if reasons else ""), D20_BY_LEAN[lean]


def with_reminder(purpose: str, adjustment: Adjustment) -> str:
    """For the prompt, which names the dice that a player might forget."""
    return ", ".join((purpose, *map(str, adjustment.added))) if adjustment.added else purpose


def finish(play: AnyPlay, roll: Roll, adjustment: Adjustment) -> Roll:
    """Add the dice and apply the limits, to a roll that has the `bonuses` already. A called total is final."""
    if adjustment is UNCHANGED:
        return roll
    if roll.dice is not None:
        roll = plus(roll, [(each.reason, play.roll(each.dice, purpose=each.reason).total) for each in adjustment.added])
        roll = plus(roll, adjustment.limiting(roll.total))
    use_up(play, adjustment)
    return roll


def plus(roll: Roll, more: Sequence[Bonus]) -> Roll:
    if not more:
        return roll
    return changed(roll, total=roll.total + sum(amount for _, amount in more), bonuses=(*roll.bonuses, *more))


def use_up(play: AnyPlay, adjustment: Adjustment) -> None:
    """End what held only `once`, and mark what holds once a turn."""
    for who, rule in adjustment.limited:
        if rule.clause.limit == "once a turn":
            triggers.note(play, who, rule)
        elif rule.effect:
            effects.lift_effect(play, who if rule.owner is None else rule.owner, rule.effect)
