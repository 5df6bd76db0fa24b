"""Like monsters who act together: they share a turn, and their targets are dealt out among them."""

from collections.abc import Sequence

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import AnyEncounter, Id
from rules.core.events import Event
from rules.core.zones import apart


@frozen
class TurnShared(Event):
    """A monster takes its turn along with the one who is up, so `next` will not stop at it."""

    tag = "turn-shared"
    who: Id

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, acted=state.acted | {self.who}, sharing=(*state.sharing, self.who))


@frozen
class SharedTurnEnded(Event):
    tag = "shared-turn-ended"

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, sharing=())


def dealt_target(state: AnyEncounter, by: Id, targets: Sequence[Id], seat: int) -> Id:
    """Blows go round the targets in turn, passing over those who are down, and those in other zones if it can."""
    if len(targets) == 1:
        return targets[0]
    standing = [who for who in targets if state[who].sheet.status == "up"]
    near = [who for who in standing if not apart(state[by], state[who])]
    open_to_attack = near or standing or [who for who in targets if not state[who].sheet.finished] or targets
    return open_to_attack[seat % len(open_to_attack)]
