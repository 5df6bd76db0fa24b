"""The words of the effects language that every system has."""

from collections.abc import Callable, Collection, Sequence

from rules.core import effects, zones
from rules.core.encounter import AnyCombatant, Effect, Expiry
from rules.core.events import Remarked
from rules.core.features import triggers
from rules.core.features.clauses import Amount, Duration, Nested, Phrase, Test
from rules.core.features.query import Case
from rules.core.features.triggers import Firing
from rules.core.features.vocabulary import Vocabulary

# For a system to give its own meaning, as in `@words.outcome(*TAKE)`.
TAKE = "take AMOUNT [TYPE]", "takes {0} [{1} ]damage"
HEAL = "heal AMOUNT", "heals {0}"
TEMP = "temp AMOUNT", "gains {0} temporary hit points"
SAVE = "save ABILITY AMOUNT or OUTCOMES [else OUTCOMES]", "makes a DC {1} {0} save or {2}[, and otherwise {3}]"
RESIST, VULNERABLE = "resist", "vulnerable"
# For a game that has no list of its own.
USUAL_DAMAGE_TYPES = (
    *("slashing", "piercing", "bludgeoning", "fire", "cold", "acid", "lightning", "thunder"),
    *("poison", "radiant", "necrotic", "psychic", "force"),
)


def standard_words(
    damage_types: Collection[str],
    conditions: Collection[str],
    share_left: Callable[[AnyCombatant], float | None],
    type_of: Callable[[AnyCombatant], str] = lambda one: "",
) -> Vocabulary:
    """A vocabulary for a system to add its subjects to, and its own `TAKE`, `HEAL`, `TEMP` and `SAVE`."""
    words = Vocabulary()
    words.lists |= {
        "TYPE": damage_types,
        "HARM": (*damage_types, "all"),
        "ILL": (*damage_types, "all", *conditions),
        "KIND": words.kinds,
    }
    words.kind("type", damage_types)
    words.quantities |= {
        "dealt": lambda case: case.occasion.amount,
        "half_dealt": lambda case: case.occasion.amount // 2,
    }
    words.moment(triggers.TURN_START, "as its turn starts")
    words.moment(triggers.TURN_END, "as its turn ends")
    words.moment(triggers.ON_HIT, "when it hits")
    words.moment(triggers.WHEN_HIT, "when it is hit", passive=True)
    words.moment(triggers.WHEN_DAMAGED, "when it takes damage", passive=True)
    words.moment(triggers.AT_ZERO, "as it drops to 0", passive=True)
    words.moment(triggers.WHEN_IT_ENDS, "when this ends")
    words.grant(f"{RESIST} HARM…", "resists {0} damage")
    words.grant(f"{VULNERABLE} HARM…", "vulnerable to {0} damage")
    words.grant(f"{effects.IMMUNE} ILL…", "immune to {0}")
    words.grant(f"{effects.ALSO} NAME", "also {0}", plain=True)

    def is_in_state(case: Case, one: AnyCombatant, name: str) -> bool:
        return one.has(name) or name in type_of(one).lower().split()

    def has_at_most(share: float) -> Callable[[Case, AnyCombatant], bool | None]:
        return lambda case, one: None if (left := share_left(one)) is None else left <= share

    words.fact("KIND", "it is {0}")(lambda case, kind: kind in case.occasion.kinds)
    words.fact("WHO STATE", "{0} is {1}")(is_in_state)
    words.fact("WHO has NAME", "{0} has {1}")(lambda case, one, name: one.has(name))
    words.fact("WHO has my NAME", "{0} has its {1}")(_has_mine)
    words.fact("WHO bloodied", "{0} is bloodied")(has_at_most(0.5))
    words.fact("WHO wounded", "{0} is wounded")(has_at_most(0.9999))
    words.fact("WHO is WHO", "{0} is {1}")(lambda case, one, other: one.id == other.id)
    words.fact("WHO within N", "{0} is within {1} feet")(_is_within)
    words.fact("own turn", "it is its turn")(lambda case: case.state.is_up(case.occasion.one.id))
    words.fact("damage at most N", "the damage is at most {0}")(lambda case, most: case.occasion.amount <= most)
    words.fact("failed by N", "it failed by {0} or more")(lambda case, least: case.occasion.short_by >= least)
    words.outcome("nothing", "nothing happens")(lambda firing: None)
    words.outcome("ends", "this ends")(_ends)
    words.outcome("clear NAME", "is no longer {0}")(
        lambda firing, name: effects.lift(firing.play, firing.subject, name)
    )
    words.outcome("note TEXT", "{0}")(lambda firing, text: firing.play.emit(Remarked(f"{firing.one.name}: {text}")))
    words.outcome("remind TEXT", "reminder: {0}")(_remind)
    words.outcome("if TEST then OUTCOMES [else OUTCOMES]", "if {0}, {1}[, and otherwise {2}]")(_if)
    words.outcome("become NAME [DURATION] [RULES]", "becomes {0}[ {1}][ {2}]")(_become)
    return words


def _has_mine(case: Case, one: AnyCombatant, name: str) -> bool:
    return any(effect.name == name and effect.source == case.owner.id for effect in one.effects)


def _is_within(case: Case, one: AnyCombatant, feet: int) -> bool | None:
    """Without zones, a melee attack is made from within 5 feet and a ranged one from farther."""
    near, other, kinds = (
        zones.within(case.state, case.occasion.one.id, one.id, feet),
        case.occasion.other,
        case.occasion.kinds,
    )
    if near is None and other and other.id == one.id:
        return True if "melee" in kinds else False if "ranged" in kinds and feet <= 5 else None
    return near


def _ends(firing: Firing) -> None:
    if firing.rule.effect:
        effects.lift_effect(firing.play, firing.owner.id, firing.rule.effect)


def _remind(firing: Firing, text: str) -> None:
    firing.play.emit(Remarked(f"{firing.one.name}, by hand: {text}"))


def _if(firing: Firing, test: Test, then: Sequence[Phrase], otherwise: Sequence[Phrase] | None) -> None:
    # Whoever took the offer has vouched for what the tracker cannot know.
    firing.carry_out((otherwise or ()) if firing.holds(test) is False else then)


def expiry_of(firing: Firing, duration: Duration | None) -> Expiry | None:
    state = firing.state
    if duration is None:
        return None
    if duration.rounds is not None:
        return effects.for_rounds(state, duration.rounds)
    if not duration.whose:
        return Expiry(state.round, state.active, "end", brief=True)
    whose = firing.one if duration.whose == "self" else firing.who(duration.whose) or firing.one
    return effects.until_turn(state, whose.id, duration.edge)


def effect_of(firing: Firing, name: str, duration: Duration | None, rules: Nested | None) -> Effect:
    """What a secret leads to is secret too, and what a spell leads to is that spell's."""
    does = rules.text if rules else effects.definition(firing.play, name)
    parent = firing.rule.effect or Effect("")
    return Effect(name, expiry_of(firing, duration), firing.cause, does=does, secret=parent.secret, spell=parent.spell)


def _become(firing: Firing, name: str, duration: Duration | None, rules: Nested | None) -> None:
    effects.inflict(firing.play, firing.subject, effect_of(firing, name, duration, rules))


def amount_rolled(firing: Firing, amount: Amount) -> int:
    """For a system that does not log its dice in a way of its own."""
    roll = firing.play.roll(firing.dice(amount), purpose=firing.rule.reason)
    if roll.faces:
        firing.play.emit(Remarked(f"{firing.rule.name}: {roll}"))
    return max(0, roll.total)
