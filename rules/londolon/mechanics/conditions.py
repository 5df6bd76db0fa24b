"""Putting conditions on and taking them off, with everything that hangs on them."""

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.effects import EffectImposed
from rules.core.encounter import Effect, Expiry, Id, Origin
from rules.core.events import PublicEvent, Remarked, Voice
from rules.core.features import query, triggers
from rules.core.views import Tone
from rules.londolon.mechanics import budget, condition_rules, forms, summons
from rules.londolon.mechanics.condition_rules import (
    CONCENTRATING,
    DEADLY_EXHAUSTION,
    EXHAUSTION,
    GRAPPLED,
    PRONE,
    UNCONSCIOUS,
)
from rules.londolon.mechanics.hp_events import MaximumSet, VitalsSet
from rules.londolon.mechanics.trait_words import SOURCE_DIES
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Inflicted, Save
from rules.londolon.state import Fighter, LondolonPlay, State

# What an effect can hang on: its source's concentration or grapple, or its sufferer's sleep or 0 hit points.
ON_CONCENTRATION = "concentration"
ON_GRAPPLE = "grapple"
ON_SLEEP = "sleep"
ON_WOUNDS = "wounds"


@frozen
class ConcentrationEnded(PublicEvent):
    tag = "concentration-ended"
    who: Id
    spell: str

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} stops concentrating on {self.spell or 'a spell'}"

    def tone(self) -> Tone:
        return "warn"


def is_immune(state: State, one: Fighter, name: str, given: Effect | None = None) -> bool:
    return name in one.sheet.block.condition_immunities or effects.is_immune(WORDS, state, one, name, given)


def inflict(play: LondolonPlay, who: Id, effect: Effect) -> None:
    """Impose a condition unless the creature is immune or dead."""
    if effect.under and not any(
        (each.name, each.source) == (effect.under, effect.source) for each in play[who].effects
    ):
        return
    if is_immune(play.state, play[who], effect.name, effect):
        play.emit(Remarked(f"{play[who].name} cannot be {effect.name}: it is immune"))
    elif not play[who].sheet.finished and effect not in play[who].effects:
        impose(play, who, effect)


def impose(play: LondolonPlay, who: Id, effect: Effect) -> None:
    if effect.name == EXHAUSTION:
        level = effect.amount or condition_rules.exhaustion(play[who]) + 1
        set_exhaustion(play, who, level, effect.expiry, secret=effect.secret)
        return
    effects.impose(play, who, effect)
    if effect.name == UNCONSCIOUS and not play[who].has(PRONE) and not is_immune(play.state, play[who], PRONE):
        play.emit(EffectImposed(who, Effect(PRONE)))
    if condition_rules.incapacity(play[who]):
        let_go(play, who)
    keep_to_maximum(play, who)


def set_exhaustion(
    play: LondolonPlay, who: Id, level: int, expiry: Expiry | None = None, *, secret: bool = False
) -> None:
    if level < 1:
        effects.lift(play, who, EXHAUSTION)
        return
    level = min(level, DEADLY_EXHAUSTION)
    secret |= any(each.name == EXHAUSTION and each.secret for each in play[who].effects)
    play.emit(EffectImposed(who, Effect(EXHAUSTION, expiry, amount=level, secret=secret)))
    play.emit(Remarked(f"{play[who].name} is at level {level} of exhaustion"))
    if level == DEADLY_EXHAUSTION:
        vitals = play[who].sheet.vitals
        play.emit(VitalsSet(who, changed(vitals, hp=vitals.hp and 0, status="dead")))
        follow_status(play, who)
    keep_to_maximum(play, who)


def keep_to_maximum(play: LondolonPlay, who: Id) -> None:
    vitals, most = play[who].sheet.vitals, condition_rules.hit_point_maximum(play.state, play[who])
    if vitals.hp is not None and most is not None and vitals.hp > most:
        play.emit(VitalsSet(who, changed(vitals, hp=most)))


def follow_status(play: LondolonPlay, who: Id) -> None:
    """Bring a creature's conditions into line with its status, after that has changed."""
    if (sheet := play[who].sheet).form and sheet.status != "up":
        forms.drop(play, who)
    one = play[who]
    swoon = next((effect for effect in one.effects if effect.tie == ON_WOUNDS), None) if one.effects else None
    if one.sheet.status in ("dying", "stable"):
        if swoon is None and (one.hero or not is_immune(play.state, one, UNCONSCIOUS)):
            impose(play, who, Effect(UNCONSCIOUS, source=who, tie=ON_WOUNDS))
            # A death save is made as a turn starts, so one who falls during their own owes none yet.
            if play.state.is_up(who):
                budget.note_chore(play, who, budget.FELL)
    elif swoon and not one.sheet.finished:
        effects.lift_effect(play, who, swoon)
    elif one.sheet.finished:
        let_go(play, who)
        fire_on_sufferers(play, SOURCE_DIES, who)


def fire_on_sufferers(play: LondolonPlay, moment: str, source: Id) -> None:
    """Fire a moment for the conditions that one creature has given to others."""
    for one in play.state.combatants.values():
        if one.effects and not one.sheet.finished and moment in query.index_of(WORDS, one):
            due = triggers.due(play, moment, query.Occasion(play.state, one, play[source]))
            triggers.set_off(
                play, [each for each in due if each[0].effect and each[0].effect.source == source], now=True
            )


def let_go(play: LondolonPlay, who: Id) -> None:
    """End a creature's concentration and its grapples."""
    effects.lift(play, who, CONCENTRATING)
    _lift_tied(play, who, ON_GRAPPLE)


def wake(play: LondolonPlay, who: Id) -> None:
    for effect in play[who].effects:
        if effect.tie == ON_SLEEP:
            effects.lift_effect(play, who, effect)


def _lift_tied(play: LondolonPlay, source: Id, tie: str) -> None:
    for one in play.state.combatants.values():
        for effect in one.effects:
            if effect.source == source and effect.tie == tie:
                effects.lift_effect(play, one.id, effect)


def after_lifting(play: LondolonPlay, who: Id, lifted: Effect) -> None:
    forms.after_lifting(play, who, lifted)
    summons.after_lifting(play, who, lifted)
    if lifted.name == CONCENTRATING:
        play.emit(ConcentrationEnded(who, lifted.tie))
        _lift_tied(play, who, ON_CONCENTRATION)
    elif lifted.name == "aid" and lifted.amount and (most := play[who].sheet.max_hp):
        # In older saves the spell raised the sheet's own maximum.
        play.emit(MaximumSet(who, max(1, most - lifted.amount)))
    elif lifted.name == GRAPPLED:
        for effect in play[who].effects:
            if effect.source == lifted.source and effect.tie == ON_GRAPPLE:
                effects.lift_effect(play, who, effect)
    if lifted.does:
        keep_to_maximum(play, who)


def concentrate(
    play: LondolonPlay, who: Id, spell: str, expiry: Expiry | None = None, slot: int = 0, origin: Origin | None = None
) -> None:
    """Concentration is an unlisted effect whose `tie` names the spell, so it runs out like any other."""
    effects.lift(play, who, CONCENTRATING)
    play.emit(EffectImposed(who, Effect(CONCENTRATING, expiry, listed=False, tie=spell, amount=slot, spell=origin)))


def effects_of(
    state: State, inflicts: tuple[Inflicted, ...], user: Id | None, target: Id, save: Save | None, *, sustained: bool
) -> tuple[Effect, ...]:
    """The conditions of a stat block, as they would fall on this target now."""
    grapples = any(each.condition == GRAPPLED for each in inflicts)

    def effect(each: Inflicted) -> Effect:
        expiry = None if each.rounds is None else effects.for_rounds(state, each.rounds)
        if each.until:
            anchor = user if each.until.startswith("user") and user is not None else target
            expiry = effects.until_turn(state, anchor, "start" if each.until.endswith("start") else "end")
        if each.condition == PRONE and not each.does:
            return Effect(PRONE)
        repeat = (save.ability, save.dc) if save and each.repeat_save else None
        tie = ON_CONCENTRATION if sustained else ON_GRAPPLE if grapples and not (expiry or repeat) else ""
        does = each.does or state.definitions.get(each.condition) or WORDS.named(each.condition)
        escape = each.escape_dc or 0
        return Effect(
            each.condition,
            expiry,
            user,
            tie=tie,
            save=repeat,
            amount=escape,
            does=does,
            spell=each.spell,
            under=each.under,
        )

    return tuple(map(effect, sorted(inflicts, key=lambda each: bool(each.under))))
