"""Conditions, and when they wear off. All durations are counted in rounds."""

from collections.abc import Collection
from typing import Annotated

from attrs import frozen

from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, AnyEncounter, Edge, Effect, Expiry, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, PublicEvent, Remarked, Voice
from rules.core.language.kinds import Kind, Scope, Several, Who, one_of, read_name, whole
from rules.core.play import AnyPlay
from rules.core.text import MINUTE, did_you_mean, in_words, listed, plural
from rules.core.verbs import verb
from rules.core.views import Line, Tone


@frozen
class EffectImposed(Event):
    tag = "effect-imposed"
    who: Id
    effect: Effect

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        kept = _without(state[self.who], self.effect.name, self.effect.source)
        return state.with_combatant(changed(state[self.who], effects=(*kept, self.effect)))

    def tell(self, voice: Voice) -> str:
        said = self.announce(voice)
        return said and f"{said} {duration(voice.after, self.effect)}".rstrip()

    def announce(self, voice: Voice) -> str:
        return f"{voice.name(self.who)}: {self.effect.name}" if self.effect.listed else ""

    def tone(self) -> Tone:
        return "warn"


@frozen
class EffectLifted(PublicEvent):
    tag = "effect-lifted"
    who: Id
    name: str
    source: Id | None = None

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return state.with_combatant(changed(state[self.who], effects=_without(state[self.who], self.name, self.source)))

    def tell(self, voice: Voice) -> str:
        over = self.name in voice.before[self.who].conditions and not voice.after[self.who].has(self.name)
        return f"{voice.name(self.who)}: {self.name} ends" if over else ""


@frozen
class EffectsAged(Event):
    """Time passed by some means other than turns, so every timed effect has fewer rounds to run."""

    tag = "effects-aged"
    rounds: int
    # Set when a fight ends: its turns mean nothing in the next one.
    unanchored: bool = False

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        for one in state.combatants.values():
            if any(effect.expiry for effect in one.effects):
                state = state.with_combatant(changed(one, effects=tuple(map(self._aged, one.effects))))
        return state

    def _aged(self, effect: Effect) -> Effect:
        if effect.expiry is None:
            return effect
        left = effect.expiry.round - self.rounds
        return changed(effect, expiry=Expiry(left) if self.unanchored else changed(effect.expiry, round=left))


def _without(combatant: AnyCombatant, name: str, source: Id | None) -> tuple[Effect, ...]:
    return tuple(effect for effect in combatant.effects if effect.name != name or effect.source != source)


def for_rounds(state: AnyEncounter, rounds: int) -> Expiry:
    """That many rounds on, at the start of the turn of whoever is up now."""
    return Expiry(state.round + rounds, state.active, "start")


def until_turn(state: AnyEncounter, who: Id, edge: Edge) -> Expiry:
    """At an edge of this combatant's next turn. One in progress does not count."""
    later = not state.round or who in state.acted or who == state.active
    return Expiry(state.round + later, who, edge, brief=True)


def until_round_ends(state: AnyEncounter) -> Expiry:
    return Expiry(max(state.round, 1), brief=True)


def read_expiry(
    state: AnyEncounter, sufferer: Id, rounds: int | None, until: Edge | None, of: Id | None
) -> Expiry | None:
    """The duration that `condition` was given. `of` defaults to the sufferer."""
    if rounds is not None and (until or of is not None):
        raise NotUnderstood("Give a number of rounds or until=, not both")
    if of is not None and not until:
        raise NotUnderstood("of= needs until=start or until=end")
    if until:
        return until_turn(state, sufferer if of is None else of, until)
    return None if rounds is None else for_rounds(state, rounds)


def lift(play: AnyPlay, who: Id, name: str) -> None:
    """End every effect of this name on a combatant."""
    for effect in play[who].effects:
        if effect.name == name:
            lift_effect(play, who, effect)


def lift_effect(play: AnyPlay, who: Id, effect: Effect) -> None:
    # Lifting one effect can lift others that hang on it, so this one may be gone already.
    if effect in play[who].effects:
        play.emit(EffectLifted(who, effect.name, effect.source))
        play.system.effect_lifted(play, who, effect)


def _timed(state: AnyEncounter) -> list[tuple[Id, Effect, Expiry]]:
    timed = []
    for one in state.combatants.values():
        for effect in one.effects:
            if effect.expiry:
                timed.append((one.id, effect, effect.expiry))
    return timed


def expire_at_turn(play: AnyPlay, anchors: Collection[Id], edge: Edge | None) -> None:
    """End what is due at this edge of these combatants' turns, or at both edges if none is given."""
    for one in play.state.combatants.values():
        if one.effects:
            break
    else:
        return
    for who, effect, expiry in _timed(play.state):
        if expiry.anchor in anchors and expiry.round <= play.state.round and edge in (None, expiry.edge):
            lift_effect(play, who, effect)


def expire_through(play: AnyPlay, last_round: int, *, brief_too: bool = False) -> None:
    for who, effect, expiry in _timed(play.state):
        if expiry.round <= last_round or (brief_too and expiry.brief):
            lift_effect(play, who, effect)


def elapse(play: AnyPlay, rounds: int) -> None:
    """Let time pass outside the turn order, as in a rest."""
    expire_through(play, play.state.round + rounds, brief_too=True)
    if _timed(play.state):
        play.emit(EffectsAged(rounds))


def carry_past_fight(play: AnyPlay) -> None:
    """Keep what still has rounds to run, counted from round 0."""
    expire_through(play, play.state.round, brief_too=True)
    if _timed(play.state):
        play.emit(EffectsAged(play.state.round, unanchored=True))


def rounds_left(state: AnyEncounter, effect: Effect) -> int | None:
    if effect.expiry is None or effect.expiry.brief:
        return None
    still_to_come = bool(state.round) and effect.expiry.anchor not in state.acted
    return max(1, effect.expiry.round - state.round + still_to_come)


def duration(state: AnyEncounter, effect: Effect) -> str:
    """How long an effect lasts from now, in words for the GM."""
    if (rounds := rounds_left(state, effect)) is not None:
        # A scene that gives the length of a round has its long effects told by the clock.
        seconds = rounds * getattr(state.scene, "round_seconds", 0)
        return f"for {in_words(seconds - seconds % MINUTE) if seconds > 2 * MINUTE else plural(rounds, 'round')}"
    if effect.expiry is None:
        return ""
    if effect.expiry.anchor is None:
        return "until the round ends"
    return f"until the {effect.expiry.edge} of {state[effect.expiry.anchor].name}'s turn"


def effect_line(state: AnyEncounter, effect: Effect, meaning: str = "") -> Line:
    """An effect as the Combatant pane shows it."""
    details = "; ".join(filter(None, (duration(state, effect), meaning)))
    return [(effect.name, "warn"), (f" {details}", "dim")]


def _read_condition(text: str, scope: Scope) -> str:
    name = read_name(text, scope).lower()
    if name.isdigit():
        raise NotUnderstood(f"A condition needs a name before its {name} rounds")
    return name


def _in_play(scope: Scope) -> list[str]:
    return list(dict.fromkeys(name for one in scope.state.combatants.values() for name in one.conditions))


def _on_those_named(scope: Scope) -> list[str]:
    held = [name for who in scope.meant.values() for name in scope.state[who].conditions]
    return list(dict.fromkeys(held)) or _in_play(scope)


def _is_wordy(text: str, scope: Scope) -> bool:
    return text.lower() in _in_play(scope) or all(word.isalpha() for word in text.split())


Condition = Annotated[str, Kind("NAME", _read_condition, lambda s: [*s.system.conditions, *_in_play(s)])]
HeldCondition = Annotated[str, Kind("NAME", _read_condition, _on_those_named, joins=_is_wordy)]
Rounds = Annotated[int, whole(1)]
TurnEdge = Annotated[Edge, one_of("start", "end")]


def note_misspelling(play: AnyPlay, name: str) -> None:
    """Any name is allowed, so a slip would otherwise make a condition that quietly does nothing."""
    system = play.system
    if name not in (*system.conditions, *system.other_conditions) and (near := did_you_mean(name, system.conditions)):
        play.emit(Remarked(f'"{name}" has no rules here{near}'))


@verb("condition", "Give a condition of any name, for some rounds or until a turn.", key="c", on_selection=True)
def condition(
    play: AnyPlay,
    targets: Several,
    name: Condition,
    rounds: Rounds | None = None,
    *,
    until: TurnEdge | None = None,
    of: Who | None = None,
) -> None:
    note_misspelling(play, name)
    for who in targets:
        play.emit(EffectImposed(who, Effect(name, read_expiry(play.state, who, rounds, until, of))))


@verb("clear", "End a condition.", key="x", on_selection=True)
def clear(play: AnyPlay, targets: Several, name: HeldCondition) -> None:
    if not any(play[who].has(name) for who in targets):
        near = did_you_mean(name, (held for who in targets for held in play[who].conditions))
        raise NotUnderstood(f'There is no "{name}" on {listed(play[who].name for who in targets)}{near}')
    for who in targets:
        lift(play, who, name)
