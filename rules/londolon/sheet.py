"""What Londolon knows about a combatant."""

from attrs import field, frozen

from rules.core.body import Body
from rules.londolon.statblock import StatBlock


@frozen(slots=False, kw_only=True)
class LondolonSheet(Body):
    """Every field but the body's and `block` defaults to a rested creature with nothing spent."""

    block: StatBlock = field(factory=StatBlock)
