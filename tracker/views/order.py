"""Everyone in a fight, in the order that the screens list them."""

from rules.core.encounter import AnyCombatant, AnyEncounter


def listing(state: AnyEncounter) -> list[AnyCombatant]:
    """Everyone, as the Initiative pane lists them: the order, then objects, then those who wait."""
    lineup = state.lineup()
    if len(lineup) == len(state.combatants):
        return lineup
    placed = {one.id for one in lineup}
    rest = [one for one in state.combatants.values() if one.id not in placed]
    return [*lineup, *sorted(rest, key=lambda one: one.waiting)]
