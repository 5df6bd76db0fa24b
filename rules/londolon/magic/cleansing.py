"""The outcome that ends one spell on a creature, with no check."""

from rules.core import effects
from rules.core.events import Remarked
from rules.core.features.triggers import Firing
from rules.londolon.mechanics.words import WORDS


@WORDS.outcome("lose a spell", "is freed of the latest spell on it, a foe's before a friend's")
def lose_a_spell(firing: Firing) -> None:
    one, state = firing.one, firing.state
    held = [effect for effect in reversed(one.effects) if effect.spell and effect.listed]
    if not held:
        firing.play.emit(Remarked(f"There is no spell on {one.name}"))
        return
    first = min(held, key=lambda effect: effect.source is not None and state[effect.source].side == one.side)
    for effect in held:
        if (effect.spell, effect.source) == (first.spell, first.source):
            effects.lift_effect(firing.play, one.id, effect)
