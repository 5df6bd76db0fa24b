"""The grants and facts of the effects language that spells have most use for."""

from rules.core import effects
from rules.core.features import query
from rules.core.features.query import Case, Occasion
from rules.londolon.mechanics.words import WORDS, creature_type
from rules.londolon.statblock import CONDITIONS
from rules.londolon.state import Fighter

CURSE, DISEASE, DRAIN = "curse", "disease", "drain"
WORDS.lists |= {"SENSE": ("blindsight", "truesight"), "AILMENT": (*CONDITIONS, CURSE, DISEASE, DRAIN)}
WORDS.kind("intent", ("hostile",))
WORDS.kind("circle", ("cantrip",))
WORDS.kind(
    "school",
    ("abjuration", "conjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "transmutation"),
)
DAMAGE_AGAINST = "damage against"
WORDS.subject(DAMAGE_AGAINST, "damage dealt to it", passive=True)
WORDS.quantities["own_speed"] = lambda case: int(case.occasion.one.sheet.speed)

NO_ACTION = WORDS.grant("takes no action", "takes no action", plain=True)
NO_BONUS_ACTION = WORDS.grant("takes no bonus action", "takes no bonus action", plain=True)
ACTION_OR_BONUS = WORDS.grant("action or bonus action", "takes an action or a bonus action, not both", plain=True)
ONE_ATTACK = WORDS.grant("one attack a turn", "makes one attack a turn", plain=True)
EXTRA_ACTION = WORDS.grant(
    "extra action", "has an extra action, for one attack, Dash, Disengage, Hide or Use an Object", plain=True
)
QUICK_DASH = WORDS.grant("dashes as a bonus action", "can Dash as a bonus action", plain=True)
CANNOT_ATTACK = WORDS.grant("cannot attack", "cannot attack", plain=True)
CANNOT_CAST = WORDS.grant("cannot cast", "cannot cast spells", plain=True)
CANNOT_SPEAK = WORDS.grant("cannot speak", "cannot speak, as most spells need", plain=True)
CANNOT_STAND = WORDS.grant("cannot stand", "cannot stand up", plain=True)
SEES_INVISIBLE = WORDS.grant("sees invisible", "sees the invisible", plain=True)
REVEALED = WORDS.grant("revealed", "gains nothing from being invisible", plain=True)
HEALS_THE_MOST = WORDS.grant("heals the most", "regains all that a healing spell could give", plain=True)
COUNTS_AS = WORDS.grant("counts as AILMENT", "it is a {0}", plain=True)
STOPS = WORDS.grant("stops NAME", "{0} does nothing to it")
SHUTS_OUT = WORDS.grant("shuts out spells up to N", "spells of level {0} or lower, in any slot, do nothing to it")
GUARDED = WORDS.grant("attackers must save ABILITY AMOUNT", "to attack it takes a DC {1} {0} save")
DUPLICATES = WORDS.grant("duplicates N", "has {0} duplicates that draw attacks")

_OTHERWORLDLY = frozenset(("celestial", "elemental", "fey", "fiend", "undead"))


@WORDS.fact("WHO immune to ILL", "{0} is immune to {1}")
def _is_immune(case: Case, one: Fighter, ill: str) -> bool:
    block = one.sheet.block
    printed = ill in block.condition_immunities or any(ill in each.types for each in block.immunities)
    is_asking = case.rule.clause.key == effects.IMMUNE
    granted = () if is_asking else query.granted(WORDS, Occasion(case.state, one), effects.IMMUNE)
    return printed or any(ill in ills for _, (ills,) in granted)


@WORDS.fact("WHO sees WHO", "{0} sees {1}")
def _sees(case: Case, one: Fighter, other: Fighter) -> bool:
    is_shown = query.grant_on(WORDS, one, SEES_INVISIBLE) or query.grant_on(WORDS, other, REVEALED)
    return not one.has("blinded") and (bool(is_shown) or not other.has("invisible"))


@WORDS.fact("fighting WHO", "it is fighting {0}")
def _is_fighting(case: Case, other: Fighter) -> bool:
    return bool(case.state.round) and other.side != case.occasion.one.side


WORDS.fact("told NAME", "{0}", guess=lambda case, what: False)(lambda case, what: None)
WORDS.fact("rolled at most N", "the roll is at most {0}")(lambda case, most: case.occasion.amount <= most)
WORDS.fact("WHO dead", "{0} is dead")(lambda case, one: one.sheet.finished)
WORDS.fact("placed", "zones show where it is")(lambda case: bool(case.occasion.one.zone and case.owner.zone))
WORDS.fact("WHO against WHO", "{0} is against {1}")(lambda case, one, other: one.side != other.side)
WORDS.fact("WHO with SENSE", "{0} has {1}")(lambda case, one, sense: sense in one.sheet.block.senses.lower())
WORDS.fact("WHO ABILITY at most N", "{0} has {1} of at most {2}")(
    lambda case, one, ability, most: one.sheet.score(ability) <= most
)
WORDS.fact("WHO otherworldly", "{0} is a celestial, an elemental, a fey, a fiend or undead")(
    lambda case, one: not _OTHERWORLDLY.isdisjoint(creature_type(one).split())
)
WORDS.fact("WHO has trait NAME", "{0} has the trait {1}")(
    lambda case, one, name: any(each.name.lower() == name for each in one.sheet.block.abilities)
)
