"""Spells, and powers that take an action: whom they reach, and how often."""

from collections.abc import Sequence
from functools import cache

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import Id
from rules.core.events import Event
from rules.core.features import answers, query
from rules.core.features.clauses import Grant
from rules.core.features.query import Rule
from rules.core.features.triggers import ON_USE
from rules.core.text import fold, plural
from rules.orlandia import data
from rules.orlandia.mechanics.attack import PLAIN, Aim, require_reach, touch
from rules.orlandia.mechanics.words import PER_DAY, TARGETS, TOUCH, WORDS
from rules.orlandia.state import Fighter, OrlandiaPlay, OrlandiaSheet, State

_MOST_DICE = 10
# The list that each class casts from.
_LISTS = {"wizard": "wizard", "illusionist": "wizard", "cleric": "cleric", "druid": "cleric"}


@frozen
class Spell:
    name: str
    level: int
    caster: str
    does: str

    def line(self, sheet: OrlandiaSheet) -> str:
        dice = min(max(1, sheet.rank), _MOST_DICE)
        return self.does.format(dice=dice, half=(dice + 1) // 2)

    def rules(self, sheet: OrlandiaSheet) -> list[Rule]:
        return query.rules_of(WORDS, self.name, self.line(sheet))


@cache
def spells() -> dict[str, Spell]:
    """By folded name."""
    return {
        fold(name): Spell(name, int(level), caster, does)
        for caster, levels in data.load("spells").items()
        for level, lines in levels.items()
        for name, does in lines.items()
    }


def prepared(sheet: OrlandiaSheet) -> list[Spell]:
    """Those that it lists, or else all of its class's for which it has slots."""
    if sheet.spells:
        return [spells()[fold(name)] for name in sheet.spells if fold(name) in spells()]
    if not sheet.slots:
        return []
    return [
        each
        for each in spells().values()
        if each.caster == _LISTS.get(sheet.profession) and each.level <= len(sheet.slots)
    ]


def number_in(rules: Sequence[Rule], key: str) -> int | None:
    """Of a grant such as `targets 3`."""
    grants = (rule.clause for rule in rules if rule.clause.key == key and isinstance(rule.clause, Grant))
    return next((int(grant.phrase.arguments[0]) for grant in grants), None)


def usable(one: Fighter) -> dict[str, list[Rule]]:
    """The rules of each of its powers that takes an action."""
    index = query.index_of(WORDS, one)
    return {
        used.name: [rule for rules in index.values() for rule in rules if rule.name == used.name]
        for used in index.get(ON_USE, ())
    }


def is_by_touch(rules: Sequence[Rule]) -> bool:
    return any(rule.clause.key == TOUCH for rule in rules)


@frozen
class PowersCounted(Event):
    tag = "powers-counted"
    who: Id
    used: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_sheet(self.who, changed(state[self.who].sheet, used=self.used))


def uses_left(one: Fighter) -> dict[str, int]:
    """Of each power that has so many a day."""
    limits = query.index_of(WORDS, one).get(PER_DAY, ())
    return {rule.name: max(0, (number_in([rule], PER_DAY) or 0) - one.sheet.used.count(rule.name)) for rule in limits}


def has_use(one: Fighter, name: str) -> bool:
    return uses_left(one).get(name) != 0


def spend_use(play: OrlandiaPlay, who: Id, name: str) -> None:
    if name in uses_left(play[who]):
        play.emit(PowersCounted(who, (*play[who].sheet.used, name)))


WORDS.has_use, WORDS.spend_use = has_use, spend_use


def unleash(play: OrlandiaPlay, rules: Sequence[Rule], targets: Sequence[Id], aim: Aim = PLAIN) -> None:
    """The actor's power or spell, once it is paid for. A touch must hit a foe, and needs no roll for a friend."""
    actor, name = play.actor, rules[0].name
    most = 1 if is_by_touch(rules) else number_in(rules, TARGETS)
    if most is not None and len(targets) > most:
        play.forbid(f"{name} reaches {plural(most, 'creature')} at most")
    for victim in map(play.__getitem__, targets) if is_by_touch(rules) else ():
        require_reach(play, actor, victim)
        if victim.side != actor.side and not touch(play, actor, victim.id, aim):
            return
    answers.unleash(play, rules, targets)
