"""Gazes and auras, which wait for someone to say whom they reach. Without zones, the autopilot says so."""

from collections.abc import Iterator, Sequence

from rules.core.autopilot.tactics import Move
from rules.core.features import query, triggers
from rules.core.features.clauses import Reach, Trigger
from rules.core.features.query import Case, Occasion, Rule
from rules.core.verbs import Command
from rules.londolon.autopilot.options import repertoire
from rules.londolon.mechanics import abilities
from rules.londolon.mechanics.trait_words import what_parts
from rules.londolon.mechanics.words import WORDS
from rules.londolon.state import Fighter, State
from rules.londolon.verbs.abilities import use

# What reaches this far reaches everyone.
_THE_WHOLE_FIGHT = 30
_EDGES = (triggers.TURN_START, triggers.TURN_END)


def is_near(owner: Fighter, other: Fighter, feet: int) -> bool:
    """A short reach takes in only those who fight hand to hand."""
    is_close = feet >= _THE_WHOLE_FIGHT or repertoire(other.sheet).closes_in
    return is_close and other.fighting and not what_parts(owner, other)


def _on(owner: Fighter, name: str, targets: Sequence[Fighter]) -> Move:
    return Move(Command(use, {"name": name, "targets": tuple(each.id for each in targets)}, (owner.id,)))


def _is_due(state: State, holder: Fighter, rule: Rule) -> bool:
    applies = rule.clause.key in _EDGES and Case(WORDS, rule, Occasion(state, holder)).applies()
    return bool(applies) and not query.has_fired(state, holder.id, rule)


def _on_a_foes_turn(state: State, one: Fighter, foe: Fighter) -> Iterator[Move]:
    for cue in repertoire(one.sheet).cues:
        feet = cue.area.feet if cue.area else cue.range or _THE_WHOLE_FIGHT
        is_cued = abilities.is_cued(state, one, cue, foe)
        if foe.fighting and (is_cued or (is_cued is None and is_near(one, foe, feet))):
            yield _on(one, cue.name, [foe])
    for rule in () if one.zone else query.auras_of(WORDS, one):
        reach = rule.clause.aura
        # A spell's own aura is struck with on its caster's turn.
        is_hostile = reach and reach.side != "allies" and not (rule.effect and rule.effect.spell)
        aimed = Rule(rule.name, rule.clause, rule.effect, one.id)
        if reach and is_hostile and _is_due(state, foe, aimed) and is_near(one, foe, reach.feet):
            yield _on(one, rule.name, [foe])


def _on_its_own_turn(state: State, one: Fighter) -> Iterator[Move]:
    index = query.index_of(WORDS, one)
    for rule in (rule for edge in _EDGES for rule in index.get(edge, ()) if isinstance(rule.clause, Trigger)):
        assert isinstance(rule.clause, Trigger)
        reach = next((each.who for each in rule.clause.outcomes if isinstance(each.who, Reach)), None)
        if reach and reach.side != "allies" and not one.zone and _is_due(state, one, rule):
            near = [foe for foe in state.opponents(one) if is_near(one, foe, reach.feet)]
            yield from [_on(one, rule.name, near)] if near else ()


def as_turn_begins(state: State, one: Fighter) -> list[Move]:
    if state.active == one.id:
        return list(_on_its_own_turn(state, one)) if query.index_of(WORDS, one) and one.fighting else []
    if not (repertoire(one.sheet).cues or query.auras_of(WORDS, one)) or state.active is None:
        return []
    foe = state[state.active]
    return list(_on_a_foes_turn(state, one, foe)) if one.fighting and foe.side != one.side else []
