"""The moments, grants and facts that monsters' traits need. Their outcomes are in `trait_outcomes` and `stacks`."""

from rules.core import zones
from rules.core.encounter import OBJECT, Effect, Id
from rules.core.features import query
from rules.core.features.clauses import Grant
from rules.core.features.query import Case
from rules.londolon.mechanics.words import WORDS, is_incapacitated
from rules.londolon.state import Fighter, State

SOURCE_TURN_START = WORDS.moment("source turn start", "as its source's turn starts")
SOURCE_DIES = WORDS.moment("source dies", "when its source dies")
ON_DAMAGE = WORDS.moment("on damage", "when it deals damage")
WHEN_HEALED = WORDS.moment("when healed", "when it is healed", passive=True)
WHEN_SUBJECTED = WORDS.moment("when subjected", "when it is dealt damage, immune or not", passive=True)
WHEN_DISPELLED = WORDS.moment("when dispelled", "when Dispel Magic targets it", passive=True)

SPELL_PROOF = WORDS.grant("unaffected by spells up to N", "is unaffected by spells of level {0} or lower")
AIMED_PROOF = WORDS.grant("unaffected by aimed spells", "is unaffected by ranged spell attacks, lines and missiles")
SLEEPLESS = WORDS.grant("cannot be put to sleep", "cannot be put to sleep by magic", plain=True)
IMMUTABLE = WORDS.grant("cannot change form", "cannot be made to change form", plain=True)
SHAPECHANGER = WORDS.grant("is a shapechanger", "is a shapechanger", plain=True)
NO_TEMP = WORDS.grant("cannot gain temp", "gains no temporary hit points", plain=True)
OUT_OF_REACH = WORDS.grant("out of reach", "can neither reach nor be reached by any but its source", plain=True)
ESCAPABLE = WORDS.grant("can be escaped", "escape ends it", plain=True)
ALWAYS_HITS = WORDS.grant("always hits", "its attacks hit", active=True)
ALWAYS_CRITICAL = WORDS.grant("always critical", "its hits are critical", active=True)
OTHER_DAMAGE = WORDS.grant("deals its other damage", "deals the other damage that the attack lists", active=True)
IDLE = WORDS.grant("is not set off", "does not set in as a turn starts", active=True)
HALF_TO_SOURCE = WORDS.grant("passes half to source", "passes half of any damage to its source")
HALF_TO_HELD = WORDS.grant("passes half to the held", "passes half of any damage to one that it holds")
REACTIONS = WORDS.grant("has AMOUNT reactions", "has {0} reactions a round")
REACTS_EVERY_TURN = WORDS.grant("reacts every turn", "has a reaction on every turn", plain=True)
BONUS_ATTACK = WORDS.grant("bonus attack", "can attack as a bonus action", plain=True)
LEGENDARY_RESISTANCE = WORDS.grant("legendary resistance", "can turn a failed save into a success", plain=True)
CARRIES = WORDS.grant("carries N NAME", "has {0} of {1}", plain=True)

# Each is so while the creature has a condition of that name, less any "in". Otherwise only the table knows.
WORDS.lists["SITUATION"] = (
    *("in sunlight", "in bright light", "in running water", "underwater", "in object form"),
    *("wielding metal", "in metal armor"),
)


@WORDS.fact(
    "WHO SITUATION", "{0} is {1}", guess=lambda case, one, situation: one.hero and situation == "wielding metal"
)
def _is_in(case: Case, one: Fighter, situation: str) -> bool | None:
    return one.has(situation.removeprefix("in ")) or None


@WORDS.fact("ally within N", "an ally is within {0} feet", guess=lambda case, feet: True)
def _ally_within(case: Case, feet: int) -> bool | None:
    one = case.occasion.one
    allies = (each for each in case.state.combatants.values() if each.side == one.side and each.id != one.id)
    near = {zones.within(case.state, one.id, ally.id, feet) for ally in allies if ally.fighting}
    return True if True in near else None if None in near else False


@WORDS.fact("last turn", "this is about to run out")
def _is_last_turn(case: Case) -> bool:
    expiry = case.rule.effect and case.rule.effect.expiry
    return bool(expiry and expiry.round <= case.state.round)


WORDS.fact("first round", "it is the first round")(lambda case: case.state.round == 1)
WORDS.fact("WHO down", "{0} is at 0 hit points")(lambda case, one: one.sheet.status != "up")
WORDS.fact("WHO an object", "{0} is an object")(lambda case, one: one.side == OBJECT)
WORDS.fact("WHO yet to act", "{0} has yet to act")(
    lambda case, one: one.id not in case.state.acted and not case.state.is_up(one.id)
)
WORDS.fact("with NAME", "it is with {0}")(lambda case, name: weapon_kind(name) in case.occasion.kinds)
WORDS.fact("felled [by TYPE]", "the hit's [{0} ]damage dropped the target to 0")(
    lambda case, damage_type: felled_kind(damage_type or "") in case.occasion.kinds
)


def weapon_kind(name: str) -> str:
    """Prose says "a claw attack" of Claws, so only the first word counts, in the singular."""
    return f"with {name.lower().partition(' ')[0].removesuffix('s')}"


def felled_kind(damage_type: str) -> str:
    return f"felled {damage_type}"


def _confinements(one: Fighter) -> list[tuple[str, Id | None]]:
    rules = query.index_of(WORDS, one).get(OUT_OF_REACH, ()) if one.effects else ()
    return [(rule.name, rule.effect.source) for rule in rules if rule.effect]


def what_parts(one: Fighter, other: Fighter) -> str:
    """Why neither can reach the other, or nothing. Two on another plane can, as can two in one stomach."""
    if OUT_OF_REACH not in query.index_of(WORDS, one) and OUT_OF_REACH not in query.index_of(WORDS, other):
        return ""
    for inside, outside in ((other, one), (one, other)):
        for name, source in _confinements(inside):
            shared = any(
                theirs == name and (source == by or source == inside.id) for theirs, by in _confinements(outside)
            )
            if source != outside.id and not shared:
                return f"{inside.name} is {name}, and out of {outside.name}'s reach"
    return ""


def bearer_of_half(state: State, one: Fighter) -> Id | None:
    """Who takes half of the damage that is dealt to this creature."""
    index = query.index_of(WORDS, one)
    if HALF_TO_SOURCE not in index and HALF_TO_HELD not in index:
        return None
    occasion = query.Occasion(state, one)
    bearers = [rule.effect.source for rule in query.in_force(WORDS, occasion, HALF_TO_SOURCE) if rule.effect]
    if query.in_force(WORDS, occasion, HALF_TO_HELD) and not is_incapacitated(one):
        held = ((each.id, effect) for each in state.combatants.values() for effect in each.effects)
        bearers += [who for who, effect in held if effect.source == one.id and effect.name in ("grappled", "attached")]
    living = (each.id for each in state.combatants.values() if each.id in bearers and not each.sheet.finished)
    return next((who for who in living if who != one.id), None)


def is_escapable(one: Fighter, effect: Effect) -> bool:
    return any(rule.effect == effect for rule in query.index_of(WORDS, one).get(ESCAPABLE, ()))


def carried(one: Fighter) -> dict[str, int]:
    """The ammunition that it has a fixed number of, by the name of the attack."""
    grants = query.index_of(WORDS, one).get(CARRIES, ())
    counts = [rule.clause.phrase.arguments for rule in grants if isinstance(rule.clause, Grant)]
    return {each.name: most for most, name in counts for each in one.sheet.listed_attacks if each.name.lower() == name}
