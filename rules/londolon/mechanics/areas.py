"""What zones mean for spells and abilities: their range, and whom an area catches."""

from collections.abc import Sequence

from rules.core.encounter import Id
from rules.core.events import Remarked
from rules.core.field import Occupants
from rules.core.language.kinds import whole
from rules.core.options import Option
from rules.londolon.mechanics import reach
from rules.londolon.statblock import Area
from rules.londolon.state import Fighter, LondolonPlay, State

FILLING_RADIUS = Option("zone-radius", "15", whole(0, 1000), "The radius of an area that fills a zone.", house=True)
FILLING_LENGTH = Option(
    "zone-length", "30", whole(0, 1000), "The length of a cone, line or cube that fills a zone.", house=True
)


_FEW = 8


def fills_a_zone(state: State, area: Area | None) -> bool:
    return area is not None and area.feet >= (FILLING_RADIUS if area.round else FILLING_LENGTH).number(state)


def furthest(feet: int | None, area: Area | None) -> int | None:
    """How far away a zone may be. With no range of its own, an area reaches as far as it extends."""
    return area.feet if area and feet is None else feet


def caught(user: Fighter, feet: int | None, area: Area, present: Sequence[Fighter]) -> list[Fighter]:
    """Friends too, unless the user picks. An area that spreads from the user spares it."""
    if area.chosen:
        return [one for one in present if one.side != user.side]
    return [one for one in present if one.id != user.id or feet is not None]


def _roll_call(user: Fighter, victims: Sequence[Fighter]) -> str:
    friends_first = sorted(victims, key=lambda one: one.side != user.side)
    return ", ".join(one.name + " (same side)" * (one.side == user.side) for one in friends_first)


def aim(
    play: LondolonPlay, name: str, feet: int | None, area: Area | None, targets: Sequence[Id], *, kindly: bool = False
) -> tuple[Id, ...]:
    """The targets of the actor's spell or ability, once range and any zone that was named have had their say."""
    state, user = play.state, play.actor
    if not state.field:
        return tuple(targets)
    most = furthest(feet, area)
    if isinstance(targets, Occupants):
        if (area or feet is not None) and not fills_a_zone(state, area):
            play.forbid(f"{name} does not fill a zone, so name whom it catches in {targets.zone}")
        if why := reach.range_objection(state, user, name, most, targets.zone):
            play.forbid(why)
        present = [play[who] for who in targets]
        if kindly:
            return tuple(one.id for one in present if one.side == user.side)
        victims = caught(user, feet, area, present) if area else present
        # The line that follows cuts a long list short, and a friend in the blast must not be missed.
        if len(victims) > _FEW or any(one.side == user.side for one in victims):
            play.emit(Remarked(f"In {targets.zone}: {_roll_call(user, victims)}"))
        return tuple(one.id for one in victims)
    if area and feet is not None:
        most = feet + area.feet
    for zone in dict.fromkeys(play[who].zone for who in targets):
        if why := reach.range_objection(state, user, name, most, zone):
            play.forbid(why)
    return tuple(targets)
