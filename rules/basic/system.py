"""Basic's `System`: its hooks, each handing on to the module that does the work. A plug-in may subclass it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any

from rules.basic import mechanics, options, verbs
from rules.basic.autopilot.choices import choices
from rules.basic.autopilot.tactics import BasicTactics
from rules.basic.keys import KEYS, equip
from rules.basic.library.bestiary import Bestiary
from rules.basic.library.sheet_format import BasicFormat
from rules.basic.mechanics import turns, words
from rules.basic.mechanics.attack import AttackRules, AttacksCounted, attacks_left
from rules.basic.solo import BasicSolo
from rules.basic.state import BasicPlay, BasicSheet, Fighter, Scene, State
from rules.basic.views import sheet
from rules.core import body, initiative
from rules.core.autopilot.tactics import Tactics
from rules.core.encounter import Encounter, Id
from rules.core.features import answers
from rules.core.library.creature_store import CreatureStore
from rules.core.library.sheet_format import SheetFormat
from rules.core.solo_rules import SoloRules
from rules.core.system import System, modules_in
from rules.core.verbs import Choices, Key, Verb
from rules.core.views import Health, Line, Offer


class Basic(AttackRules, System[BasicSheet, Scene]):
    name = "basic"
    title = "Basic"
    sheet_type = BasicSheet
    modules: Sequence[ModuleType] = (*modules_in(verbs), options, body, initiative, *modules_in(mechanics))
    keys: Sequence[Key] = KEYS
    conditions: Sequence[str] = words.CONDITIONS
    vocabulary = words.WORDS
    name_is_enough = True

    def initial_state(self) -> State:
        return Encounter(scene=Scene())

    def blank_sheet(self, *, hero: bool) -> BasicSheet:
        return self.sheet_type()

    def equip(self, play: BasicPlay, combatant: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> BasicSheet:
        return equip(combatant, keys, fresh=fresh)

    def bestiary(self) -> CreatureStore:
        return Bestiary(self.sheet_type)

    def sheet_format(self) -> SheetFormat[BasicSheet]:
        return BasicFormat()

    @cached_property
    def tactics(self) -> Tactics[BasicSheet, Scene]:
        return BasicTactics()

    @cached_property
    def solo(self) -> SoloRules[BasicSheet, Scene]:
        return BasicSolo(self)

    def permit(self, play: BasicPlay) -> None:
        answers.before_command(play)

    def settle(self, play: BasicPlay) -> None:
        answers.after_command(play)

    def open_round(self, play: BasicPlay) -> None:
        turns.open_round(play)

    def begin_turn(self, play: BasicPlay, who: Id) -> None:
        if play.state.scene.attacks_made:
            play.emit(AttacksCounted(0))

    def join(self, play: BasicPlay, joining: Sequence[Id]) -> None:
        turns.join(play, joining)

    def edited(self, play: BasicPlay, who: Id, keys: Mapping[str, Any]) -> None:
        if play.state.round and initiative.INIT_KEY.name in keys:
            turns.resort(play)

    def takes_turn(self, combatant: Fighter) -> bool:
        return combatant.fighting

    def choices(self, state: State) -> Choices | None:
        return choices(state)

    def combatant_fields(self, state: State, combatant: Fighter) -> dict[str, Any]:
        return {
            **body.body_fields(combatant),
            "ac": self.armour(state, combatant),
            "temp_hp": combatant.sheet.temp_hp,
            "budget": {"attacks": attacks_left(state, combatant)},
        }

    def health(self, combatant: Fighter) -> Health:
        return body.body_health(combatant.sheet)

    def armour(self, state: State, combatant: Fighter) -> int | None:
        return sheet.armour(self.vocabulary, state, combatant)

    def sheet_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.sheet_lines(self.vocabulary, state, combatant)

    def budget_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.budget_lines(state, combatant)

    def can_afford(self, state: State, combatant: Fighter, action: Verb) -> bool:
        return combatant.fighting

    def shortcuts(self, state: State, combatant: Fighter) -> Sequence[Offer]:
        return sheet.shortcuts(state, combatant)

    def offers(self, state: State) -> Sequence[Offer]:
        return answers.offered(self.vocabulary, state)[:1]


SYSTEM = Basic
