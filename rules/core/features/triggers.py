"""Firing a moment, and carrying out what it sets off. Handlers do this, and reducers never."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from attrs import define, evolve, frozen

from rules.core import zones
from rules.core.copying import changed
from rules.core.encounter import AnyCombatant, AnyEncounter, Id
from rules.core.events import Event, Voice
from rules.core.features import query
from rules.core.features.clauses import Phrase, Reach, Trigger
from rules.core.features.query import Case, Occasion, Rule
from rules.core.play import AnyPlay
from rules.core.views import Tone

TURN_START, TURN_END = "turn start", "turn end"
ON_HIT, WHEN_HIT, WHEN_DAMAGED, AT_ZERO = "on hit", "when hit", "when damaged", "at 0 hp"
ON_USE, WHEN_IT_ENDS = "on use", "when it ends"
# Of triggers that cannot wait, one inside another.
_DEEPEST = 12


@frozen
class Triggered(Event):
    """Names the cause of what follows. `key` is the clause's moment or subject."""

    tag = "triggered"
    who: Id
    name: str
    key: str
    other: Id | None = None
    # Whose aura it is.
    owner: Id | None = None
    # It only marks the rule as used this turn.
    quiet: bool = False
    public: bool = False

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, fired=state.fired | {(self.who, self.name, self.key, self.other)})

    def tell(self, voice: Voice) -> str:
        whose = "" if self.owner is None else f"{voice.name(self.owner)}'s "
        return "" if self.quiet else f"{voice.name(self.who)}: {whose}{self.name}"

    def announce(self, voice: Voice) -> str:
        return self.tell(voice) if self.public else ""

    def tone(self) -> Tone:
        return "accent"


@frozen
class Vouched(Event):
    """The GM has said that what this feature hangs on is so, for the rest of the turn."""

    tag = "vouched"
    who: Id
    name: str

    def apply(self, state: AnyEncounter) -> AnyEncounter:
        return changed(state, vouched=state.vouched | {(self.who, self.name)})


@define
class Firing(Case):
    """An outcome being carried out. `subject` is whom it befalls."""

    play: AnyPlay
    subject: Id
    # Those whom the GM has said are in reach.
    named: Sequence[Id] = ()

    @property
    def state(self) -> AnyEncounter:
        return self.play.state

    @property
    def one(self) -> AnyCombatant:
        return self.play[self.subject]

    @property
    def cause(self) -> Id | None:
        """Whose doing it is."""
        source = self.who("source")
        return source.id if source else None if self.subject == self.owner.id else self.owner.id

    def carry_out(self, outcomes: Iterable[Phrase], **changes: Any) -> None:
        """`changes` are to the occasion."""
        for outcome in outcomes:
            assert outcome.term.handler
            for who in self._audience(outcome.who):
                if who in self.state.combatants:
                    one, other = self.play[self.occasion.one.id], self.occasion.other
                    now = evolve(
                        self.occasion, state=self.state, one=one, other=other and self.play[other.id], **changes
                    )
                    outcome.term.handler(evolve(self, subject=who, occasion=now), *outcome.arguments)

    def _audience(self, who: str | Reach) -> Sequence[Id]:
        if isinstance(who, str):
            return [each.id for each in (self.who(who) if who else self.one,) if each]
        centre = self.occasion.one
        near = (
            each for each in self.state.combatants.values() if zones.within(self.state, centre.id, each.id, who.feet)
        )
        return self.named or [each.id for each in near if query.is_on_side(who, centre, each)]


def due(play: AnyPlay, moment: str, occasion: Occasion) -> list[tuple[Rule, Occasion]]:
    """What a moment sets off by itself. Ask before anything that could end the rules or their holder."""
    words, occasion.guessed = play.system.vocabulary, play.piloted
    return [
        (rule, occasion)
        for rule in query.in_force(words, occasion, moment)
        if isinstance(rule.clause, Trigger) and not (rule.clause.optional or query.lacks_audience(rule, occasion))
    ]


def fire(play: AnyPlay, moment: str, who: Id, other: Id | None = None, *, now: bool = False, **facts: Any) -> None:
    """`facts` are fields of the `Occasion`."""
    one = play[who]
    if facts.get("own") or query.candidates(play.system.vocabulary, play.state, one, moment):
        occasion = Occasion(play.state, one, None if other is None else play[other], **facts)
        set_off(play, due(play, moment, occasion), now=now)


def set_off(play: AnyPlay, triggers: Iterable[tuple[Rule, Occasion]], *, now: bool = False) -> None:
    """Those that need dice wait until the command has had its own, unless they must happen `now`."""
    for rule, occasion in triggers:
        assert isinstance(rule.clause, Trigger)
        # All that one trigger leads to shares one record of what has fired, so nothing can loop.
        cascade = set() if play.cascade is None else play.cascade
        if (mark := (occasion.one.id, rule.name, rule.clause)) not in cascade:
            cascade.add(mark)
            run = partial(_run_by_itself, play, rule, occasion, cascade)
            if (now or not rule.clause.rolls) and play.depth < _DEEPEST:
                run()
            else:
                play.waiting.append(run)


def _run_by_itself(play: AnyPlay, rule: Rule, occasion: Occasion, cascade: set[object]) -> None:
    words, owner = play.system.vocabulary, occasion.one.id if rule.owner is None else rule.owner
    is_spent = rule.clause.limit == "once a turn" and query.has_fired(play.state, occasion.one.id, rule)
    if rule.effect is None and rule not in occasion.own:
        if not words.has_use(play[owner], rule.name):
            return
        words.spend_use(play, owner, rule.name)
    if not (is_spent and play.state.round):
        run(play, rule, occasion, cascade=cascade)


def run(
    play: AnyPlay, rule: Rule, occasion: Occasion, named: Sequence[Id] = (), cascade: set[object] | None = None
) -> None:
    """Carry out a trigger, whatever its tests say. With no `cascade` it is someone's choice, which names itself."""
    assert isinstance(rule.clause, Trigger)
    who, is_chosen = occasion.one.id, cascade is None
    outer, play.cascade = play.cascade, {(who, rule.name, rule.clause)} if cascade is None else cascade
    play.depth += 1
    only_ends = [outcome.term.key for outcome in rule.clause.outcomes] == ["ends"]
    # The line that says that an effect ends has named the cause already.
    is_named = is_chosen or only_ends or rule in occasion.own or rule.clause.key == WHEN_IT_ENDS
    note(play, who, rule, occasion.other, quiet=is_named)
    Firing(play.system.vocabulary, rule, occasion, play, who, named).carry_out(rule.clause.outcomes)
    play.cascade, play.depth = outer, play.depth - 1


def note(play: AnyPlay, who: Id, rule: Rule, other: AnyCombatant | None = None, *, quiet: bool = True) -> None:
    effect = rule.effect
    public = (effect.listed and not effect.secret) if effect else play[who if rule.owner is None else rule.owner].hero
    play.emit(
        Triggered(who, rule.name, rule.clause.key, other.id if other else None, rule.owner, quiet, public and not quiet)
    )
