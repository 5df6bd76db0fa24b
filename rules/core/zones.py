"""Optional places, and how far apart two combatants are."""

from rules.core.encounter import AnyEncounter, Id


def within(state: AnyEncounter, one: Id, other: Id, feet: int) -> bool | None:
    """Whether the two are this near, or None if the tracker cannot know."""
    return True if one == other else None
