"""Taking combatants out of one fight, so that they can be put into another."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rules.core.copying import changed
from rules.core.dice_sources import SeededDice
from rules.core.encounter import AnyCombatant, AnyEncounter, Effect, Expiry, Id
from rules.core.play import AnyPlay, Play
from rules.core.verbs import Command

if TYPE_CHECKING:
    from rules.core.system import AnySystem


def offstage(system: "AnySystem", state: AnyEncounter) -> AnyPlay:
    """A play whose events go nowhere, for asking the system what it would do."""
    play = Play(system, state, SeededDice(""))
    play.command = Command(system.verbs["set"])
    return play


def plain_name(combatant: AnyCombatant) -> str:
    """Its name, without any number that the fight gave it."""
    return combatant.kind if combatant.name == f"{combatant.kind} {combatant.number}" else combatant.name


def packed(system: "AnySystem", state: AnyEncounter, going: Sequence[Id]) -> tuple[AnyCombatant, ...]:
    """These combatants with ids from 1, and no tie to anyone else. Heroes are as they stand, and the rest fresh."""
    play = offstage(system, state)
    new_ids = {who: number for number, who in enumerate(going, 1) if state[who].hero}
    for who in state.combatants:
        if new_ids and who not in new_ids:
            system.leave(play, who)
    return tuple(_packed(play, play[who], number, new_ids) for number, who in enumerate(going, 1))


def _packed(play: AnyPlay, one: AnyCombatant, number: int, new_ids: Mapping[Id, Id]) -> AnyCombatant:
    sheet_format, name = play.system.sheet_format(), one.name if one.hero else plain_name(one)
    one = changed(one, id=number, tag="", name=name, kind=name, number=1, initiative=None, waiting="", zone="")
    if not one.hero:
        return changed(one, sheet=sheet_format.rested(one.sheet), effects=())
    lasting = [effect for effect in one.effects if _lasts(effect, new_ids)]
    effects = tuple(_moved(effect, new_ids, -play.state.round) for effect in lasting)
    return changed(one, sheet=sheet_format.carried(one.sheet, new_ids), effects=effects)


def _lasts(effect: Effect, new_ids: Mapping[Id, Id]) -> bool:
    hangs_on_a_stranger = effect.source is not None and effect.source not in new_ids and bool(effect.tie)
    return not hangs_on_a_stranger and not (effect.expiry and effect.expiry.brief)


def _moved(effect: Effect, new_ids: Mapping[Id, Id], rounds: int) -> Effect:
    expiry = effect.expiry and Expiry(max(1, effect.expiry.round + rounds))
    return changed(effect, expiry=expiry, source=None if effect.source is None else new_ids.get(effect.source))


def unpacked(play: AnyPlay, members: Sequence[AnyCombatant], first_id: Id) -> list[AnyCombatant]:
    """Packed combatants, made ready to be enlisted with ids from `first_id`."""
    new_ids = {one.id: who for who, one in enumerate(members, first_id)}
    # The round under way counts as the first of those that an effect has left.
    rounds, sheet_format = max(0, play.state.round - 1), play.system.sheet_format()
    return [
        changed(
            one,
            sheet=sheet_format.carried(one.sheet, new_ids),
            effects=tuple(_moved(effect, new_ids, rounds) for effect in one.effects if _lasts(effect, new_ids)),
        )
        for one in members
    ]
