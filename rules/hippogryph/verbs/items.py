"""`use`: a feature, or an item from the loot. That a healing potion clears physical stress is a house reading."""

from collections.abc import Sequence

from attrs import frozen

from rules.core import loot
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.events import PublicEvent, Voice
from rules.core.features import answers
from rules.core.features.query import Rule
from rules.core.language.kinds import Several
from rules.core.verbs import verb
from rules.hippogryph.mechanics import rolls, turns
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


def _use_feature(play: HippogryphPlay, rules: Sequence[Rule], targets: Sequence[Id]) -> None:
    def act() -> None:
        turns.spend_action(play)
        answers.unleash(play, rules, targets)

    contest = play.state.scene.open_roll
    for opening, effort in rolls.doubts(play.state, contest) if contest else ():
        if contest and opening.is_meant(play.actor.id, rules[0].name, targets):
            rolls.vouch(play, contest, opening, effort)
            return
    answers.use(play, rules, targets, act)


@verb("use", "Use a feature, or an item from the loot. A healing potion clears physical stress.", cost=ACTION)
def use(play: HippogryphPlay, what: answers.Usable, target: Several = ()) -> None:
    actor = play.actor
    if rules := answers.rules_named(play, what):
        _use_feature(play, rules, target)
        return
    if len(target) > 1:
        raise NotUnderstood("An item is used on one character")
    if not (found := loot.find(play.state, actor.id, what)):
        raise NotUnderstood(f'{actor.name} has no "{what}": loot gives it')
    turns.spend_action(play)
    patient = target[0] if target else actor.id
    turns.require_present(play, patient)
    name = loot.use(play, *found)
    play.emit(ItemUsed(actor.id, name, patient if loot.heals(name) else None))
