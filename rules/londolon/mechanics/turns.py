"""Initiative, surprise, and what happens at the edges of a turn."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from rules.core import effects, initiative
from rules.core.encounter import Id
from rules.core.events import Event, Voice
from rules.core.features import query, triggers
from rules.londolon.mechanics import budget, condition_rules, conditions, d20, hit_record, resources
from rules.londolon.mechanics.hero_words import PROFICIENT
from rules.londolon.mechanics.trait_words import SOURCE_TURN_START
from rules.londolon.mechanics.words import FIGHT_START, WORDS
from rules.londolon.state import Fighter, LondolonPlay, Plan, State, with_fields

HELD_SPELL = "a readied spell"


@frozen
class Readied(Event):
    """With no plan, the one held was released or has lapsed."""

    tag = "readied"
    who: Id
    plan: Plan | None = None
    lapsed: bool = False

    def apply(self, state: State) -> State:
        return with_fields(state, self.who, readied=self.plan)

    def tell(self, voice: Voice) -> str:
        if self.plan:
            return f"{voice.name(self.who)} readies {self.plan.name or self.plan.kind}: {self.plan.trigger}"
        name = voice.name(self.who)
        return f"{name}'s readied action lapses" if self.lapsed else f"{name} takes the readied action"

    def announce(self, voice: Voice) -> str:
        return f"{voice.name(self.who)} waits, ready" if self.plan else self.tell(voice)


def drop_plan(play: LondolonPlay, who: Id, *, lapsed: bool) -> None:
    if play[who].sheet.readied:
        play.emit(Readied(who, lapsed=lapsed))
        if condition_rules.concentration(play[who]) == HELD_SPELL:
            effects.lift(play, who, condition_rules.CONCENTRATING)


def _initiative_throw(state: State, one: Fighter) -> d20.D20Roll:
    """Initiative is a Dexterity check, though not one that uses up Help."""
    printed = one.sheet.block.initiative
    bonus = ("Dex", one.sheet.modifier("dex")) if printed is None else ("initiative", printed)
    if not condition_rules.has_any_rules(one):
        return d20.plain_throw("initiative", bonus)
    occasion = query.Occasion(state, one, None, ("dex",) if printed is None else ("dex", PROFICIENT))
    rules = [rule for rule in query.in_force(WORDS, occasion, "checks") if not rule.clause.limit]
    change = query.adjustment_by(WORDS, occasion, (*rules, *query.in_force(WORDS, occasion, "initiative")))
    return d20.prepare("initiative", (bonus,), change, d20.PLAIN)


def _roll_initiative(play: LondolonPlay, members: Iterable[Id]) -> None:
    sharing: dict[object, list[Id]] = {}
    for one in map(play.state.__getitem__, members):
        if one.initiative is None:
            throw = _initiative_throw(play.state, one)
            alike = one.id if one.hero else (one.kind, one.sheet.batch, throw.purpose, throw.bonuses)
            sharing.setdefault(alike, []).append(one.id)
    groups = {group[0]: tuple(group) for group in sharing.values()}
    throws = {first: _initiative_throw(play.state, play[first]) for first in groups}
    for first, roll in d20.make_all(play, "initiative", throws, None).items():
        play.emit(initiative.InitiativeSet(groups[first], roll))


def sort(play: LondolonPlay, joining: Sequence[Id] = ()) -> None:
    initiative.sort_order(play, lambda one: (-one.sheet.score("dex"), one.id), joining)


def open_fight(play: LondolonPlay) -> None:
    _roll_initiative(play, play.state.order)
    sort(play)
    for who in play.state.order:
        triggers.fire(play, FIGHT_START, who, now=True)


def join(play: LondolonPlay, joining: Sequence[Id]) -> None:
    _roll_initiative(play, joining)
    sort(play, joining)


def begin_turn(play: LondolonPlay, who: Id) -> None:
    sheet = play[who].sheet
    budget.refresh(play, who)
    if sheet.readied:
        drop_plan(play, who, lapsed=True)
    if sheet.used:
        resources.regain(play, who, ("turn",))
        resources.recharge(play, who)
    conditions.fire_on_sufferers(play, SOURCE_TURN_START, who)


def close_fight(play: LondolonPlay) -> None:
    hit_record.forget_blows(play)
    for who in play.state.combatants:
        budget.refresh(play, who)
        drop_plan(play, who, lapsed=True)
        resources.regain(play, who, ("turn",))
