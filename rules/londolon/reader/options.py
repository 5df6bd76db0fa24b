"""Abilities that offer a choice, as a metallic dragon's Breath Weapons do. The options draw on one limit."""

import re
from collections.abc import Callable, Iterable, Iterator

from attrs import evolve

from rules.londolon.statblock import Ability

_MOST_OPTIONS = 12
_OFFERS = re.compile(r"one of the following(?! spells)|one of:|(?:detailed|described|sequence) below")
_WORD = r"[A-Z][\w'’-]{1,20}"
# The name of an option. Matches "weapons. Fire Breath. The" and "these: 1. Charm Ray. The".
_OPTION = re.compile(rf"(?<=[.:] )(?:\d[.)] |- )?({_WORD}(?: (?:of|the|{_WORD})){{0,3}})[.:] (?=[A-Z])")
_NOT_OPTIONS = re.compile(r"Hit|Miss|Fail|Success|Trigger|Response|Effect$|Attack(?: Roll)?$|Saving Throw")

# Reads an option, given its name, its text and the ability that offers it.
ReadOption = Callable[[str, str, Ability], Ability]


def with_options(abilities: Iterable[Ability], read: ReadOption) -> list[Ability]:
    """The options may be written within the text, or follow it as "Fire Breath" and the like."""
    listed: list[Ability] = []
    parent = None
    for ability in abilities:
        if parent is not None and _follows(ability, listed[parent]):
            listed.append(evolve(ability, shares=listed[parent].name))
            listed[parent] = evolve(listed[parent], save=listed[parent].save or ability.save)
            continue
        offers = ability.section != "trait" and not ability.attack and _OFFERS.search(ability.text[:300])
        options = list(_within(ability, read)) if offers else []
        parent = len(listed) if offers and len(options) < 2 else None
        listed += [evolve(ability, save=options[0].save or ability.save) if options else ability, *options]
    return listed


def _follows(ability: Ability, parent: Ability) -> bool:
    return not ability.limit and ability.section == parent.section and ability.name.split()[-1] in parent.name.split()


def _within(parent: Ability, read: ReadOption) -> Iterator[Ability]:
    starts = [found for found in _OPTION.finditer(parent.text) if not _NOT_OPTIONS.search(found[1])][:_MOST_OPTIONS]
    ends = [*(found.start() for found in starts[1:]), len(parent.text)]
    for found, end in zip(starts, ends, strict=False):
        option = read(found[1], parent.text[found.end() : end].strip(), parent)
        yield evolve(option, cost=parent.cost, shares=parent.name)
