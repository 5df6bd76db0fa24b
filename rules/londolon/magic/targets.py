"""Whom a spell can affect."""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from rules.core.body import SIZES
from rules.core.encounter import Id
from rules.core.events import Remarked
from rules.core.features import query
from rules.core.features.clauses import Test
from rules.core.features.query import Case, Occasion
from rules.core.features.wording import describe_test
from rules.londolon.magic.entries import as_test
from rules.londolon.magic.spell import Spell
from rules.londolon.mechanics import trait_words
from rules.londolon.mechanics.spell_words import SHUTS_OUT, STOPS
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import ANYONE, CREATURE_TYPES, Aim
from rules.londolon.state import Fighter, LondolonPlay, State

# With no map, so many feet of an area catch one more creature.
_FEET_ACROSS, _FEET_OF_CONE, _FEET_OF_LINE = 5, 10, 30
_A_FEW = 2

WORDS.fact("WHO sleepless", "{0} is proof against magical sleep")(
    lambda case, one: bool(query.grant_on(WORDS, one, trait_words.SLEEPLESS))
)


def _case(state: State, caster: Fighter, test: str, target: Fighter) -> Case:
    return Case(WORDS, query.rules_of(WORDS, "", as_test(test))[0], Occasion(state, caster, target))


def meets(state: State, caster: Fighter, test: str, target: Fighter) -> bool | None:
    return _case(state, caster, test, target).applies()


def _head_count(spell: Spell, slot: int) -> int:
    most, shape = spell.most_targets(slot), spell.shape
    if shape is None:
        return most or (_A_FEW if spell.area else 1)
    is_cone = spell.on_self and not (shape.round or spell.line)
    caught = max(1, ceil(shape.feet / (_FEET_OF_CONE if is_cone else _FEET_OF_LINE if spell.line else _FEET_ACROSS)))
    return min(caught, most or caught)


def aim_of(spell: Spell, slot: int) -> Aim:
    """For the autopilot: how many it catches where there is no map, and the types and sizes that it is for."""
    aim = Aim(most=_head_count(spell, slot))
    tests = query.clauses_of(WORDS, as_test(spell.only))[0].tests if spell.only else ()
    for fact in (fact for test in tests if len(test.alternatives) == 1 for fact in test.alternatives[0]):
        value = fact.arguments[-1]
        if value in CREATURE_TYPES:
            aim = evolve(aim, spared=(*aim.spared, value)) if fact.negated else evolve(aim, kinds=(value,))
        elif value in SIZES:
            aim = evolve(aim, largest=value)
        elif "hp at most" in fact.term.pattern:
            aim = evolve(aim, most_hp=value)
    return ANYONE if aim == ANYONE else aim


def is_harmful(spell: Spell) -> bool:
    return bool(spell.attack or spell.save or (spell.amounts and spell.gives in ("damage", "sleep")))


def _proof(state: State, caster: Fighter | None, spell: Spell, slot: int, target: Fighter) -> str:
    """What makes the target proof against it. A creature lets in what its friends mean kindly."""
    if not query.index_of(WORDS, target) or (caster and target.id == caster.id):
        return ""
    occasion = Occasion(state, target, caster, ("spell", "magical"))
    found = [rule for rule, (name,) in query.granted(WORDS, occasion, STOPS) if name == spell.name.lower()]
    found += [rule for rule, (most,) in query.granted(WORDS, occasion, SHUTS_OUT) if (spell.level or 0) <= most]
    is_welcome = caster and target.side == caster.side and not is_harmful(spell)
    proofs = query.granted(WORDS, occasion, trait_words.SPELL_PROOF)
    found += [rule for rule, (most,) in proofs if slot <= most and (rule.effect or not is_welcome)]
    if spell.attack == "ranged" or spell.rays or (spell.line and spell.on_self):
        found += query.in_force(WORDS, occasion, trait_words.AIMED_PROOF)
    return found[0].name if found else ""


def objection(state: State, caster: Fighter | None, spell: Spell, slot: int, target: Fighter) -> str:
    """Why the spell does nothing to this target, or nothing."""
    if caster and (why := trait_words.what_parts(caster, target)):
        return why
    if proof := _proof(state, caster, spell, slot, target):
        return f"{target.name}'s {proof.title() if proof.islower() else proof} stops {spell.name}"
    if not spell.only or (holds := (case := _case(state, caster or target, spell.only, target)).applies()):
        return ""
    (test,) = case.rule.clause.tests
    if holds is None:
        unknown = describe_test(WORDS, test)
        return f"{spell.name} affects {target.name} {unknown}, which is not known: force says that it does"
    fact = next(each for each in test.alternatives[0] if case.holds(Test(((each,),))) is False)
    said = describe_test(WORDS, Test(((evolve(fact, negated=False),),)) if fact.negated else test)
    return f"{spell.name} does nothing to {target.name}: it {'fails' if fact.negated else 'works only'} {said}"


def affected(play: LondolonPlay, caster: Fighter | None, spell: Spell, slot: int, targets: Sequence[Id]) -> list[Id]:
    """The log says why each of the others is left out."""
    if play.command.force:
        return list(targets)
    reasons = {who: objection(play.state, caster, spell, slot, play[who]) for who in targets}
    for why in filter(None, reasons.values()):
        play.emit(Remarked(why))
    return [who for who in targets if not reasons[who]]
