"""The options that fit Basic to a game's dice."""

from rules.core.language.kinds import DICE, one_of
from rules.core.options import Option

ATTACK_DICE = Option("attack-dice", "1d20", DICE, "What an attack rolls, before its bonus.")
INITIATIVE_DICE = Option("initiative-dice", "1d20", DICE, "What initiative rolls, before its bonus.")
INITIATIVE = Option("initiative", "once", one_of("once", "every-round"), "How often initiative is rolled.")
