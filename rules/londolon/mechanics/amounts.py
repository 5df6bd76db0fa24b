"""Rolling dice of damage and healing."""

from collections.abc import Iterable

from attrs import frozen

from rules.core.copying import shared
from rules.core.dice import Dice, Roll, sum_of
from rules.core.encounter import Id
from rules.core.events import Event, Remarked, Voice
from rules.core.features import rolls
from rules.core.features.query import UNCHANGED, Adjustment
from rules.core.text import listed
from rules.core.views import Tone
from rules.londolon.statblock import Damage
from rules.londolon.state import (
    DamagePart,
    LondolonPlay,
    Payload,
)


@frozen
class AmountRolled(Event):
    """Dice of damage or healing, with the type of each part."""

    tag = "amount-rolled"
    what: str
    parts: tuple[tuple[Roll, str], ...]

    def tell(self, voice: Voice) -> str:
        return f"{self.what.capitalize()}: {', '.join(f'{roll} {kind}'.rstrip() for roll, kind in self.parts)}"

    def tone(self) -> Tone:
        return "dim"


_hurt = shared(DamagePart)


def roll_damage(
    play: LondolonPlay,
    by: Id | None,
    parts: Iterable[Damage],
    *,
    average: bool = False,
    critical: bool = False,
    change: Adjustment = UNCHANGED,
) -> tuple[DamagePart, ...]:
    """The `change` is to the first part, and its dice follow that one's. Nothing is added to a total that is called."""
    hurts: list[DamagePart] = []
    rolled, waiting = [], [(part, "") for part in parts]
    whole = change
    while waiting:
        part, reason = waiting.pop(0)
        roll = _damage_roll(play, None if reason else by, part, change, average=average, critical=critical)
        if change is not UNCHANGED and roll.dice is not None:
            waiting[:0] = [(Damage(each.dice, each.damage_type or part.type), each.reason) for each in change.added]
        elif change is not UNCHANGED:
            whole = UNCHANGED
        change = UNCHANGED
        if roll.faces or roll.bonuses or reason:
            rolled.append((roll, f"{part.type} ({reason})".lstrip() if reason else part.type))
        if reason and roll.total < 0:
            hurts = list(Payload(tuple(hurts)).less(-roll.total).hurts)
        else:
            hurts.append(_hurt(max(0, roll.total), part.type))
    if whole.limits and hurts:
        hurts = _limited(play, hurts, whole)
    if rolled and play.witnessed:
        play.emit(AmountRolled("damage", tuple(rolled)))
    rolls.use_up(play, whole)
    return tuple(hurts)


def _damage_roll(
    play: LondolonPlay, by: Id | None, part: Damage, change: Adjustment, *, average: bool, critical: bool
) -> Roll:
    if average:
        printed = int(part.dice.mean) if part.average is None else part.average
        amount = printed + (int(part.dice.mean - part.dice.flat) if critical else 0)
        return play.roll(Dice(flat=amount), bonuses=change.bonuses)
    dice, purpose = part.dice.doubled() if critical else part.dice, f"{part.type} damage".lstrip()
    if change is UNCHANGED:
        return play.roll(dice, by, purpose)
    dice = rolls.with_extra(dice, change)
    roll = rolls.refaced(play, play.roll(dice, by, rolls.with_reminder(purpose, change), change.bonuses), change)
    if change.leans and change.lean and roll.faces:
        again = play.roll(dice, None, purpose, change.bonuses)
        return max(roll, again, key=lambda each: each.total * change.lean)
    return roll


def _limited(play: LondolonPlay, hurts: list[DamagePart], change: Adjustment) -> list[DamagePart]:
    """The whole is multiplied, floored or capped, and each type keeps its share."""
    total = sum(hurt.amount for hurt in hurts)
    steps = change.limiting(total)
    wanted = total + sum_of(steps)
    shares = [hurt.amount * wanted // max(1, total) for hurt in hurts[1:]]
    if steps:
        play.emit(Remarked(f"Damage of {total} becomes {wanted}: {listed(reason for reason, _ in steps)}"))
    return [_hurt(share, hurt.type) for share, hurt in zip((wanted - sum(shares), *shares), hurts, strict=True)]


def roll_amount(play: LondolonPlay, by: Id | None, dice: Dice, what: str) -> int:
    roll = play.roll(dice, by, what)
    if roll.faces:
        play.emit(AmountRolled(what, ((roll, ""),)))
    return max(0, roll.total)
