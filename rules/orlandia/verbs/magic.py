"""Spells, touch attacks and turning undead."""

from typing import Annotated

from attrs import evolve, frozen

from rules.core.copying import changed
from rules.core.effects import EffectImposed, for_rounds
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event
from rules.core.language.kinds import Number, Scope, Several, Who, read_whole, whole
from rules.orlandia.mechanics.attack import Aim, require_target, roll_to_hit, skill, wound
from rules.orlandia.mechanics.budget import What, action, spend
from rules.orlandia.mechanics.checks import judge, roll_check
from rules.orlandia.mechanics.conditions import TURNED
from rules.orlandia.mechanics.damage import Damage
from rules.orlandia.mechanics.holds import let_go_of_all
from rules.orlandia.options import TURN_ABILITY, TURN_ROUNDS
from rules.orlandia.state import (
    DEAD,
    EXTENDED,
    HIGHEST_SPELL,
    NORMAL,
    SIMPLE,
    Fighter,
    OrlandiaPlay,
    OrlandiaSheet,
    State,
)

TOUCH_AC = 10
# A spell this many levels below the caster's highest takes only a Normal action.
MASTERY = 3


@frozen
class SlotsCounted(Event):
    tag = "slots-counted"
    who: Id
    cast: tuple[int, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, cast=self.cast))


def _read_level(text: str, scope: Scope) -> int:
    if text[:1].isalpha():
        raise NotUnderstood(
            'The spell\'s level comes first, as in cast 1 "Cure Light Wounds". Follow it with heal, damage or save'
        )
    return read_whole(text, 0, HIGHEST_SPELL)


SpellLevel = Annotated[int, evolve(whole(0, HIGHEST_SPELL), read=_read_level)]


def casting_cost(sheet: OrlandiaSheet, level: int) -> str:
    if level == 0:
        return SIMPLE
    return NORMAL if sheet.spell_level is not None and sheet.spell_level - level >= MASTERY else EXTENDED


def _touch(play: OrlandiaPlay, actor: Fighter, target: Id, aim: Aim) -> None:
    victim = require_target(play, actor, target)
    formula = TOUCH_AC, (("Dex", victim.sheet.modifier("dex")), ("ward", victim.sheet.ward))
    if roll_to_hit(play, actor, target, "touch", skill(actor), aim, formula=formula) and aim.damage:
        wound(play, actor.id, target, aim.damage, (), "", aim)


@action("cast", "By level", "Level 0 is Simple; 3 below your highest is Normal; others Extended.", key="z")
def cast(
    play: OrlandiaPlay,
    level: SpellLevel,
    name: What = "",
    *,
    touch: Who | None = None,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
    total: Number | None = None,
    damage: Damage | None = None,
) -> None:
    aim = Aim(flank, rear, mod, total, damage)
    if touch is None and aim != Aim():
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
    if touch is not None:
        _touch(play, actor, touch, aim)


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
    _touch(play, spend(play), target, Aim(flank, rear, mod, total, damage))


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
                play.emit(EffectImposed(one.id, Effect(TURNED, expiry)))
                let_go_of_all(play, one.id)
