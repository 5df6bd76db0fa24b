"""The GM's own effects: `condition`, `feature`, `define` and `clear`."""

from collections.abc import Iterable
from typing import Annotated

from attrs import frozen

from rules.core import effects
from rules.core.copying import changed
from rules.core.dice import Dice
from rules.core.encounter import AnyEncounter, Edge, Effect, Feature, Id, S
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features import parser
from rules.core.features.wording import describe
from rules.core.language.kinds import Amount, Kind, Scope, Several, Who, one_of, read_name, whole
from rules.core.play import AnyPlay
from rules.core.text import did_you_mean, fold, listed
from rules.core.verbs import Key, verb

# Suggested in every system, for the short form that deals damage each turn.
_ONGOING = ("burning", "bleeding")


def with_features(sheet: S, features: Iterable[Feature]) -> S:
    """Each replaces any of its name, and one that does nothing is dropped."""
    by_name = {fold(each.name): each for each in (*sheet.features, *features)}
    return changed(sheet, features=tuple(each for each in by_name.values() if each.does))


@frozen
class FeatureSet(Event):
    """With an empty `does`, the feature is taken away. `meaning` is for the log alone."""

    tag = "feature-set"
    who: Id
    feature: Feature
    meaning: str = ""

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        sheet = state[self.who].sheet
        return state.with_sheet(self.who, with_features(sheet, [self.feature]))

    def tell(self, voice: Voice) -> str:
        name = voice.name(self.who)
        return (
            f"{name} gains {self.feature.name}: {self.meaning}"
            if self.feature.does
            else f"{name} loses {self.feature.name}"
        )


@frozen
class Defined(Event):
    tag = "defined"
    name: str
    does: str
    meaning: str = ""
    # Whoever saves this event also writes it to the library.
    kept: bool = False

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, definitions={**state.definitions, self.name: self.does})

    def tell(self, voice: Voice) -> str:
        return f"From now on, {self.name} means: {self.meaning}" + " (kept in the library)" * self.kept


def _read_condition(text: str, scope: Scope) -> str:
    name = read_name(text, scope).lower()
    if name.isdigit():
        raise NotUnderstood(f"A condition needs a name before its {name} rounds")
    return name


def _in_play(scope: Scope) -> list[str]:
    return list(dict.fromkeys(name for one in scope.state.combatants.values() for name in one.conditions))


def _named(scope: Scope) -> list[str]:
    catalogues = scope.system.vocabulary.catalogues
    return [
        *scope.state.definitions,
        *scope.store.effects(),
        *(name for catalogue in catalogues for name in catalogue()),
    ]


def _conditions(scope: Scope) -> list[str]:
    return [*scope.system.conditions, *_in_play(scope), *_ONGOING, *scope.state.definitions]


def _conditions_fitting(typed: str, scope: Scope) -> list[str]:
    """The many named effects come up only when no plain condition starts so, which keeps `poison` short."""
    plain = _conditions(scope)
    return plain if any(name.startswith(fold(typed)) for name in plain) else [*plain, *_named(scope)]


def _on_those_named(scope: Scope) -> list[str]:
    named = [scope.state[who] for who in scope.meant.values()]
    held = [name for one in named for name in (*one.conditions, *(each.name.lower() for each in one.sheet.features))]
    return list(dict.fromkeys(held)) or _in_play(scope)


def _is_wordy(text: str, scope: Scope) -> bool:
    return text.lower() in _in_play(scope) or all(word.isalpha() for word in text.split())


def _is_named(text: str, scope: Scope) -> bool:
    return fold(text) in _named(scope)


def _read_does(text: str, scope: Scope) -> str:
    parser.check(scope.system.vocabulary, text, (*_in_play(scope), *scope.state.definitions))
    return text.strip()


def _read_feature(text: str, scope: Scope) -> Feature:
    name, colon, does = text.partition(":")
    if not colon:
        raise NotUnderstood('Give a name and its rules, as in "Hot Hide: when hit melee: attacker takes 1d10 fire"')
    return Feature(read_name(name, scope), _read_does(does, scope))


def _damage_types(scope: Scope) -> list[str]:
    return list(scope.system.vocabulary.lists.get("TYPE", ()))


def _read_type(text: str, scope: Scope) -> str:
    return str(one_of(*_damage_types(scope)).read(text, scope))


DOES = Kind('"RULES"', _read_does, complete=lambda text, scope: parser.what_follows(scope.system.vocabulary, text))
FEATURE_KEY = Key("feature", Kind('"NAME: RULES"', _read_feature), 'A feature, as `"Ward: ac +2"`.', repeats=True)
Does = Annotated[str, DOES]
Condition = Annotated[str, Kind("NAME", _read_condition, _conditions, joins=_is_named, search=_conditions_fitting)]
HeldCondition = Annotated[str, Kind("NAME", _read_condition, _on_those_named, joins=_is_wordy)]
FeatureName = Annotated[str, Kind("NAME", read_name, _named, joins=_is_wordy)]
OngoingType = Annotated[str, Kind("TYPE", _read_type, _damage_types, names_force=True)]
Rounds = Annotated[int, whole(1)]
TurnEdge = Annotated[Edge, one_of("start", "end")]


def rules_given(
    play: AnyPlay, name: str, rounds: int | None, amount: Dice | None, damage_type: str, for_: int | None, does: str
) -> tuple[int | None, str]:
    """A condition's rounds and its line, from what `condition` was given. It logs what the line means.

    The rounds may stand before the damage, or after it as `for_`.
    """
    if damage_type and amount is None:
        if rounds is None:
            raise NotUnderstood(f"The damage is missing, as in condition WHO {name} 1d6 {damage_type}")
        amount, rounds = Dice(flat=rounds), None
    if rounds and for_:
        raise NotUnderstood("The rounds are given twice")
    ongoing = "" if amount is None else f"turn start: take {amount} {damage_type}".rstrip()
    line = "; ".join(filter(None, (ongoing, does))) or effects.definition(play, name)
    system = play.system
    if line:
        play.emit(Remarked(f"{name.capitalize()}: {describe(system.vocabulary, _read_does(line, play.scope()))}"))
    elif name not in (*system.conditions, *system.other_conditions) and (near := did_you_mean(name, system.conditions)):
        # Any name is allowed, so a slip would otherwise make a condition that quietly does nothing.
        play.emit(Remarked(f'"{name}" has no rules here{near}'))
    return rounds or for_, line


@verb(
    "condition", "Give a condition of any name, with damage each turn or rules of your own.", key="c", on_selection=True
)
def condition(
    play: AnyPlay,
    targets: Several,
    name: Condition,
    rounds: Rounds | None = None,
    amount: Amount | None = None,
    type_: OngoingType = "",
    for_: Rounds | None = None,
    *,
    until: TurnEdge | None = None,
    of: Who | None = None,
    does: Does = "",
    secret: bool = False,
) -> None:
    rounds, does = rules_given(play, name, rounds, amount, type_, for_, does)
    for who in targets:
        expiry = effects.read_expiry(play.state, who, rounds, until, of)
        effects.inflict(play, who, Effect(name, expiry, does=does, secret=secret))


@verb("feature", "Give a lasting feature, which is kept with the creature.", on_selection=True)
def feature(play: AnyPlay, targets: Several, name: FeatureName, *, does: Does = "") -> None:
    if not (does := does or effects.definition(play, fold(name))):
        near = did_you_mean(name, _named(play.scope())) or ': say what it does, as in does="ac +2"'
        raise NotUnderstood(f'Nothing is defined as "{name}"{near}')
    for who in targets:
        play.emit(FeatureSet(who, Feature(name, does), describe(play.system.vocabulary, does)))
        play.system.edited(play, who, {FEATURE_KEY.name: does})


@verb("define", "Name an effect, for conditions and features to bring. `keep` puts it in the library.")
def define(play: AnyPlay, name: FeatureName, *, does: Does, keep: bool = False) -> None:
    play.emit(Defined(_read_condition(name, play.scope()), does, describe(play.system.vocabulary, does), keep))


@verb("clear", "End a condition, or take away a feature.", key="x", on_selection=True)
def clear(play: AnyPlay, targets: Several, name: HeldCondition) -> None:
    features = [(who, each) for who in targets for each in play[who].sheet.features if each.name.lower() == name]
    if any(play[who].has(name) for who in targets):
        for who in targets:
            effects.lift(play, who, name)
    elif features:
        for who, each in features:
            play.emit(FeatureSet(who, Feature(each.name, "")))
    else:
        near = did_you_mean(name, (held for who in targets for held in play[who].conditions))
        raise NotUnderstood(f'There is no "{name}" on {listed(play[who].name for who in targets)}{near}')
