"""Orlandia's words of the effects language. Its outcomes are in `outcomes`, since they need the other rules."""

from rules.core.body import ABILITIES, body_health
from rules.core.features import triggers
from rules.core.features.standard import standard_words
from rules.orlandia import data
from rules.orlandia.options import HELPLESS_BONUS, PRONE_BONUS, STUNNED_BONUS
from rules.orlandia.state import DAMAGE_TYPES, TYPES

_CONDITIONS = data.load("conditions")

WORDS = standard_words(
    (*DAMAGE_TYPES, "force"),
    (*_CONDITIONS["conditions"], *_CONDITIONS["named"], "poisoned", "drained"),
    lambda one: body_health(one.sheet).share,
    # One whose type is not known is taken for a humanoid.
    lambda one: one.sheet.type or "humanoid",
)
WORDS.conditions = _CONDITIONS["conditions"]
WORDS.catalogues.append(lambda: _CONDITIONS["named"])
WORDS.lists |= {"ABILITY": ABILITIES, "CREATURE": TYPES}

WORDS.subject("attack", "attack rolls")
WORDS.subject("attacked", "attacks against it", passive=True)
WORDS.subject("damage", "damage")
WORDS.subject("saves", "saves", passive=True)
WORDS.subject("checks", "checks")
WORDS.subject("initiative", "initiative")
WORDS.subject("ac", "AC", rolled=False, passive=True)
WORDS.subject("speed", "speed", rolled=False)

WORDS.kind("distance", ("melee", "ranged"))
WORDS.kind("means", ("weapon", "spell"))
WORDS.kind("ability", ABILITIES)
WORDS.kind("quality", ("magical", "silvered"))

WORDS.moment(triggers.ON_USE, "when used")

CANNOT_ACT = WORDS.grant("cannot act", "cannot act", plain=True)
CANNOT_ATTACK = WORDS.grant("cannot attack", "cannot attack", plain=True)
CANNOT_MOVE = WORDS.grant("cannot move", "cannot move", plain=True)
CANNOT_RUN = WORDS.grant("cannot run", "cannot charge or run", plain=True)
CANNOT_HEAL = WORDS.grant("cannot heal", "regains no hit points", plain=True)
HELD_FAST = WORDS.grant("held fast", "can only speak", plain=True)
HELPLESS = WORDS.grant("helpless", "open to a coup de grace", plain=True)
OUT_OF_THE_FIGHT = WORDS.grant("out of the fight", "out of the fight, as if unconscious", plain=True)
# Only the best counts.
EXPOSED = WORDS.grant("exposed AMOUNT", "+{0} to be hit", plain=True)

# Of a power or a spell.
PER_DAY = WORDS.grant("per day N", "{0} a day", plain=True)
TARGETS = WORDS.grant("targets N", "on up to {0}", plain=True)
AREA = WORDS.grant("area N", "on an area, which holds about {0}", plain=True)
TOUCH = WORDS.grant("touch", "by touch", plain=True)

HOUSE_FIGURES = {each.name.replace("-", "_"): each for each in (PRONE_BONUS, STUNNED_BONUS, HELPLESS_BONUS)}
for _word, _option in HOUSE_FIGURES.items():
    WORDS.quantities[_word] = lambda case, option=_option: option.number(case.state)
for _ability in ABILITIES:
    WORDS.quantities[_ability] = lambda case, ability=_ability: int(case.owner.sheet.modifier(ability))
WORDS.quantities["level"] = lambda case: int(case.owner.sheet.rank)

WORDS.fact("WHO level at most N", "{0} has at most {1} levels or hit dice")(
    lambda case, one, most: one.sheet.rank <= most
)
