"""Hippogryph's `System`: its hooks, each handing on to the module that does the work."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from rules.core.autopilot.tactics import Tactics
from rules.core.encounter import Encounter, Id
from rules.core.features import answers
from rules.core.library.creature_store import CreatureStore
from rules.core.solo_rules import SoloRules
from rules.core.system import System, modules_in
from rules.core.verbs import Choices, Verb
from rules.core.views import Health, Line, Offer, Panel
from rules.hippogryph import mechanics, verbs
from rules.hippogryph.autopilot import choices
from rules.hippogryph.keys import KEYS, equip
from rules.hippogryph.library.bestiary import Bestiary
from rules.hippogryph.library.sheet_format import HippogryphFormat
from rules.hippogryph.mechanics import elements, hero_points, rolls, turns, words
from rules.hippogryph.state import SEVERITIES, TRACKS, Fighter, HippogryphPlay, HippogryphSheet, Scene, State
from rules.hippogryph.verbs import story
from rules.hippogryph.views import reminders, sheet

STARTING_HERO_POINTS = 3


class Hippogryph(System[HippogryphSheet, Scene]):
    name = "hippogryph"
    title = "Hippogryph"
    sheet_type = HippogryphSheet
    modules = (
        *modules_in(verbs, first="actions invoke outcomes stress elements story"),
        *modules_in(mechanics),
        choices,
    )
    keys = KEYS
    vocabulary = words.WORDS
    name_is_enough = True
    hinted = ("attack", "advantage", "overcome", "handoff")
    harm_unit = "stress"

    def initial_state(self) -> State:
        return Encounter(scene=Scene())

    def blank_sheet(self, *, hero: bool) -> HippogryphSheet:
        return HippogryphSheet(takes_complications=hero, hero_points=STARTING_HERO_POINTS if hero else 0)

    def equip(
        self, play: HippogryphPlay, combatant: Fighter, keys: Mapping[str, Any], *, fresh: bool
    ) -> HippogryphSheet:
        return equip(play, combatant, keys, fresh=fresh)

    def bestiary(self) -> CreatureStore:
        return Bestiary()

    @cached_property
    def tactics(self) -> Tactics[HippogryphSheet, Scene]:
        from rules.hippogryph.autopilot.tactics import HippogryphTactics

        return HippogryphTactics()

    @cached_property
    def solo(self) -> SoloRules[HippogryphSheet, Scene]:
        from rules.hippogryph.solo import HippogryphSolo

        return HippogryphSolo()

    def sheet_format(self) -> HippogryphFormat:
        return HippogryphFormat()

    def permit(self, play: HippogryphPlay) -> None:
        answers.before_command(play)
        choices.permit(play)

    def settle(self, play: HippogryphPlay) -> None:
        answers.after_command(play)

    def let_stand(self, play: HippogryphPlay) -> None:
        choices.let_stand(play)

    def open_round(self, play: HippogryphPlay) -> None:
        if play.state.scene.spent:
            play.emit(turns.ActionsRestored())

    def begin_turn(self, play: HippogryphPlay, who: Id) -> None:
        if who in play.state.scene.spent:
            play.emit(turns.ActionsRestored(who))

    def end_fight(self, play: HippogryphPlay) -> None:
        story.close_scene(play)

    def join(self, play: HippogryphPlay, joining: Sequence[Id]) -> None:
        turns.join(play, joining)

    def leave(self, play: HippogryphPlay, who: Id) -> None:
        rolls.withdraw(play, who)

    def edited(self, play: HippogryphPlay, who: Id, keys: Mapping[str, Any]) -> None:
        if ("status" in keys or "group" in keys) and not turns.in_scene(play[who]):
            rolls.withdraw(play, who)

    def choices(self, state: State) -> Choices | None:
        return choices.choices(state)

    def combatant_fields(self, state: State, combatant: Fighter) -> dict[str, Any]:
        sheet = combatant.sheet
        return {
            "hero_points": hero_points.points_of(state, combatant),
            "stress": {track: sheet.boxes(track).marked for track in TRACKS},
            "boxes": {track: sheet.boxes(track).size for track in TRACKS},
            "complications": {each: taken.name if (taken := sheet.complication(each)) else None for each in SEVERITIES},
            "temp_hp": sheet.temp_hp,
            "skills": dict(sheet.skills),
            "budget": {"action": int(turns.has_action(state, combatant))},
        }

    def scene_fields(self, state: State) -> dict[str, Any]:
        return {
            "pending": state.scene.pending,
            "guide_points": hero_points.guide_points(state),
            "elements": [
                {
                    "name": element.name,
                    "on": next(iter(element.zones), None) if place.on is None else state[place.on].name,
                    **({"zones": list(element.zones)} if element.zones else {}),
                    "invokes": {"party": element.party, "foes": element.foes},
                }
                for place, element in elements.in_play(state)
            ],
        }

    def health(self, combatant: Fighter) -> Health:
        return sheet.health(combatant)

    def rank(self, state: State, combatant: Fighter) -> str:
        return sheet.rank(state, combatant)

    def marks(self, state: State, combatant: Fighter) -> Line:
        return sheet.marks(combatant)

    def public_marks(self, state: State, combatant: Fighter) -> Line:
        return sheet.public_marks(combatant)

    def sheet_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.sheet_lines(state, combatant)

    def budget_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.budget_lines(state, combatant)

    def can_afford(self, state: State, combatant: Fighter, action: Verb) -> bool:
        return sheet.can_afford(state, combatant, action)

    def shortcuts(self, state: State, combatant: Fighter) -> Sequence[Offer]:
        return sheet.shortcuts(state, combatant)

    def offers(self, state: State) -> Sequence[Offer]:
        return reminders.offers(state)

    def panels(self, state: State) -> Sequence[Panel]:
        return reminders.panels(state)


SYSTEM = Hippogryph
