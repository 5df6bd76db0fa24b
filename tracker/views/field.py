"""The field as plain data: its zones in drawing order, and who is in each."""

from collections.abc import Callable

from attrs import frozen

from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.engagement import engaged_with
from rules.core.field import Field


@frozen
class Member:
    name: str
    # Empty for the players, since a gap in the tags would give a hidden creature away.
    tag: str
    side: str
    standing: bool
    is_up: bool
    # By name.
    engaged: tuple[str, ...]


@frozen
class ZoneView:
    name: str
    next: tuple[str, ...]
    difficult: bool
    feature: str
    members: tuple[Member, ...]


def field_view(state: AnyEncounter) -> tuple[ZoneView, ...]:
    """For the GM."""
    return _view(state, state.active, lambda one: True, lambda one: one.tag, str)


def public_field(state: AnyEncounter, up: Id | None, is_secret: Callable[[str], bool]) -> tuple[ZoneView, ...]:
    return _view(state, up, lambda one: one.seen, lambda one: "", lambda text: "" if is_secret(text) else text)


def _view(
    state: AnyEncounter,
    up: Id | None,
    shown: Callable[[AnyCombatant], bool],
    tag: Callable[[AnyCombatant], str],
    told: Callable[[str], str],
) -> tuple[ZoneView, ...]:
    field = state.field
    members: dict[str, list[Member]] = {zone.name: [] for zone in field.zones}
    for one in state.present() if field else ():
        if one.zone and shown(one) and (one.side == PARTY or not one.sheet.finished):
            engaged = tuple(other.name for other in engaged_with(state, one.id) if shown(other))
            standing = one.sheet.status == "up"
            members[one.zone].append(Member(one.name, tag(one), one.side, standing, one.id == up, engaged))
    return tuple(
        ZoneView(name, field.neighbours[name], field[name].difficult, told(field[name].feature), tuple(members[name]))
        for name in _drawing_order(field)
    )


def _drawing_order(field: Field) -> list[str]:
    """The order given, except that a zone follows one that it is next to where it can."""
    left, order = [zone.name for zone in field.zones], list[str]()
    while left:
        following = next((name for name in left if order and name in field.neighbours[order[-1]]), left[0])
        left.remove(following)
        order.append(following)
    return order
