"""Spells cast as a reaction to what has just happened, and the record that lets a whole spell be taken back."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import frozen

from rules.core.effects import EffectImposed, EffectLifted
from rules.core.encounter import Id
from rules.core.events import Event, PublicEvent, Voice
from rules.core.views import Tone
from rules.londolon.magic import cost, srd_spells
from rules.londolon.magic.outcomes import overcomes
from rules.londolon.magic.resolve import Casting
from rules.londolon.magic.spell import Spell
from rules.londolon.mechanics import budget, forms, hit_record, reach, revising, summons
from rules.londolon.mechanics.hp_events import Spared
from rules.londolon.state import Fighter, Held, Hit, HitResult, LastSpell, LondolonPlay, State


@frozen
class SpellRecorded(Event):
    tag = "spell-recorded"
    spell: LastSpell

    def apply(self, state: State) -> State:
        return state.with_scene(last_spell=self.spell)


@frozen
class Countered(PublicEvent):
    tag = "countered"
    who: Id
    spell: str

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)}'s {self.spell} is countered"

    def tone(self) -> Tone:
        return "accent"


def _change(before: Fighter, after: Fighter) -> Hit | None:
    gained = tuple(Held(after.id, each) for each in after.effects if each not in before.effects)
    lost = tuple(Held(after.id, each) for each in before.effects if each not in after.effects)
    if not (gained or lost) and before.sheet.vitals == after.sheet.vitals:
        return None
    guises = () if before.sheet.form == after.sheet.form else (forms.guise_of(before),)
    outcome = HitResult(before.sheet.vitals, after.sheet.vitals, 0, gained, lost, guises=guises)
    return Hit(target=after.id, outcome=outcome)


@contextmanager
def recorded(play: LondolonPlay, cast: Casting) -> Iterator[None]:
    """Keep all that is done inside to anyone's hit points and conditions, for whoever counters the spell."""
    before = play.state
    yield
    if play.witnessed:
        play.catch_up()
        now = play.state
        changes = (_change(one, now[who]) for who, one in before.combatants.items() if one is not now[who])
        turn = now.round, now.active
        play.emit(SpellRecorded(LastSpell(cast.caster, cast.spell.name, cast.slot, turn, tuple(filter(None, changes)))))


def open_spell(state: State) -> LastSpell | None:
    """The last spell, while nothing has happened since but the passing of turns."""
    last = state.scene.last_spell
    if last is None or not revising.is_recent(state, last.turn):
        return None
    as_left = (each.outcome and state[each.target].sheet.vitals == each.outcome.after for each in last.changes)
    return last if all(as_left) else None


def _as_before(state: State, one: Fighter, last: LastSpell) -> bool:
    """Whether it could react as the spell was cast, which may since have felled it."""
    own = next((each for each in last.changes if each.target == one.id), None)
    return revising.could_react_to(state, one, own) if own else not budget.objection(state, one, "reaction")


def _take_back(play: LondolonPlay, last: LastSpell) -> None:
    hit_record.forget_blows(play)
    play.emit(Countered(last.caster, last.name))
    outcomes = {each.target: each.outcome for each in last.changes if each.outcome}
    gained = [held for each in outcomes.values() for held in each.gained if held.effect in play[held.who].effects]
    # It never began, so all of it goes before anything can happen `when it ends`.
    for held in gained:
        play.emit(EffectLifted(held.who, held.effect.name, held.effect.source, held.effect.does))
    for held in gained:
        play.system.effect_lifted(play, held.who, held.effect)
    for who, outcome in outcomes.items():
        forms.put_back(play, (each for each in outcome.guises if each.form), who)
        for held in outcome.lost:
            play.emit(EffectImposed(who, held.effect))
            summons.recall(play, who, held.effect)
        if (was := outcome.before) != (now := play[who].sheet.vitals):
            harm = (was.hp or 0) - (now.hp or 0) + was.temp_hp - now.temp_hp + now.taken - was.taken
            play.emit(Spared(who, was, "undone", max(0, harm), last.caster))


def _pay(play: LondolonPlay, cast: Casting, turn: tuple[int, Id | None], *, is_able: bool) -> None:
    """A turn that has begun since keeps its own reaction."""
    if not is_able:
        cost.pay(play, cast.spell, cast.slot, budget.flagged(play, "reaction"))
        return
    cost.spend(play, cast.spell, cast.slot)
    if "free" not in play.command.riders and not revising.has_had_a_turn_since(play.state, cast.caster, turn):
        budget.record(play, cast.caster, reaction=True)


def pay_to_counter(play: LondolonPlay, cast: Casting) -> LastSpell | None:
    """Returns the spell that is answered. Under `force` there need be none."""
    one, last = play[cast.caster], open_spell(play.state)
    if last is None or last.caster == one.id or any(who != last.caster for who in cast.targets):
        whose = f"{play[cast.targets[0]].name} has" if cast.targets else "nobody else has"
        play.forbid(f"{cast.spell.name} has nothing to answer: {whose}{' not' * bool(cast.targets)} just cast a spell")
        last = None
    _pay(play, cast, last.turn if last else (0, None), is_able=last is not None and _as_before(play.state, one, last))
    return last


def counter(play: LondolonPlay, cast: Casting, last: LastSpell) -> None:
    """If it fails, the spell stays open for someone else to try."""
    if overcomes(play, cast.caster, cast.slot, last.slot, cast.options.roll):
        with recorded(play, cast):
            _take_back(play, last)
    else:
        play.emit(SpellRecorded(last))


def parry(play: LondolonPlay, cast: Casting) -> bool:
    """Pay, and turn aside each hit of the last command that its AC stops. Returns whether it still has time to run."""
    state, who = play.state, cast.caster
    blow, turn = revising.narrow_hit(state, who, cast.spell.parry), state.scene.struck_on
    _pay(play, cast, turn, is_able=revising.could_react_to(state, state[who], blow))
    is_over = blow is not None and revising.has_had_a_turn_since(state, who, turn)
    while blow := revising.narrow_hit(play.state, who, cast.spell.parry):
        revising.revise_blow(play, "miss", blow, paid=True)
    return not is_over


def pay_to_retort(play: LondolonPlay, cast: Casting) -> None:
    """For a spell that answers damage, and so is cast by the creature as the damage left it."""
    state, one = play.state, play[cast.caster]
    blow = revising.last_blow(state, "half", one.id)
    is_able = bool(blow and revising.is_fresh(state, blow)) and not budget.objection(state, one, "reaction")
    _pay(play, cast, state.scene.struck_on, is_able=is_able)


def _answer(state: State, one: Fighter, spell: Spell) -> tuple[int, Fighter] | None:
    """The least slot that it needs, and whom it is cast on."""
    if spell.answers == "hit":
        is_due = revising.could_react_to(state, one, revising.narrow_hit(state, one.id, spell.parry))
        return (0, one) if is_due else None
    if spell.answers == "spell":
        last = open_spell(state)
        is_seen = last and state[last.caster].seen and not state[last.caster].has("invisible")
        return (last.slot, state[last.caster]) if last and is_seen and _as_before(state, one, last) else None
    blow = revising.last_blow(state, "half", one.id)
    if blow and blow.source is not None and revising.is_open(state, blow):
        return None if budget.objection(state, one, "reaction") else (0, state[blow.source])
    return None


def open_to(state: State, one: Fighter) -> Iterator[tuple[Spell, int, Fighter]]:
    """Each of its own spells that could answer what has just happened, with the slot and the target."""
    if not (one.sheet.block.spellcasting and budget.has_reaction(state, one)):
        return
    for spell in map(srd_spells.find, srd_spells.listed_spells(one.sheet)):
        if spell.answers and not cost.silence(one, spell) and (found := _answer(state, one, spell)):
            least, target = found
            slots = [slot for slot in range(spell.level or 0, 10) if not cost.shortage(one, spell, slot)]
            is_foe = target.side != one.side and not target.sheet.finished
            is_near = not reach.range_objection(state, one, "", spell.range, target.zone)
            if slots and (spell.on_self or (is_foe and is_near)):
                is_innate = cost.is_innate(one.sheet, spell)
                yield spell, next((slot for slot in slots if slot >= least and not is_innate), slots[0]), target
