"""Paying for an ability of a stat block, what it then does, and when legendary and lair actions are due."""

from collections.abc import Sequence

from attrs import frozen

from rules.core import effects, zones
from rules.core.copying import changed
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features import query, triggers
from rules.core.features.clauses import Trigger
from rules.core.features.wording import describe_test
from rules.core.text import listed
from rules.londolon.mechanics import aims, amounts, budget, healing, resources, saves
from rules.londolon.mechanics.attack import rules_of, strike
from rules.londolon.mechanics.budget import Cost
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.hero_words import unmet
from rules.londolon.mechanics.trait_words import IDLE, what_parts
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Ability, Save
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet, State

_ROUNDS_IN_A_DAY = 14_400


@frozen
class Used(Event):
    """`text` is the rule, for the GM to apply, when nothing here applies it."""

    tag = "used"
    who: Id
    name: str
    targets: tuple[Id, ...] = ()
    text: str = ""

    def means(self) -> tuple[Id, str]:
        return self.who, self.name

    def tell(self, voice: Voice) -> str:
        return self.announce(voice) + (f", by hand: {self.text}" if self.text else "")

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
    return ability.section == "action" and (ability.attack is not None or budget.fits(sheet, (ability.name,)))


def can_use(state: State, one: Fighter, ability: Ability) -> bool:
    sheet = one.sheet
    if not resources.is_ready(state, one, ability) or (ability.does and unmet(state, one, ability)):
        return False
    if ability.uses and not resources.is_ready(state, one, underlying(sheet, ability)):
        return False
    if _is_strike(sheet, ability):
        return not budget.strike_objection(state, one, ability.name)
    return ability.section == "trait" or not budget.objection(state, one, cost_of(ability), ability.cost)


def is_passive(ability: Ability) -> bool:
    """Whether it is a hero's feature that applies by itself, or only lends its uses to others."""
    if not ability.origin or ability.section != "trait":
        return False
    clauses = [rule.clause for rule in rules_of(ability)]
    is_chosen = any(each.key == triggers.ON_USE or (isinstance(each, Trigger) and each.optional) for each in clauses)
    return not (is_chosen or (ability.text and (ability.shares or ability.limit)))


def heals_others(ability: Ability) -> bool:
    return ability.healing is not None and not (ability.aim and ability.aim.need == "self")


def pay_for(play: LondolonPlay, ability: Ability) -> None:
    """The actor pays an ability's own cost, and one of its uses. A trait needs no action, even from the dead."""
    one = play.actor
    if ability.does and (why := unmet(play.state, one, ability)):
        play.forbid(why)
    if _is_strike(one.sheet, ability):
        budget.take_strike(play, ability.name)
    elif ability.section == "action":
        budget.take(play, "use")
    elif ability.section != "trait" or "bonus" in play.command.riders:
        budget.pay(play, one.id, budget.flagged(play, cost_of(ability)), ability.cost)
    if not (ability.limit or ability.shares or ability.uses):
        return
    resources.expend(play, one.id, ability)
    if resources.holder(one.sheet, inner := underlying(one.sheet, ability)) is not resources.holder(one.sheet, ability):
        resources.expend(play, one.id, inner)


def _inured_to(ability: Ability) -> str:
    return f"immune to {ability.name}"


def is_inured(target: Fighter, user: Id, ability: Ability) -> bool:
    """Whether it has been through this creature's Frightful Presence, or the like, in the last day."""
    return any(effect.name == _inured_to(ability) and effect.source == user for effect in target.effects)


def is_cued(state: State, owner: Fighter, aura: Ability, target: Fighter) -> bool | None:
    """Whether a gaze, a stench or the like has yet to try one whose turn it is. None if the distance is not known."""
    if aura.name in target.sheet.spent.chores or is_inured(target, owner.id, aura) or not can_use(state, owner, aura):
        return False
    if (aura.aim and not aims.is_of_a_kind(aura.aim, target)) or what_parts(owner, target):
        return False
    if query.in_force(WORDS, query.Occasion(state, owner, target, own=rules_of(aura)), IDLE):
        return False
    feet = aura.area.feet if aura.area else aura.range
    return None if feet is None else zones.within(state, owner.id, target.id, feet)


def _call_for_saves(
    play: LondolonPlay, who: Id, ability: Ability, save: Save, targets: Sequence[Id], options: AttackOptions
) -> None:
    if ability.magical:
        options = changed(options, qualities=("magical",))
    if ability.aim and not play.command.force:
        spared = [target for target in targets if not aims.is_of_a_kind(ability.aim, play[target])]
        for target in spared:
            play.emit(Remarked(f"{ability.name} does nothing to {play[target].name}: it spares that type of creature"))
        targets = [target for target in targets if target not in spared]
    inured = [] if play.command.force else [target for target in targets if is_inured(play[target], who, ability)]
    if inured:
        play.emit(Remarked(f"{ability.name} does nothing more today to {listed(play[t].name for t in inured)}"))
    saved = saves.call_for_saves(play, who, save, [t for t in targets if t not in inured], options)
    if ability.inures:
        # One who fails is immune once the effect ends, and until then has nothing to lose.
        for target in (target for target in saved if saved[target] or ability.inures == "any"):
            expiry = effects.for_rounds(play.state, _ROUNDS_IN_A_DAY)
            play.emit(effects.EffectImposed(target, Effect(_inured_to(ability), expiry, who, listed=False)))


def take_effect(play: LondolonPlay, who: Id, ability: Ability, targets: Sequence[Id], options: AttackOptions) -> None:
    inner = underlying(play[who].sheet, ability)
    if inner.attack:
        if len(targets) != 1:
            raise NotUnderstood(f"{ability.name} is an attack, so name one target")
        if inner is not ability:
            play.emit(Used(who, ability.name))
            options = changed(options, rules=rules_of(ability))
        strike(play, who, inner, targets[0], options)
        return
    automated = inner.healing or inner.does or (targets and inner.save and (inner.save.damage or inner.save.inflicts))
    play.emit(Used(who, ability.name, tuple(targets), "" if automated else ability.text))
    options = changed(options, rules=rules_of(inner))
    if inner.save and targets:
        _call_for_saves(play, who, inner, inner.save, targets, options)
    elif inner.healing:
        patients = healing.healable(play, targets or [who])
        points = amounts.roll_amount(play, who, options.damage or inner.healing, "healing")
        for patient in patients:
            healing.restore(play, patient, points)
    set_off_use(play, who, targets, options)


def set_off_use(play: LondolonPlay, who: Id, targets: Sequence[Id], options: AttackOptions) -> None:
    """The `on use` clauses of an ability or spell: once for each target, or with the user as the target."""
    for rule in (rule for rule in options.rules if rule.clause.key == triggers.ON_USE):
        kinds, is_wide = (*options.kinds, *options.qualities), query.reaches_around(rule)
        for target in (who,) if is_wide else targets or (who,):
            occasion = query.Occasion(play.state, play[who], play[target], kinds, 0, play.piloted, options.rules)
            if query.Case(WORDS, rule, occasion).applies() is not False:
                triggers.run(play, rule, occasion, targets if is_wide else ())
            else:
                why = "".join(describe_test(WORDS, test) for test in rule.clause.tests[:1])
                play.emit(Remarked(f"{rule.name} does nothing for {play[target].name}: it holds only {why}"))


LAIR_COUNT = 20


def is_lair_time(state: State) -> bool:
    """The count has passed 20, which loses ties, or this turn is the last before the round ends."""
    if state.active is None:
        return False
    to_come = (one for one in state.lineup() if one.id not in state.acted and not one.sheet.finished)
    return (state[state.active].initiative or 0) < LAIR_COUNT or next(to_come, None) is None


def has_just_passed_lair_count(state: State) -> bool:
    earlier = (one for one in state.lineup() if one.id in state.acted and one.id != state.active)
    return all(one.sheet.finished or (one.initiative or 0) >= LAIR_COUNT for one in earlier)


def legendary_due(state: State, one: Fighter) -> list[Ability]:
    """One is offered for each other creature's turn."""
    if not one.sheet.block.legendary_actions or budget.turn_chore(state) in one.sheet.spent.chores:
        return []
    return [each for each in one.sheet.section("legendary") if can_use(state, one, each)]


def lair_due(state: State, one: Fighter) -> list[Ability]:
    listed = one.sheet.section("lair")
    return [each for each in listed if can_use(state, one, each)] if listed and is_lair_time(state) else []
