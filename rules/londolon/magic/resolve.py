"""What a spell does once it is paid for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Dice, Pool, parse_dice, sum_of
from rules.core.effects import EffectImposed, EffectLifted
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features import query, rolls, triggers
from rules.core.features.query import Case, Occasion, Rule
from rules.core.language.kinds import read_whole
from rules.core.text import listed, plural, quote
from rules.londolon.magic import targets as aiming
from rules.londolon.magic.blanks import LATER_DC
from rules.londolon.magic.spell import Spell, caster_level, casting_ability, casting_of, spell_attack, spell_dc
from rules.londolon.mechanics import (
    amounts,
    attack,
    attack_roll,
    condition_rules,
    conditions,
    damage,
    decoys,
    dying,
    healing,
    saves,
)
from rules.londolon.mechanics.condition_rules import UNCONSCIOUS
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.hero_words import ON_HEALING_ANOTHER
from rules.londolon.mechanics.spell_words import HEALS_THE_MOST
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import Damage, Inflicted, Save
from rules.londolon.state import DamagePart, Fighter, Hit, LondolonPlay, LondolonSheet, Payload, State, with_fields

# Darts count as a hit by this much, so that a Shield, and nothing less, turns them aside.
_DARTS_MARGIN = 4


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
    if any("{mod}" in notation for notation in spell.amounts.values()) and not casting_of(one.sheet).ability:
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
    ability, aimed = cast.spell.as_ability(one.sheet, cast.slot, cast.dc), cast.targets
    missing = f"{one.name}'s spell attack bonus is not known: give total=N, or set {quote(one.name)} spell-attack=N"
    # A called total is one attack roll, and the player's other rays are called one by one.
    if cast.options.roll.total is not None and len(aimed) > 1:
        play.emit(Remarked(f"That is one of {len(aimed)} rays: give the others as attack WHO TOTAL DAMAGE free"))
        aimed = aimed[:1]
    for index, target in enumerate(aimed):
        if not (index and play[target].sheet.finished):
            known = spell_attack(one.sheet) is not None
            options = cast.options if known else attack_roll.with_called_total(play, one, cast.options, missing)
            attack.strike(play, one.id, ability, target, options)


def _times(dice: Dice, count: int) -> Dice:
    return Dice(tuple(Pool(pool.count * count, pool.sides) for pool in dice.pools), dice.flat * count)


def _hurt(play: LondolonPlay, cast: Casting, one: Fighter) -> None:
    """Damage with no roll to hit or to save."""
    spell, parts = cast.spell, cast.spell.damage(one.sheet, cast.slot)
    called, average = cast.options.called_damage(parts), cast.options.takes_average(play.state, one)
    hurts: tuple[DamagePart, ...] = ()
    for target, darts in Counter(cast.targets).items():
        if damage.living(play, [target]):
            thrown = [called] if called else [Damage(_times(part.dice, darts), part.type) for part in parts]
            hurts = hurts if hurts and not spell.rays else amounts.roll_damage(play, one.id, thrown, average=average)
            payload = Payload(hurts, _effects(play, cast, target), cast.options.qualities)
            blow = Hit(target=target, source=one.id, impact=payload, kinds=cast.options.kinds)
            damage.land(play, changed(blow, if_missed=(), margin=_DARTS_MARGIN, ranged=True) if spell.rays else blow)


def _effects(play: LondolonPlay, cast: Casting, who: Id, amount: int = 0) -> tuple[Effect, ...]:
    spell = cast.spell
    inflicts = spell.conditions(play[cast.caster].sheet, cast.slot, cast.dc or 0, amount)
    save = Save(spell.save, cast.dc) if spell.save and cast.dc else None
    return conditions.effects_of(play.state, inflicts, cast.caster, who, save, sustained=cast.options.sustained)


def _mark(play: LondolonPlay, cast: Casting, targets: Sequence[Id], amount: int = 0) -> None:
    """Leave its conditions on those who have no save against it."""
    for who in targets:
        for effect in _effects(play, cast, who, amount):
            conditions.inflict(play, who, effect)


def _overwhelm(play: LondolonPlay, cast: Casting, dice: Dice) -> None:
    """It affects so many hit points of creatures, the weakest first."""
    points = amounts.roll_amount(play, cast.caster, dice, cast.spell.name)
    awake = [play[who] for who in cast.targets if play[who].sheet.status == "up" and not play[who].has(UNCONSCIOUS)]
    if unknown := [one.name for one in awake if one.sheet.hp is None]:
        play.emit(Remarked(f"{cast.spell.name} passes over {listed(unknown)}, whose hit points are not known"))
    for one in sorted((one for one in awake if one.sheet.hp), key=lambda one: one.sheet.hp or 0):
        if (points := points - (one.sheet.hp or 0)) >= 0:
            _mark(play, cast, [one.id])


def _heal(play: LondolonPlay, cast: Casting, dice: Dice) -> None:
    patients, kinds = healing.healable(play, cast.targets), cast.options.kinds
    # A called total is final.
    occasion = Occasion(play.state, play[cast.caster], None, kinds, cast.slot)
    change = query.UNCHANGED if cast.options.damage else query.adjustment(WORDS, occasion, "healing")
    dice = dice.plus(sum_of(change.bonuses))
    roll = rolls.finish(play, play.roll(dice, cast.caster, "healing"), change)
    if roll.faces:
        play.emit(amounts.AmountRolled("healing", ((roll, "".join(f"({why})" for why, _ in change.bonuses)),)))
    points = max(0, roll.total)
    for who in patients:
        one = play[who]
        share = dice.maximum if condition_rules.grant_on(one, HEALS_THE_MOST) else points
        if cast.spell.divided:
            most = condition_rules.hit_point_maximum(play.state, one)
            share = min(points, max(1, one.sheet.taken) if most is None else most - (one.sheet.hp or 0))
            points -= share
        healing.restore(play, who, share)
    _mark(play, cast, patients)
    if any(who != cast.caster for who in patients):
        triggers.fire(play, ON_HEALING_ANOTHER, cast.caster, kinds=kinds, amount=cast.slot)


def _bolster(play: LondolonPlay, cast: Casting, dice: Dice) -> None:
    """Temporary hit points, or as many real ones as the maximum has gained."""
    patients = healing.healable(play, cast.targets)
    points = amounts.roll_amount(play, cast.caster, dice, cast.spell.name)
    for who in patients:
        before = condition_rules.hit_point_maximum(play.state, play[who])
        _mark(play, cast, [who], points)
        after = condition_rules.hit_point_maximum(play.state, play[who])
        if cast.spell.gives == "temporary":
            healing.bolster(play, who, points)
        elif gain := after - before if before and after else points:
            healing.restore(play, who, gain)


def _call_for_saves(play: LondolonPlay, cast: Casting, one: Fighter) -> None:
    allies = [who for who in cast.targets if cast.spell.willing and play[who].side == one.side]
    _mark(play, cast, allies)
    for who in allies:
        saves.follow_save(play, one.id, who, 1, 0, cast.options)
    if others := [who for who in cast.targets if who not in allies]:
        save = cast.spell.save_against(one.sheet, cast.slot, cast.dc or 0)
        saves.call_for_saves(play, one.id, save, others, cast.options)


def _label(play: LondolonPlay, cast: Casting) -> None:
    """A lasting spell that has no rules here is left on its targets under its own name."""
    spell = cast.spell
    label = (Inflicted(spell.name.lower(), spell.rounds, spell=spell.origin(cast.slot, cast.dc)),)
    for who in cast.targets:
        (effect,) = conditions.effects_of(play.state, label, cast.caster, who, None, sustained=cast.options.sustained)
        conditions.inflict(play, who, effect)


def _needs_dc(play: LondolonPlay, cast: Casting, one: Fighter) -> bool:
    spell = cast.spell
    is_resisted = spell.save and not (spell.willing and all(play[who].side == one.side for who in cast.targets))
    can_ask = play.answers and (play.answers.can_ask or play.answers.given)
    return bool(is_resisted or spell.escapable or (can_ask and "{dc}" in spell.effect + spell.does))


def _own_rules(spell: Spell, caster: Fighter | None, slot: int, dc: int | None) -> tuple[Rule, ...]:
    """They belong to an effect, so that what they make is the spell's too."""
    holder = Effect(spell.name, source=caster.id if caster else None, spell=spell.origin(slot, dc))
    line = spell.filled(spell.does, caster.sheet if caster else LondolonSheet(), slot, dc=dc or LATER_DC)
    return tuple(query.rules_of(WORDS, spell.name, line, holder))


def _with_numbers(play: LondolonPlay, cast: Casting, one: Fighter) -> Casting:
    spell, dc = cast.spell, cast.dc
    if dc is None:
        dc = _difficulty(play, one) if _needs_dc(play, cast, one) else spell_dc(one.sheet)
    options = changed(cast.options, rules=_own_rules(spell, one, cast.slot, dc)) if spell.does else cast.options
    return changed(cast, dc=dc, options=options)


@contextmanager
def _meanwhile(play: LondolonPlay, spell: Spell, caster: Id | None, targets: Sequence[Id]) -> Iterator[None]:
    lent = Effect(spell.name, None, caster, listed=False, does=spell.meanwhile)
    holders = dict.fromkeys(targets if spell.meanwhile else ())
    for who in holders:
        play.emit(EffectImposed(who, lent))
    yield
    for who in holders:
        play.emit(EffectLifted(who, lent.name, lent.source, lent.does))


def _set_off_use(play: LondolonPlay, cast: Casting) -> None:
    rules, kinds = cast.options.rules, (*cast.options.kinds, *cast.options.qualities)
    for rule in (rule for rule in rules if rule.clause.key == triggers.ON_USE):
        for who in dict.fromkeys(cast.targets):
            occasion = Occasion(play.state, play[cast.caster], play[who], kinds, 0, play.piloted, rules)
            if Case(WORDS, rule, occasion).applies():
                triggers.run(play, rule, occasion)


def _land(play: LondolonPlay, cast: Casting, one: Fighter) -> None:
    cast = _with_numbers(play, cast, one)
    spell, called = cast.spell, cast.options.damage
    if called is None:
        _own_up_to_guesses(play, one, spell)
    amount = called or spell.amount(one.sheet, cast.slot)
    with _meanwhile(play, spell, one.id, cast.targets):
        if spell.attack:
            _shoot(play, cast, one)
        elif spell.save:
            _call_for_saves(play, cast, one)
        elif spell.gives == "stability":
            dying.stop_dying(play, cast.targets)
        elif amount and spell.gives == "damage":
            _hurt(play, cast, one)
        elif amount:
            {"sleep": _overwhelm, "healing": _heal}.get(spell.gives, _bolster)(play, cast, amount)
        elif spell.inflicts:
            _mark(play, cast, cast.targets)
        elif (spell.rounds or cast.options.sustained) and not spell.does:
            _label(play, cast)
    _set_off_use(play, cast)


def save_against_uncast(
    play: LondolonPlay,
    by: Fighter | None,
    spell: Spell,
    slot: int,
    save: Save,
    targets: Sequence[Id],
    options: AttackOptions,
) -> None:
    """For a spell from a wand or a trap, which nobody here has paid for."""
    reached, source = aiming.affected(play, by, spell, slot, targets), by.id if by else None
    options = changed(options, kinds=("spell",), rules=_own_rules(spell, by, slot, save.dc))
    with _meanwhile(play, spell, source, reached):
        saves.call_for_saves(play, source, save, reached, options)


def _drawn(play: LondolonPlay, spell: Spell, name: str, *, may_double: bool = True) -> list[str]:
    choices = list(spell.choices)
    face = play.roll(parse_dice(f"d{spell.lot if may_double else len(choices)}"), purpose=spell.name).total
    play.emit(Remarked(f"{spell.name} on {name}: {face}, {choices[face - 1] if face <= len(choices) else 'two'}"))
    if face <= len(choices):
        return [choices[face - 1]]
    return [each for _ in range(2) for each in _drawn(play, spell, name, may_double=False)]


def _reached(play: LondolonPlay, cast: Casting, one: Fighter) -> list[Id]:
    """Those whom it can affect, once for each ray. An attack roll meets a ward by itself."""
    spell = cast.spell
    aimed = _each_ray(cast, one) if spell.rays else cast.targets
    reached = aiming.affected(play, one, spell, cast.slot, aimed)
    if spell.attack or spell.shape or not aiming.is_harmful(spell):
        return reached
    lost = [who for who in dict.fromkeys(reached) if play[who].effects and decoys.is_warded_off(play, one.id, who)]
    return [who for who in reached if who not in lost]


def take_effect(play: LondolonPlay, cast: Casting) -> None:
    one, spell = play[cast.caster], cast.spell
    if not cast.targets and spell.on_self and not aiming.is_harmful(spell):
        cast = changed(cast, targets=(one.id,))
    for test, changes in spell.against.items():
        if cast.targets and all(aiming.meets(play.state, one, test, play[who]) for who in cast.targets):
            cast = changed(cast, spell=(spell := changed(spell, **changes)))
    cast = changed(cast, targets=_reached(play, cast, one) if cast.targets else ())
    if spell.lot and not spell.choice:
        for who in cast.targets:
            for choice in _drawn(play, spell, play[who].name):
                _land(play, changed(cast, spell=spell.as_cast(cast.slot, choice), targets=(who,)), one)
    elif cast.targets:
        _land(play, cast, one)
    if spell.note:
        play.emit(Remarked(f"{spell.name}, by hand: {spell.note}"))
    elif not (spell.is_automated or cast.options.damage):
        text = f": spell {spell.name.lower()} shows its text" * bool(spell.text)
        play.emit(Remarked(f"{spell.name} is run by hand{text}"))
