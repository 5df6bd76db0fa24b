"""Putting conditions on and taking them off, and when they wear off. All durations are counted in rounds."""

from collections.abc import Collection, Mapping, Sequence

from attrs import frozen

from rules.core.copying import changed
from rules.core.dice import Bonus
from rules.core.encounter import AnyCombatant, AnyEncounter, Edge, Effect, Expiry, Id
from rules.core.errors import NotUnderstood
from rules.core.events import Event, Remarked, Voice
from rules.core.features import query, triggers
from rules.core.features.clauses import Grant
from rules.core.features.vocabulary import Vocabulary
from rules.core.features.wording import describe, describe_clause
from rules.core.play import AnyPlay
from rules.core.text import MINUTE, in_words, plural
from rules.core.views import Line, Tone

ALSO, IMMUNE = "also", "immune"
_NO_HINTS: Mapping[str, str] = {}


@frozen
class EffectImposed(Event):
    tag = "effect-imposed"
    who: Id
    effect: Effect

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        kept = _without(state[self.who], self.effect.name, self.effect.source, self.effect.does)
        return state.with_combatant(changed(state[self.who], effects=(*kept, self.effect)))

    def tell(self, voice: Voice) -> str:
        said = f"{voice.name(self.who)}: {self.effect.name} {duration(voice.after, self.effect)}".rstrip()
        return said + " (secret)" * self.effect.secret if self.effect.listed else ""

    def announce(self, voice: Voice) -> str:
        return f"{voice.name(self.who)}: {self.effect.name}" if self.effect.listed and not self.effect.secret else ""

    def tone(self) -> Tone:
        return "warn"


@frozen
class EffectLifted(Event):
    tag = "effect-lifted"
    who: Id
    name: str
    source: Id | None = None
    does: str = ""

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        kept = _without(state[self.who], self.name, self.source, self.does)
        return state.with_combatant(changed(state[self.who], effects=kept))

    def announce(self, voice: Voice) -> str:
        over = self.name in {*voice.before[self.who].public_conditions} - {*voice.after[self.who].public_conditions}
        return f"{voice.name(self.who)}: {self.name} ends" if over else ""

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


def _without(combatant: AnyCombatant, name: str, source: Id | None, does: str) -> tuple[Effect, ...]:
    return tuple(each for each in combatant.effects if (each.name, each.source, each.does) != (name, source, does))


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
    if effect not in (one := play[who]).effects:
        return
    ending = query.index_of(play.system.vocabulary, one).get(triggers.WHEN_IT_ENDS, ())
    last_acts = triggers.due(play, triggers.WHEN_IT_ENDS, query.Occasion(play.state, one)) if ending else []
    play.emit(EffectLifted(who, effect.name, effect.source, effect.does))
    for other in play[who].effects:
        if other.under == effect.name and other.source == effect.source:
            lift_effect(play, who, other)
    play.system.effect_lifted(play, who, effect)
    triggers.set_off(play, [each for each in last_acts if each[0].effect == effect])


def definition(play: AnyPlay, name: str) -> str:
    """The rules that a name brings: this save's, or the library's, or else the game's."""
    return play.state.definitions.get(name) or play.store.effects().get(name) or play.system.vocabulary.named(name)


def is_immune(
    words: Vocabulary, state: AnyEncounter, one: AnyCombatant, name: str, given: Effect | None = None
) -> bool:
    """To a condition, by an effect or a feature, which may ask about the source and nature of the one `given`."""
    source = state[given.source] if given and given.source is not None else None
    occasion = query.Occasion(state, one, source, ("magical", "spell") if given and given.spell else ())
    return any(name in ills for _, (ills,) in query.granted(words, occasion, IMMUNE))


def inflict(play: AnyPlay, who: Id, effect: Effect) -> None:
    """Give a condition in the system's way, unless the creature is immune."""
    words = play.system.vocabulary
    if words.inflict:
        words.inflict(play, who, effect)
    elif is_immune(words, play.state, play[who], effect.name) and not play.command.force:
        play.emit(Remarked(f"{play[who].name} cannot be {effect.name}: it is immune"))
    else:
        impose(play, who, effect)


def impose(play: AnyPlay, who: Id, effect: Effect) -> None:
    """Put a condition on, with those that it `also` brings."""
    play.emit(EffectImposed(who, effect))
    for rule in query.index_of(play.system.vocabulary, play[who]).get(ALSO, ()):
        if rule.effect == effect and isinstance(rule.clause, Grant):
            (name,) = rule.clause.phrase.arguments
            if not any(each.name == name and each.source == effect.source and each.under for each in play[who].effects):
                does = definition(play, name)
                inflict(
                    play, who, Effect(name, None, effect.source, does=does, under=effect.name, secret=effect.secret)
                )


def _timed(state: AnyEncounter) -> list[tuple[Id, Effect, Expiry]]:
    timed = []
    for one in state.combatants.values():
        for effect in one.effects:
            if effect.expiry:
                timed.append((one.id, effect, effect.expiry))
    return timed


def expire_at_turn(play: AnyPlay, anchors: Collection[Id], edge: Edge | None) -> None:
    """End what is due at this edge of these combatants' turns, or at both edges if none is given."""
    state = play.state
    for one in state.combatants.values():
        for effect in one.effects:
            expiry = effect.expiry
            if expiry and expiry.round <= state.round and expiry.anchor in anchors and edge in (None, expiry.edge):
                lift_effect(play, one.id, effect)


def expire_through(play: AnyPlay, last_round: int, *, brief_too: bool = False) -> None:
    for who, effect, expiry in _timed(play.state):
        if expiry.round <= last_round or (brief_too and expiry.brief):
            lift_effect(play, who, effect)
    # What an ending leaves behind for a turn, as Haste does, is over by now too.
    for who, effect, expiry in _timed(play.state) if brief_too else ():
        if expiry.brief:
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


def effect_line(words: Vocabulary, state: AnyEncounter, effect: Effect, meaning: str = "") -> Line:
    """An effect as the Combatant pane shows it."""
    rules = (describe(words, line) for line in query.lines_of(words, effect))
    details = "; ".join(filter(None, ("secret" * effect.secret, duration(state, effect), meaning, *rules)))
    return [(effect.name, "warn"), (f" {details}", "dim")]


def feature_lines(words: Vocabulary, one: AnyCombatant) -> list[Line]:
    return [[(each.name, "accent"), (f" {describe(words, each.does)}", "dim")] for each in one.sheet.features]


def rule_lines(
    words: Vocabulary, state: AnyEncounter, one: AnyCombatant, hints: Mapping[str, str] = _NO_HINTS
) -> list[Line]:
    """Its conditions, its features and the auras that it is known to stand in, each with what it does."""
    keys = dict.fromkeys(rule.clause.key for each in state.combatants.values() for rule in query.auras_of(words, each))
    around = (rule for key in keys for rule, known in query.auras_around(words, state, one, key) if known)
    return [
        *(effect_line(words, state, effect, hints.get(effect.name, "")) for effect in one.effects if effect.listed),
        *feature_lines(words, one),
        *(_aura_line(words, rule) for rule in around),
    ]


def _aura_line(words: Vocabulary, rule: query.Rule) -> Line:
    return [(rule.name, "good"), (f" {describe_clause(words, changed(rule.clause, aura=None))}", "dim")]


def reasons_line(what: str, shifts: Sequence[Bonus]) -> list[Line]:
    """Why a figure is not the sheet's own, if it is not."""
    return [[(f"{what} " + ", ".join(f"{amount:+} {reason}" for reason, amount in shifts), "warn")]] if shifts else []
