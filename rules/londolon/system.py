"""Londolon, as the core sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from rules.core import body, initiative
from rules.core.encounter import Effect, Encounter, Id
from rules.core.library.scribe import Scribe
from rules.core.library.shelf import Shelf
from rules.core.piloting.tactics import Tactics
from rules.core.system import System
from rules.core.verbs import Choices, Verb
from rules.core.views import Health, Line, Offer, Panel
from rules.londolon import (
    abilities,
    actions,
    afflictions,
    attacking,
    budget,
    checks,
    clock,
    d20,
    harm,
    hitpoints,
    limits,
    maneuvers,
    manner,
    movement,
    multiattacking,
    order,
    readying,
    revising,
    saving,
    using,
    vitals,
)
from rules.londolon.display import abilityview, budgetview, fields, reminders, statview
from rules.londolon.display.difficulty import appraisal
from rules.londolon.keys import KEYS, equip
from rules.londolon.magic import casting, spellwork
from rules.londolon.sheet import Fighter, LondolonPlay, LondolonSheet, Scene, State
from rules.londolon.statblock import CONDITIONS


class Londolon(System[LondolonSheet, Scene]):
    name = "londolon"
    title = "Londolon"
    sheet_type = LondolonSheet
    modules = (
        *(body, initiative, order, attacking, multiattacking, using, casting, actions, readying, checks),
        *(maneuvers, movement, revising, saving, hitpoints, afflictions, clock),
        *(abilities, budget, d20, limits, harm, spellwork, vitals, manner),
    )
    keys = KEYS
    hinted = ("attack", "damage", "heal", "condition", "save", "cast", "multiattack", "check")
    riders = budget.RIDERS
    # Prone is by far the commonest, so it completes first.
    conditions = tuple(sorted(CONDITIONS, key=lambda name: name != "prone"))

    def initial_state(self) -> State:
        return Encounter(scene=Scene())

    def blank_sheet(self, *, hero: bool) -> LondolonSheet:
        return LondolonSheet()

    def equip(self, play: LondolonPlay, combatant: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> LondolonSheet:
        return equip(play, combatant, keys, fresh=fresh)

    def bestiary(self) -> Shelf:
        # Imported here so that opening a save does not pay for it.
        from rules.londolon.library.bestiary import Bestiary

        return Bestiary()

    @cached_property
    def tactics(self) -> Tactics[LondolonSheet, Scene]:
        from rules.londolon.piloting.tactics import LondolonTactics

        return LondolonTactics()

    def scribe(self) -> Scribe[LondolonSheet]:
        from rules.londolon.library.scribe import LondolonScribe

        return LondolonScribe()

    def appraisal(self, state: State) -> Sequence[Line]:
        return appraisal(state)

    def settle(self, play: LondolonPlay) -> None:
        if "committed" in play.command.riders and not play.state.round:
            clock.pass_time(play, clock.step(play.state))

    def open_round(self, play: LondolonPlay) -> None:
        if play.state.round == 1:
            order.open_fight(play)

    def close_round(self, play: LondolonPlay) -> None:
        play.emit(clock.TimePassed())

    def begin_turn(self, play: LondolonPlay, who: Id) -> None:
        order.begin_turn(play, who)

    def end_turn(self, play: LondolonPlay, who: Id) -> None:
        if (one := play[who]).effects and not one.sheet.finished:
            hitpoints.note_missed_death_save(play, one)
            saving.shake_off(play, who)

    def end_fight(self, play: LondolonPlay) -> None:
        order.close_fight(play)

    def join(self, play: LondolonPlay, joining: Sequence[Id]) -> None:
        order.join(play, joining)

    def leave(self, play: LondolonPlay, who: Id) -> None:
        afflictions.let_go(play, who)

    def edited(self, play: LondolonPlay, who: Id, keys: Mapping[str, Any]) -> None:
        afflictions.follow_status(play, who)
        if play.state.round and ("init" in keys or "dex" in keys):
            order.sort(play)

    def effect_lifted(self, play: LondolonPlay, who: Id, effect: Effect) -> None:
        afflictions.after_lifting(play, who, effect)
        if effect.tie == order.HELD_SPELL:
            order.drop_plan(play, who, lapsed=True)

    def choices(self, state: State) -> Choices | None:
        from rules.londolon.piloting.choices import choices

        return choices(state)

    def roams(self, sheet: LondolonSheet) -> bool:
        return bool(sheet.listed_attacks) and (sheet.speed > 0 or "fly" in sheet.block.speeds)

    def combatant_fields(self, state: State, combatant: Fighter) -> dict[str, Any]:
        return fields.combatant_fields(state, combatant)

    def scene_fields(self, state: State) -> dict[str, Any]:
        return {"elapsed": state.scene.elapsed, "pace": clock.pace_of(state)}

    def health(self, combatant: Fighter) -> Health:
        return body.body_health(combatant.sheet)

    def marks(self, state: State, combatant: Fighter) -> Line:
        return budgetview.marks(state, combatant)

    def sheet_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return statview.sheet_lines(state, combatant)

    def budget_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return budgetview.budget_lines(state, combatant)

    def can_afford(self, state: State, combatant: Fighter, action: Verb) -> bool:
        return budgetview.can_afford(state, combatant, action)

    def by_cost(self, state: State, combatant: Fighter, actions: Sequence[Verb]) -> dict[str, list[str]]:
        return budgetview.by_cost(state, combatant, actions)

    def shortcuts(self, state: State, combatant: Fighter) -> Sequence[Offer]:
        return abilityview.shortcuts(state, combatant)

    def offers(self, state: State) -> Sequence[Offer]:
        return reminders.offers(state)

    def panels(self, state: State) -> Sequence[Panel]:
        return reminders.panels(state)

    def clock(self, state: State) -> str:
        return clock.reading(state)


SYSTEM = Londolon
