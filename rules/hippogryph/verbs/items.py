"""`use`: an item from the loot. That a healing potion clears physical stress is a house reading."""

from attrs import frozen

from rules.core import loot
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.language.kinds import Who
from rules.core.verbs import verb
from rules.hippogryph.mechanics import turns
from rules.hippogryph.state import Boxes, HippogryphPlay, State
from rules.hippogryph.verbs.actions import ACTION


@frozen
class ItemUsed(PublicEvent):
    tag = "item-used"
    who: Id
    item: str
    healed: Id | None = None

    def apply(self, state: State) -> State:
        if self.healed is None:
            return state
        sheet = state[self.healed].sheet
        return state.with_sheet(self.healed, sheet.with_boxes("physical", Boxes(sheet.physical.size)))

    def tell(self, voice: Voice) -> str:
        healing = "" if self.healed is None else f", and {voice.name(self.healed)}'s physical stress is gone"
        return f"{voice.name(self.who)} uses {self.item}{healing}"


@verb("use", "Use an item from the loot. A healing potion clears physical stress.", cost=ACTION)
def use(play: HippogryphPlay, what: loot.Carried, target: Who | None = None) -> None:
    actor = play.actor
    if not (found := loot.find(play.state, actor.id, what)):
        raise NotUnderstood(f'{actor.name} has no "{what}": loot gives it')
    turns.spend_action(play)
    patient = actor.id if target is None else target
    turns.require_present(play, patient)
    name = loot.use(play, *found)
    play.emit(ItemUsed(actor.id, name, patient if loot.heals(name) else None))
