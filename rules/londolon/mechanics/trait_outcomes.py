"""What monsters' traits can do besides harm and heal: leave stable, split, lose and grow heads, and roll for it."""

from collections.abc import Sequence

from attrs import evolve, frozen

from rules.core import effects, roster
from rules.core.body import SIZES
from rules.core.copying import changed
from rules.core.encounter import Effect, Id
from rules.core.events import PublicEvent, Remarked, Voice
from rules.core.features.clauses import Amount, Phrase
from rules.core.features.triggers import Firing
from rules.londolon.mechanics import amounts, budget, conditions, dying, healing, hit_record, outcomes, resources
from rules.londolon.mechanics.summons import Summoned
from rules.londolon.mechanics.trait_words import carried
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability, Routine
from rules.londolon.state import Fighter, Hit, LondolonSheet, State


@frozen
class Reshaped(PublicEvent):
    """A creature's body has changed. `how` follows its name."""

    tag = "reshaped"
    who: Id
    sheet: LondolonSheet
    how: str

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, self.sheet)

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} {self.how}"


def _recorded_as(firing: Firing) -> Hit:
    return Hit(target=firing.subject, source=firing.cause, cause=firing.occasion.cause)


@WORDS.outcome("stabilize", "is stable at 0 hit points")
def stabilize(firing: Firing) -> None:
    if firing.one.sheet.status != "up":
        with hit_record.recorded(firing.play, _recorded_as(firing)):
            dying.set_vitals(firing.play, firing.subject, dying.stable(firing.one.sheet.vitals))


@WORDS.outcome("drop to 0", "drops to 0 hit points")
def drop_to_zero(firing: Firing) -> None:
    one, vitals = firing.one, firing.one.sheet.vitals
    if vitals.status == "up":
        with hit_record.recorded(firing.play, _recorded_as(firing)):
            fallen = changed(vitals, hp=vitals.hp and 0, status="dying" if one.hero else "dead")
            dying.set_vitals(firing.play, one.id, fallen)


@WORDS.outcome(
    "roll AMOUNT at least N then OUTCOMES [else OUTCOMES]", "rolls {0}, and on {1} or more {2}[, or else {3}]"
)
def roll(firing: Firing, dice: Amount, least: int, then: Sequence[Phrase], otherwise: Sequence[Phrase] | None) -> None:
    total = amounts.roll_amount(firing.play, None, firing.dice(dice), firing.rule.name)
    firing.carry_out(then if total >= least else otherwise or (), amount=total)


@WORDS.outcome("concentrate", "concentrates on it")
def concentrate(firing: Firing) -> None:
    secret = firing.rule.effect is not None and firing.rule.effect.secret
    conditions.concentrate(firing.play, firing.subject, "" if secret else firing.rule.name)


@WORDS.outcome("dash", "can move its speed again")
def dash(firing: Firing) -> None:
    budget.record(firing.play, firing.subject, dashes=firing.one.sheet.spent.dashes + 1)


@WORDS.outcome("spend a slot", "spends its lowest spell slot")
def spend_a_slot(firing: Firing) -> None:
    one = firing.one
    left = resources.slots_left(one.sheet)
    if level := next((level for level, count in enumerate(left, 1) if count), None):
        name = resources.slot_name(level)
        firing.play.emit(resources.UsesCounted(one.id, {name: one.sheet.used.get(name, 0) + 1}))
        firing.play.emit(Remarked(f"{one.name} spends a {name}"))
    elif left:
        firing.play.forbid(f"{one.name} has no spell slot left")


@WORDS.outcome("restock", "gets back all that it carries")
def restock(firing: Firing) -> None:
    for name, most in carried(firing.one).items():
        firing.play.emit(resources.AmmoCounted(firing.subject, name, most))


@WORDS.outcome("those with my NAME OUTCOMES", "each that it has left {0} {1}")
def those_with_mine(firing: Firing, name: str, befalls: Sequence[Phrase]) -> None:
    for one in firing.state.combatants.values():
        if any(effect.name == name and effect.source == firing.subject for effect in one.effects):
            evolve(firing, subject=one.id).carry_out(befalls)


@WORDS.outcome("giver of NAME OUTCOMES", "whoever has left it {0} {1}")
def giver_of(firing: Firing, name: str, befalls: Sequence[Phrase]) -> None:
    for giver in dict.fromkeys(effect.source for effect in firing.one.effects if effect.name == name):
        if giver is not None:
            evolve(firing, subject=giver).carry_out(befalls)


@WORDS.outcome("split", "splits into two of one size smaller, each with half its hit points")
def split(firing: Firing) -> None:
    one, play = firing.one, firing.play
    half = one.sheet.hp and one.sheet.hp // 2
    if half == 0 or one.sheet.finished:
        return
    smaller = changed(one.sheet, hp=half, max_hp=half, size=SIZES[max(0, SIZES.index(one.sheet.size) - 1)])
    play.emit(Reshaped(one.id, smaller, "splits in two"))
    # The two are worth what the one was.
    twin = changed(smaller, block=changed(smaller.block, xp=0), temp_hp=0)
    roster.enlist(play, [changed(one, sheet=twin, effects=())], Summoned)


# Heads. Its Multiattack makes one attack for each, and is where the living ones are counted.

_SEVERED = "severed"


def heads_of(one: Fighter) -> int:
    return next((each.routines[0].parts[0].count for each in one.sheet.block.abilities if each.routines), 1)


WORDS.quantities["heads"] = lambda case: heads_of(case.owner)


def _set_heads(firing: Firing, heads: int, how: str) -> None:
    def counted(ability: Ability) -> Ability:
        routines = (Routine((changed(each.parts[0], count=heads), *each.parts[1:])) for each in ability.routines)
        return changed(ability, routines=tuple(routines)) if ability.routines else ability

    sheet = firing.one.sheet
    block = changed(sheet.block, abilities=tuple(map(counted, sheet.block.abilities)))
    firing.play.emit(Reshaped(firing.subject, changed(sheet, block=block), f"{how}, and has {heads}"))


def _severed(one: Fighter) -> int:
    return next((effect.amount for effect in one.effects if effect.name == _SEVERED), 0)


@WORDS.outcome("lose a head", "loses a head, and dies with the last")
def lose_a_head(firing: Firing) -> None:
    one = firing.one
    if one.sheet.finished:
        return
    if heads_of(one) == 1:
        firing.play.emit(Remarked(f"{one.name} loses its last head"))
        outcomes.die(firing)
        return
    _set_heads(firing, heads_of(one) - 1, "loses a head")
    effects.impose(firing.play, one.id, Effect(_SEVERED, listed=False, amount=_severed(one) + 1))


@WORDS.outcome("regrow N heads [healing AMOUNT]", "grows {0} heads for each newly lost[, and heals {1} for each]")
def regrow(firing: Firing, each: int, points: Amount | None) -> None:
    grown = each * _severed(firing.one)
    effects.lift(firing.play, firing.subject, _SEVERED)
    if grown:
        _set_heads(firing, heads_of(firing.one) + grown, f"grows {grown} heads")
        if points:
            healing.restore(firing.play, firing.subject, grown * firing.number(points))
