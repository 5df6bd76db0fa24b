"""What zones mean for attacks: reach, range, engagement, and who is given an opportunity attack."""

from collections.abc import Iterable

from attrs import frozen

from rules.core import engagement, zones
from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.events import Event
from rules.londolon.mechanics import condition_rules
from rules.londolon.statblock import Attack
from rules.londolon.state import Fighter, LondolonPlay, State


@frozen
class RunUpSpent(Event):
    """Only the first attack after entering a zone has the run behind it."""

    tag = "run-up-spent"
    who: Id

    def apply(self, state: State) -> State:
        return changed(state, trails={**state.trails, self.who: changed(zones.trail_of(state, self.who), run_up=False)})


def _floats(attack: Attack) -> bool:
    """Whether it is a melee attack that a spell makes away from its caster, as Spiritual Weapon does."""
    return attack.spell and bool(attack.range) and not attack.ranged


def objection(state: State, one: Fighter, name: str, attack: Attack, target: Fighter, *, ranged: bool) -> str:
    """Why the attack cannot be made from here, or nothing."""
    if not zones.apart(one, target):
        return ""
    if not (ranged or _floats(attack)):
        return f"{name} is a melee attack, and needs the same zone: {zones.whereabouts(one, target)}"
    return range_objection(state, one, name, attack.range[-1] if attack.range else None, target.zone)


def range_objection(state: State, one: Fighter, name: str, feet: int | None, zone: str) -> str:
    """Why something with this range cannot be aimed into a zone, or nothing. An unknown range is the GM's to judge."""
    if feet is None or not (one.zone and zone):
        return ""
    steps = state.field.steps[one.zone].get(zone)
    if steps is None:
        return f"No way leads from {one.zone} to {zone}, so the range is not known"
    away = steps * zones.STEP_FEET.number(state)
    reach = f"reaches {feet} feet" if feet else "needs the same zone"
    return f"{name} {reach}, and {zone} is {away} feet from {one.zone}" if away > feet else ""


def hindrances(state: State, one: Fighter, attack: Attack, target: Fighter) -> list[str]:
    """The reasons for disadvantage on a ranged attack."""
    found = []
    if attack.range and (zones.feet_between(state, one, target) or 0) > attack.range[0]:
        found.append("long range")
    if any(not condition_rules.incapacity(foe) for foe in engagement.foes_in_melee(state, one)):
        found.append("a foe within 5 feet")
    return found


def close_in(play: LondolonPlay, one: Fighter, name: str, attack: Attack, target: Fighter, *, ranged: bool) -> None:
    """Refuse an attack that does not reach. One made hand to hand engages the two, if both have been placed."""
    # The blow that was offered as the target left is struck as if it were still there.
    is_parting = play.command.arguments.get("opportunity") and one.id in zones.trail_of(play.state, target.id).provoked
    if not is_parting and (why := objection(play.state, one, name, attack, target, ranged=ranged)):
        play.forbid(why)
    if target.zone and not (ranged or _floats(attack)):
        engagement.engage(play, one, target)


def part_the_fallen(play: LondolonPlay) -> None:
    for who, others in play.state.engaged.items():
        if others and not (play[who].zone and engagement.can_engage(play[who])):
            engagement.part(play, who)


def threatening(state: State, mover: Fighter, route: Iterable[str]) -> list[list[Fighter]]:
    """For each step of a route, the foes that it leaves behind: those engaged, and all in a zone that is crossed."""
    left = zones.trail_of(state, mover.id).left
    here, came_from, found = mover.zone, left[-1] if left else None, list[list[Fighter]]()
    for zone in route:
        crossing = came_from not in (None, zone)
        engaged = () if found else state.engaged.get(mover.id, ())
        foes = (foe for foe in state.opponents(mover) if foe.zone == here)
        found.append([foe for foe in foes if crossing or foe.id in engaged])
        came_from, here = here, zone
    return found
