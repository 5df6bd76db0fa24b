"""How two states of an encounter differ, in words for the GM."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from attrs import frozen

from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.text import shorten
from rules.core.views import Span, Tone

if TYPE_CHECKING:
    from rules.core.system import AnySystem


@frozen
class Difference:
    """`who` is None for what belongs to the whole table, such as the turn."""

    who: Id | None
    subject: str
    changes: tuple[Span, ...]

    def __str__(self) -> str:
        return f"{self.subject}: {', '.join(text for text, _ in self.changes)}"


def differences(
    system: "AnySystem", before: AnyEncounter, after: AnyEncounter, same: Mapping[Id, Id] | None = None
) -> Iterator[Difference]:
    """Combatants first, then the turn. `same` gives the id in `after` of each one in `before`, if they can differ."""
    became = {who: who for who in before.combatants} if same is None else same
    was = {became[who]: one for who, one in before.combatants.items() if who in became}
    for who, new in after.combatants.items():
        if (old := was.get(who)) is None:
            yield Difference(who, new.name, (("added", "good"),))
        elif old is not new:
            # Harm moves several of a system's fields at once, and the figures of health say it in fewer words.
            health = _health(system, old, new) or _fields(
                system.combatant_fields(before, old), system.combatant_fields(after, new)
            )
            if changes := (*health, *_standing(old, new)):
                yield Difference(who, new.name, changes)
    for who, old in before.combatants.items():
        if became.get(who) not in after.combatants:
            yield Difference(None, old.name, (("gone", "dim"),))
    if before.round != after.round:
        yield Difference(None, "Round", (_arrow(before.round or None, after.round or None),))
    if (None if before.active is None else became.get(before.active, 0)) != after.active:
        yield Difference(None, "Turn", (_arrow(_up(before), _up(after)),))


def _up(state: AnyEncounter) -> str:
    return "nobody" if state.active is None else state[state.active].name


def _arrow(old: object, new: object, label: str = "", tone: Tone = "plain") -> Span:
    return f"{label} {_word(old)} → {_word(new)}".lstrip(), tone


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    return "none" if value in (None, "") else shorten(str(value))


def _health(system: "AnySystem", old: AnyCombatant, new: AnyCombatant) -> list[Span]:
    had, has = system.health(old), system.health(new)
    if had.figures == has.figures:
        return []
    return [_arrow(had.figures, has.figures, tone="good" if (has.share or 0) > (had.share or 0) else "bad")]


def _fields(old: Mapping[str, Any], new: Mapping[str, Any], label: str = "") -> list[Span]:
    changes: list[Span] = []
    for name in {**old, **new}:
        had, has, words = old.get(name), new.get(name), name.replace("_", " ")
        if isinstance(had, Mapping) and isinstance(has, Mapping):
            changes += _fields(had, has, words)
        elif had != has:
            changes.append(_arrow(had, has, f"{label} {words}".removeprefix("budget"), "dim"))
    return changes


def _standing(old: AnyCombatant, new: AnyCombatant) -> Iterator[Span]:
    if old.name != new.name:
        yield f"was {old.name}", "plain"
    if old.sheet.status != new.sheet.status:
        yield _arrow(old.sheet.status, new.sheet.status, tone="good" if new.sheet.status == "up" else "bad")
    if old.side != new.side:
        yield _arrow(old.side, new.side)
    if old.zone != new.zone:
        yield _arrow(old.zone, new.zone, "zone")
    if old.seen != new.seen:
        yield "in view" if new.seen else "out of view", "plain"
    yield from ((f"+{name}", "warn") for name in new.conditions if name not in old.conditions)
    yield from ((f"−{name}", "good") for name in old.conditions if name not in new.conditions)
