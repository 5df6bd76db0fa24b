"""Londolon's `System`: its hooks, each handing on to the module that does the work."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from rules.core import body, engagement, initiative
from rules.core.autopilot.tactics import Tactics
from rules.core.copying import changed
from rules.core.encounter import Effect, Encounter, Id
from rules.core.language.kinds import Scope
from rules.core.library.creature_store import CreatureStore
from rules.core.library.sheet_format import SheetFormat
from rules.core.solo_rules import SoloRules
from rules.core.system import System, modules_in
from rules.core.verbs import Choices, Verb
from rules.core.views import Health, Line, Offer, Panel
from rules.londolon import groups, magic, mechanics, verbs
from rules.londolon.arguments import names_a_feature
from rules.londolon.heroes.career import level_of
from rules.londolon.keys import KEYS, equip
from rules.londolon.mechanics import (
    budget,
    clock,
    condition_rules,
    conditions,
    dying,
    reach,
    revising,
    saves,
    summons,
    turns,
)
from rules.londolon.mechanics.words import WORDS
from rules.londolon.statblock import CONDITIONS, Ability
from rules.londolon.state import Fighter, LondolonPlay, LondolonSheet, Scene, State
from rules.londolon.views import budget as budget_views
from rules.londolon.views import party, reminders, sheet, state_query
from rules.londolon.views.difficulty import appraisal
from rules.londolon.xp import XP_FOR_LEVEL, worth


def _read_if_old(ability: Ability) -> Ability:
    """An ability from an older save or library gets its rules from the reader."""
    if ability.does is not None or not ability.text:
        return ability
    from rules.londolon.reader.features import with_features

    return with_features(ability)


class Londolon(System[LondolonSheet, Scene]):
    name = "londolon"
    title = "Londolon"
    sheet_type = LondolonSheet
    modules = (
        *(body, initiative, engagement, *modules_in(mechanics), *modules_in(magic)),
        *modules_in(verbs, first="start attack abilities cast actions ready checks maneuvers revise saves hit_points"),
    )
    keys = KEYS
    vocabulary = WORDS
    upgrades = MappingProxyType({Ability: _read_if_old})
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

    def bestiary(self) -> CreatureStore:
        # Imported here so that opening a save does not pay for it.
        from rules.londolon.library.bestiary import Bestiary

        return Bestiary()

    @cached_property
    def tactics(self) -> Tactics[LondolonSheet, Scene]:
        from rules.londolon.autopilot.tactics import LondolonTactics

        return LondolonTactics()

    @cached_property
    def solo(self) -> SoloRules[LondolonSheet, Scene]:
        from rules.londolon.solo import LondolonSolo

        return LondolonSolo()

    def sheet_format(self) -> SheetFormat[LondolonSheet]:
        from rules.londolon.library.sheet_format import LondolonFormat

        return LondolonFormat()

    def appraisal(self, state: State) -> Sequence[Line]:
        return appraisal(state)

    def implied_verb(self, scope: Scope, word: str) -> Verb | None:
        return self.verbs["use"] if names_a_feature(scope, word) else None

    def each_actor(self, play: LondolonPlay) -> Iterable[tuple[Id, Mapping[str, Any]]]:
        return groups.each_actor(play)

    def settle(self, play: LondolonPlay) -> None:
        if (up := play.state.active) is not None and play[up].sheet.spent.spare:
            budget.take_up_spare(play, up)
        if play.state.engaged:
            reach.part_the_fallen(play)
        if play.state.departed:
            summons.pass_on(play)
        if "committed" in play.command.riders and not play.state.round:
            clock.pass_time(play, clock.step(play.state))

    def open_round(self, play: LondolonPlay) -> None:
        if play.state.round == 1:
            turns.open_fight(play)

    def close_round(self, play: LondolonPlay) -> None:
        play.emit(clock.TimePassed())

    def begin_turn(self, play: LondolonPlay, who: Id) -> None:
        turns.begin_turn(play, who)

    def end_turn(self, play: LondolonPlay, who: Id) -> None:
        revising.close_turn(play)
        if (one := play[who]).effects and not one.sheet.finished:
            dying.note_missed_death_save(play, one)
            saves.shake_off(play, who)

    def end_fight(self, play: LondolonPlay) -> None:
        summons.clear_away(play)
        turns.close_fight(play)

    def join(self, play: LondolonPlay, joining: Sequence[Id]) -> None:
        turns.join(play, joining)

    def leave(self, play: LondolonPlay, who: Id) -> None:
        engagement.part(play, who)
        conditions.let_go(play, who)

    def edited(self, play: LondolonPlay, who: Id, keys: Mapping[str, Any]) -> None:
        conditions.keep_to_maximum(play, who)
        conditions.follow_status(play, who)
        if play.state.round and ("init" in keys or "dex" in keys):
            turns.sort(play)

    def effect_lifted(self, play: LondolonPlay, who: Id, effect: Effect) -> None:
        conditions.after_lifting(play, who, effect)
        if effect.tie == turns.HELD_SPELL:
            turns.drop_plan(play, who, lapsed=True)

    def level_of(self, hero: Fighter) -> int | None:
        return level_of(hero.sheet)

    def xp_for_level(self, hero: Fighter, level: int) -> int | None:
        return XP_FOR_LEVEL.get(level)

    def xp_worth(self, foe: Fighter) -> int:
        return worth(foe) or 0

    @cached_property
    def _choices(self) -> Callable[[State], Choices | None]:
        from rules.londolon.autopilot.choices import choices

        return choices

    def choices(self, state: State) -> Choices | None:
        return self._choices(state)

    def roams(self, sheet: LondolonSheet) -> bool:
        """Not what cannot come to the party, nor a pet, a pack animal or anything else that grazes."""
        attacks, block = {attack.name for attack in sheet.listed_attacks}, sheet.block
        is_tame = block.type == "beast" and (block.challenge in ("0", "1/8") or bool(attacks & {"Hooves", "Ram"}))
        return bool(attacks) and not is_tame and (sheet.speed > 0 or "fly" in block.speeds)

    def combatant_fields(self, state: State, combatant: Fighter) -> dict[str, Any]:
        return state_query.combatant_fields(state, combatant)

    def scene_fields(self, state: State) -> dict[str, Any]:
        return {"elapsed": state.scene.elapsed, "pace": clock.pace_of(state)}

    def health(self, combatant: Fighter) -> Health:
        sheet = combatant.sheet
        # Only its own conditions change a maximum, so no fight is needed to find it.
        most = condition_rules.hit_point_maximum(self.initial_state(), combatant) if combatant.effects else sheet.max_hp
        return body.body_health(sheet if most == sheet.max_hp else changed(sheet, max_hp=most))

    def armour(self, state: State, combatant: Fighter) -> int | None:
        return condition_rules.armour_class(state, combatant)

    def fellows(self, state: State) -> Sequence[Fighter]:
        return groups.fellows(state)

    def marks(self, state: State, combatant: Fighter) -> Line:
        return budget_views.marks(state, combatant)

    def sheet_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.sheet_lines(state, combatant)

    def budget_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return budget_views.budget_lines(state, combatant)

    def can_afford(self, state: State, combatant: Fighter, action: Verb) -> bool:
        return budget_views.can_afford(state, combatant, action)

    def by_cost(self, state: State, combatant: Fighter, actions: Sequence[Verb]) -> dict[str, list[str]]:
        return budget_views.by_cost(state, combatant, actions)

    def party_figures(self, state: State, hero: Fighter) -> Mapping[str, str]:
        return party.party_figures(state, hero)

    def party_notes(self, hero: Fighter) -> Sequence[str]:
        return party.party_notes(hero)

    def shortcuts(self, state: State, combatant: Fighter) -> Sequence[Offer]:
        return sheet.shortcuts(state, combatant)

    def offers(self, state: State) -> Sequence[Offer]:
        return reminders.offers(state)

    def offers_to(self, state: State, who: Id) -> Sequence[Offer]:
        return reminders.offers_to(state, who)

    def panels(self, state: State) -> Sequence[Panel]:
        return reminders.panels(state)

    def clock(self, state: State) -> str:
        return clock.reading(state)


SYSTEM = Londolon
