"""Answers that change a d20 roll after it has fallen: a failed save or check, a miss, or another's hit."""

from rules.core.copying import changed
from rules.core.dice import D20
from rules.core.events import Remarked, Tested
from rules.core.features import rolls
from rules.core.features.clauses import Amount
from rules.core.features.query import Occasion
from rules.core.features.triggers import Firing
from rules.londolon.mechanics import attack, condition_rules, d20, outcomes, revising
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import DamagePart, Hit, LondolonPlay, Shortfall


def _roll_stands_at(play: LondolonPlay, hit: Hit, short: Shortfall, *, succeeds: bool) -> None:
    """An attack that now hits goes on to its damage."""
    who, roll, is_attack = hit.target, short.roll, short.target is not None
    revising.restate(play, hit, None if succeeds else changed(hit, shortfall=short))
    outcome = ("hit" if succeeds else "miss") if is_attack else d20.verdict(succeeds)
    label = "AC" if is_attack else "DC"
    play.emit(Tested(who, short.purpose, roll, short.against, outcome, label, short.target, is_attack, restated=True))
    if succeeds and is_attack:
        attack.hit_after_all(play, hit, short)


def boost_by(play: LondolonPlay, occasion: Occasion, reason: str, more: int) -> None:
    """What is not enough still counts towards a further answer."""
    hit = revising.by_serial(play.state, occasion.cause)
    needed = revising.short_by(hit)
    succeeds = needed is not None and more >= needed
    if short := hit.shortfall:
        _roll_stands_at(play, hit, changed(short, roll=rolls.plus(short.roll, [(reason, more)])), succeeds=succeeds)
    elif succeeds:
        revising.revise_blow(play, "saved", hit, paid=True)
    else:
        play.emit(Remarked("The save still fails"))
        if hit.short_by:
            revising.restate(play, hit, changed(hit, short_by=hit.short_by - more))
        elif hit.outcome and (save := hit.outcome.concentration_save):
            outcome = changed(hit.outcome, concentration_save=rolls.plus(save, [(reason, more)]))
            revising.restate(play, hit, changed(hit, outcome=outcome))


@WORDS.outcome("boost AMOUNT", "adds {0} to the roll", answers=True)
def boost(firing: Firing, amount: Amount) -> None:
    boost_by(firing.play, firing.occasion, firing.rule.name, outcomes.answering_roll(firing, amount))


@WORDS.outcome("succeed", "succeeds instead", answers=True)
def succeed(firing: Firing) -> None:
    hit = revising.by_serial(firing.state, firing.occasion.cause)
    if hit.shortfall:
        _roll_stands_at(firing.play, hit, hit.shortfall, succeeds=True)
    else:
        revising.revise_blow(firing.play, "saved", hit, paid=True)


@WORDS.outcome("roll again", "rolls the save again", answers=True)
def roll_again(firing: Firing) -> None:
    play, hit = firing.play, revising.by_serial(firing.state, firing.occasion.cause)
    if not (save := revising.failed_save(hit)):
        play.emit(Remarked(f"{firing.one.name}, by hand: roll again"))
        return
    (ability, dc), given = save, d20.Circumstances(total=play.command.arguments.get("total"))
    kinds = hit.kinds if hit.short_by else ("concentration",)
    # It saves as it stood before the failure, which may have stunned it.
    state = play.state.with_combatant(revising.as_before(play[hit.target], hit))
    throw = d20.save_throw(state, state[hit.target], ability, f"{ability.title()} save", given, kinds, hit.source)
    if throw.change.fails:
        play.forbid(f"{firing.one.name} fails that save with no roll: {throw.change.fails}")
    roll = throw.make(play, hit.target, dc)
    play.emit(Tested(hit.target, throw.purpose, roll, dc, d20.verdict(roll.total >= dc), "DC"))
    if roll.total >= dc:
        revising.revise_blow(play, "saved", hit, paid=True)
    elif hit.short_by:
        revising.restate(play, hit, changed(hit, short_by=dc - roll.total))


@WORDS.outcome("impose disadvantage", "gives the attack disadvantage", answers=True)
def impose_disadvantage(firing: Firing) -> None:
    """A second d20 is rolled. If the attack had advantage, its first die stands instead."""
    play, hit = firing.play, revising.by_serial(firing.state, firing.occasion.cause)
    roll, ac = hit.roll, condition_rules.armour_class(play.state, play[hit.target])
    if roll is None or roll.natural is None or ac is None:
        play.emit(Remarked(f"{firing.rule.name}, by hand: roll the attack again, and if that misses, revise miss free"))
        return
    face = roll.faces[0] if "advantage" in hit.kinds else roll.natural
    if len(roll.faces) == 1:
        face = min(face, play.roll(D20, purpose=firing.rule.name).total)
    play.emit(Remarked(f"The attack's d20 counts as {face}"))
    if face == 1 or (face < D20.maximum and roll.total - roll.natural + face < ac):
        revising.revise_blow(play, "miss", hit, paid=True)
    else:
        play.emit(Remarked("The attack still hits"))


@WORDS.outcome("stay at 1 hit point", "drops to 1 hit point instead", answers=True)
def stay_up(firing: Firing) -> None:
    hit = revising.by_serial(firing.state, firing.occasion.cause)
    assert hit.outcome
    before = hit.outcome.before
    hurts = (DamagePart((before.hp or 1) + before.temp_hp - 1),)
    revising.land_instead(firing.play, "less", hit, lambda payload: changed(payload, hurts=hurts))
