"""`save`: calling for saving throws."""

from rules.core.body import AbilityName
from rules.core.errors import NotUnderstood
from rules.core.features.verbs import Condition, Rounds
from rules.core.language.kinds import Number, Several
from rules.core.verbs import verb
from rules.londolon.arguments import DamageType, Difficulty, Points
from rules.londolon.mechanics import d20
from rules.londolon.mechanics.d20 import AttackOptions
from rules.londolon.mechanics.damage import forget_blows
from rules.londolon.mechanics.saves import call_for_saves
from rules.londolon.statblock import Damage, Inflicted, Save
from rules.londolon.state import LondolonPlay


@verb("save", "Call for saving throws. Damage is rolled once, and each saves against it.", key="s", on_selection=True)
def save(
    play: LondolonPlay,
    targets: Several,
    ability: AbilityName,
    dc: Difficulty,
    damage: Points | None = None,
    type_: DamageType = "",
    *,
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
    if (half or type_) and damage is None:
        raise NotUnderstood("The damage is missing, as in save C,D dex 15 8d6 fire half")
    if (rounds or repeat) and not condition:
        raise NotUnderstood("rounds= and repeat need condition=NAME")
    if total is not None and len(targets) > 1:
        raise NotUnderstood("total= is one creature's roll: give each its own save, or the faces after @")
    forget_blows(play)
    parts = () if damage is None else (Damage(damage, type_),)
    inflicts = (Inflicted(condition, rounds, repeat_save=repeat),) if condition else ()
    options = AttackOptions(roll=d20.Circumstances(adv, dis, mod, total), qualities=("magical",) if magical else ())
    call_for_saves(play, play.named, Save(ability, dc, parts, half, inflicts), targets, options)
