"""Hippogryph, as the core sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from rules.core.encounter import Encounter, Id
from rules.core.library.shelf import Shelf
from rules.core.piloting.tactics import Tactics
from rules.core.system import System
from rules.core.verbs import Choices, Verb
from rules.core.views import Health, Line, Offer, Panel
from rules.hippogryph import (
    actions,
    correcting,
    deciding,
    elements,
    harm,
    hits,
    invoking,
    order,
    outcomes,
    points,
    rolls,
    story,
)
from rules.hippogryph.display import offers, panels, views
from rules.hippogryph.keys import KEYS, equip
from rules.hippogryph.library.opponents import Opponents
from rules.hippogryph.library.scribe import HippogryphScribe
from rules.hippogryph.scene import Member, Scene, State, Table
from rules.hippogryph.sheet import SEVERITIES, TRACKS, Character

STARTING_HERO_POINTS = 3


class Hippogryph(System[Character, Scene]):
    name = "hippogryph"
    title = "Hippogryph"
    sheet_type = Character
    modules = (actions, rolls, correcting, invoking, outcomes, harm, hits, elements, points, story, order, deciding)
    keys = KEYS
    name_is_enough = True
    hinted = ("attack", "advantage", "overcome", "handoff")
    harm_unit = "stress"

    def initial_state(self) -> State:
        return Encounter(scene=Scene())

    def blank_sheet(self, *, hero: bool) -> Character:
        return Character(takes_complications=hero, hero_points=STARTING_HERO_POINTS if hero else 0)

    def equip(self, play: Table, combatant: Member, keys: Mapping[str, Any], *, fresh: bool) -> Character:
        return equip(play, combatant, keys, fresh=fresh)

    def bestiary(self) -> Shelf:
        return Opponents()

    @cached_property
    def tactics(self) -> Tactics[Character, Scene]:
        from rules.hippogryph.piloting.tactics import StoryTactics

        return StoryTactics()

    def scribe(self) -> HippogryphScribe:
        return HippogryphScribe()

    def permit(self, play: Table) -> None:
        deciding.permit(play)

    def let_stand(self, play: Table) -> None:
        deciding.let_stand(play)

    def open_round(self, play: Table) -> None:
        if play.state.scene.spent:
            play.emit(order.ActionsRestored())

    def begin_turn(self, play: Table, who: Id) -> None:
        if who in play.state.scene.spent:
            play.emit(order.ActionsRestored(who))

    def end_fight(self, play: Table) -> None:
        story.close_scene(play)

    def join(self, play: Table, joining: Sequence[Id]) -> None:
        order.join(play, joining)

    def leave(self, play: Table, who: Id) -> None:
        rolls.withdraw(play, who)

    def edited(self, play: Table, who: Id, keys: Mapping[str, Any]) -> None:
        if ("status" in keys or "group" in keys) and not order.in_scene(play[who]):
            rolls.withdraw(play, who)

    def choices(self, state: State) -> Choices | None:
        return deciding.choices(state)

    def combatant_fields(self, state: State, combatant: Member) -> dict[str, Any]:
        sheet = combatant.sheet
        return {
            "hero_points": points.points_of(state, combatant),
            "stress": {track: sheet.boxes(track).marked for track in TRACKS},
            "boxes": {track: sheet.boxes(track).size for track in TRACKS},
            "complications": {each: taken.name if (taken := sheet.complication(each)) else None for each in SEVERITIES},
            "skills": dict(sheet.skills),
            "budget": {"action": int(order.has_action(state, combatant))},
        }

    def scene_fields(self, state: State) -> dict[str, Any]:
        return {
            "pending": state.scene.pending,
            "guide_points": points.guide_points(state),
            "elements": [
                {
                    "name": element.name,
                    "on": None if place.on is None else state[place.on].name,
                    "invokes": {"party": element.party, "foes": element.foes},
                }
                for place, element in elements.in_play(state)
            ],
        }

    def health(self, combatant: Member) -> Health:
        return views.health(combatant)

    def rank(self, state: State, combatant: Member) -> str:
        return views.rank(state, combatant)

    def marks(self, state: State, combatant: Member) -> Line:
        return views.marks(combatant)

    def public_marks(self, state: State, combatant: Member) -> Line:
        return views.public_marks(combatant)

    def sheet_lines(self, state: State, combatant: Member) -> Sequence[Line]:
        return views.sheet_lines(state, combatant)

    def budget_lines(self, state: State, combatant: Member) -> Sequence[Line]:
        return views.budget_lines(state, combatant)

    def can_afford(self, state: State, combatant: Member, action: Verb) -> bool:
        return views.can_afford(state, combatant, action)

    def shortcuts(self, state: State, combatant: Member) -> Sequence[Offer]:
        return views.shortcuts(state, combatant)

    def offers(self, state: State) -> Sequence[Offer]:
        return offers.offers(state)

    def panels(self, state: State) -> Sequence[Panel]:
        return panels.panels(state)


SYSTEM = Hippogryph
