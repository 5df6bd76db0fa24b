"""The state with its secrets taken out. A system's views and refusals cannot leak what they are never given."""

from rules.core.copying import changed
from rules.core.encounter import PARTY, AnyCombatant, AnyEncounter, Id
from rules.core.system import AnySystem
from tracker.views.public import without_secrets

_UNSEEN = "someone"


def masked(system: AnySystem, state: AnyEncounter, up: Id | None) -> AnyEncounter:
    """Foes have blank sheets, the unseen are nameless and gone, and the turn is with whoever is shown as `up`."""
    blank = system.blank_sheet(hero=False)

    def mask(one: AnyCombatant) -> AnyCombatant:
        one = without_secrets(one)
        if not one.seen:
            return changed(one, name=_UNSEEN, kind=_UNSEEN, tag="?", sheet=blank, effects=())
        if one.side == PARTY:
            return one
        return changed(one, sheet=changed(blank, status=one.sheet.status))

    everyone = {who: mask(one) for who, one in (*state.departed.items(), *state.combatants.items())}
    here = {who: everyone.pop(who) for who, one in state.combatants.items() if one.seen}
    return changed(state, combatants=here, departed=everyone, active=up, sharing=(), rooms={}, definitions={})


def untagged(state: AnyEncounter) -> AnyEncounter:
    """Names in place of tags, since a gap among the tags would show that someone is hidden."""
    return changed(state, combatants={who: changed(one, tag=one.name) for who, one in state.combatants.items()})
