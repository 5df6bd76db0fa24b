"""Unarmed attacks: pummel, overbear, and grappling with all that a hold leads to."""

from rules.core.body import SIZES
from rules.core.dice import Bonus, parse_dice
from rules.core.effects import EffectImposed, inflict, until_round_ends
from rules.core.encounter import Effect, Id
from rules.core.errors import NotUnderstood
from rules.core.features import harm
from rules.core.language.kinds import Number, Who
from rules.core.text import either
from rules.orlandia.mechanics.armour import OVERBEARING, adopt
from rules.orlandia.mechanics.attack import UNARMED, Aim, outmuscle, require_target, roll_to_hit, skill, wound
from rules.orlandia.mechanics.budget import action, spend
from rules.orlandia.mechanics.conditions import GRAPPLED, PINNED, PRONE
from rules.orlandia.mechanics.damage import Damage
from rules.orlandia.mechanics.holds import held_by, holders, let_go
from rules.orlandia.options import BREAK_MARGIN
from rules.orlandia.state import EXTENDED, NO_COST, NORMAL, SIMPLE, SUBDUAL, Attack, Fighter, OrlandiaPlay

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


def deal_pummel_damage(play: OrlandiaPlay, actor: Fighter, target: Id, aim: Aim) -> None:
    strength = ("Str", actor.sheet.modifier("str"))
    wound(play, actor.id, target, PUMMEL_DICE[actor.sheet.size], (strength,), SUBDUAL, aim)


@action("pummel", NORMAL, "An unarmed attack, for subdual damage by your size, plus Str.")
def pummel(
    play: OrlandiaPlay,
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
    play: OrlandiaPlay,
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
        inflict(play, target, Effect(PRONE, until_round_ends(play.state), tie=OVERBORNE))


PIN_MARGIN = 10
POUNDS_PER_STRENGTH = 10


def grapple_terms(defender: Fighter, attacker: Fighter) -> tuple[Bonus, ...]:
    """What adds to the AC for a grapple."""
    sheet = defender.sheet
    return ("Str", sheet.modifier("str")), ("Dex", sheet.modifier("dex")), size_bonus(defender, attacker)


def natural_weapon(one: Fighter) -> Attack | None:
    return next((attack for attack in one.sheet.attacks if attack.natural and not attack.ranged), None)


def _victim(play: OrlandiaPlay, target: Id | None, hold: str) -> Fighter:
    """Whom the actor has in this hold. The name may be left out when there is only one."""
    actor = play.actor
    held = held_by(play.state, actor.id, hold)
    if target is None:
        if len(held) == 1:
            return held[0]
        if held:
            raise NotUnderstood(f"Say which: {either(one.name for one in held)}")
        raise NotUnderstood(f"{play.command.verb.name} needs a foe that {actor.name} has {hold}, and there is none")
    if all(one.id != target for one in held):
        play.forbid(
            f"{play.command.verb.name} needs a foe that {actor.name} has {hold}, and {play[target].name} is not"
        )
    return play[target]


@action("grapple", EXTENDED, "Attack AC 15 + Str + Dex + size, to take hold or to escape one.")
def grapple(
    play: OrlandiaPlay,
    target: Who,
    total: Number | None = None,
    *,
    no_bth: bool = False,
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    actor = spend(play)
    victim = require_target(play, actor, target)
    escaping = target in holders(actor, GRAPPLED)
    terms = grapple_terms(victim, actor)
    purpose, aim = "escape" if escaping else "grapple", Aim(flank, rear, mod, total)
    if not roll_to_hit(play, actor, target, purpose, skill(actor, bth=not no_bth), aim, formula=(WRESTLING_AC, terms)):
        return
    if escaping:
        let_go(play, target, actor.id)
    else:
        inflict(play, target, Effect(GRAPPLED, source=actor.id))
        harm.landed(play, actor.id, target, UNARMED)


@action("pin", EXTENDED, "Pin a foe you have grappled: d20 + Str each, won by 10 or more.")
def pin(play: OrlandiaPlay, target: Who | None = None, *, total: Number | None = None) -> None:
    victim = _victim(play, target, GRAPPLED)
    if play.actor.id in holders(victim, PINNED):
        play.forbid(f"{victim.name} is pinned already, and the pin holds with no roll")
    actor = spend(play)
    if outmuscle(play, actor, victim, "pin", PIN_MARGIN, total):
        if actor.id not in holders(victim, GRAPPLED):
            play.emit(EffectImposed(victim.id, Effect(GRAPPLED, source=actor.id)))
        inflict(play, victim.id, Effect(PINNED, source=actor.id))


@action("break-pin", EXTENDED, "Break a pin and the grapple: d20 + Str each, won by 10 or more.")
def break_pin(play: OrlandiaPlay, *, total: Number | None = None) -> None:
    if not (pinners := holders(play.actor, PINNED)):
        raise NotUnderstood(f"Nobody has {play.actor.name} pinned")
    actor = spend(play)
    if outmuscle(play, actor, play[pinners[0]], "break the pin", BREAK_MARGIN.number(play.state), total):
        let_go(play, pinners[0], actor.id)


@action("maintain-pin", NORMAL, "Keep a pin, with no roll. It happens even if you do not type it.")
def maintain_pin(play: OrlandiaPlay, target: Who | None = None) -> None:
    spend(play, "keeps the pin on", target=_victim(play, target, PINNED).id)


@action("injure", SIMPLE, "Deal natural or pummel damage, plus Str, to a foe you have pinned.")
def injure(play: OrlandiaPlay, target: Who | None = None, *, damage: Damage | None = None) -> None:
    victim = _victim(play, target, PINNED)
    actor = spend(play, "injures", target=victim.id)
    aim = Aim(damage=damage)
    if natural := natural_weapon(actor):
        strength = ("Str", actor.sheet.modifier("str"))
        wound(play, actor.id, victim.id, natural.damage, (strength,), natural.damage_type, aim)
    else:
        deal_pummel_damage(play, actor, victim.id, aim)


@action("throw", EXTENDED, "Throw a grappled foe prone: d20 + Str each. It weighs under Str x 10.")
def throw(play: OrlandiaPlay, target: Who | None = None, *, total: Number | None = None) -> None:
    victim = _victim(play, target, GRAPPLED)
    actor = spend(play)
    limit = actor.sheet.score("str") * POUNDS_PER_STRENGTH
    if victim.sheet.weight is not None and victim.sheet.weight >= limit:
        play.forbid(
            f"{actor.name} can throw less than Str x 10, {limit}, and {victim.name} weighs {victim.sheet.weight}"
        )
    if outmuscle(play, actor, victim, "throw", 1, total):
        let_go(play, actor.id, victim.id)
        inflict(play, victim.id, Effect(PRONE))


@action("release", NO_COST, "Let go of a foe you have grappled or pinned.")
def release(play: OrlandiaPlay, target: Who | None = None) -> None:
    victim = _victim(play, target, GRAPPLED)
    let_go(play, spend(play, "lets go of", target=victim.id).id, victim.id)
