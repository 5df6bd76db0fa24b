"""Whom the autopilot can aim at when there are zones, and which zone is worth an area."""

from collections.abc import Callable, Iterator, Sequence

from rules.core import zones
from rules.core.encounter import Id
from rules.core.field import occupants_of
from rules.londolon.autopilot.options import Candidate, Targets
from rules.londolon.mechanics import areas, reach, resources
from rules.londolon.state import Fighter, State

# What is left of a throw's worth at disadvantage.
_HINDERED = 0.55


def reaches(state: State, one: Fighter, candidate: Candidate, target: Fighter) -> bool:
    if not zones.apart(one, target):
        return True
    if (attack := candidate.attack) and not candidate.spell:
        # It never throws its last spear.
        spare = not attack.melee or resources.ammo_left(state, one, candidate.name) not in (0, 1)
        return attack.ranged and spare and not reach.objection(state, one, "", attack, target, ranged=True)
    feet = areas.furthest(candidate.range, candidate.area) or 0
    return not reach.range_objection(state, one, "", feet, target.zone)


def _weight(state: State, one: Fighter, candidate: Candidate, target: Fighter) -> float:
    """A weapon that can be thrown is scored as if it were kept in hand, so this allows for the throw."""
    attack = candidate.attack
    if not (attack and attack.melee and attack.ranged and zones.apart(one, target)):
        return 1
    if state.engaged.get(one.id):
        return 0
    return _HINDERED if reach.hindrances(state, one, attack, target) else 1


def ways_to_aim(
    state: State, one: Fighter, candidate: Candidate, worth_to: dict[Id, float], harms: Callable[[Fighter], float]
) -> Iterator[tuple[Targets, float]]:
    """Sets of targets, each with its worth. A zone is passed over if it holds a friend whom the area `harms`."""
    worths = {
        who: worth * _weight(state, one, candidate, state[who])
        for who, worth in worth_to.items()
        if reaches(state, one, candidate, state[who])
    }
    ranked = sorted((who for who in worths if worths[who]), key=lambda who: -worths[who])
    area = None if candidate.kindly else candidate.area
    for zone in dict.fromkeys(state[who].zone if area else "" for who in ranked):
        there = [who for who in ranked if not area or state[who].zone == zone]
        if area and zone and areas.fills_a_zone(state, area):
            present = [each for each in state.present() if each.zone == zone and not each.sheet.finished]
            if not _any_friend(one, areas.caught(one, candidate.range, area, present), harms):
                yield occupants_of(zone, [each.id for each in present]), sum(worths[who] for who in there)
        else:
            yield tuple(chosen := there[: candidate.aim.most]), sum(worths[who] for who in chosen)


def _any_friend(one: Fighter, caught: Sequence[Fighter], harms: Callable[[Fighter], float]) -> bool:
    return any(each.side == one.side and (not each.fighting or harms(each)) for each in caught)
