"""Making a roll with what the rules in force do to it."""

from collections.abc import Mapping, Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import D20, Bonus, Dice, Pool, Roll, parse_dice
from rules.core.encounter import Id
from rules.core.events import Remarked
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


def named(purpose: str, adjustment: Adjustment, made: Roll) -> str:
    """What the log calls a roll that has been made. Nobody knows how a called total was rolled."""
    return with_lean(purpose, adjustment)[0] if adjustment.leans and made.faces else purpose


def with_reminder(purpose: str, adjustment: Adjustment) -> str:
    """For the prompt, which names the dice that a player might forget."""
    return ", ".join((purpose, *map(str, adjustment.added))) if adjustment.added else purpose


def finish(play: AnyPlay, roll: Roll, adjustment: Adjustment) -> Roll:
    """Add the dice and apply the limits, to a roll that has the `bonuses` already. A called total is final."""
    if adjustment is UNCHANGED:
        return roll
    if roll.dice is not None:
        roll = refaced(play, roll, adjustment)
        roll = plus(roll, [(each.reason, play.roll(each.dice, purpose=each.reason).total) for each in adjustment.added])
        roll = plus(roll, adjustment.limiting(roll.total))
    use_up(play, adjustment)
    return roll


def _leaning(dice: Dice, lean: int) -> Dice:
    """With advantage a lone die is thrown twice over, and the better kept."""
    return Dice((Pool(2, dice.lone_die, lean),), dice.flat) if lean and dice.lone_die else dice


def _second_throw(play: AnyPlay, first: Roll, dice: Dice, lean: int) -> Roll:
    """Several dice cannot keep the best of two in one throw."""
    if not (lean and first.faces) or dice.lone_die:
        return first
    return max(first, play.roll(dice, bonuses=first.bonuses), key=lambda each: each.total * lean)


def roll(
    play: AnyPlay,
    dice: Dice,
    by: Id,
    purpose: str,
    bonuses: tuple[Bonus, ...],
    change: Adjustment,
    *,
    called: int | None = None,
    against: int | None = None,
    reminder: Adjustment | None = None,
) -> Roll:
    """As `Play.roll`, with all that the `change` does."""
    if change is UNCHANGED:
        return play.roll(dice, by, purpose, bonuses, called=called, against=against)
    purpose = with_reminder(with_lean(purpose, change)[0], reminder or change)
    thrown = play.roll(
        _leaning(dice, change.lean), by, purpose, bonuses + change.bonuses, called=called, against=against
    )
    return finish(play, _second_throw(play, thrown, dice, change.lean), change)


def roll_each(
    play: AnyPlay,
    dice: Dice,
    purpose: str,
    rollers: Mapping[Id, tuple[Bonus, ...]],
    changes: Mapping[Id, Adjustment],
    against: Mapping[Id, int] | None = None,
) -> dict[Id, Roll]:
    """As `Play.roll_each`. Typed faces go one roller at a time, so that an added die follows its own roll."""
    if all(change is UNCHANGED for change in changes.values()):
        return play.roll_each(dice, purpose, rollers, against)
    if play.dice.has_typed():
        return {who: roll(play, dice, who, purpose, bonuses, changes[who]) for who, bonuses in rollers.items()}
    bonuses = {who: own + changes[who].bonuses for who, own in rollers.items()}
    rolled = play.roll_each(
        dice, purpose, bonuses, against, {who: _leaning(dice, changes[who].lean) for who in rollers}
    )
    return {
        who: finish(play, _second_throw(play, each, dice, changes[who].lean), changes[who])
        for who, each in rolled.items()
    }


def armour_shifts(play: AnyPlay, change: Adjustment, ac: int | None) -> list[Bonus]:
    """What changes an armour class against the attack that is being made."""
    if change is UNCHANGED:
        return []
    rolled = [(each.reason, play.roll(each.dice, purpose=each.reason).total) for each in change.added]
    use_up(play, change)
    return [*(change.bonuses if ac is None else change.shifts(ac)), *rolled]


def with_extra(dice: Dice, adjustment: Adjustment) -> Dice:
    """With more of its first kind of die."""
    more = sum(int(count) for change, _, count in adjustment.limits if change == "extra")
    if more <= 0 or not dice.pools:
        return dice
    return Dice((changed(dice.pools[0], count=dice.pools[0].count + more), *dice.pools[1:]), dice.flat)


def refaced(play: AnyPlay, roll: Roll, adjustment: Adjustment) -> Roll:
    """With low dice rolled again or raised. Of two d20s, only one is rolled again."""
    for change, reason, number in adjustment.limits:
        if roll.dice and change in ("reroll", "floor"):
            dice, faces = roll.dice, list(roll.faces)
            low = [index for index, face in enumerate(faces) if face < number + (change == "reroll")]
            for index in low[:1] if change == "reroll" and dice in D20_BY_LEAN.values() else low:
                die = Dice((Pool(1, dice.sides()[index]),))
                faces[index] = (
                    play.roll(die, purpose=reason).total if change == "reroll" else min(die.maximum, int(number))
                )
            if low:
                play.emit(Remarked(f"{reason}: {' '.join(map(str, roll.faces))} becomes {' '.join(map(str, faces))}"))
                roll = changed(roll, faces=tuple(faces), total=roll.total + dice.value(faces) - dice.value(roll.faces))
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
