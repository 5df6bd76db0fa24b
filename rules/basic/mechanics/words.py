"""Basic's words of the effects language. Its outcomes are in `outcomes`, since they need the other rules."""

from rules.core.body import ABILITIES, body_health
from rules.core.features import triggers
from rules.core.features.standard import USUAL_DAMAGE_TYPES, standard_words

CONDITIONS = ("blinded", "frightened", "grappled", "poisoned", "prone", "stunned")

WORDS = standard_words(USUAL_DAMAGE_TYPES, CONDITIONS, lambda one: body_health(one.sheet).share)
WORDS.lists["ABILITY"] = ABILITIES
# They are only names here, with no rules.
WORDS.conditions = dict.fromkeys(CONDITIONS, "")

WORDS.subject("attack", "attack rolls")
WORDS.subject("attacked", "attacks against it", passive=True)
WORDS.subject("damage", "damage")
WORDS.subject("saves", "saves", passive=True)
WORDS.subject("initiative", "initiative")
WORDS.subject("ac", "AC", rolled=False, passive=True)
WORDS.subject("speed", "speed", rolled=False)

WORDS.kind("distance", ("melee", "ranged"))
WORDS.kind("means", ("weapon",))
WORDS.kind("ability", ABILITIES)

WORDS.moment(triggers.ON_USE, "when used")
