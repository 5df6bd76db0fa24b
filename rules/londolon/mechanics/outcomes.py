"""What a trigger can do in Londolon. Each is recorded as a hit, so that a late answer can take it back."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.encounter import Effect
from rules.core.events import Remarked
from rules.core.features import query, standard
from rules.core.features.clauses import Amount, Duration, Nested, Phrase
from rules.core.features.triggers import AT_ZERO, Firing
from rules.londolon.mechanics import (
    amounts,
    conditions,
    d20,
    damage,
    dying,
    healing,
    hit_record,
    resources,
    revising,
    saves,
)
from rules.londolon.mechanics.condition_rules import GRAPPLED, PRONE
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import QUALITIES, Damage, Save
from rules.londolon.state import Fighter, Hit, LondolonPlay, Payload

_ENDED_BY = "[save ABILITY AMOUNT] [escape AMOUNT]"


def _has_use(one: Fighter, name: str) -> bool:
    return (ability := one.sheet.ability(name)) is None or resources.has_enough(one.sheet, ability)


def _spend_use(play: LondolonPlay, who: int, name: str) -> None:
    if ability := play[who].sheet.ability(name):
        resources.expend(play, who, ability)


WORDS.inflict, WORDS.has_use, WORDS.spend_use = conditions.inflict, _has_use, _spend_use


def _is_own(firing: Firing) -> bool:
    """Whether the rule belongs to the attack or spell that is being used, and so shares its nature."""
    return firing.rule in firing.occasion.own


def _is_magical(firing: Firing) -> bool:
    effect = firing.rule.effect
    return (_is_own(firing) and "magical" in firing.occasion.kinds) or bool(
        effect and (effect.spell or effect.tie == conditions.ON_CONCENTRATION)
    )


def land(firing: Firing, payload: Payload) -> None:
    if not firing.one.sheet.finished:
        damage.land(
            firing.play, Hit(target=firing.subject, source=firing.cause, impact=payload, cause=firing.occasion.cause)
        )


@WORDS.outcome(*standard.TAKE)
def take(firing: Firing, amount: Amount, damage_type: str | None) -> None:
    if not firing.one.sheet.finished:
        hurts = amounts.roll_damage(firing.play, None, [Damage(firing.dice(amount), damage_type or "")])
        qualities = tuple(each for each in QUALITIES if _is_own(firing) and each in firing.occasion.kinds)
        land(firing, Payload(hurts, (), qualities or ("magical",) * _is_magical(firing)))


@WORDS.outcome(*standard.HEAL)
def heal(firing: Firing, amount: Amount) -> None:
    if not firing.one.sheet.finished:
        by = firing.owner.id if _is_own(firing) else None
        healing.restore(
            firing.play, firing.subject, amounts.roll_amount(firing.play, by, firing.dice(amount), "healing")
        )


@WORDS.outcome(*standard.TEMP)
def temp(firing: Firing, amount: Amount) -> None:
    points = amounts.roll_amount(firing.play, None, firing.dice(amount), "temporary hit points")
    healing.bolster(firing.play, firing.subject, points)


@WORDS.outcome("rise", "is left with 1 hit point")
def rise(firing: Firing) -> None:
    """It is not healing, so nothing that stops healing stops it."""
    play, who = firing.play, firing.subject
    vitals = firing.one.sheet.vitals
    dying.set_vitals(
        play, who, changed(vitals, hp=None if vitals.hp is None else 1, status="up", successes=0, failures=0)
    )


@WORDS.outcome("die", "dies")
def die(firing: Firing) -> None:
    vitals = firing.one.sheet.vitals
    hit = Hit(target=firing.subject, source=firing.cause, cause=firing.occasion.cause)
    with hit_record.recorded(firing.play, hit):
        dying.set_vitals(firing.play, firing.subject, changed(vitals, hp=vitals.hp and 0, status="dead"))


@WORDS.outcome(
    f"become NAME [DURATION] {_ENDED_BY} [sustained] [RULES]",
    "becomes {0}[ {1}][, which a DC {3} {2} save ends][, escape DC {4}][ {6}]",
)
def become(
    firing: Firing,
    name: str,
    duration: Duration | None,
    ability: str | None,
    dc: Amount | None,
    escape: Amount | None,
    sustained: bool,
    rules: Nested | None,
) -> None:
    """A `sustained` one hangs on its source's concentration."""
    effect = changed(
        standard.effect_of(firing, name, duration, rules),
        save=(ability, firing.number(dc)) if ability and dc else None,
        amount=firing.number(escape) if escape else 0,
        tie=conditions.ON_CONCENTRATION if sustained else conditions.ON_GRAPPLE if name == GRAPPLED else "",
    )
    land(firing, Payload(effects=(Effect(PRONE) if name == PRONE and not (duration or rules) else effect,)))


def _threatened(outcomes: Sequence[Phrase]) -> list[str]:
    """What a save is against, for those who resist that."""
    phrases = [part for outcome in outcomes for part in outcome.walk() if isinstance(part, Phrase)]
    names = [each.arguments[0] for each in phrases if each.term.key == "become"]
    return [*names, *(each.arguments[1] for each in phrases if each.term.key == "take" and each.arguments[1])]


@WORDS.outcome(*standard.SAVE)
def save(firing: Firing, ability: str, dc: Amount, failure: Sequence[Phrase], success: Sequence[Phrase] | None) -> None:
    play, who = firing.play, firing.subject
    if firing.one.sheet.finished and firing.rule.clause.key != AT_ZERO:
        return
    kinds = d20.save_kinds(_threatened(failure), magical=_is_magical(firing))
    short_by = d20.roll_saves(play, [who], ability, firing.number(dc), kinds=kinds, source=firing.cause)[who]
    if not short_by:
        firing.carry_out(success or ())
        return
    hit = Hit(target=who, source=firing.cause, if_saved=Payload(), cause=firing.occasion.cause)
    serial = damage.land(play, changed(hit, short_by=short_by, kinds=(ability, *kinds)))
    firing.carry_out(failure, short_by=short_by, cause=serial)


@WORDS.outcome("save ABILITY AMOUNT for half AMOUNT [TYPE]", "takes {2} [{3} ]damage, or half on a DC {1} {0} save")
def save_for_half(firing: Firing, ability: str, dc: Amount, amount: Amount, damage_type: str | None) -> None:
    against = Save(ability, firing.number(dc), (Damage(firing.dice(amount), damage_type or ""),), half=True)
    options = d20.AttackOptions(qualities=("magical",) * _is_magical(firing))
    saves.call_for_saves(firing.play, firing.cause, against, [firing.subject], options)


# Answers to the hit that has just landed.


def answering_roll(firing: Firing, amount: Amount) -> int:
    """total= is what the player's own dice came to."""
    called: int | None = firing.play.command.arguments.get("total") if firing.play.command.verb.name == "use" else None
    if called is None:
        return amounts.roll_amount(firing.play, firing.owner.id, firing.dice(amount), firing.rule.name)
    return called


@WORDS.outcome("add AMOUNT [TYPE]", "adds {0} [{1} ]damage", answers=True)
def add(firing: Firing, amount: Amount, damage_type: str | None) -> None:
    add_damage(firing.play, firing.occasion, [Damage(firing.dice(amount), damage_type or "")])


def add_damage(play: LondolonPlay, occasion: query.Occasion, parts: Sequence[Damage]) -> None:
    hit = revising.by_serial(play.state, occasion.cause)
    usual = hit.impact.hurts[0].type if hit.impact.hurts else ""
    typed = [changed(part, type=part.type or usual) for part in parts]
    # What the player calls out with damage= is final.
    if (called := play.command.arguments.get("damage")) is not None:
        typed = [Damage(called, typed[0].type)]
    hurts = amounts.roll_damage(play, hit.source, typed, critical=hit.impact.critical and called is None)
    revising.land_instead(play, "more", hit, lambda payload: payload.plus(Payload(hurts)))


@WORDS.outcome("halve", "halves the damage", answers=True)
def halve(firing: Firing) -> None:
    revising.land_instead(firing.play, "half", revising.by_serial(firing.state, firing.occasion.cause), Payload.halved)


@WORDS.outcome("reduce AMOUNT", "takes {0} from the damage", answers=True)
def reduce(firing: Firing, amount: Amount) -> None:
    less = answering_roll(firing, amount)
    hit = revising.by_serial(firing.state, firing.occasion.cause)
    revising.land_instead(firing.play, "less", hit, lambda payload: payload.less(less))


@WORDS.outcome("parry AMOUNT", "adds {0} to its AC against the hit", answers=True)
def parry(firing: Firing, amount: Amount) -> None:
    hit = revising.by_serial(firing.state, firing.occasion.cause)
    more = answering_roll(firing, amount)
    if hit.margin is not None and hit.margin < more:
        revising.revise_blow(firing.play, "miss", hit, paid=True)
    else:
        firing.play.emit(Remarked("The attack still hits"))
