"""Creatures from keys and values in a file, and back. The keys are those of `pc` and `add`, so no system is named."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from rules.core import roster
from rules.core.body import ABILITIES, HitPoints
from rules.core.copying import changed
from rules.core.encounter import Creature
from rules.core.errors import NotUnderstood
from rules.core.features.verbs import FEATURE_KEY
from rules.core.language.kinds import Kind, Scope, read_name
from rules.core.library import transfer
from rules.core.library.sheet_format import Written
from rules.core.system import AnySystem
from rules.core.text import MINUS_SIGNS, clean, did_you_mean, shorten
from rules.core.verbs import Key

_MODIFIER = re.compile(r"[+-]\d{1,3}", re.ASCII)
_MOST_MODIFIER = 10

Texts = Mapping[str, Sequence[str]]


class BadValue(NotUnderstood):
    """Says which key was at fault, so that a reader of files can name the place."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(f"{shorten(key)}: {why}")
        self.key = key


class KeyValues:
    def __init__(self, system: AnySystem) -> None:
        self.system = system
        self.sheet_format = system.sheet_format()
        # An initiative is a place in one fight, which a library creature does not have.
        every = (*system.keys, *self.sheet_format.keys, FEATURE_KEY)
        self.keys: Mapping[str, Key] = {key.name: key for key in every if key.name != "init"}
        self._scope = Scope(system, system.initial_state(), system.bestiary())

    def fill(self, name: str, texts: Texts, *, hero: bool) -> Creature:
        """A creature made from a blank sheet. Raises `NotUnderstood`."""
        blank = Creature(read_name(clean(name), self._scope), self.system.blank_sheet(hero=hero), hero)
        values = {key: self._read(key, each) for key, each in texts.items()}
        _check_hit_points(values)
        play = transfer.offstage(self.system, self._scope.state)
        common = {key.name: values[key.name] for key in (*self.system.keys, FEATURE_KEY) if key.name in values}
        sheet = roster.with_keys(play, roster.draft_of(blank), common, fresh=True).sheet
        return changed(blank, sheet=self.sheet_format.carried(self.sheet_format.with_keys(sheet, values), {}))

    def amend(self, creature: Creature, texts: Texts) -> Creature:
        """As `set` would change it. Raises `NotUnderstood`."""
        values = {key: self._read(key, each) for key, each in texts.items()}
        play = transfer.offstage(self.system, self._scope.state)
        return changed(creature, sheet=roster.with_keys(play, roster.draft_of(creature), values, fresh=False).sheet)

    def written(self, creature: Creature) -> Written:
        features = [f"{each.name}: {each.does}" for each in creature.sheet.features]
        every = {**self.sheet_format.written(creature.sheet), FEATURE_KEY.name: features}
        return {key: value for key, value in every.items() if value not in (None, "", [])}

    def _read(self, name: str, texts: Sequence[str]) -> Any:
        """A list for a key that does not repeat stands for values parted by commas."""
        key = self.keys.get(name)
        if key is None or key.kind is None:
            raise BadValue(name, f"{self.system.title} has no such key{did_you_mean(name, self.keys)}")
        try:
            values = [self._value(name, key.kind, text) for text in (texts if key.repeats else [", ".join(texts)])]
        except NotUnderstood as error:
            raise BadValue(name, str(error)) from None
        return tuple(values) if key.repeats else values[0]

    def _value(self, name: str, kind: Kind, text: str) -> Any:
        text = ("\n".join(map(clean, text.splitlines())) if kind.verbatim else clean(text)).strip()
        if name in ABILITIES and _MODIFIER.fullmatch(signed := text.translate(MINUS_SIGNS)):
            modifier = int(signed)
            score = self.sheet_format.score_giving(modifier)
            if score != modifier and abs(modifier) > _MOST_MODIFIER:
                raise NotUnderstood(f"{signed} is too large for a modifier: write a score with no sign")
            text = str(score)
        return kind.read(text, self._scope)


def _check_hit_points(values: Mapping[str, Any]) -> None:
    """At the table a lower maximum simply cuts the hit points. In a file, one of the two must be a slip."""
    points, most = values.get("hp"), values.get("max-hp")
    if isinstance(points, HitPoints) and most and ((points.current or 0) > most or points.maximum not in (None, most)):
        raise BadValue("hp", f"it does not agree with the maximum of {most}")


def merged(original: Any, before: Any, after: Any) -> Any:
    """The original, with whatever differs between two readings of it as text. What text cannot say is not lost."""
    if before == after:
        return original
    sides = (original, before, after)
    if attrs.has(type(after)) and type(original) is type(before) is type(after) and hasattr(after, "__dict__"):
        parts = [each.name for each in attrs.fields(type(after))]
        return changed(after, **{part: merged(*(getattr(side, part) for side in sides)) for part in parts})
    if all(isinstance(side, tuple) for side in sides):
        by_name = {each.name: each for each in original if hasattr(each, "name")}
        misread = [each for each in before if each not in original and hasattr(each, "name")]
        return tuple(by_name.get(each.name, each) if each in misread else each for each in after)
    return after
