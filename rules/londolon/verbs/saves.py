"""`save`: calling for saving throws."""

from typing import Annotated

from rules.core.body import ABILITIES, ABILITY
from rules.core.copying import changed
from rules.core.errors import NotUnderstood
from rules.core.features.verbs import Condition, Rounds
from rules.core.language.kinds import Kind, Number, Scope, Several, whole
from rules.core.text import fold
from rules.core.verbs import verb
from rules.londolon.arguments import DamageType, Difficulty, Points
from rules.londolon.magic import resolve, srd_spells
from rules.londolon.magic.spell import Spell
from rules.londolon.mechanics import d20
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.hit_record import forget_blows
from rules.londolon.mechanics.saves import call_for_saves
from rules.londolon.statblock import Damage, Inflicted, Save
from rules.londolon.state import LondolonPlay, LondolonSheet


def _spells_with_saves() -> list[str]:
    return [name for name, spell in srd_spells.likeliest_first().items() if spell.save]


def _read_ability_or_spell(text: str, scope: Scope) -> str:
    try:
        return str(ABILITY.read(text, scope))
    except NotUnderstood:
        if fold(text) not in _spells_with_saves():
            raise
        return fold(text)


AbilityOrSpell = Annotated[
    str,
    Kind(
        "ABILITY",
        _read_ability_or_spell,
        lambda scope: [*ABILITIES, *_spells_with_saves()],
        lambda text, scope: fold(text) in _spells_with_saves(),
    ),
]


def _against_spell(spell: Spell, level: int | None, said: Save) -> Save:
    """For a spell with no caster, as from a wand or a trap. What the GM has said comes first."""
    own = spell.save_against(LondolonSheet(), level or spell.level or 0, said.dc)
    damage = tuple(changed(part, type=part.type or "".join(spell.types[:1])) for part in said.damage)
    return changed(own, damage=damage or own.damage, half=said.half or own.half, inflicts=said.inflicts or own.inflicts)


@verb("save", "Call for saves, by ability or by spell: save C,D fireball 15.", key="s", on_selection=True)
def save(
    play: LondolonPlay,
    targets: Several,
    ability: AbilityOrSpell,
    dc: Difficulty,
    damage: Points | None = None,
    type_: DamageType = "",
    *,
    level: Annotated[int, whole(1, 9)] | None = None,
    half: bool = False,
    magical: bool = False,
    adv: bool = False,
    dis: bool = False,
    mod: Number = 0,
    total: Number | None = None,
    condition: Condition = "",
    rounds: Rounds | None = None,
    repeat: bool = False,
) -> None:
    spell = None if ability in ABILITIES else srd_spells.find(ability).as_cast(level or 0)
    if level and (spell is None or level < (spell.level or 0)):
        raise NotUnderstood("level= is for a spell, at its own level or higher")
    if (half or type_) and damage is None and spell is None:
        raise NotUnderstood("The damage is missing, as in save C,D dex 15 8d6 fire half")
    if (rounds or repeat) and not condition:
        raise NotUnderstood("rounds= and repeat need condition=NAME")
    if total is not None and len(targets) > 1:
        raise NotUnderstood("total= is one creature's roll: give each its own save, or the faces after @")
    forget_blows(play)
    parts = () if damage is None else (Damage(damage, type_),)
    inflicts = (Inflicted(condition, rounds, repeat_save=repeat),) if condition else ()
    called = Save(ability, dc, parts, half, inflicts)
    if spell:
        called = _against_spell(spell, level, called)
    qualities = ("magical",) if magical or spell else ()
    options = AttackOptions(roll=d20.Circumstances(adv, dis, mod, total), qualities=qualities)
    if spell:
        slot, caster = level or spell.level or 0, None if play.named is None else play.actor
        resolve.save_against_uncast(play, caster, spell, slot, called, targets, options)
    else:
        call_for_saves(play, play.named, called, targets, options)
