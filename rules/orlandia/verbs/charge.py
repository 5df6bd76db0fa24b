"""The charge, and the blows that can stop one."""

from rules.core import zones
from rules.core.decision import last_test
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import Remarked
from rules.core.field import Route
from rules.core.language.kinds import Number, Who
from rules.orlandia.mechanics.armour import CHARGING, adopt
from rules.orlandia.mechanics.attack import Aim, require_target, roll_off, strike
from rules.orlandia.mechanics.budget import Acted, action, spend, spend_normal
from rules.orlandia.mechanics.conditions import PINNED, grant_on, inability, speed_of
from rules.orlandia.mechanics.damage import Damage
from rules.orlandia.mechanics.holds import held_by, let_go_of_all
from rules.orlandia.mechanics.weapons import AttackName, at_hand, wielded
from rules.orlandia.mechanics.words import CANNOT_ATTACK
from rules.orlandia.state import EXTENDED, NO_COST, Attack, Fighter, OrlandiaPlay
from rules.orlandia.verbs.delay import DelayEnded, go_next
from rules.orlandia.verbs.movement import RUN, Feet, hampered_by, held_back, route_feet, set_off, walk

CHARGE_DAMAGE = ("charge", 2)


@action("charge", EXTENDED, "Run 1x to 2x your move and attack: +2 damage, and your AC is -4.", key="g")
def charge(
    play: OrlandiaPlay,
    target: Who,
    feet: Feet | None = None,
    total: Number | None = None,
    damage: Damage | None = None,
    *,
    by: Who | None = None,
    no_reach: bool = False,
    with_: AttackName = "",
    flank: bool = False,
    rear: bool = False,
    mod: Number = 0,
) -> None:
    speed = speed_of(play.state, play.actor)
    route = _run_up(play, play.actor, play[target])
    across = route_feet(play.state, route)
    feet = max(feet or 0, across) if play.actor.zone and play[target].zone else feet or speed
    actor = spend(play, "charges", f"{feet} ft, AC {CHARGING.melee:+}", target=target, feet=feet)
    require_target(play, actor, target)
    if hamper := hampered_by(play.state, actor):
        play.forbid(f"{actor.name} cannot charge {hamper}")
    if why := held_back(play.state, actor):
        play.forbid(f"No charge: {actor.name} {why}")
    if not 0 < speed <= feet <= RUN * speed:
        play.forbid(f"A charge covers one to two times normal movement: {speed} to {RUN * speed} ft for {actor.name}")
    set_off(play, actor)
    walk(play, actor, route)
    weapon = wielded(play, actor, with_, melee=True)
    adopt(play, actor.id, CHARGING)

    stopped = by is not None and _delayer_strikes(play, play[by], actor.id)
    if stopped or (not no_reach and _reach_strikes(play, play[target], actor.id)):
        play.emit(Acted(actor.id, NO_COST, deed="is stopped short, and makes no attack"))
        play.result = {**(last_test(play.events, None) or {}), "outcome": "stopped"}
        return
    strike(play, actor, target, weapon, Aim(flank, rear, mod, total, damage), extra_damage=(CHARGE_DAMAGE,))


def _run_up(play: OrlandiaPlay, one: Fighter, target: Fighter) -> Route:
    """The zones that a charge enters."""
    if not zones.apart(one, target):
        return ()
    route = zones.require_route(play.state, one, target.zone)
    if rough := next((name for name in route if play.state.field[name].difficult), None):
        play.forbid(f"{one.name} cannot charge into {rough}, which is difficult")
    return route


def _can_meet_charge(play: OrlandiaPlay, one: Fighter) -> bool:
    return bool(play.state.scene.budget(one.id).normal) and not inability(one) and not grant_on(one, CANNOT_ATTACK)


def reach_weapon(one: Fighter) -> Attack | None:
    return next((attack for attack in at_hand(one) if attack.reach), None)


def _meet_charge(play: OrlandiaPlay, one: Fighter, charger: Id, weapon: Attack | None) -> bool:
    spend_normal(play, one.id, "meets the charge of", charger)
    let_go_of_all(play, one.id, PINNED)
    return strike(play, one, charger, weapon)


def _reach_strikes(play: OrlandiaPlay, one: Fighter, charger: Id) -> bool:
    if (weapon := reach_weapon(one)) is None:
        return False
    if not _can_meet_charge(play, one) or held_by(play.state, one.id, PINNED):
        play.emit(Remarked(f"{one.name} has reach, but no Normal action to meet the charge with"))
        return False
    return _meet_charge(play, one, charger, weapon)


def _delayer_strikes(play: OrlandiaPlay, one: Fighter, charger: Id) -> bool:
    if one.id == charger:
        raise NotUnderstood("by= names a delayer who tries to stop the charge, and not the charger")
    if one.id not in play.state.scene.delaying:
        play.forbid(f"Only a delayer can interrupt a charge, and {one.name} is not delaying")
    if not _can_meet_charge(play, one):
        play.forbid(f"{one.name} has no Normal action to meet the charge with")
    weapon = reach_weapon(one) or next(iter(at_hand(one)), None) or wielded(play, one)
    if roll_off(play, one.id, charger):
        play.emit(DelayEnded(one.id))
        return _meet_charge(play, one, charger, weapon)
    go_next(play, one.id)
    return False
