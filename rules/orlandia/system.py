"""Orlandia, as the core sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from rules.core import body, effects, initiative
from rules.core.encounter import Effect, Encounter, Id
from rules.core.library.shelf import Shelf
from rules.core.piloting.tactics import Tactics
from rules.core.system import System
from rules.core.verbs import Choices, Verb
from rules.core.views import Health, Line, Offer
from rules.orlandia import (
    affording,
    armour,
    budget,
    building,
    checks,
    conditions,
    contact,
    equipping,
    groups,
    harm,
    options,
    order,
    scene,
    vitals,
)
from rules.orlandia.actions import (
    attacks,
    brawling,
    charging,
    chores,
    delaying,
    grappling,
    magic,
    movement,
    readiness,
    volleys,
)
from rules.orlandia.display import offers, views
from rules.orlandia.library.bestiary import Bestiary
from rules.orlandia.library.scribe import OrlandiaScribe
from rules.orlandia.piloting import choices
from rules.orlandia.scene import COSTS, Fight, Fighter, FightPlay, Scene, SceneCleared
from rules.orlandia.sheet import Stats


class Orlandia(System[Stats, Scene]):
    name = "orlandia"
    title = "Orlandia"
    sheet_type = Stats
    modules = (
        *(attacks, movement, charging, magic, grappling, brawling, chores, delaying, readiness),
        *(harm, vitals, checks, order, options, body, initiative, budget, contact, groups, scene, volleys),
    )
    keys = building.KEYS
    riders = (budget.AS,)
    other_conditions = conditions.KNOWN
    conditions = conditions.SUGGESTED

    def initial_state(self) -> Fight:
        return Encounter(scene=Scene())

    def blank_sheet(self, *, hero: bool) -> Stats:
        return Stats()

    def equip(self, play: FightPlay, combatant: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> Stats:
        return equipping.equip(play, combatant, keys, fresh=fresh)

    def bestiary(self) -> Shelf:
        return Bestiary()

    @cached_property
    def tactics(self) -> Tactics[Stats, Scene]:
        from rules.orlandia.piloting.tactics import OrlandiaTactics

        return OrlandiaTactics()

    def scribe(self) -> OrlandiaScribe:
        return OrlandiaScribe()

    def settle(self, play: FightPlay) -> None:
        volleys.tally(play)
        if play.command.verb is effects.condition:
            contact.loosen_limp_grips(play)

    def roams(self, sheet: Stats) -> bool:
        # A special power is only a reminder, which needs a GM to act on it.
        return not sheet.special

    def open_round(self, play: FightPlay) -> None:
        order.open_round(play)

    def close_round(self, play: FightPlay) -> None:
        harm.bleed(play)

    def end_turn(self, play: FightPlay, who: Id) -> None:
        order.end_turn(play, who)

    def end_fight(self, play: FightPlay) -> None:
        contact.release_everyone(play)
        play.emit(SceneCleared())

    def join(self, play: FightPlay, joining: Sequence[Id]) -> None:
        order.join(play, joining)

    def leave(self, play: FightPlay, who: Id) -> None:
        contact.drop_out(play, who)

    def edited(self, play: FightPlay, who: Id, keys: Mapping[str, Any]) -> None:
        if not contact.can_engage(play[who]):
            contact.drop_out(play, who)
        if play.state.round and initiative.INIT_KEY.name in keys:
            order.resort(play)

    def effect_lifted(self, play: FightPlay, who: Id, effect: Effect) -> None:
        contact.after_effect(play, who, effect)

    def takes_turn(self, combatant: Fighter) -> bool:
        return combatant.fighting

    def queue(self, state: Fight) -> Iterable[Id]:
        return delaying.queue(state)

    def choices(self, state: Fight) -> Choices | None:
        return choices.choices(state)

    def combatant_fields(self, state: Fight, combatant: Fighter) -> dict[str, Any]:
        left, sheet = state.scene.budget(combatant.id), combatant.sheet
        return {
            **body.body_fields(combatant),
            "ac_melee": armour.armour_class(combatant, ranged=False),
            "ac_ranged": armour.armour_class(combatant, ranged=True),
            "subdual": sheet.subdual,
            "bth": sheet.base_to_hit(hero=combatant.hero),
            "level": sheet.rank,
            "uses": {"Ready": sheet.readies_left},
            "budget": {cost: getattr(left, cost) for cost in reversed(COSTS)},
            "engaged": [other.name for other in contact.engaged_with(state, combatant.id)],
            "delaying": combatant.id in state.scene.delaying,
        }

    def health(self, combatant: Fighter) -> Health:
        return body.body_health(combatant.sheet)

    def marks(self, state: Fight, combatant: Fighter) -> Line:
        return views.marks(state, combatant)

    def public_marks(self, state: Fight, combatant: Fighter) -> Line:
        return views.public_marks(combatant)

    def sheet_lines(self, state: Fight, combatant: Fighter) -> Sequence[Line]:
        return views.sheet_lines(state, combatant)

    def budget_lines(self, state: Fight, combatant: Fighter) -> Sequence[Line]:
        return views.budget_lines(state, combatant)

    def can_afford(self, state: Fight, combatant: Fighter, action: Verb) -> bool:
        return affording.can_afford(state, combatant, action)

    def by_cost(self, state: Fight, combatant: Fighter, actions: Sequence[Verb]) -> dict[str, list[str]]:
        return affording.by_cost(state, combatant, actions)

    def shortcuts(self, state: Fight, combatant: Fighter) -> Sequence[Offer]:
        return offers.shortcuts(state, combatant)

    def offers(self, state: Fight) -> Sequence[Offer]:
        return offers.offers(state)

    def clock(self, state: Fight) -> str:
        minutes, seconds = divmod((state.round - 1) * options.ROUND_SECONDS.number(state), 60)
        return f"{minutes}:{seconds:02}" if state.round else ""


SYSTEM = Orlandia
