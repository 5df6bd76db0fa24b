"""Orlandia's `System`: its hooks, each handing on to the module that does the work."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from rules.core import body, engagement, initiative
from rules.core.autopilot.tactics import Tactics
from rules.core.encounter import Effect, Encounter, Id
from rules.core.features import answers
from rules.core.library.creature_store import CreatureStore
from rules.core.solo_rules import SoloRules
from rules.core.system import System, modules_in
from rules.core.verbs import Choices, Verb
from rules.core.views import Health, Line, Offer
from rules.orlandia import equip, keys, mechanics, options, state, verbs, xp
from rules.orlandia.autopilot import choices
from rules.orlandia.library.bestiary import Bestiary, with_powers
from rules.orlandia.library.sheet_format import OrlandiaFormat
from rules.orlandia.mechanics import armour, budget, conditions, damage, groups, holds, outcomes, powers, turns, words
from rules.orlandia.state import COSTS, Fighter, OrlandiaPlay, OrlandiaSheet, Scene, SceneCleared, State
from rules.orlandia.verbs import affordable, delay
from rules.orlandia.views import reminders, sheet


class Orlandia(System[OrlandiaSheet, Scene]):
    name = "orlandia"
    title = "Orlandia"
    sheet_type = OrlandiaSheet
    modules = (
        *modules_in(verbs, first="attack movement charge magic unarmed actions delay hit_points"),
        *(options, body, initiative, engagement, state, *modules_in(mechanics)),
    )
    keys = keys.KEYS
    riders = (budget.AS,)
    other_conditions = tuple(words.WORDS.conditions)
    vocabulary = words.WORDS
    upgrades = MappingProxyType({OrlandiaSheet: with_powers})
    conditions = conditions.SUGGESTED

    def initial_state(self) -> State:
        return Encounter(scene=Scene())

    def blank_sheet(self, *, hero: bool) -> OrlandiaSheet:
        return OrlandiaSheet()

    def equip(self, play: OrlandiaPlay, combatant: Fighter, keys: Mapping[str, Any], *, fresh: bool) -> OrlandiaSheet:
        return equip.equip(play, combatant, keys, fresh=fresh)

    def bestiary(self) -> CreatureStore:
        return Bestiary()

    @cached_property
    def tactics(self) -> Tactics[OrlandiaSheet, Scene]:
        from rules.orlandia.autopilot.tactics import OrlandiaTactics

        return OrlandiaTactics()

    @cached_property
    def solo(self) -> SoloRules[OrlandiaSheet, Scene]:
        from rules.orlandia.solo import OrlandiaSolo

        return OrlandiaSolo()

    def sheet_format(self) -> OrlandiaFormat:
        return OrlandiaFormat()

    def permit(self, play: OrlandiaPlay) -> None:
        answers.before_command(play)

    def settle(self, play: OrlandiaPlay) -> None:
        answers.after_command(play)

    def roams(self, sheet: OrlandiaSheet) -> bool:
        # Random foes are sized by their blows, which say nothing of a special power.
        return not (sheet.special or sheet.features)

    def open_round(self, play: OrlandiaPlay) -> None:
        turns.open_round(play)

    def close_round(self, play: OrlandiaPlay) -> None:
        damage.bleed(play)

    def end_turn(self, play: OrlandiaPlay, who: Id) -> None:
        turns.end_turn(play, who)

    def end_fight(self, play: OrlandiaPlay) -> None:
        holds.release_everyone(play)
        play.emit(SceneCleared())

    def join(self, play: OrlandiaPlay, joining: Sequence[Id]) -> None:
        turns.join(play, joining)

    def leave(self, play: OrlandiaPlay, who: Id) -> None:
        holds.drop_out(play, who)

    def edited(self, play: OrlandiaPlay, who: Id, keys: Mapping[str, Any]) -> None:
        if not engagement.can_engage(play[who]):
            holds.drop_out(play, who)
        if play.state.round and initiative.INIT_KEY.name in keys:
            turns.resort(play)

    def effect_lifted(self, play: OrlandiaPlay, who: Id, effect: Effect) -> None:
        holds.after_effect(play, who, effect)
        outcomes.after_effect(play, who, effect)

    def level_of(self, hero: Fighter) -> int | None:
        return hero.sheet.level

    def xp_for_level(self, hero: Fighter, level: int) -> int:
        return xp.for_level(hero.sheet, level)

    def xp_worth(self, foe: Fighter) -> int:
        return xp.worth(foe.sheet) if foe.sheet.worth is None else foe.sheet.worth

    def takes_turn(self, combatant: Fighter) -> bool:
        return combatant.fighting

    def queue(self, state: State) -> Iterable[Id]:
        return delay.queue(state)

    def choices(self, state: State) -> Choices | None:
        return choices.choices(state)

    def combatant_fields(self, state: State, combatant: Fighter) -> dict[str, Any]:
        left, sheet = state.scene.budget(combatant.id), combatant.sheet
        return {
            **body.body_fields(combatant),
            "ac": armour.armour_class(state, armour.at_ease(combatant)),
            "temp_hp": sheet.temp_hp,
            "ac_melee": armour.armour_class(state, combatant, "melee"),
            "ac_ranged": armour.armour_class(state, combatant, "ranged"),
            "subdual": sheet.subdual,
            "bth": sheet.base_to_hit(hero=combatant.hero),
            "level": sheet.rank,
            "slots": sheet.slots_left,
            "uses": {"Ready": sheet.readies_left, **powers.uses_left(combatant)},
            "budget": {cost: getattr(left, cost) for cost in reversed(COSTS)},
            "delaying": combatant.id in state.scene.delaying,
        }

    def health(self, combatant: Fighter) -> Health:
        return body.body_health(combatant.sheet)

    def armour(self, state: State, combatant: Fighter) -> int | None:
        return armour.armour_class(state, combatant, "melee")

    def fellows(self, state: State) -> Sequence[Fighter]:
        return groups.fellows(state)

    def marks(self, state: State, combatant: Fighter) -> Line:
        return sheet.marks(state, combatant)

    def public_marks(self, state: State, combatant: Fighter) -> Line:
        return sheet.public_marks(combatant)

    def sheet_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.sheet_lines(state, combatant)

    def budget_lines(self, state: State, combatant: Fighter) -> Sequence[Line]:
        return sheet.budget_lines(state, combatant)

    def can_afford(self, state: State, combatant: Fighter, action: Verb) -> bool:
        return affordable.can_afford(state, combatant, action)

    def by_cost(self, state: State, combatant: Fighter, actions: Sequence[Verb]) -> dict[str, list[str]]:
        return affordable.by_cost(state, combatant, actions)

    def shortcuts(self, state: State, combatant: Fighter) -> Sequence[Offer]:
        return reminders.shortcuts(state, combatant)

    def offers(self, state: State) -> Sequence[Offer]:
        return reminders.offers(state)

    def clock(self, state: State) -> str:
        minutes, seconds = divmod((state.round - 1) * options.ROUND_SECONDS.number(state), 60)
        return f"{minutes}:{seconds:02}" if state.round else ""


SYSTEM = Orlandia
