"""Unarmed attacks: pummel and overbear."""

from rules.core.body import SIZES
from rules.core.dice import Bonus, parse_dice
from rules.core.effects import EffectImposed, until_round_ends
from rules.core.encounter import Effect, Id
from rules.core.language.kinds import Number, Who
from rules.orlandia.armour import OVERBEARING, adopt
from rules.orlandia.budget import action, spend
from rules.orlandia.conditions import PRONE
from rules.orlandia.harm import Damage
from rules.orlandia.scene import NORMAL, Fighter, FightPlay
from rules.orlandia.strikes import Aim, require_target, roll_to_hit, skill, wound
from rules.orlandia.weapons import SUBDUAL

# The AC for grappling and overbearing, before size and the rest.
WRESTLING_AC = 15
AC_PER_SIZE = 2
# In sizes larger than the attacker.
TOO_BIG_TO_OVERBEAR = 2
# Ties a prone condition to an overbear, from which nobody can stand.
OVERBORNE = "overborne"

PUMMEL_DICE = dict(zip(SIZES, map(parse_dice, ("1", "1", "1d2", "1d4", "1d8", "1d10", "1d12")), strict=True))
OVERBEAR_DICE = parse_dice("1d2")


def sizes_larger(one: Fighter, than: Fighter) -> int:
    return SIZES.index(one.sheet.size) - SIZES.index(than.sheet.size)


def size_bonus(defender: Fighter, attacker: Fighter) -> Bonus:
    return "size", AC_PER_SIZE * sizes_larger(defender, attacker)


def is_overborne(one: Fighter) -> bool:
    return any(effect.tie == OVERBORNE for effect in one.effects)


def deal_pummel_damage(play: FightPlay, actor: Fighter, target: Id, aim: Aim) -> None:
    strength = ("Str", actor.sheet.modifier("str"))
    wound(play, actor.id, target, PUMMEL_DICE[actor.sheet.size], (strength,), SUBDUAL, aim)


@action("pummel", NORMAL, "An unarmed attack, for subdual damage by your size, plus Str.")
def pummel(
    play: FightPlay,
    target: Who,
    total: Number | None = None,
    damage: Damage | None = None,
    *,
    no_bth: bool = False,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    actor = spend(play)
    require_target(play, actor, target)
    aim = Aim(flank, rear, mod, total, damage)
    if roll_to_hit(play, actor, target, "pummel", skill(actor, bth=not no_bth), aim):
        deal_pummel_damage(play, actor, target, aim)


@action("overbear", NORMAL, "Attack AC 15 + size to knock prone for 1-2 subdual. Your AC is -2.")
def overbear(
    play: FightPlay,
    target: Who,
    total: Number | None = None,
    damage: Damage | None = None,
    *,
    no_bth: bool = False,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    actor = spend(play)
    victim = require_target(play, actor, target)
    if sizes_larger(victim, actor) >= TOO_BIG_TO_OVERBEAR:
        play.forbid(f"Nobody can overbear a foe two sizes larger, and {victim.name} is {victim.sheet.size}")
    adopt(play, actor.id, OVERBEARING)
    aim, formula = Aim(flank, rear, mod, total, damage), (WRESTLING_AC, (size_bonus(victim, actor),))
    if roll_to_hit(play, actor, target, "overbear", skill(actor, bth=not no_bth), aim, formula=formula):
        wound(play, actor.id, target, OVERBEAR_DICE, (), SUBDUAL, aim)
        play.emit(EffectImposed(target, Effect(PRONE, until_round_ends(play.state), tie=OVERBORNE)))
