"""The kinds of argument that Londolon's verbs share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from attrs import evolve

from rules.core import loot
from rules.core.body import ABILITIES, ABILITY
from rules.core.dice import Dice, parse_dice
from rules.core.errors import Ambiguous, NotUnderstood
from rules.core.language.completion import ranked
from rules.core.language.kinds import TEXT, Kind, Scope, always, one_of, read_name, whole
from rules.core.text import did_you_mean, either, fold, shorten
from rules.londolon.statblock import DAMAGE_TYPES, SKILLS, Ability, Section
from rules.londolon.state import Fighter

DAMAGE_TYPE = evolve(one_of(*DAMAGE_TYPES, label="TYPE"), names_force=True)


def read_points(text: str, scope: Scope) -> Dice:
    dice = parse_dice(text)
    if dice.maximum < 0:
        raise NotUnderstood(f"{shorten(text)} is below 0: damage takes hit points, and heal gives them back")
    return dice


def skill_name(text: str) -> str:
    return fold(text.replace("-", " ").replace("_", " "))


def _read_skill(text: str, scope: Scope) -> str:
    """One of the SRD's skills, or any other proficiency so long as it does not look like a slip for one."""
    name = skill_name(read_name(text, scope))
    own = scope.state[scope.actor].sheet.trained_skills if scope.actor is not None else ()
    if name not in SKILLS and name not in own and (near := did_you_mean(name, SKILLS)):
        raise NotUnderstood(f'There is no skill "{shorten(text)}"{near}')
    return name


def _read_ability_or_skill(text: str, scope: Scope) -> str:
    return skill_name(text) if skill_name(text) in SKILLS else str(ABILITY.read(text, scope))


def _own_abilities(scope: Scope) -> Sequence[Ability]:
    return () if scope.actor is None else scope.state[scope.actor].sheet.block.abilities


def _usable_names(scope: Scope) -> list[str]:
    abilities = sorted(_own_abilities(scope), key=lambda each: each.section == "trait")
    return [
        *(each.name for each in abilities),
        *(() if scope.actor is None else loot.reachable(scope.state, scope.actor)),
    ]


def _feature_names(scope: Scope) -> Iterator[str]:
    """Everyone's, since an answer need not be from whoever is up."""
    for one in scope.state.combatants.values():
        yield from (fold(each.name) for each in one.sheet.block.abilities if each.origin or one.id == scope.actor)
        yield from (fold(each.name) for each in one.sheet.features)
        yield from (each.name for each in one.effects if "may " in each.does)


def names_a_feature(scope: Scope, text: str) -> bool:
    """By whole words, so that a slip for a verb is still told as one."""
    return any(f" {fold(text)} " in f" {name} " for name in _feature_names(scope))


def _is_usable(text: str, scope: Scope) -> bool:
    is_own = fold(text) in map(fold, _usable_names(scope))
    return is_own or names_a_feature(scope, text) or loot.names_an_item(text, scope)


def _names_in(section: Section) -> Callable[[Scope], list[str]]:
    """Those of whoever is named, or else of anyone, since the one who is up is not the one who takes them."""

    def names(scope: Scope) -> list[str]:
        own = [each.name for each in _own_abilities(scope) if each.section == section]
        return own or [each.name for one in scope.state.present() for each in one.sheet.section(section)]

    return names


def _name_among(names: Callable[[Scope], list[str]]) -> Kind:
    return Kind("NAME", read_name, names, joins=lambda text, scope: fold(text) in map(fold, names(scope)))


def find_name(one: Fighter, text: str, names: Sequence[str], noun: str) -> str:
    """The name that was meant: the same in any letter case, or the only one with a word that starts so."""
    if text in names:
        return text
    found = ranked(text, dict.fromkeys(names))
    if not found:
        advice = did_you_mean(text, names) or (f": it has {either(names)}" if names else "")
        raise NotUnderstood(f'{one.name} has no {noun} called "{shorten(text)}"{advice}')
    starting = [name for name in found if fold(name).startswith(fold(text))] or found
    if len(starting) > 1 and fold(found[0]) != fold(text):
        raise Ambiguous(f'"{shorten(text)}" could be {either(starting)}')
    return found[0]


def find_ability(one: Fighter, text: str, among: Sequence[Ability], noun: str = "ability") -> Ability:
    name = find_name(one, text, [each.name for each in among], noun)
    return next(each for each in among if each.name == name)


Words = Annotated[str, evolve(TEXT, joins=always)]
Quoted = Annotated[str, evolve(TEXT, needs_quotes=True)]
DamageType = Annotated[str, DAMAGE_TYPE]
Points = Annotated[Dice, Kind("DICE", read_points, joins=always)]
Difficulty = Annotated[int, whole(0, 999)]
Skill = Annotated[str, Kind("SKILL", _read_skill, lambda scope: SKILLS)]
AbilityOrSkill = Annotated[
    str,
    Kind("ABILITY", _read_ability_or_skill, lambda s: [*ABILITIES, *SKILLS], lambda t, s: skill_name(t) in SKILLS),
]
OwnAbility = Annotated[str, Kind("NAME", read_name, _usable_names, joins=_is_usable)]
LegendaryAction = Annotated[str, _name_among(_names_in("legendary"))]
LairAction = Annotated[str, _name_among(_names_in("lair"))]
OwnAttack = Annotated[str, Kind("NAME", read_name, lambda s: [a.name for a in _own_abilities(s) if a.attack])]
