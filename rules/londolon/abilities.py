"""Paying for an ability of a stat block, and what it then does."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Voice
from rules.core.text import listed
from rules.londolon import budget, harm, hitpoints, limits, routines, saving
from rules.londolon.budget import Cost
from rules.londolon.manner import Manner
from rules.londolon.sheet import Fighter, LondolonPlay, LondolonSheet, State
from rules.londolon.statblock import Ability
from rules.londolon.striking import strike


@frozen
class Used(Event):
    """`text` is the rule, for the GM to apply, when nothing here applies it."""

    tag = "used"
    who: Id
    name: str
    targets: tuple[Id, ...] = ()
    text: str = ""

    def tell(self, voice: Voice) -> str:
        return self.announce(voice) + (f": {self.text}" if self.text else "")

    def announce(self, voice: Voice) -> str:
        targets = f" on {listed(map(voice.name, self.targets))}" if self.targets else ""
        return f"{voice.name(self.who)} uses {self.name}{targets}"


def underlying(sheet: LondolonSheet, ability: Ability) -> Ability:
    """The ability that does the work: the Tail, for a legendary Tail Attack."""
    return (sheet.ability(ability.uses) if ability.uses else None) or ability


def cost_of(ability: Ability) -> Cost:
    return "free" if ability.section == "trait" else ability.section


def _is_strike(sheet: LondolonSheet, ability: Ability) -> bool:
    """Whether it belongs to an action that may buy more than this."""
    return ability.section == "action" and (ability.attack is not None or routines.fits(sheet, (ability.name,)))


def can_use(state: State, one: Fighter, ability: Ability) -> bool:
    sheet = one.sheet
    if not limits.is_ready(state, one, ability):
        return False
    if ability.uses and not limits.is_ready(state, one, underlying(sheet, ability)):
        return False
    if _is_strike(sheet, ability):
        return not budget.strike_objection(state, one, ability.name)
    return ability.section == "trait" or not budget.objection(state, one, cost_of(ability), ability.cost)


def pay_for(play: LondolonPlay, ability: Ability) -> None:
    """The actor pays an ability's own cost, and one of its uses. A trait needs no action, even from the dead."""
    one = play.actor
    if _is_strike(one.sheet, ability):
        budget.take_strike(play, ability.name)
    elif ability.section == "action":
        budget.take(play, "use")
    elif ability.section != "trait" or "bonus" in play.command.riders:
        budget.pay(play, one.id, budget.flagged(play, cost_of(ability)), ability.cost)
    limits.expend(play, one.id, ability)
    if limits.holder(one.sheet, inner := underlying(one.sheet, ability)) is not limits.holder(one.sheet, ability):
        limits.expend(play, one.id, inner)


def take_effect(play: LondolonPlay, who: Id, ability: Ability, targets: Sequence[Id], manner: Manner) -> None:
    inner = underlying(play[who].sheet, ability)
    if inner.attack:
        if len(targets) != 1:
            raise NotUnderstood(f"{ability.name} is an attack, so name one target")
        if inner is not ability:
            play.emit(Used(who, ability.name))
        strike(play, who, inner, targets[0], manner)
        return
    automated = inner.healing or (targets and inner.save and (inner.save.damage or inner.save.inflicts))
    play.emit(Used(who, ability.name, tuple(targets), "" if automated else ability.text))
    if inner.save and targets:
        if "magical" in inner.text.replace("nonmagical", ""):
            manner = changed(manner, qualities=("magical",))
        saving.call_for_saves(play, who, inner.save, targets, manner)
    elif inner.healing:
        patients = hitpoints.healable(play, targets or [who])
        points = harm.roll_amount(play, who, inner.healing, "healing")
        for patient in patients:
            harm.restore(play, patient, points)
        budget.note_chore(play, who, ability.name)
