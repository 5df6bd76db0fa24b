"""What solo play needs to know about Orlandia."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.language.names import reference
from rules.core.solo_rules import MOST_CAUGHT, SoloRules
from rules.core.views import Offer
from rules.orlandia.autopilot.options import repertoire
from rules.orlandia.autopilot.scoring import Matchup, staying_power
from rules.orlandia.state import Fighter, OrlandiaSheet, Scene, State

# Called shots deeper than this are not weighed.
_DEEPEST = 20


def _called_shots(state: State, one: Fighter, foe: Fighter) -> dict[int, float]:
    """By the penalty taken, the damage to expect."""
    arms, matchup = repertoire(one), Matchup(state, one, foe)
    if (weapon := arms.melee or arms.missile) is None:
        return {}
    depths = range(1, min(one.sheet.base_to_hit(hero=one.hero), _DEEPEST) + 1)
    blows = {depth: matchup.blow(weapon, -depth, 2 * depth) for depth in depths}
    return {depth: chance * damage for depth, (chance, damage, _) in blows.items()}


class OrlandiaSolo(SoloRules[OrlandiaSheet, Scene]):
    def endurance(self, one: Fighter) -> float:
        return staying_power(one)

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        best = max((Matchup(state, one, foe).each_round(), *_called_shots(state, one, foe).values()))
        return (best,) * MOST_CAUGHT

    def toughened(self, sheet: OrlandiaSheet, factor: float) -> OrlandiaSheet:
        hp = max(1, round((sheet.max_hp or 1) * factor))
        return changed(sheet, hp=hp, max_hp=hp)

    def maneuvers(self, state: State, one: Fighter, foe: Fighter) -> Sequence[Offer]:
        target, shots = reference(state, foe), _called_shots(state, one, foe)
        depth = max(shots, key=shots.__getitem__, default=1)
        return [
            Offer("t", f"called shot −{depth}", f"called-shot {target} {depth}"),
            Offer("g", "charge", f"charge {target}"),
            Offer("s", "two weapons", f"two-weapon {target}"),
            Offer("e", "grapple", f"grapple {target}"),
            Offer("i", "overbear", f"overbear {target}"),
        ]
