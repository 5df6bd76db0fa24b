"""The Cast a Spell action."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import Dice
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features import triggers
from rules.core.language.kinds import Kind, Number, Scope, Several, always, read_name, read_whole
from rules.core.text import did_you_mean, fold, listed, shorten
from rules.core.verbs import verb
from rules.londolon.arguments import DamageType, Difficulty, Points, read_points
from rules.londolon.magic import cost, resolve, srd_spells
from rules.londolon.magic.resolve import Casting
from rules.londolon.magic.spell import Spell
from rules.londolon.mechanics import areas, budget, condition_rules, conditions, damage
from rules.londolon.mechanics.d20 import AttackOptions, Circumstances
from rules.londolon.mechanics.words import ON_CAST
from rules.londolon.state import Fighter, LondolonPlay

_SHORTEST_ABBREVIATION = 4


@frozen
class Cast(Event):
    """`slot` is 0 for a cantrip, and where no level is known."""

    tag = "cast"
    who: Id
    spell: str
    slot: int = 0
    targets: tuple[Id, ...] = ()
    again: bool = False

    def means(self) -> tuple[Id, str]:
        return self.who, self.spell

    def tell(self, voice: Voice) -> str:
        return self._line(voice, f" at level {self.slot}" if self.slot and not self.again else "")

    def announce(self, voice: Voice) -> str:
        return self._line(voice, "")

    def _line(self, voice: Voice, level: str) -> str:
        targets = f" on {listed(map(voice.name, self.targets))}" if self.targets else ""
        return f"{voice.name(self.who)} {'uses' if self.again else 'casts'} {self.spell}{level}{targets}"


def _own_spells(scope: Scope) -> list[str]:
    return [] if scope.actor is None else srd_spells.listed_spells(scope.state[scope.actor].sheet)


def _spell_names(scope: Scope) -> list[str]:
    return list(dict.fromkeys((*_own_spells(scope), *srd_spells.likeliest_first())))


def _read_spell(text: str, scope: Scope) -> str:
    """The start of a name will do, for one of the caster's own spells or for only one of the SRD's."""
    name = read_name(text, scope)
    if fold(name) in _spell_names(scope):
        return name
    starting = [own for own in _own_spells(scope) if own.startswith(fold(name))]
    if len(starting) > 1:
        raise NotUnderstood(f'"{name}" could be {listed(starting, "or")}')
    if not starting and len(name) >= _SHORTEST_ABBREVIATION:
        starting = [each for each in srd_spells.every_spell() if each.startswith(fold(name))]
    return starting[0] if len(starting) == 1 else name


def _read_slot(text: str, scope: Scope) -> int:
    if not text.isdecimal():
        # It was meant for the targets, whose mistake is the one to report.
        scope.several(text)
    return read_whole(text, 0, 9)


def _read_called(text: str, scope: Scope) -> tuple[int, Dice | None]:
    total, _, damage = text.partition(" ")
    return read_whole(total), read_points(damage, scope) if damage else None


SpellName = Annotated[str, Kind("NAME", _read_spell, _spell_names, lambda text, s: fold(text) in _spell_names(s))]
Slot = Annotated[int, Kind("N", _read_slot)]
Called = Annotated[tuple[int, Dice | None], Kind("TOTAL DAMAGE", _read_called, joins=always)]


def look_up(play: LondolonPlay, name: str) -> Spell:
    """Any name may be cast, unless it looks like a slip for an SRD spell."""
    spell = srd_spells.find(name)
    is_unheard_of = spell.level is None and fold(name) not in srd_spells.listed_spells(play.actor.sheet)
    if is_unheard_of and (near := get_close_matches(fold(name), srd_spells.every_spell(), 1, 0.88)):
        play.forbid(f'The SRD has no "{name}". Did you mean {srd_spells.find(near[0]).name}?')
    return spell


def lasting_slot(one: Fighter, spell: Spell) -> int | None:
    """The slot with which a spell that the creature can use again was cast, or None if it is not running."""
    for effect in one.effects:
        concentrated = effect.name == condition_rules.CONCENTRATING and effect.tie == spell.name
        if concentrated or (not spell.concentration and effect.name == spell.name.lower() and effect.source == one.id):
            return effect.amount or spell.level or 0
    return None


def release_spell(play: LondolonPlay, cast: Casting) -> None:
    """Everything that follows paying for a spell."""
    who, spell = cast.caster, cast.spell
    play.emit(Cast(who, spell.name, cast.slot, tuple(cast.targets)))
    expiry = None if spell.rounds is None else effects.for_rounds(play.state, spell.rounds)
    if cast.options.sustained:
        conditions.concentrate(play, who, spell.name, expiry, cast.slot)
    elif spell.again:
        conditions.impose(play, who, Effect(spell.name.lower(), expiry, who, amount=cast.slot))
    if spell.again:
        budget.note_chore(play, who, spell.name)
    if cast.targets and spell.name != "Shield":
        damage.forget_blows(play)
    resolve.take_effect(play, cast)
    triggers.fire(play, ON_CAST, who)


def spell_options(spell: Spell, options: AttackOptions) -> AttackOptions:
    return changed(
        options, qualities=("magical",), kinds=("spell",), sustained=options.sustained or spell.concentration
    )


def _use_again(play: LondolonPlay, spell: Spell, targets: Sequence[Id], options: AttackOptions, dc: int | None) -> None:
    one = play.actor
    if (slot := lasting_slot(one, spell)) is None:
        raise NotUnderstood(f"{one.name} has no {spell.name} running")
    if spell.again is None:
        play.forbid(f"{spell.name} takes effect only when it is cast")
    budget.pay(play, one.id, budget.flagged(play, spell.again or "free"))
    budget.note_chore(play, one.id, spell.name)
    damage.forget_blows(play)
    play.emit(Cast(one.id, spell.name, slot, tuple(targets), again=True))
    resolve.take_effect(play, Casting(caster=one.id, spell=spell, slot=slot, targets=targets, options=options, dc=dc))


@verb("cast", "Cast a spell. One from the SRD brings its time, slot, save and damage.", cost="action", key="z")
def cast(
    play: LondolonPlay,
    name: SpellName,
    level: Slot | None = None,
    targets: Several = (),
    called: Called | None = None,
    *,
    dc: Difficulty | None = None,
    concentration: bool = False,
    reaction: bool = False,
    ritual: bool = False,
    again: bool = False,
    total: Number | None = None,
    damage: Points | None = None,
    heal: Points | None = None,
    type_: DamageType = "",
    mod: Number = 0,
    adv: bool = False,
    dis: bool = False,
    crit: bool = False,
    average: bool = False,
) -> None:
    one, spell = play.actor, look_up(play, name)
    if reaction and "bonus" in play.command.riders:
        raise NotUnderstood("Give bonus or reaction, not both")
    if called:
        if total is not None or (called[1] and damage) or not (targets and (spell.attack or spell.level is None)):
            raise NotUnderstood(
                "Bare totals are for a spell attack, as in cast fire bolt WHO 18 9. A level goes before WHO"
            )
        total, damage = called[0], called[1] or damage
    if spell.level is None and total is not None:
        spell = changed(spell, attack="ranged")
    elif spell.level is None and damage and dc is not None:
        raise NotUnderstood(f"{spell.name}'s save is not known: cast it, then give save WHO ABILITY DC DAMAGE")
    if (damage or heal) and not (targets or spell.on_self):
        raise NotUnderstood("Name whom the spell is cast on")
    if heal and spell.gives == "damage":
        spell = changed(spell, gives="healing", attack=None, save="")
    targets = areas.aim(play, spell.name, spell.range, spell.shape, targets, kindly=spell.gives == "healing")
    roll = Circumstances(adv, dis, mod, total)
    options = AttackOptions(roll=roll, damage=heal or damage, damage_type=type_, critical=crit, average=average)
    options = spell_options(spell, changed(options, sustained=concentration))
    if again:
        _use_again(play, spell, targets, options, dc)
        return
    slot = cost.usual_slot(one.sheet, spell) if level is None else level
    if spell.name == "Shield":
        # First, since the hit that it answers may have felled the caster.
        resolve.raise_shield(play, one.id)
    cost.pay(play, spell, slot, budget.flagged(play, "reaction" if reaction else spell.cost), ritual=ritual)
    release_spell(play, Casting(caster=one.id, spell=spell, slot=slot, targets=targets, options=options, dc=dc))


@verb("spell", "Show the SRD's text of a spell.", role="query")
def spell_(play: LondolonPlay, name: SpellName) -> None:
    spell = srd_spells.find(name)
    if spell.level is None:
        raise NotUnderstood(f'The SRD has no "{shorten(name)}"{did_you_mean(name, srd_spells.every_spell())}')
    facts = [f"level {spell.level}" if spell.level else "cantrip", spell.cost, "concentration" * spell.concentration]
    play.emit(Remarked(f"{spell.name} ({', '.join(filter(None, facts))}): {spell.text}"))
    play.result = {"name": spell.name, "level": spell.level, "concentration": spell.concentration, "text": spell.text}
