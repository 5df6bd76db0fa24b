"""Opposed rolls. The actor's die comes first."""

from rules.core.dice import D10, D20
from rules.core.encounter import Id
from rules.core.events import Tested
from rules.orlandia.scene import Fighter, FightPlay
from rules.orlandia.strikes import that_count


def outmuscle(play: FightPlay, actor: Fighter, other: Fighter, purpose: str, margin: int, called: int | None) -> bool:
    """Each rolls d20 + Str, and the actor must be ahead by `margin`."""
    purpose = f"{purpose} (must win by {margin})" if margin > 1 else purpose
    ours = play.roll(D20, actor.id, purpose, that_count(("Str", actor.sheet.modifier("str"))), called=called)
    theirs = play.roll(D20, other.id, "Str to resist", that_count(("Str", other.sheet.modifier("str"))))
    won = ours.total - theirs.total >= margin
    outcome = "success" if won else "failure"
    play.emit(Tested(actor.id, purpose, ours, theirs.total, outcome, target=other.id, opposing=theirs))
    return won


def roll_off(play: FightPlay, delayer: Id, enemy: Id) -> bool:
    """A d10 each, to see whether a delayer gets in first. A tie is rolled again, and nobody is asked for that."""
    ours, theirs = play.roll(D10, delayer, "interrupt"), play.roll(D10, enemy, "roll-off")
    while ours.total == theirs.total:
        play.emit(Tested(delayer, "interrupt", ours, theirs.total, "tie", target=enemy))
        ours, theirs = play.roll(D10), play.roll(D10)
    won = ours.total > theirs.total
    play.emit(Tested(delayer, "interrupt", ours, theirs.total, "success" if won else "failure", target=enemy))
    return won
