"""What a trigger can do in Basic."""

from collections.abc import Sequence

from rules.basic.mechanics.damage import hurt, restore
from rules.basic.mechanics.words import WORDS
from rules.core.dice import D20
from rules.core.events import Tested
from rules.core.features import answers, harm, query, rolls, standard
from rules.core.features.clauses import Amount, Phrase
from rules.core.features.triggers import Firing

WORDS.outcome(*standard.TEMP)(harm.bolster)


@WORDS.outcome(*standard.TAKE)
def take(firing: Firing, amount: Amount, damage_type: str | None) -> None:
    if not firing.one.sheet.finished:
        roll = firing.play.roll(firing.dice(amount), purpose=firing.rule.reason)
        hurt(firing.play, firing.subject, roll, type_=damage_type or "", by=firing.cause)


@WORDS.outcome(*standard.HEAL)
def heal(firing: Firing, amount: Amount) -> None:
    if not firing.one.sheet.finished:
        restore(firing.play, firing.subject, firing.play.roll(firing.dice(amount), purpose=firing.rule.reason))


@WORDS.outcome(*standard.SAVE)
def save(firing: Firing, ability: str, dc: Amount, failure: Sequence[Phrase], success: Sequence[Phrase] | None) -> None:
    """A sheet has no ability scores, so only `saves` adds to the d20."""
    play, one, against = firing.play, firing.one, firing.number(dc)
    if one.sheet.finished:
        return
    change, purpose = (
        query.change_to(firing.words, play.state, "saves", one, kinds=(ability,)),
        f"{ability.title()} save",
    )
    roll = rolls.roll(play, D20, one.id, purpose, (), change, against=against)
    saved = roll.total >= against and not change.fails
    play.emit(test := Tested(one.id, purpose, roll, against, "success" if saved else "failure", "DC"))
    firing.carry_out((success or ()) if saved else failure)
    answers.leave_save_open(play, test, ability, one)
