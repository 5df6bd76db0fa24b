"""The outcomes of the effects language that spells have most use for."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect, Id, Origin
from rules.core.events import Remarked
from rules.core.features import query, triggers
from rules.core.features.clauses import Amount, Grant, Modifier, Phrase
from rules.core.features.query import Case
from rules.core.features.triggers import Firing
from rules.core.text import either
from rules.londolon.magic import srd_spells
from rules.londolon.magic.spell import casting_ability, spell_dc
from rules.londolon.mechanics import amounts, budget, condition_rules, conditions, d20, damage, outcomes, trait_words
from rules.londolon.mechanics.condition_rules import CONCENTRATING, EXHAUSTION
from rules.londolon.mechanics.hp_events import VitalsSet
from rules.londolon.mechanics.spell_words import COUNTS_AS, CURSE, DISEASE, DRAIN
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Damage
from rules.londolon.state import Hit, LondolonPlay, Payload


def _stop_concentrating(play: LondolonPlay, who: Id | None, spell: str) -> None:
    if who in play.state.combatants and who is not None and condition_rules.concentration(play[who]) == spell:
        effects.lift(play, who, CONCENTRATING)


@WORDS.outcome("end the spell", "the spell ends")
def end_the_spell(firing: Firing) -> None:
    if (effect := firing.rule.effect) and effect.spell:
        _stop_concentrating(firing.play, effect.source, effect.spell.name)


@WORDS.outcome("shake off ABILITY AMOUNT [adv]", "a DC {1} {0} save[ with advantage{2}] ends this")
def shake_off(firing: Firing, ability: str, dc: Amount, advantage: bool) -> None:
    play, who, effect = firing.play, firing.subject, firing.rule.effect
    if effect is None or effect not in firing.one.effects or firing.one.sheet.finished:
        return
    kinds, given = d20.save_kinds([effect.name], magical=bool(effect.spell)), d20.Circumstances(adv=advantage)
    difficulty, name = firing.number(dc), firing.rule.reason
    rolled = d20.roll_saves(play, [who], ability, difficulty, given, kinds=kinds, source=effect.source, against=name)
    if short_by := rolled[who]:
        hit = Hit(target=who, if_saved=Payload(), shakes_off=(effect,), short_by=short_by, kinds=(ability, *kinds))
        damage.land(play, changed(hit, cause=firing.occasion.cause))
    else:
        effects.lift_effect(play, who, effect)


@WORDS.outcome("take half AMOUNT [TYPE]", "takes half of {0} [{1} ]damage")
def take_half(firing: Firing, amount: Amount, damage_type: str | None) -> None:
    hurts = amounts.roll_damage(firing.play, firing.cause, [Damage(firing.dice(amount), damage_type or "")])
    outcomes.land(firing, Payload(hurts, (), ("magical",) * ("magical" in firing.occasion.kinds)).halved())


@WORDS.outcome("lose temp AMOUNT", "loses what is left of {0} temporary hit points")
def lose_temp(firing: Firing, amount: Amount) -> None:
    """Any more than that came from elsewhere."""
    if 0 < firing.one.sheet.temp_hp <= firing.number(amount):
        firing.play.emit(VitalsSet(firing.subject, changed(firing.one.sheet.vitals, temp_hp=0)))


@WORDS.outcome("slain", "is slain, unless an effect that would keep it from 0 hit points ends instead")
def slain(firing: Firing) -> None:
    for rule in query.index_of(WORDS, firing.one).get(triggers.AT_ZERO, ()):
        if rule.effect and rule.effect.spell and "rise" in rule.effect.does:
            effects.lift_effect(firing.play, firing.subject, rule.effect)
            return
    outcomes.die(firing)


def _hp_lost(case: Case) -> int:
    """By the target, which is less than was dealt if something held it up."""
    hit = next((each for each in case.state.scene.blows if each.serial == case.occasion.cause), None)
    if hit and hit.outcome and hit.outcome.before.hp is not None:
        return int(hit.outcome.before.hp - (hit.outcome.after.hp or 0))
    # A simulation keeps no record of hits.
    most = case.occasion.other and case.occasion.other.sheet.max_hp
    return min(case.occasion.amount, int(most) - 1) if most else case.occasion.amount


WORDS.quantities["hp_lost"] = _hp_lost


@WORDS.outcome("spend the action", "spends its action")
def spend_the_action(firing: Firing) -> None:
    budget.pay(firing.play, firing.subject, "action")


@WORDS.outcome("contest ABILITY against AMOUNT or OUTCOMES", "makes a {0} check against a d20 + {1}, or {2}")
def contest(firing: Firing, ability: str, bonus: Amount, lost: Sequence[Phrase]) -> None:
    play, who = firing.play, firing.subject
    rival = d20.plain_throw(firing.rule.name, ("bonus", firing.number(bonus)))
    total = d20.roll_check(play, firing.owner.id, rival, None).total
    if d20.roll_check(play, who, d20.check_throw(play.state, firing.one, ability), total).total < total:
        firing.carry_out(lost)


def _is_ailment(effect: Effect, ailment: str) -> bool:
    if ailment not in (CURSE, DISEASE, DRAIN):
        return effect.name == ailment
    clauses = query.clauses_of(WORDS, effect.does)
    said = any(
        isinstance(each, Grant) and each.key == COUNTS_AS and ailment in each.phrase.arguments for each in clauses
    )
    lowers = any(
        isinstance(each, Modifier) and each.key == "maximum" and str(each.amount)[0] == "-" for each in clauses
    )
    return said or ailment in effect.name or (ailment == DRAIN and lowers)


def _cure(firing: Firing, ailment: str) -> None:
    if ailment == EXHAUSTION:
        conditions.set_exhaustion(firing.play, firing.subject, condition_rules.exhaustion(firing.one) - 1)
        return
    for effect in firing.one.effects:
        if _is_ailment(effect, ailment):
            effects.lift_effect(firing.play, firing.subject, effect)


@WORDS.outcome("cure AILMENT…", "is cured of {0}")
def cure(firing: Firing, ailments: Sequence[str]) -> None:
    for ailment in ailments:
        _cure(firing, ailment)


@WORDS.outcome("cure one of AILMENT…", "is cured of the first that it has of {0}")
def cure_one(firing: Firing, ailments: Sequence[str]) -> None:
    if held := [each for each in ailments if any(_is_ailment(effect, each) for effect in firing.one.effects)]:
        _cure(firing, held[0])
    else:
        firing.play.emit(Remarked(f"{firing.one.name} has nothing for it to cure: not {either(ailments)}"))


def overcomes(play: LondolonPlay, who: Id, slot: int, level: int, given: d20.Circumstances = d20.PLAIN) -> bool:
    """Whether a slot undoes a spell. One of a higher level takes a check with the caster's ability."""
    if level <= slot:
        return True
    one, dc = play[who], 10 + level
    throw = d20.check_throw(play.state, one, casting_ability(one.sheet), "", given)
    return d20.roll_check(play, who, throw, dc).total >= dc


def _origin(effect: Effect) -> Origin | None:
    """The spell that an effect is. One that the GM gave by name is at its lowest level."""
    if not effect.listed or effect.under:
        return None
    spell = srd_spells.every_spell().get(effect.name)
    return effect.spell or (Origin(spell.name, spell.level or 0) if spell else None)


@WORDS.outcome("dispel up to AMOUNT", "loses each spell of level {0} or lower, and higher ones on a check")
def dispel(firing: Firing, slot: Amount) -> None:
    play, one, caster = firing.play, firing.one, firing.owner
    spells: dict[tuple[Origin, Id | None], list[Effect]] = {}
    for effect in one.effects:
        if origin := _origin(effect):
            spells.setdefault((origin, effect.source), []).append(effect)
    for (origin, source), held in spells.items():
        spell = srd_spells.find(origin.name)
        if not spell.dispellable:
            play.emit(Remarked(f"{spell.name} cannot be dispelled"))
        elif overcomes(play, caster.id, firing.number(slot), origin.level):
            for effect in held:
                effects.lift_effect(play, one.id, effect)
            if (spell.on_self and source == one.id) or spell.most_targets(origin.level) == 1:
                _stop_concentrating(play, source, origin.name)
    if not spells:
        play.emit(Remarked(f"There is no spell on {one.name}"))
    triggers.fire(play, trait_words.WHEN_DISPELLED, one.id, caster.id, amount=spell_dc(caster.sheet) or 0)
