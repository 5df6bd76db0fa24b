"""Spells, touch attacks and turning undead."""

from contextlib import suppress
from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.effects import for_rounds, inflict
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked
from rules.core.features.triggers import ON_USE
from rules.core.language.kinds import Kind, Number, Scope, Several, Who, read_text, whole
from rules.core.text import did_you_mean, fold, quote, shorten
from rules.orlandia.mechanics import attack, powers
from rules.orlandia.mechanics.attack import Aim
from rules.orlandia.mechanics.budget import What, action, spend
from rules.orlandia.mechanics.checks import judge, roll_check
from rules.orlandia.mechanics.conditions import TURNED
from rules.orlandia.mechanics.damage import Damage
from rules.orlandia.mechanics.holds import let_go_of_all
from rules.orlandia.mechanics.powers import Spell
from rules.orlandia.options import TURN_ABILITY, TURN_ROUNDS
from rules.orlandia.state import (
    DEAD,
    EXTENDED,
    HIGHEST_SPELL,
    NORMAL,
    SIMPLE,
    OrlandiaPlay,
    OrlandiaSheet,
    State,
)

# A spell this many levels below the caster's highest takes only a Normal action.
MASTERY = 3


@frozen
class SlotsCounted(Event):
    tag = "slots-counted"
    who: Id
    cast: tuple[int, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, cast=self.cast))


def _is_one_name(text: str, scope: Scope) -> bool:
    """Any words may be a spell's name, unless they are one that we know and then its targets."""
    for name in powers.spells():
        if fold(text).startswith(f"{name} "):
            with suppress(NotUnderstood):
                return not scope.several(text[len(name) :].strip())
    return True


def _castable(scope: Scope) -> list[str]:
    own = [] if scope.actor is None else powers.prepared(scope.state[scope.actor].sheet)
    return [spell.name for spell in own or powers.spells().values()]


SpellLevel = Annotated[int, whole(0, HIGHEST_SPELL)]
SpellName = Annotated[str, Kind("SPELL", read_text, _castable, joins=_is_one_name)]


def _spell_named(name: str) -> Spell:
    known = powers.spells()
    fitting = [spell for each, spell in known.items() if each.startswith(fold(name))] if name else []
    if fold(name) in known or len(fitting) == 1:
        return known.get(fold(name), fitting[0])
    if name[:1] in "+-0123456789" and name:
        raise NotUnderstood(f"A spell's level is from 0 to {HIGHEST_SPELL}")
    near = did_you_mean(name, (spell.name for spell in known.values()))
    raise NotUnderstood(
        (f'"{shorten(name)}" is not one spell whose rules are known{near or "."} ' if name else "SPELL is missing. ")
        + 'For any other the level comes first, as in cast 1 "Light". Follow it with heal, damage or save'
    )


def casting_cost(sheet: OrlandiaSheet, level: int) -> str:
    if level == 0:
        return SIMPLE
    return NORMAL if sheet.spell_level is not None and sheet.spell_level - level >= MASTERY else EXTENDED


@action(
    "cast", "By level", "Level 0 is Simple; 3 below your highest is Normal; others Extended.", key="z", opens_line=True
)
def cast(
    play: OrlandiaPlay,
    level: SpellLevel | None = None,
    name: SpellName = "",
    targets: Several = (),
    *,
    touch: Who | None = None,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
    total: Number | None = None,
    damage: Damage | None = None,
) -> None:
    """A level with no targets only pays for the spell, and leaves its effect to the GM."""
    aim, spell = Aim(flank, rear, mod, total, damage), None
    if level is None or targets:
        spell, targets = _spell_named(name), targets or (() if touch is None else (touch,))
        level, name = spell.level if level is None else level, spell.name
        if level < spell.level:
            play.forbid(f"{name} is a spell of level {spell.level}")
    rules = spell.rules(play.actor.sheet) if spell else []
    if touch is None and aim != Aim() and not powers.is_by_touch(rules):
        raise NotUnderstood("Only a spell with touch=WHO rolls to hit: for any other, follow with save or damage")
    sheet = play.actor.sheet
    if sheet.spell_level is not None and level > sheet.spell_level:
        play.forbid(f"{play.actor.name} can cast spells of level {sheet.spell_level} at most")
    detail = ", ".join(filter(None, (name, f"level {level}")))
    actor = spend(play, "casts a spell", detail, cost=casting_cost(sheet, level))
    if level and sheet.slots:
        if not any(sheet.slots_left[level - 1 : level]):
            play.forbid(f"{actor.name} has no level {level} spell left today: rest begins a new day")
        play.emit(SlotsCounted(actor.id, (*sheet.cast, level)))
    if spell:
        # Damage that is called out stands for the spell's own.
        powers.unleash(play, [rule for rule in rules if not (damage and rule.clause.key == ON_USE)], targets, aim)
    elif touch is not None:
        attack.touch(play, actor, touch, aim)
    elif fold(name) in powers.spells():
        play.emit(Remarked(f"Its effect is by hand. With no level, as in cast {quote(name)} WHO, it runs by itself"))


@action("maintain-spell", EXTENDED, "Keep a spell going for another round.")
def maintain_spell(play: OrlandiaPlay, name: What = "") -> None:
    spend(play, "maintains a spell", name)


@action("touch", NORMAL, "Deliver a spell cast earlier: attack AC 10 + Dex + ward.")
def touch_(
    play: OrlandiaPlay,
    target: Who,
    total: Number | None = None,
    damage: Damage | None = None,
    *,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    attack.touch(play, spend(play), target, Aim(flank, rear, mod, total, damage))


@action("turn-undead", EXTENDED, "One Wis check against each one's HD. The turned flee for 10 rounds.", opens_line=True)
def turn_undead(play: OrlandiaPlay, targets: Several = (), *, mod: Number = 0, total: Number | None = None) -> None:
    """With nobody named it only takes the action, and the outcome is the GM's to give."""
    actor = spend(play, "tries to turn the undead")
    if not targets:
        return
    undead = [play[who] for who in targets if play[who].sheet.status != DEAD and who != actor.id]
    if not undead:
        raise NotUnderstood("None of those is left to be turned")
    ability, ranks = TURN_ABILITY.of(play.state), sorted({one.sheet.rank for one in undead})
    roll = roll_check(play, actor, ability, ranks[0], "turn undead", mod, total)
    expiry = for_rounds(play.state, TURN_ROUNDS.number(play.state))
    for rank in ranks:
        if not judge(play, actor, ability, rank, "turn undead", roll):
            return
        for one in undead:
            if one.sheet.rank == rank:
                inflict(play, one.id, Effect(TURNED, expiry))
                let_go_of_all(play, one.id)
