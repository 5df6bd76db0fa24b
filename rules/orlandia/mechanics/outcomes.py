"""What a trigger can do in Orlandia."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect, Id
from rules.core.events import Remarked, Tested
from rules.core.features import answers, harm, standard
from rules.core.features.clauses import Amount, Phrase
from rules.core.features.triggers import Firing
from rules.orlandia.mechanics import checks, damage, holds
from rules.orlandia.mechanics.conditions import grant_on
from rules.orlandia.mechanics.words import CANNOT_ACT, OUT_OF_THE_FIGHT, WORDS
from rules.orlandia.state import DEAD, UNCONSCIOUS, UP, OrlandiaPlay

DRAINED = "drained"
SIEGE_SAVE = "save ABILITY cl AMOUNT or OUTCOMES [else OUTCOMES]"
SAVE_FOR_HALF = "save ABILITY cl AMOUNT for half AMOUNT [TYPE]"

WORDS.outcome(*standard.TEMP)(harm.bolster)


def inflict(play: OrlandiaPlay, who: Id, effect: Effect) -> None:
    if effects.is_immune(WORDS, play.state, play[who], effect.name) and not play.command.force:
        play.emit(Remarked(f"{play[who].name} cannot be {effect.name}: it is immune"))
        return
    effects.impose(play, who, effect)
    if grant_on(one := play[who], CANNOT_ACT):
        holds.let_go_of_all(play, who)
    if grant_on(one, OUT_OF_THE_FIGHT) and one.sheet.status == UP:
        play.emit(harm.Fell(who, UNCONSCIOUS, one.sheet.hp))
        holds.drop_out(play, who)


WORDS.inflict = inflict


def after_effect(play: OrlandiaPlay, who: Id, ended: Effect) -> None:
    """One whom an effect had put out of the fight comes round, if nothing else keeps it down."""
    one = play[who]
    if one.sheet.status == UNCONSCIOUS and not grant_on(one, OUT_OF_THE_FIGHT):
        was_out = grant_on(changed(one, effects=(ended,)), OUT_OF_THE_FIGHT)
        if was_out and (
            one.sheet.hp is None or damage.status_of(play.state, one, one.sheet.hp, one.sheet.subdual) == UP
        ):
            play.emit(harm.Fell(who, UP, one.sheet.hp))


@WORDS.outcome(*standard.TAKE)
def take(firing: Firing, amount: Amount, damage_type: str | None) -> None:
    if not firing.one.sheet.finished:
        roll = firing.play.roll(firing.dice(amount), purpose=firing.rule.reason)
        damage.hurt(firing.play, firing.subject, max(0, roll.total), damage_type or "", roll, firing.cause)


@WORDS.outcome(*standard.HEAL)
def heal(firing: Firing, amount: Amount) -> None:
    if not firing.one.sheet.finished:
        roll = firing.play.roll(firing.dice(amount), purpose=firing.rule.reason)
        damage.restore(firing.play, firing.subject, max(0, roll.total), roll)


@WORDS.outcome("die", "dies")
def die(firing: Firing) -> None:
    if not (sheet := firing.one.sheet).finished:
        firing.play.emit(harm.Fell(firing.subject, DEAD, sheet.hp and min(0, sheet.hp)))
        holds.drop_out(firing.play, firing.subject)


@WORDS.outcome(
    "drain AMOUNT", "is drained by {0}, which comes off its attacks, saves and checks and kills at its level"
)
def drain(firing: Firing, amount: Amount) -> None:
    play, one = firing.play, firing.one
    levels = standard.amount_rolled(firing, amount) + sum(each.amount for each in one.effects if each.name == DRAINED)
    effects.lift(play, one.id, DRAINED)
    does = f"attack -{levels}; saves -{levels}; checks -{levels}"
    inflict(play, one.id, Effect(DRAINED, amount=levels, does=does))
    if levels >= one.sheet.rank and play[one.id].has(DRAINED):
        die(firing)


def _save(
    firing: Firing, ability: str, against: int, failure: Sequence[Phrase], success: Sequence[Phrase] | None
) -> None:
    play, one, purpose = firing.play, firing.one, f"{ability.capitalize()} save"
    if one.sheet.finished:
        return
    roll = checks.roll_against(play, one, ability, against, purpose, "saves")
    play.emit(test := Tested(one.id, purpose, roll, against, "success" if roll.total >= against else "failure"))
    short_by = max(0, against - roll.total)
    firing.carry_out(failure if short_by else success or (), short_by=short_by)
    answers.leave_save_open(play, test, ability, one)


@WORDS.outcome(*standard.SAVE)
def save(firing: Firing, ability: str, dc: Amount, failure: Sequence[Phrase], success: Sequence[Phrase] | None) -> None:
    """Against the very number, prime or not."""
    _save(firing, ability, firing.number(dc), failure, success)


@WORDS.outcome(SIEGE_SAVE, "makes a {0} save at challenge level {1} or {2}[, and otherwise {3}]")
def siege_save(
    firing: Firing, ability: str, level: Amount, failure: Sequence[Phrase], success: Sequence[Phrase] | None
) -> None:
    _save(firing, ability, checks.challenge(firing.one, ability, firing.number(level)), failure, success)


@WORDS.outcome(SAVE_FOR_HALF, "takes {2} [{3} ]damage, or half on a {0} save at challenge level {1}")
def save_for_half(firing: Firing, ability: str, level: Amount, amount: Amount, damage_type: str | None) -> None:
    """All who are named share one roll of the damage, so the first of them brings the rest."""
    play, caught = firing.play, firing.named if firing.subject in firing.named else (firing.subject,)
    if firing.subject == caught[0] and (living := [who for who in caught if not play[who].sheet.finished]):
        tests = checks.check_all(play, living, ability, firing.number(level), "saves", f"{ability.capitalize()} save")
        checks.after_saves(play, tests, ability, firing.dice(amount), damage_type or "", firing.cause, half=True)
