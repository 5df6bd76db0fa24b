"""The Cast a Spell action."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Annotated

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import Dice
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features import triggers
from rules.core.features.query import Occasion
from rules.core.language.kinds import Kind, Number, Scope, Several, always, read_name, read_whole
from rules.core.text import did_you_mean, fold, listed, plural, shorten
from rules.core.verbs import verb
from rules.londolon.arguments import DamageType, Difficulty, Points, read_points
from rules.londolon.magic import answers, cost, resolve, running, srd_spells
from rules.londolon.magic.entries import HIGHEST_SLOT
from rules.londolon.magic.resolve import Casting
from rules.londolon.magic.spell import Spell
from rules.londolon.magic.targets import is_harmful
from rules.londolon.mechanics import areas, budget, condition_rules, hit_record
from rules.londolon.mechanics.creature_words import FormName
from rules.londolon.mechanics.d20 import AttackOptions, Circumstances
from rules.londolon.mechanics.words import ON_CAST
from rules.londolon.state import LondolonPlay

_SHORTEST_ABBREVIATION = 4
_NO_PREFERENCE = "any"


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
    return list(
        dict.fromkeys((*_own_spells(scope), *srd_spells.homebrew_in(scope.store), *srd_spells.likeliest_first()))
    )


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


def _choices(scope: Scope) -> list[str]:
    return list(dict.fromkeys(each for name in _spell_names(scope) for each in srd_spells.find(name).choices))


def _read_slot(text: str, scope: Scope) -> int:
    if not text.isdecimal():
        # It was meant for the targets, whose mistake is the one to report.
        scope.several(text)
    return read_whole(text, 0, 9)


def _read_called(text: str, scope: Scope) -> tuple[int, Dice | None]:
    total, _, damage = text.partition(" ")
    return read_whole(total), read_points(damage, scope) if damage else None


SpellName = Annotated[str, Kind("NAME", _read_spell, _spell_names, lambda text, s: fold(text) in _spell_names(s))]
Choice = Annotated[str, Kind("WORD", read_name, _choices)]
Slot = Annotated[int, Kind("N", _read_slot)]
Called = Annotated[tuple[int, Dice | None], Kind("TOTAL DAMAGE", _read_called, joins=always)]


def look_up(play: LondolonPlay, name: str) -> Spell:
    """Any name may be cast, unless it looks like a slip for an SRD spell."""
    spell = srd_spells.find_in(play.store, name)
    try:
        play.store.homebrew("spells")
    except NotUnderstood as broken:
        if spell.level is None:
            raise
        play.emit(Remarked(f"Your own spells are left out: {broken}"))
    is_unheard_of = spell.level is None and fold(name) not in srd_spells.listed_spells(play.actor.sheet)
    if is_unheard_of and (near := get_close_matches(fold(name), srd_spells.every_spell(), 1, 0.88)):
        play.forbid(f'The SRD has no "{name}". Did you mean {srd_spells.find(near[0]).name}?')
    return spell


def release_spell(play: LondolonPlay, cast: Casting) -> None:
    """Everything that follows paying for a spell."""
    who, spell = cast.caster, cast.spell
    play.emit(Cast(who, spell.name, cast.slot, tuple(cast.targets)))
    if cast.options.sustained:
        effects.lift(play, who, condition_rules.CONCENTRATING)
        play.catch_up()
    if spell.again:
        budget.note_chore(play, who, spell.name)
    if cast.targets:
        hit_record.forget_blows(play)
    # Asked first, so that a spell which ends when its holder casts one does not end itself.
    is_hostile = any(play[target].side != play[who].side for target in cast.targets)
    stirred = triggers.due(play, ON_CAST, Occasion(play.state, play[who], None, ("hostile",) * is_hostile))
    with answers.recorded(play, cast):
        running.begin(play, cast)
        resolve.take_effect(play, cast)
        running.note_who_is_inside(play, cast)
    triggers.set_off(play, stirred)


def _counter(play: LondolonPlay, cast: Casting) -> None:
    last = answers.pay_to_counter(play, cast)
    play.emit(Cast(cast.caster, cast.spell.name, cast.slot, (last.caster,) if last else tuple(cast.targets)))
    if last:
        answers.counter(play, cast, last)
    triggers.fire(play, ON_CAST, cast.caster, kinds=("hostile",))


def _parry(play: LondolonPlay, cast: Casting) -> None:
    play.emit(Cast(cast.caster, cast.spell.name, cast.slot))
    with answers.recorded(play, cast):
        if answers.parry(play, cast):
            resolve.take_effect(play, cast)
    triggers.fire(play, ON_CAST, cast.caster)


def _use_again(play: LondolonPlay, cast: Casting) -> None:
    one, spell = play.actor, cast.spell
    if spell.again is None:
        play.forbid(f"{spell.name} takes effect only when it is cast")
    # What strikes by itself needs nothing of its caster, who may be down.
    if (price := budget.flagged(play, spell.again or "free")) != "free" or not spell.lingers:
        budget.pay(play, one.id, price)
    budget.note_chore(play, one.id, spell.name)
    hit_record.forget_blows(play)
    play.emit(Cast(one.id, spell.name, cast.slot, tuple(cast.targets), again=True))
    resolve.take_effect(play, cast := changed(cast, targets=running.not_yet_struck(play, cast, cast.targets)))
    running.note_who_is_inside(play, cast)


def _chosen(spell: Spell, choice: str, damage_type: str) -> str:
    """The start of a choice will do, and `type=` makes one that is a type of damage."""
    if not choice:
        return damage_type if damage_type in spell.choices else ""
    word = fold(choice).replace(" ", "_")
    fitting = [word] if word in spell.choices else [each for each in spell.choices if each.startswith(word)]
    if len(fitting) != 1:
        known = f"choice= takes {listed(spell.choices, 'or')}" if spell.choices else "it has none"
        raise NotUnderstood(f'"{shorten(choice)}" is not a choice of {spell.name}: {known}')
    return fitting[0]


def _as_told(spell: Spell, *, attacks: bool, heals: bool, damage_type: str) -> Spell:
    """With what the GM has said of it."""
    if spell.level is None and attacks:
        spell = changed(spell, attack="ranged")
    if heals and spell.gives == "damage":
        spell = changed(spell, gives="healing", attack="", save="")
    is_retyped = damage_type and damage_type != spell.choice
    return changed(spell, types=(damage_type, *spell.types[1:])) if is_retyped else spell


def _aimed(play: LondolonPlay, spell: Spell, slot: int, targets: Sequence[Id]) -> tuple[Id, ...]:
    kindly = spell.gives == "healing" or bool(spell.shape and spell.shape.chosen and not is_harmful(spell))
    targets = areas.aim(play, spell.name, spell.range, spell.shape, targets, kindly=kindly)
    if (most := spell.most_targets(slot)) is not None and len(targets) > most:
        higher = ", and more from a higher slot" * ("{" in spell.targets and slot < HIGHEST_SLOT)
        play.forbid(f"{spell.name} has at most {plural(most, 'target')} here{higher}")
    return targets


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
    choice: Choice = "",
    form: FormName = "",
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
    if spell.level is None and total is None and damage and dc is not None:
        raise NotUnderstood(f"{spell.name}'s save is not known: cast it, then give save WHO ABILITY DC DAMAGE")
    if (damage or heal) and not (targets or spell.on_self):
        raise NotUnderstood("Name whom the spell is cast on")
    choice, slot = _chosen(spell, choice, type_), cost.usual_slot(one.sheet, spell) if level is None else level
    if not again:
        spell = spell.as_cast(slot, choice)
    elif earlier := running.resumed(play.state, one, spell, choice):
        spell, slot, dc = earlier.spell, earlier.slot, earlier.dc if dc is None else dc
    else:
        raise NotUnderstood(f"{one.name} has no {spell.name} running")
    spell = _as_told(spell, attacks=total is not None, heals=bool(heal), damage_type=type_)
    roll = Circumstances(adv, dis, mod, total)
    options = AttackOptions(roll=roll, damage=heal or damage, damage_type=type_, critical=crit, average=average)
    options = running.spell_options(spell, changed(options, sustained=concentration))
    targets = _aimed(play, spell, slot, targets)
    casting = Casting(caster=one.id, spell=spell, slot=slot, targets=targets, options=options, dc=dc)
    if again:
        _use_again(play, casting)
    elif spell.answers == "spell":
        _counter(play, casting)
    elif spell.parry:
        _parry(play, casting)
    elif spell.answers:
        answers.pay_to_retort(play, casting)
        release_spell(play, casting)
    else:
        cost.pay(play, spell, slot, budget.flagged(play, "reaction" if reaction else spell.cost), ritual=ritual)
        release_spell(play, casting)
        if spell.choice and not choice and spell.choice != _NO_PREFERENCE:
            others = listed((each for each in spell.choices if each != spell.choice), "or")
            play.emit(Remarked(f"That was {spell.choice}: choice= gives {others}"))


@verb("spell", "Show the SRD's text of a spell.", role="query")
def spell_(play: LondolonPlay, name: SpellName) -> None:
    spell = srd_spells.find_in(play.store, name)
    if spell.level is None:
        raise NotUnderstood(f'The SRD has no "{shorten(name)}"{did_you_mean(name, srd_spells.every_spell())}')
    facts = [f"level {spell.level}" if spell.level else "cantrip", spell.cost, "concentration" * spell.concentration]
    play.emit(Remarked(f"{spell.name} ({', '.join(filter(None, facts))}): {spell.text}"))
    play.result = {"name": spell.name, "level": spell.level, "concentration": spell.concentration, "text": spell.text}
