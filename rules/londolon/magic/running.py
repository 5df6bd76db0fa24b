"""A spell that goes on after it is cast: using it again, and striking those who stay in it."""

from collections.abc import Iterator, Sequence

from rules.core import effects
from rules.core.copying import changed
from rules.core.encounter import Effect, Expiry, Id, Origin
from rules.core.events import Remarked
from rules.core.features import query, triggers
from rules.core.features.triggers import Firing
from rules.londolon.magic import resolve, srd_spells
from rules.londolon.magic.resolve import Casting
from rules.londolon.magic.spell import Spell
from rules.londolon.mechanics import conditions
from rules.londolon.mechanics.condition_rules import CONCENTRATING
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import Fighter, LondolonPlay, State

# How a creature came to be struck in this turn.
_BY_COMMAND, _BY_AURA = "again", "again by itself"


def spell_options(spell: Spell, options: AttackOptions) -> AttackOptions:
    kinds = ("spell", *("cantrip",) * (spell.level == 0), *filter(None, (spell.school,)))
    return changed(options, qualities=("magical",), kinds=kinds, sustained=options.sustained or spell.concentration)


def _keeper(one: Fighter, spell: Spell) -> Effect | None:
    for effect in one.effects:
        concentrated = effect.name == CONCENTRATING and effect.tie == spell.name
        if concentrated or (not spell.concentration and effect.name == spell.name.lower() and effect.source == one.id):
            return effect
    return None


def lasting_slot(one: Fighter, spell: Spell) -> int | None:
    """The slot with which a spell that the creature can use again was cast, or None if it is not running."""
    keeper = _keeper(one, spell)
    return None if keeper is None else keeper.amount or spell.level or 0


def begin(play: LondolonPlay, cast: Casting) -> None:
    """Put on the caster whatever keeps the spell going."""
    who, spell = cast.caster, cast.spell
    expiry = None if spell.rounds is None else effects.for_rounds(play.state, spell.rounds)
    origin = spell.origin(cast.slot, cast.dc)
    if cast.options.sustained:
        conditions.concentrate(play, who, spell.name, expiry, cast.slot, origin)
    elif spell.again:
        conditions.impose(play, who, Effect(spell.name.lower(), expiry, who, amount=cast.slot, spell=origin))
    if spell.aura and spell.shape:
        strikes = [f"{spell.lingers} if placed: face the spell"] * bool(spell.lingers)
        does = "; ".join(
            f"foes within {spell.shape.feet}: {each.strip()}" for each in (*strikes, *spell.aura.split(";"))
        )
        conditions.impose(play, who, _hanging_on(play, cast, spell.name.lower(), does))


def _hanging_on(play: LondolonPlay, cast: Casting, name: str, does: str = "") -> Effect:
    keeper, tie = _keeper(play[cast.caster], cast.spell), conditions.ON_CONCENTRATION * cast.options.sustained
    origin = cast.spell.origin(cast.slot, cast.dc)
    return Effect(name, keeper.expiry if keeper else None, cast.caster, bool(does), tie, does=does, spell=origin)


def _inside(name: str) -> str:
    return f"inside {name}"


def note_who_is_inside(play: LondolonPlay, cast: Casting) -> None:
    """With no zones to say more, those whom an aura strikes are in it until their turn ends."""
    spell, state = cast.spell, play.state
    for who in cast.targets if spell.lingers and _keeper(play[cast.caster], spell) else ():
        if not spell.aura:
            play.emit(effects.EffectImposed(who, _hanging_on(play, cast, _inside(spell.name))))
        elif not (state[who].zone and state[cast.caster].zone):
            soon = Expiry(state.round, who, brief=True) if state.is_up(who) else effects.until_turn(state, who, "end")
            within = _hanging_on(play, cast, spell.name.lower(), spell.aura)
            play.emit(effects.EffectImposed(who, changed(within, expiry=soon, listed=False)))


def resumed(state: State, one: Fighter, spell: Spell, choice: str = "") -> Casting | None:
    """The running spell as it strikes again, with no targets yet. It keeps its DC, and its choice unless given one."""
    if (keeper := _keeper(one, spell)) is None:
        return None
    was = keeper.spell or Origin(spell.name, keeper.amount or spell.level or 0)
    spell = spell.as_cast(was.level, choice or was.choice * (was.choice in spell.choices), again=True)
    if keeper.expiry and spell.rounds:
        spell = changed(spell, age=max(0, state.round + spell.rounds - keeper.expiry.round))
    options = spell_options(spell, AttackOptions())
    return Casting(caster=one.id, spell=spell, slot=was.level, targets=(), options=options, dc=was.dc)


def _was_struck(state: State, caster: Id, name: str, who: Id, how: str) -> bool:
    return bool(state.round) and (who, name, how, caster) in state.fired


def not_yet_struck(play: LondolonPlay, cast: Casting, targets: Sequence[Id]) -> tuple[Id, ...]:
    """It strikes a creature once in a turn. Typing what has just happened by itself does nothing."""
    state, name = play.state, cast.spell.name
    if cast.spell.repeats:
        return tuple(targets)
    done = [who for who in targets if _was_struck(state, cast.caster, name, who, _BY_AURA) and not play.command.force]
    for who in targets:
        if who in done:
            play.emit(Remarked(f"{name} has struck {play[who].name} by itself this turn"))
        elif _was_struck(state, cast.caster, name, who, _BY_COMMAND):
            play.forbid(f"{name} strikes a creature once in a turn, and has struck {play[who].name}")
        elif state.round:
            play.emit(triggers.Triggered(who, name, _BY_COMMAND, cast.caster, quiet=True))
    return tuple(who for who in targets if who not in done)


@WORDS.outcome("face the spell", "is struck by the spell")
def face_the_spell(firing: Firing) -> None:
    play, effect = firing.play, firing.rule.effect
    if effect and effect.spell and effect.source is not None:
        cast = resumed(play.state, play[effect.source], srd_spells.find_in(play.store, effect.spell.name))
        if cast and not firing.one.sheet.finished:
            play.emit(triggers.Triggered(firing.subject, cast.spell.name, _BY_AURA, cast.caster, quiet=True))
            resolve.take_effect(play, changed(cast, targets=(firing.subject,)))


def may_strike(state: State, one: Fighter) -> Iterator[tuple[Fighter, Spell]]:
    """Each caster and spell that strikes the creature in this turn of its own, if the GM says that it is inside."""
    found = [each for each in one.effects if each.spell and each.name == _inside(each.spell.name)]
    for foe in (foe for foe in state.opponents(one) if foe.effects and not (foe.zone and one.zone)):
        found += [rule.effect for rule in query.auras_of(WORDS, foe) if rule.effect and rule.effect.spell]
    for effect in dict.fromkeys(found):
        if effect.spell and effect.source is not None and effect.source in state.combatants:
            spell, caster = srd_spells.find(effect.spell.name), state[effect.source]
            is_past = spell.lingers == triggers.TURN_START and one.sheet.spent.action
            if not (is_past or _was_struck(state, caster.id, effect.spell.name, one.id, _BY_COMMAND)):
                yield caster, spell
