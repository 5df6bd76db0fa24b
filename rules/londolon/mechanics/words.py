"""Londolon's words of the effects language. Its outcomes are in `outcomes`, since they need the other rules."""

from collections.abc import Iterator
from operator import attrgetter

from rules.core import zones
from rules.core.body import ABILITIES, SIZES, body_health
from rules.core.encounter import Feature
from rules.core.features import query, triggers
from rules.core.features.query import Case
from rules.core.features.standard import standard_words
from rules.londolon import data
from rules.londolon.statblock import CONDITIONS, CREATURE_TYPES, DAMAGE_TYPES, QUALITIES, SKILLS, Ability
from rules.londolon.state import Fighter


def creature_type(one: Fighter) -> str:
    """One whose type is not known is taken for a humanoid."""
    return one.sheet.block.type or "humanoid"


def _features_in(abilities: tuple[Ability, ...]) -> Iterator[Feature]:
    return (Feature(each.name, each.does, each.section == "trait" and not each.cue) for each in abilities if each.does)


WORDS = standard_words(
    DAMAGE_TYPES, (*CONDITIONS, "surprised"), lambda one: body_health(one.sheet).share, creature_type
)
WORDS.conditions = data.load("conditions")["conditions"]
WORDS.catalogues.append(lambda: data.load("conditions")["named"])
WORDS.innate_part, WORDS.innate = attrgetter("block.abilities"), _features_in
WORDS.lists |= {"ABILITY": ABILITIES, "CREATURE": CREATURE_TYPES, "SIZE": SIZES}

WORDS.subject("attack", "attack rolls")
WORDS.subject("attacked", "attacks against it", passive=True)
WORDS.subject("damage", "damage")
WORDS.subject("saves", "saves", passive=True)
WORDS.subject("checks", "checks")
WORDS.subject("initiative", "initiative")
WORDS.subject("ac", "AC", rolled=False, passive=True)
WORDS.subject("speed", "speed", rolled=False)
WORDS.subject("maximum", "hit point maximum", rolled=False)

WORDS.kind("distance", ("melee", "ranged"))
WORDS.kind("means", ("weapon", "spell"))
WORDS.kind("ability", ABILITIES)
WORDS.kind("skill", SKILLS)
WORDS.kind("quality", QUALITIES)
WORDS.kind("save", ("death", "concentration"))
WORDS.kind("result", ("critical",))
WORDS.kind("lean", ("advantage", "disadvantage"))
WORDS.kind("occasion", ("opportunity",))

WORDS.moment(triggers.ON_USE, "when used")
ON_FAILED_SAVE = WORDS.moment("on failed save", "when the target fails the save")
ON_MADE_SAVE = WORDS.moment("on made save", "when the target makes the save")
ON_ATTACK = WORDS.moment("on attack", "when it attacks")
ON_MISS = WORDS.moment("on miss", "when it misses")
ON_CAST = WORDS.moment("on cast", "when it casts a spell")
ON_KILL = WORDS.moment("on kill", "when it drops a creature to 0")
ON_DEATH = WORDS.moment("on death", "when it dies", passive=True)
WHEN_MISSED = WORDS.moment("when missed", "when it is missed", passive=True)
WHEN_FAILING = WORDS.moment("when failing a save", "when it fails a save", passive=True)
FIGHT_START = WORDS.moment("fight start", "as a fight starts")
AFTER_REST = WORDS.moment("after rest", "after a rest")
WORDS.kind("rest", ("short", "long"))

CANNOT_ACT = WORDS.grant("cannot act", "cannot act or react", plain=True)
CANNOT_MOVE = WORDS.grant("cannot move", "cannot move", plain=True)
CANNOT_REACT = WORDS.grant("cannot react", "takes no reactions", plain=True)
CANNOT_HEAL = WORDS.grant("cannot heal", "regains no hit points", plain=True)
CANNOT_ATTACK_SOURCE = WORDS.grant("cannot attack source", "cannot attack its source", plain=True)
LOSES_TURN = WORDS.grant("loses its turn", "can take no action or reaction", plain=True)
EXPOSED = WORDS.grant("exposed", "melee hits on it are critical", plain=True)
UNPROVOKING = WORDS.grant("draws no opportunity attacks", "draws no opportunity attacks", plain=True)
MAGIC_WEAPONS = WORDS.grant("magic weapons", "its weapon attacks are magical", plain=True)
CRITICAL_ON = WORDS.grant("critical on N", "hits critically on a roll of {0} or more")
EVASION = WORDS.grant("evasion", "takes no damage on a Dex save for half, and half on a failure")
ABSORB = WORDS.grant("absorb HARM…", "is healed by {0} damage")
LINGERS = WORDS.grant("lingers at 0 hp", "falls at 0 hit points, but does not die")

for _ability in ABILITIES:
    WORDS.quantities[_ability] = lambda case, ability=_ability: int(case.owner.sheet.modifier(ability))
WORDS.quantities["prof"] = lambda case: int(case.owner.sheet.block.proficiency)


def is_incapacitated(one: Fighter) -> bool:
    return one.sheet.status != "up" or bool(query.grant_on(WORDS, one, CANNOT_ACT))


def _able_allies(case: Case, target: Fighter) -> list[Fighter]:
    one, everyone = case.occasion.one, case.state.combatants.values()
    others = (each for each in everyone if each.side == one.side and each.id not in (one.id, target.id))
    return [each for each in others if each.fighting and not is_incapacitated(each)]


@WORDS.fact("ally beside WHO", "an ally is beside {0}", guess=lambda case, target: True)
def _ally_beside(case: Case, target: Fighter) -> bool | None:
    near = {zones.within(case.state, ally.id, target.id, 5) for ally in _able_allies(case, target)}
    return True if True in near else None if None in near else False


@WORDS.fact(
    "run-up", "it had a run-up", guess=lambda case: case.state.round == 1 and len(case.owner.sheet.spent.strikes) < 2
)
def _run_up(case: Case) -> bool | None:
    return zones.ran_up(case.state, case.occasion.one.id)


WORDS.fact("WHO incapacitated", "{0} is incapacitated")(lambda case, one: is_incapacitated(one))
WORDS.fact("WHO immobile", "{0} is unable to move")(lambda case, one: bool(query.grant_on(WORDS, one, CANNOT_MOVE)))
WORDS.fact("WHO SIZE or smaller", "{0} is {1} or smaller")(
    lambda case, one, size: SIZES.index(one.sheet.size) <= SIZES.index(size)
)
WORDS.fact("WHO hp at most N", "{0} has at most {1} hit points")(
    lambda case, one, most: None if one.sheet.hp is None else one.sheet.hp <= most
)
WORDS.fact("against NAME", "it is against being {0}")(lambda case, name: f"against {name}" in case.occasion.kinds)
