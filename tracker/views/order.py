"""Everyone in a fight, in the order that the screens list them, and the keys that pick each."""

from rules.core.encounter import AnyCombatant, AnyEncounter

# Capitals in a row are several combatants, so a tag of two letters needs a key before it.
LONG_TAG = "'"


def keys_for_tag(tag: str) -> str:
    return tag if len(tag) == 1 else LONG_TAG + tag


def listing(state: AnyEncounter) -> list[AnyCombatant]:
    """Everyone, as the Initiative pane lists them: the order, then objects, then those who wait."""
    lineup = state.lineup()
    if len(lineup) == len(state.combatants):
        return lineup
    placed = {one.id for one in lineup}
    rest = [one for one in state.combatants.values() if one.id not in placed]
    return [*lineup, *sorted(rest, key=lambda one: one.waiting)]
