"""What zones mean for attacks: reach, range, engagement, and who is given an opportunity attack."""

from collections.abc import Iterable

from rules.core import engagement, zones
from rules.core.encounter import Id
from rules.londolon.mechanics import condition_rules
from rules.londolon.statblock import Attack
from rules.londolon.state import Fighter, LondolonPlay, State


def objection(state: State, one: Fighter, name: str, attack: Attack, target: Fighter, *, ranged: bool) -> str:
    """Why the attack cannot be made from here, or nothing."""
    if not zones.apart(one, target):
        return ""
    if not ranged:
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


def close_with(play: LondolonPlay, who: Id, target: Id) -> None:
    """Engagement is kept only for those who have been placed."""
    if play[who].zone and play[target].zone:
        engagement.engage(play, play[who], play[target])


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
