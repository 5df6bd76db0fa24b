"""Using an item from the loot, which `use` falls back on."""

from collections.abc import Sequence

from rules.core import loot
from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.language.completion import ranked
from rules.londolon.mechanics import amounts, healing
from rules.londolon.state import LondolonPlay
from rules.londolon.verbs.actions import take

# By a word in the potion's name.
_POTIONS = {"supreme": "10d4+20", "superior": "8d4+8", "greater": "4d4+4", "": "2d4+2"}


def use_item(play: LondolonPlay, name: str, targets: Sequence[Id]) -> bool:
    """Whether the name meant an item. An ability that it also fits comes first."""
    one = play.actor
    if ranked(name, (each.name for each in one.sheet.block.abilities)):
        return False
    if not (found := loot.find(play.state, one.id, name)):
        return False
    if len(targets) > 1:
        raise NotUnderstood("An item is used on one creature at a time")
    take(play, "use-object", detail=loot.use(play, *found))
    if dice := loot.healing_of(found[0], _POTIONS):
        (patient,) = healing.healable(play, targets or (one.id,))
        healing.restore(play, patient, amounts.roll_amount(play, one.id, dice, "healing"))
    return True
