"""Creatures from keys and values in a file, and back. The keys are those of `pc` and `add`, so no system is named."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from rules.core import roster, travel
from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, Creature
from rules.core.errors import NotUnderstood
from rules.core.kinds import Scope, read_name
from rules.core.scribe import Written
from rules.core.system import AnySystem
from rules.core.text import clean, did_you_mean, shorten
from rules.core.verbs import Key

# These describe a place in one fight, which a library creature does not have.
_OF_A_FIGHT = ("init", "group")

Texts = Mapping[str, Sequence[str]]


class BadValue(NotUnderstood):
    """Says which key was at fault, and which of its values, so that a reader of files can name the place."""

    def __init__(self, key: str, why: str, text: str = "") -> None:
        super().__init__(f"{key}: {why}")
        self.key = key
        self.text = text


class Form:
    def __init__(self, system: AnySystem) -> None:
        self.system = system
        self._scribe = system.scribe()
        every = (*system.keys, *roster.CORE_KEYS, *self._scribe.keys)
        self.keys: Mapping[str, Key] = {key.name: key for key in every if key.kind and key.name not in _OF_A_FIGHT}
        self._scope = Scope(system, system.initial_state(), system.bestiary())

    def read(self, name: str, texts: Sequence[str]) -> Any:
        """One key's value. A list for a key that does not repeat stands for values parted by commas."""
        key = self.keys.get(name)
        if key is None or key.kind is None:
            raise BadValue(shorten(name), f"{self.system.title} has no such key{did_you_mean(name, self.keys)}")
        values = []
        for text in texts if key.repeats else [", ".join(texts)]:
            try:
                values.append(key.kind.read(clean(text).strip(), self._scope))
            except NotUnderstood as error:
                raise BadValue(name, str(error), text) from None
        return tuple(values) if key.repeats else values[0]

    def fill(self, name: str, texts: Texts, *, hero: bool) -> AnyCombatant:
        """A combatant with no id or tag, made from a blank sheet."""
        blank = Creature(read_name(clean(name), self._scope), self.system.blank_sheet(hero=hero), hero)
        values = {key: self.read(key, each) for key, each in texts.items()}
        own = {key.name: values.pop(key.name) for key in self._scribe.keys if key.name in values}
        one = roster.with_keys(
            travel.offstage(self.system, self._scope.state), roster.draft_of(blank), values, fresh=True
        )
        return changed(one, sheet=self._scribe.with_keys(one.sheet, own))

    def written(self, creature: Creature) -> Written:
        return {
            key: value for key, value in self._scribe.written(creature.sheet).items() if value not in (None, "", [])
        }


def creature_of(one: AnyCombatant) -> Creature:
    return Creature(one.name, one.sheet, one.hero)


def merged(original: Any, before: Any, after: Any) -> Any:
    """The original, with whatever differs between two readings of it as text. What text cannot say is not lost."""
    if before == after:
        return original
    if attrs.has(type(after)) and type(original) is type(before) is type(after) and hasattr(after, "__dict__"):
        parts = [each.name for each in attrs.fields(type(after))]
        sides = (original, before, after)
        return changed(after, **{part: merged(*(getattr(side, part) for side in sides)) for part in parts})
    if all(isinstance(side, tuple) for side in (original, before, after)) and len(original) == len(before):
        return tuple(
            original[before.index(each)] if attrs.has(type(each)) and each in before else each for each in after
        )
    return after
