"""Armour class with its modifiers from actions and conditions."""

from functools import cached_property

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Bonus, sum_of
from rules.core.effects import EffectImposed, until_round_ends, until_turn
from rules.core.encounter import Effect, Id
from rules.core.features import query
from rules.core.features.clauses import Modifier
from rules.orlandia.mechanics.conditions import has_rules
from rules.orlandia.mechanics.words import WORDS
from rules.orlandia.state import Fighter, OrlandiaPlay, State


@frozen
class Stance:
    """It is kept as an unlisted effect of the same name, whose rules are with the conditions."""

    name: str
    # Otherwise it lasts until the start of the actor's next turn.
    ends_with_round: bool = False

    def _shift(self, kind: str) -> int:
        clauses = (each for each in query.clauses_of(WORDS, WORDS.conditions[self.name]) if isinstance(each, Modifier))
        return sum(each.amount.dice.flat for each in clauses if all(kind in group for group in each.kinds))

    @cached_property
    def melee(self) -> int:
        return self._shift("melee")

    @cached_property
    def ranged(self) -> int:
        return self._shift("ranged")


CHARGING, RUNNING, SPRINTING = map(Stance, ("charging", "running", "sprinting"))
OVERBEARING, EVADING, RETREATING = Stance("overbearing"), Stance("evading"), Stance("retreating", ends_with_round=True)
STANCES = {each.name: each for each in (CHARGING, RUNNING, SPRINTING, RETREATING, OVERBEARING, EVADING)}


def adopt(play: OrlandiaPlay, who: Id, stance: Stance, against: Id | None = None) -> None:
    """Take a stance, towards everyone or `against` one opponent."""
    expiry = until_round_ends(play.state) if stance.ends_with_round else until_turn(play.state, who, "start")
    play.emit(EffectImposed(who, Effect(stance.name, expiry, against, listed=False)))


def stances(one: Fighter) -> list[tuple[Stance, Id | None]]:
    """Each stance that a combatant is in, with the one opponent that it counts against, if there is one."""
    return [(STANCES[each.name], each.source) for each in one.effects if not each.listed and each.name in STANCES]


def at_ease(one: Fighter) -> Fighter:
    """As it would be in no stance."""
    return changed(one, effects=tuple(each for each in one.effects if each.listed)) if stances(one) else one


def shifts(state: State, one: Fighter, kinds: tuple[str, ...], attacker: Fighter | None = None) -> list[Bonus]:
    """Against an attack of these kinds."""
    return query.change_to(WORDS, state, "ac", one, attacker, kinds).shifts(one.sheet.ac or 0) if has_rules(one) else []


def armour_class(state: State, one: Fighter, *kinds: str) -> int | None:
    """Against anyone that it is not evading."""
    return None if one.sheet.ac is None else one.sheet.ac + sum_of(shifts(state, one, kinds))
