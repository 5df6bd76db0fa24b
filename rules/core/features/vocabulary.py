"""The words of the effects language in one system. Python gives each word its meaning, and data does the rest."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import Any, TypeVar

from attrs import asdict, define, evolve, field, frozen

from rules.core.encounter import Effect, Feature

F = TypeVar("F", bound=Callable[..., Any])
_PART = re.compile(r"\[([^]]+)\]|(\S+)")


@frozen(slots=False, eq=False)
class Term:
    """A phrase, such as `take AMOUNT [TYPE]`.

    A word in capitals is a slot: one of `parser.SLOTS`, or a key of `Vocabulary.lists`, with `…` for several. The
    handler is given each slot's value, or None if it was left out, and a bool for brackets that hold no slot.
    """

    pattern: str
    # The phrase in plain words, with {0} for the first slot. What stands in brackets goes if its slot was left out.
    says: str
    handler: Callable[..., Any] | None = None
    # A fact: what the autopilot assumes when the handler cannot know. It takes the same arguments.
    guess: Callable[..., bool] | None = None
    # An outcome that changes a roll already made, so that it belongs after `may`.
    answers: bool = False
    # A grant that is read without the fight at hand, so that it takes no test and no aura.
    plain: bool = False
    # A grant about the holder's own attacks, so that `target` is the other party.
    active: bool = False

    @cached_property
    def parts(self) -> list[tuple[bool, list[str]]]:
        """Each run of words, and whether it is optional."""
        return [(bool(optional), (optional or word).split()) for optional, word in _PART.findall(self.pattern)]

    @cached_property
    def key(self) -> str:
        """Its words up to the first slot, by which a grant is looked up."""
        return re.split(r" \[| [A-Z]", self.pattern)[0]


@frozen
class Subject:
    """A number that a modifier can change."""

    name: str
    says: str
    # It is a roll, so it can have advantage and added dice.
    rolled: bool = True
    # It belongs to the one who is attacked, so `target` is the holder.
    passive: bool = False


@frozen
class Moment:
    name: str
    says: str
    passive: bool = False


@define(eq=False)
class Vocabulary:
    subjects: dict[str, Subject] = field(factory=dict)
    moments: dict[str, Moment] = field(factory=dict)
    # Each word that narrows a subject or a moment, and its group. One of each group that is named must hold.
    kinds: dict[str, str] = field(factory=dict)
    lists: dict[str, Collection[str]] = field(factory=dict)
    # Words that stand for a number in an amount. Each is given a `query.Case`.
    quantities: dict[str, Callable[..., int]] = field(factory=dict)
    grants: list[Term] = field(factory=list)
    facts: list[Term] = field(factory=list)
    outcomes: list[Term] = field(factory=list)
    # The game's own conditions, whose rules come with the name whatever else an effect does.
    conditions: Mapping[str, str] = field(factory=dict)
    # What else a condition or feature may be named after, such as a spell. Each is asked in turn.
    catalogues: list[Callable[[], Mapping[str, str]]] = field(factory=list)
    # The part of a sheet that holds the features which the system keeps itself, and those features.
    innate_part: Callable[[Any], Any] = lambda sheet: None
    innate: Callable[[Any], Iterable[Feature]] = lambda part: ()
    # How the system gives a condition, if it has more to do than `effects.impose`.
    inflict: Callable[[Any, int, Effect], None] | None = None
    # For a feature that can run out: whether a combatant has a use of it left, and spending one.
    has_use: Callable[[Any, str], bool] = lambda one, name: True
    spend_use: Callable[[Any, int, str], None] = lambda play, who, name: None

    def extended(self) -> "Vocabulary":
        """A copy to add words to, for a variant of a game."""
        tables: dict[str, Any] = {
            name: copy(value) for name, value in asdict(self, recurse=False).items() if isinstance(value, dict | list)
        }
        words = evolve(self, **tables)
        words.lists["KIND"] = words.kinds
        return words

    def subject(self, name: str, says: str, *, rolled: bool = True, passive: bool = False) -> None:
        self.subjects[name] = Subject(name, says, rolled, passive)

    def moment(self, name: str, says: str, *, passive: bool = False) -> str:
        self.moments[name] = Moment(name, says, passive)
        return name

    def kind(self, group: str, words: Iterable[str]) -> None:
        self.kinds |= dict.fromkeys(words, group)

    def grant(self, pattern: str, says: str, *, plain: bool = False, active: bool = False) -> str:
        """Returns the key by which the rules ask for it."""
        self.grants.append(term := Term(pattern, says, plain=plain, active=active))
        return term.key

    def fact(self, pattern: str, says: str, guess: Callable[..., bool] | None = None) -> Callable[[F], F]:
        """The handler is given a `query.Case` and the slots. It returns None if the tracker cannot know."""
        return _declaring(self.facts, lambda handler: Term(pattern, says, handler, guess))

    def outcome(self, pattern: str, says: str, *, answers: bool = False) -> Callable[[F], F]:
        """The handler is given a `triggers.Firing` and the slots."""
        return _declaring(self.outcomes, lambda handler: Term(pattern, says, handler, answers=answers))

    def named(self, name: str) -> str:
        """The rules that a name brings, if it is not one of the game's own conditions."""
        if name in self.conditions:
            return ""
        return next((found[name] for catalogue in self.catalogues if name in (found := catalogue())), "")


def _declaring(terms: list[Term], make: Callable[[Any], Term]) -> Callable[[F], F]:
    def declare(handler: F) -> F:
        terms.append(make(handler))
        return handler

    return declare
