"""Commands that the rules will accept now, for the autopilot. The last is always the pass."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from rules.core.encounter import Id
from rules.core.turns import next_
from rules.core.verbs import Choices, Command, Verb
from rules.londolon import (
    abilities,
    actions,
    attacking,
    budget,
    casting,
    conditions,
    hitpoints,
    interludes,
    maneuvers,
    movement,
    routines,
    slots,
    spellbook,
    using,
)
from rules.londolon.sheet import Fighter, State
from rules.londolon.spell import Spell, spell_dc
from rules.londolon.statblock import Ability
from rules.londolon.striking import is_charmed_by

Targets = tuple[Id, ...]

_NEXT = Command(next_)
_AREA = re.compile(
    r"\b(?:each|every|any|all) (?:other |[\w-]+ )?(?:creature|target|humanoid)|\b(?:cone|radius|line)\b", re.I
)
_STANDARD = (actions.dodge, actions.dash, actions.disengage, actions.hide)


@lru_cache(maxsize=8192)
def _command(verb: Verb, who: Id, *, as_bonus: bool = False, **arguments: Any) -> Command:
    """The same few commands are listed on every turn of a simulation, so each is built once."""
    return Command(verb, arguments, (who,), {"bonus": True} if as_bonus else {})


def is_area(ability: Ability) -> bool:
    return _AREA.search(ability.text) is not None


def _standing_foes(state: State, one: Fighter) -> list[Fighter]:
    foes = [foe for foe in state.opponents(one) if foe.sheet.status == "up"]
    return [foe for foe in foes if not is_charmed_by(one, foe.id)] if one.effects else foes


def _hittable(foes: Sequence[Fighter]) -> list[Targets]:
    return [(foe.id,) for foe in foes if foe.sheet.ac is not None]


def _spread(members: Sequence[Fighter], *, area: bool) -> list[Targets]:
    return [tuple(one.id for one in members)] if area and members else [(one.id,) for one in members]


def _is_hurt(one: Fighter) -> bool:
    return not one.sheet.finished and (one.sheet.hp != conditions.hit_point_maximum(one) or one.sheet.taken > 0)


def _hurt_allies(state: State, one: Fighter) -> list[Fighter]:
    return [ally for ally in state.lineup() if ally.side == one.side and _is_hurt(ally)]


def _aims(state: State, one: Fighter, ability: Ability, foes: Sequence[Fighter]) -> list[Targets]:
    """Nothing for an ability whose effect is only prose."""
    inner = abilities.underlying(one.sheet, ability)
    if inner.attack:
        return _hittable(foes)
    if inner.save and (inner.save.damage or inner.save.inflicts):
        return _spread([foe for foe in foes if not abilities.is_inured(foe, one.id, inner)], area=is_area(inner))
    if inner.healing:
        patients = _hurt_allies(state, one) if "touch" in inner.text else [one] * _is_hurt(one)
        return _spread(patients, area=False)
    return []


def _from_stat_block(state: State, one: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
    sheet, who = one.sheet, one.id
    for ability in sheet.block.abilities:
        if ability.section not in ("action", "bonus") or not abilities.can_use(state, one, ability):
            continue
        if ability.attack and ability.section == "action":
            for (target,) in _hittable(foes):
                yield _command(attacking.attack, who, target=target, with_=ability.name)
        elif not routines.is_multiattack(ability) and not any(a.shares == ability.name for a in sheet.block.abilities):
            for targets in _aims(state, one, ability, foes):
                yield _command(using.use, who, name=ability.name, targets=targets)
    if attacking.can_multiattack(state, one):
        for targets in _hittable(foes):
            yield _command(attacking.multiattack, who, targets=targets)


def _spell_aims(state: State, one: Fighter, spell: Spell, foes: Sequence[Fighter]) -> list[Targets]:
    if spell.gives == "healing":
        return _spread(_hurt_allies(state, one), area=spell.area)
    if spell.gives == "stability":
        return [(ally.id,) for ally in _hurt_allies(state, one) if ally.sheet.status == "dying"]
    if spell.attack or spell.save:
        if spell_dc(one.sheet) is None or not (spell.amounts or spell.inflicts):
            return []
        return _hittable(foes) if spell.attack else _spread(foes, area=spell.area)
    return _spread(foes, area=spell.area) if spell.amounts and spell.gives in ("damage", "sleep") else []


def _spells(state: State, one: Fighter, foes: Sequence[Fighter]) -> Iterator[Command]:
    """Each at the lowest slot that is left."""
    for name in spellbook.listed_spells(one.sheet):
        spell = spellbook.find(name)
        if spell.again and casting.lasting_slot(one, spell) is not None:
            if spell.again != "free" and not budget.objection(state, one, spell.again):
                for targets in _spell_aims(state, one, spell, foes):
                    yield _command(casting.cast, one.id, name=name, targets=targets, again=True)
        elif (level := slots.lowest_castable(state, one, spell)) is not None and spell.cost != "reaction":
            for targets in _spell_aims(state, one, spell, foes):
                yield _command(casting.cast, one.id, name=name, level=level, targets=targets)


def _recoveries(state: State, one: Fighter) -> Iterator[Command]:
    if movement.can_stand(state, one):
        yield _command(movement.stand, one.id)
    hold = maneuvers.hold_on(one)
    if hold and maneuvers.has_known_difficulty(hold) and not one.sheet.spent.action:
        yield _command(maneuvers.escape, one.id)


def _on_own_turn(state: State, one: Fighter) -> Iterator[Command]:
    sheet, spent = one.sheet, one.sheet.spent
    if sheet.status == "dying" and hitpoints.DEATH_SAVE not in spent.chores:
        yield _command(hitpoints.deathsave, one.id)
    if conditions.hindrance(one):
        return
    if regeneration := abilities.regeneration_due(one):
        yield _command(using.use, one.id, name=regeneration.name, targets=(one.id,))
    if one.effects:
        yield from _recoveries(state, one)
    foes = _standing_foes(state, one)
    yield from _from_stat_block(state, one, foes)
    if sheet.block.spellcasting:
        yield from _spells(state, one, foes)
    granted = () if spent.bonus else budget.granted_bonus_actions(sheet)
    for action in _STANDARD:
        if not spent.action:
            yield _command(action, one.id)
        if action.name in granted:
            yield _command(action, one.id, as_bonus=True)


def between_turns(state: State, one: Fighter) -> list[Command]:
    """The lair and legendary actions that it could take as this turn ends."""
    due = [(using.lair, each) for each in interludes.lair_due(state, one)]
    due += [(using.legendary, each) for each in interludes.legendary_due(state, one)]
    foes = _standing_foes(state, one) if due and not one.waiting else []
    return [
        _command(verb, one.id, name=each.name, targets=targets)
        for verb, each in due
        for targets in _aims(state, one, each, foes)
    ]


def choices(state: State) -> Choices | None:
    if state.active is None:
        return None
    one = state[state.active]
    if one.sheet.finished and all(other.sheet.finished for other in state.lineup()):
        return None
    return Choices(one.id, [*_on_own_turn(state, one), _NEXT])
