"""What a spell does once it is paid for."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import Dice, Pool
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.language.kinds import read_whole
from rules.core.text import listed, plural, quote
from rules.londolon.magic.cost import SHIELD_BONUS
from rules.londolon.magic.spell import Spell, caster_level, casting_ability, casting_of, spell_attack, spell_dc
from rules.londolon.mechanics import attack, conditions, damage, dying, revising, saves
from rules.londolon.mechanics.condition_rules import UNCONSCIOUS
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.hp_events import MaximumSet
from rules.londolon.statblock import Damage, Inflicted
from rules.londolon.state import Fighter, Hit, LondolonPlay, Payload, State, with_fields


@frozen
class SpellDcLearned(Event):
    tag = "spell-dc-learned"
    who: Id
    dc: int

    def apply(self, state: State) -> State:
        sheet = state[self.who].sheet
        block = changed(sheet.block, spellcasting=changed(casting_of(sheet), dc=self.dc))
        return with_fields(state, self.who, block=block)

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} has spell save DC {self.dc}"


@frozen(slots=False, kw_only=True)
class Casting:
    """One spell on its way to its targets."""

    caster: Id
    spell: Spell
    slot: int
    targets: Sequence[Id]
    options: AttackOptions
    dc: int | None = None


def _difficulty(play: LondolonPlay, one: Fighter) -> int:
    if (known := spell_dc(one.sheet)) is not None:
        return known
    missing = f"{one.name}'s spell save DC is not known: give dc=N, or set {quote(one.name)} spell-dc=N"
    answer = play.ask(f"{one.name}: spell DC", f"What is {one.name}'s spell save DC?", "a number", otherwise=missing)
    play.emit(SpellDcLearned(one.id, dc := read_whole(answer, 1, 99)))
    return dc


def _own_up_to_guesses(play: LondolonPlay, one: Fighter, spell: Spell) -> None:
    if spell.level == 0 and spell.amounts and caster_level(one.sheet) is None:
        play.emit(Remarked(f"Assuming that {one.name} is below 5th level: set {one.tag} level=N"))
    if any("MOD" in notation for notation in spell.amounts.values()) and not casting_of(one.sheet).ability:
        ability = casting_ability(one.sheet)
        guess = f"{ability.title()} {one.sheet.modifier(ability):+}"
        play.emit(Remarked(f"Assuming that {one.name} casts with {guess}: set {one.tag} caster=ABILITY"))


def _each_ray(cast: Casting, one: Fighter) -> list[Id]:
    """Each target takes one, and the last takes the rest."""
    shots = cast.spell.shots(one.sheet, cast.slot)
    if len(cast.targets) > shots:
        raise NotUnderstood(f"{cast.spell.name} has at most {plural(shots, 'target')} here")
    return [*cast.targets, *[cast.targets[-1]] * (shots - len(cast.targets))]


def _shoot(play: LondolonPlay, cast: Casting, one: Fighter) -> None:
    ability, aimed = cast.spell.as_ability(one.sheet, cast.slot), _each_ray(cast, one)
    missing = f"{one.name}'s spell attack bonus is not known: give total=N, or set {quote(one.name)} spell-attack=N"
    # A called total is one attack roll, and the player's other rays are called one by one.
    if cast.options.roll.total is not None and len(aimed) > 1:
        play.emit(Remarked(f"That is one of {len(aimed)} rays: give the others as attack WHO TOTAL DAMAGE free"))
        aimed = aimed[:1]
    for index, target in enumerate(aimed):
        if not (index and play[target].sheet.finished):
            known = spell_attack(one.sheet) is not None
            options = cast.options if known else attack.with_called_total(play, one, cast.options, missing)
            attack.strike(play, one.id, ability, target, options)


def _times(dice: Dice, count: int) -> Dice:
    return Dice(tuple(Pool(pool.count * count, pool.sides) for pool in dice.pools), dice.flat * count)


def _hurt(play: LondolonPlay, cast: Casting, one: Fighter) -> None:
    """Damage with no roll to hit or to save."""
    parts = cast.spell.damage(one.sheet, cast.slot)
    called, average = cast.options.called_damage(parts), cast.options.takes_average(play.state, one)
    for target, darts in Counter(_each_ray(cast, one) if cast.spell.rays else cast.targets).items():
        if cast.spell.rays and play[target].has("shield"):
            play.emit(Remarked(f"{play[target].name}'s Shield stops {cast.spell.name}"))
        elif damage.living(play, [target]):
            thrown = [called] if called else [Damage(_times(part.dice, darts), part.type) for part in parts]
            hurts = damage.roll_damage(play, one.id, thrown, average=average)
            blow = Hit(target=target, source=one.id, impact=Payload(hurts, (), cast.options.qualities))
            # Darts count as a hit that a Shield, and nothing less, turns aside.
            stoppable = changed(blow, if_missed=(), margin=SHIELD_BONUS - 1, ranged=True)
            damage.land(play, stoppable if cast.spell.rays else blow)


def _put_to_sleep(play: LondolonPlay, cast: Casting, points: int) -> None:
    awake = [play[who] for who in cast.targets if play[who].sheet.status == "up" and not play[who].has(UNCONSCIOUS)]
    if unknown := [one.name for one in awake if one.sheet.hp is None]:
        play.emit(Remarked(f"Sleep passes over {listed(unknown)}, whose hit points are not known"))
    for one in sorted((one for one in awake if one.sheet.hp), key=lambda one: one.sheet.hp or 0):
        sleepless = one.sheet.block.type == "undead" or conditions.is_immune(play.state, one, "charmed")
        if not sleepless and (points := points - (one.sheet.hp or 0)) >= 0:
            expiry = effects.for_rounds(play.state, cast.spell.rounds or 1)
            conditions.inflict(play, one.id, Effect(UNCONSCIOUS, expiry, cast.caster, tie=conditions.ON_SLEEP))


def _give(play: LondolonPlay, cast: Casting, dice: Dice) -> None:
    gives = cast.spell.gives
    targets = cast.targets if gives == "sleep" else damage.healable(play, cast.targets)
    points = damage.roll_amount(play, cast.caster, dice, gives if gives == "healing" else cast.spell.name)
    if gives == "sleep":
        _put_to_sleep(play, cast, points)
        return
    for who in targets:
        if gives == "vigour":
            effects.lift(play, who, cast.spell.name.lower())
        if gives == "vigour" and (most := play[who].sheet.max_hp):
            play.emit(MaximumSet(who, most + points))
            _mark(play, cast, [who], (), amount=points)
        (damage.bolster if gives == "temporary" else damage.restore)(play, who, points)


def _mark(
    play: LondolonPlay, cast: Casting, targets: Sequence[Id], inflicts: tuple[Inflicted, ...], amount: int = 0
) -> None:
    """Leave a lasting spell on those who took it willingly, under its own name if it brings no condition."""
    inflicts = inflicts or (Inflicted(cast.spell.name.lower(), cast.spell.rounds),)
    for who in targets:
        for effect in conditions.effects_of(
            play.state, inflicts, cast.caster, who, None, sustained=cast.options.sustained
        ):
            conditions.inflict(play, who, changed(effect, amount=amount))


def _call_for_saves(play: LondolonPlay, cast: Casting, one: Fighter) -> None:
    spell = cast.spell
    allies = [who for who in cast.targets if spell.willing and play[who].side == one.side]
    _mark(play, cast, allies, spell.inflicts)
    if others := [who for who in cast.targets if who not in allies]:
        save = spell.save_against(one.sheet, cast.slot, _difficulty(play, one) if cast.dc is None else cast.dc)
        saves.call_for_saves(play, one.id, save, others, cast.options)


def raise_shield(play: LondolonPlay, who: Id) -> None:
    """Turn aside every hit of the last command that the spell's bonus would have stopped."""
    while blow := revising.narrow_hit(play.state, who, SHIELD_BONUS):
        revising.revise_blow(play, "miss", blow, paid=True)


def take_effect(play: LondolonPlay, cast: Casting) -> None:
    one, spell, called = play[cast.caster], cast.spell, cast.options.damage
    harmless = not (spell.attack or spell.save or (spell.amounts and spell.gives in ("damage", "sleep")))
    if not cast.targets and spell.on_self and harmless:
        cast = changed(cast, targets=(one.id,))
    if not cast.targets:
        return
    if called is None:
        _own_up_to_guesses(play, one, spell)
    amount = called or spell.amount(one.sheet, cast.slot)
    if spell.attack:
        _shoot(play, cast, one)
    elif spell.save:
        _call_for_saves(play, cast, one)
    elif spell.gives == "stability":
        dying.stop_dying(play, cast.targets)
    elif amount and spell.gives == "damage":
        _hurt(play, cast, one)
    elif amount:
        _give(play, cast, amount)
    elif spell.rounds or cast.options.sustained:
        _mark(play, cast, cast.targets, spell.inflicts)
    if spell.note:
        play.emit(Remarked(f"{spell.name}: {spell.note[0].lower()}{spell.note[1:]}"))
