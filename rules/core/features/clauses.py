"""What a line of the effects language is read into. Saves hold the line, and never these."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from attrs import frozen

from rules.core.dice import Dice
from rules.core.encounter import Edge
from rules.core.features.vocabulary import Term

Change = Literal["add", "adv", "dis", "times", "min", "max", "base", "fail", "reroll", "floor", "extra"]


@frozen
class Amount:
    """Dice and a number, and quantities such as `cha`, each with what it is multiplied by."""

    dice: Dice
    quantities: tuple[tuple[int, str], ...] = ()

    def __str__(self) -> str:
        own = str(self.dice) if self.dice != Dice() or not self.quantities else ""
        terms = (f"{times:+}*{name}".replace("+1*", "+").replace("-1*", "-") for times, name in self.quantities)
        return (own + "".join(terms)).removeprefix("+")


@frozen
class Duration:
    """A number of rounds, or an edge of someone's next turn, or the end of this one if there is no `whose`."""

    rounds: int | None = None
    edge: Edge = "end"
    whose: str = ""


@frozen
class Reach:
    """`side` is allies, foes or others."""

    side: str
    feet: int


@frozen
class Who:
    """One of `parser.ROLES`, in a slot."""

    role: str


@frozen
class Nested:
    """The rules of a condition that an outcome gives."""

    text: str
    clauses: "tuple[Clause, ...]"


@frozen
class Phrase:
    """A term with its slots filled: a grant, a fact or an outcome."""

    term: Term
    arguments: tuple[Any, ...] = ()
    # An outcome: whom it befalls, if not the holder.
    who: str | Reach = ""
    # A fact: it must not hold.
    negated: bool = False

    def walk(self) -> Iterator[Any]:
        """Itself and its arguments, with those of the outcomes inside it."""
        yield self
        for argument in self.arguments:
            for each in argument if isinstance(argument, tuple) else (argument,):
                yield from each.walk() if isinstance(each, Phrase) else (each,)


@frozen
class Test:
    """It holds if every fact of any one alternative does, or with `unless` if none does."""

    alternatives: tuple[tuple[Phrase, ...], ...]
    unless: bool = False


@frozen(slots=False, eq=False, kw_only=True)
class Clause:
    # The subject, the moment, or the grant's first words.
    key: str
    kinds: tuple[frozenset[str], ...] = ()
    tests: tuple[Test, ...] = ()
    limit: Literal["", "once", "once a turn"] = ""
    aura: Reach | None = None
    passive: bool = False

    @cached_property
    def strength(self) -> float:
        """By which the stronger of two effects of one name is known."""
        return 0


@frozen(slots=False, eq=False, kw_only=True)
class Modifier(Clause):
    change: Change
    amount: Amount = Amount(Dice())
    damage_type: str = ""
    factor: float = 1

    @cached_property
    def strength(self) -> float:
        return abs(self.amount.dice.mean) + abs(self.factor - 1)


@frozen(slots=False, eq=False, kw_only=True)
class Grant(Clause):
    phrase: Phrase


@frozen(slots=False, eq=False, kw_only=True)
class Trigger(Clause):
    outcomes: tuple[Phrase, ...]
    # It is the holder's choice, so it is offered and never happens by itself.
    optional: bool = False

    @cached_property
    def parts(self) -> list[Any]:
        return [part for outcome in self.outcomes for part in outcome.walk()]

    @cached_property
    def strength(self) -> float:
        return sum(abs(part.dice.mean) for part in self.parts if isinstance(part, Amount))

    @cached_property
    def rolls(self) -> bool:
        """Whether it may need a die. Even a fixed amount of damage can call for a save."""
        return any(isinstance(part, Amount) for part in self.parts)
