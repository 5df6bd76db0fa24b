"""Armour class with its modifiers from actions and conditions."""

from attrs import frozen

from rules.core.dice import Bonus, sum_of
from rules.core.effects import EffectImposed, until_round_ends, until_turn
from rules.core.encounter import Effect, Id
from rules.orlandia.state import Fighter, OrlandiaPlay


@frozen
class Stance:
    """A change to AC. It is kept as an unlisted effect of the same name."""

    name: str
    melee: int
    ranged: int
    # Otherwise it lasts until the start of the actor's next turn.
    ends_with_round: bool = False


CHARGING = Stance("charging", -4, -4)
RUNNING = Stance("running", -2, 0)
SPRINTING = Stance("sprinting", -4, 2)
RETREATING = Stance("retreating", -2, -2, ends_with_round=True)
OVERBEARING = Stance("overbearing", -2, -2)
EVADING = Stance("evading", 4, 4)
STANCES = {each.name: each for each in (CHARGING, RUNNING, SPRINTING, RETREATING, OVERBEARING, EVADING)}


def adopt(play: OrlandiaPlay, who: Id, stance: Stance, against: Id | None = None) -> None:
    """Take a stance, towards everyone or `against` one opponent."""
    expiry = until_round_ends(play.state) if stance.ends_with_round else until_turn(play.state, who, "start")
    play.emit(EffectImposed(who, Effect(stance.name, expiry, against, listed=False)))


def stances(one: Fighter) -> list[tuple[Stance, Id | None]]:
    """Each stance that a combatant is in, with the one opponent that it counts against, if there is one."""
    return [(STANCES[each.name], each.source) for each in one.effects if not each.listed and each.name in STANCES]


def shifts(one: Fighter, *, ranged: bool, attacker: Id | None = None) -> list[Bonus]:
    if not one.effects:
        return []
    counting = (stance for stance, against in stances(one) if against in (None, attacker))
    return [(stance.name, amount) for stance in counting if (amount := stance.ranged if ranged else stance.melee)]


def armour_class(one: Fighter, *, ranged: bool) -> int | None:
    """Against anyone that it is not evading."""
    return None if one.sheet.ac is None else one.sheet.ac + sum_of(shifts(one, ranged=ranged))
