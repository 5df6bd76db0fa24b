"""Putting conditions on and taking them off, with everything that hangs on them."""

from math import inf
from typing import Annotated

from attrs import frozen

from rules.core import effects
from rules.core.body import ABILITY
from rules.core.copying import changed
from rules.core.effects import Condition, EffectImposed, Rounds, TurnEdge
from rules.core.encounter import Effect, Expiry, Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Remarked, Voice
from rules.core.language.kinds import Kind, Scope, Several, Who, read_whole, whole
from rules.core.verbs import verb
from rules.core.views import Tone
from rules.londolon import budget, conditions
from rules.londolon.conditions import CONCENTRATING, DEADLY_EXHAUSTION, EXHAUSTION, GRAPPLED, PRONE, UNCONSCIOUS
from rules.londolon.sheet import Fighter, LondolonPlay, State
from rules.londolon.statblock import Inflicted, Save
from rules.londolon.vitals import MaximumSet, VitalsSet

# What an effect can hang on: its source's concentration or grapple, or its sufferer's sleep or 0 hit points.
ON_CONCENTRATION = "concentration"
ON_GRAPPLE = "grapple"
ON_SLEEP = "sleep"
ON_WOUNDS = "wounds"

_SPELLINGS = {"paralysed": "paralyzed", "exhausted": EXHAUSTION}


@frozen
class ConcentrationEnded(PublicEvent):
    tag = "concentration-ended"
    who: Id
    spell: str

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} stops concentrating on {self.spell or 'a spell'}"

    def tone(self) -> Tone:
        return "warn"


def is_immune(one: Fighter, name: str) -> bool:
    return name in one.sheet.block.condition_immunities or (name == "poisoned" and one.has("petrified"))


def inflict(play: LondolonPlay, who: Id, effect: Effect) -> None:
    """Impose a condition unless the creature is immune or dead."""
    if is_immune(play[who], effect.name):
        play.emit(Remarked(f"{play[who].name} cannot be {effect.name}: it is immune"))
    elif not play[who].sheet.finished and effect not in play[who].effects:
        impose(play, who, effect)


def impose(play: LondolonPlay, who: Id, effect: Effect) -> None:
    if effect.name == EXHAUSTION:
        set_exhaustion(play, who, effect.amount or conditions.exhaustion(play[who]) + 1, effect.expiry)
        return
    play.emit(EffectImposed(who, effect))
    if effect.name == UNCONSCIOUS and not play[who].has(PRONE) and not is_immune(play[who], PRONE):
        play.emit(EffectImposed(who, Effect(PRONE)))
    if conditions.incapacity(play[who]):
        let_go(play, who)


def set_exhaustion(play: LondolonPlay, who: Id, level: int, expiry: Expiry | None = None) -> None:
    if level < 1:
        effects.lift(play, who, EXHAUSTION)
        return
    level = min(level, DEADLY_EXHAUSTION)
    play.emit(EffectImposed(who, Effect(EXHAUSTION, expiry, amount=level)))
    play.emit(Remarked(f"{play[who].name} is at level {level} of exhaustion"))
    vitals, most = play[who].sheet.vitals, conditions.hit_point_maximum(play[who])
    if level == DEADLY_EXHAUSTION:
        play.emit(VitalsSet(who, changed(vitals, hp=vitals.hp and 0, status="dead")))
        follow_status(play, who)
    elif vitals.hp is not None and most is not None and vitals.hp > most:
        play.emit(VitalsSet(who, changed(vitals, hp=most)))


def follow_status(play: LondolonPlay, who: Id) -> None:
    """Bring a creature's conditions into line with its status, after that has changed."""
    one = play[who]
    swoon = next((effect for effect in one.effects if effect.tie == ON_WOUNDS), None) if one.effects else None
    if one.sheet.status in ("dying", "stable"):
        if swoon is None:
            impose(play, who, Effect(UNCONSCIOUS, source=who, tie=ON_WOUNDS))
            # A death save is made as a turn starts, so one who falls during their own owes none yet.
            if play.state.active == who:
                budget.note_chore(play, who, budget.FELL)
    elif swoon and not one.sheet.finished:
        effects.lift_effect(play, who, swoon)
    elif one.sheet.finished:
        let_go(play, who)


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
    if lifted.name == CONCENTRATING:
        play.emit(ConcentrationEnded(who, lifted.tie))
        _lift_tied(play, who, ON_CONCENTRATION)
    elif lifted.name == "aid" and lifted.amount and (most := play[who].sheet.max_hp):
        play.emit(MaximumSet(who, max(1, most - lifted.amount)))
    elif lifted.name == GRAPPLED:
        for effect in play[who].effects:
            if effect.source == lifted.source and effect.tie == ON_GRAPPLE:
                effects.lift_effect(play, who, effect)


def concentrate(play: LondolonPlay, who: Id, spell: str, expiry: Expiry | None = None, slot: int = 0) -> None:
    """Concentration is an unlisted effect whose `tie` names the spell, so it runs out like any other."""
    effects.lift(play, who, CONCENTRATING)
    play.emit(EffectImposed(who, Effect(CONCENTRATING, expiry, listed=False, tie=spell, amount=slot)))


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
        if each.condition == PRONE:
            return Effect(PRONE)
        repeat = (save.ability, save.dc) if save and each.repeat_save else None
        tie = ON_CONCENTRATION if sustained else ON_GRAPPLE if grapples and not (expiry or repeat) else ""
        return Effect(each.condition, expiry, user, tie=tie, save=repeat, amount=each.escape_dc or 0)

    return tuple(map(effect, inflicts))


def _lasts_longer_already(state: State, who: Id, effect: Effect) -> bool:
    """Each instance of a condition has its own duration, so a shorter one never ends a longer."""

    def ends(expiry: Expiry | None) -> tuple[float, int, bool]:
        if expiry is None:
            return inf, 0, False
        place = state.order.index(expiry.anchor) if expiry.anchor in state.order else len(state.order)
        return expiry.round, place, expiry.edge == "end"

    same = (held for held in state[who].effects if changed(held, expiry=effect.expiry) == effect)
    return any(ends(held.expiry) > ends(effect.expiry) for held in same)


def _read_save(text: str, scope: Scope) -> tuple[str, int]:
    ability, colon, dc = text.partition(":")
    if not colon:
        raise NotUnderstood("Give the ability and the DC, as in save=wis:14")
    return ABILITY.read(ability, scope), read_whole(dc, least=1)


@verb("condition", "Give a condition of any name. The SRD's own change rolls and budgets.", key="c", on_selection=True)
def condition(
    play: LondolonPlay,
    targets: Several,
    name: Condition,
    rounds: Rounds | None = None,
    *,
    until: TurnEdge | None = None,
    of: Who | None = None,
    conc: Who | None = None,
    save: Annotated[tuple[str, int], Kind("ABILITY:DC", _read_save)] | None = None,
    by: Who | None = None,
    level: Annotated[int, whole(1, DEADLY_EXHAUSTION)] | None = None,
) -> None:
    name = _SPELLINGS.get(name, name)
    effects.note_misspelling(play, name)
    if level and name != EXHAUSTION:
        raise NotUnderstood("Only exhaustion has levels")
    immune = [who for who in targets if is_immune(play[who], name)]
    if len(immune) == len(targets):
        play.forbid(f"{play[immune[0]].name} is immune to being {name}")
    if conc is not None and conditions.concentration(play[conc]) is None:
        if why := conditions.incapacity(play[conc]):
            play.forbid(f"{play[conc].name} is {why} and cannot concentrate")
        concentrate(play, conc, name)
    source = by if conc is None else conc
    tie = ON_CONCENTRATION if conc is not None else ON_GRAPPLE if name == GRAPPLED and by is not None else ""
    for who in targets:
        expiry = effects.read_expiry(play.state, who, rounds, until, of)
        effect = Effect(name, expiry, source, tie=tie, save=save, amount=level or 0)
        if _lasts_longer_already(play.state, who, effect) and not play.command.force:
            play.emit(Remarked(f"{play[who].name} has {name} for longer already: force shortens it"))
        else:
            (inflict if who in immune and not play.command.force else impose)(play, who, effect)


@verb("drop", "Stop concentrating, and end whatever hangs on it.")
def drop(play: LondolonPlay, who: Who | None = None) -> None:
    caster = play.actor if who is None else play[who]
    if conditions.concentration(caster) is None:
        raise NotUnderstood(f"{caster.name} is not concentrating")
    effects.lift(play, caster.id, CONCENTRATING)
