"""What solo play needs to know about Hippogryph."""

from collections.abc import Sequence

from rules.core.copying import changed
from rules.core.language.names import reference
from rules.core.solo_rules import MOST_CAUGHT, SoloRules
from rules.core.text import quote
from rules.core.views import Offer
from rules.hippogryph.autopilot import options, scoring
from rules.hippogryph.autopilot.choices import AUTO_DIFFICULTY
from rules.hippogryph.mechanics.damage import Scale, capacity
from rules.hippogryph.state import TRACKS, Boxes, Fighter, HippogryphSheet, Scene, State

# What a hero point is worth, in stress.
_HERO_POINT = 1.0


class HippogryphSolo(SoloRules[HippogryphSheet, Scene]):
    def endurance(self, one: Fighter) -> float:
        return 1 + capacity(one.sheet, "physical") + _HERO_POINT * one.sheet.hero_points

    def harm(self, state: State, one: Fighter, foe: Fighter, rounds: int) -> Sequence[float]:
        """Mental stress counts as the physical stress that would go as far towards taking the foe out."""
        scale, room = Scale.of(state), {track: 1 + capacity(foe.sheet, track) for track in TRACKS}
        best = max(
            scoring.of_attack(scale, one.sheet, each, foe.sheet) * room["physical"] / room[each.track]
            for each in options.attacks(one.sheet)
        )
        return (best,) * MOST_CAUGHT

    def toughened(self, sheet: HippogryphSheet, factor: float) -> HippogryphSheet:
        physical, mental = (Boxes(max(1, round((sheet.boxes(each).size + 1) * factor) - 1)) for each in TRACKS)
        return changed(sheet, physical=physical, mental=mental)

    def maneuvers(self, state: State, one: Fighter, foe: Fighter) -> Sequence[Offer]:
        name, using = options.ploy(one.sheet)
        roll = f"using={quote(','.join(using))} difficulty={AUTO_DIFFICULTY.of(state)}"
        return [Offer("g", name, f"advantage {quote(name)} on={reference(state, one)} {roll}")]
