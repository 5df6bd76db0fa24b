"""What Orlandia tracks about a fight, apart from each creature's own numbers."""

from collections.abc import Mapping

from attrs import field, frozen

from rules.core.copying import changed
from rules.core.encounter import Combatant, Encounter, Id
from rules.core.events import Event
from rules.core.play import Play
from rules.orlandia.sheet import UP, Stats

FREE, SIMPLE, NORMAL, EXTENDED = COSTS = ("free", "simple", "normal", "extended")
NO_COST = "none"
FREE_ACTIONS = 2


@frozen(slots=False)
class Budget:
    """What one combatant has left this round. An Extended action is the Normal and the Simple one together."""

    normal: int = 1
    simple: int = 1
    free: int = FREE_ACTIONS
    moved: int = 0
    # The strikes of a routine that are paid for and still to come, as places in the list of attacks.
    routine: tuple[int, ...] = ()

    @property
    def extended(self) -> int:
        return min(self.normal, self.simple)

    def allows(self, cost: str) -> bool:
        return cost == NO_COST or bool(getattr(self, cost))

    def after(self, cost: str, feet: int = 0) -> "Budget":
        return changed(
            self,
            normal=0 if cost in (NORMAL, EXTENDED) else self.normal,
            simple=0 if cost in (SIMPLE, EXTENDED) else self.simple,
            free=max(0, self.free - (cost == FREE)),
            moved=self.moved + feet,
        )


_UNSPENT = Budget()


@frozen(slots=False)
class Scene:
    """Only `engaged` outlasts a round."""

    # Each combatant's opponents in melee. It is kept the same in both directions.
    engaged: Mapping[Id, frozenset[Id]] = field(factory=dict)
    budgets: Mapping[Id, Budget] = field(factory=dict)
    delaying: tuple[Id, ...] = ()
    # Those who go before anyone else: delayers who have stepped back in, and whoever they interrupted.
    resuming: tuple[Id, ...] = ()
    # Like monsters who have acted along with whoever is up.
    sharing: tuple[Id, ...] = ()

    def budget(self, who: Id) -> Budget:
        return self.budgets.get(who, _UNSPENT)


Fighter = Combatant[Stats]
Fight = Encounter[Stats, Scene]
FightPlay = Play[Stats, Scene]


def standing_foes(state: Fight, of: Fighter) -> list[Fighter]:
    return [foe for foe in state.opponents(of) if foe.sheet.status == UP]


@frozen
class SceneCleared(Event):
    tag = "scene-cleared"

    def apply(self, state: Fight) -> Fight:
        return changed(state, scene=Scene())
