"""Reading a line of the effects language into clauses, and saying what could come next in half of one."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from attrs import evolve

from rules.core.body import ABILITIES, ABILITY_NAMES
from rules.core.dice import Dice, parse_dice
from rules.core.errors import NotUnderstood
from rules.core.features.clauses import (
    Amount,
    Change,
    Clause,
    Duration,
    Grant,
    Modifier,
    Nested,
    Phrase,
    Reach,
    Test,
    Trigger,
    Who,
)
from rules.core.features.vocabulary import Subject, Term, Vocabulary
from rules.core.text import MINUS_SIGNS, did_you_mean, either, fold, shorten

T = TypeVar("T")
ROLES = ("self", "target", "attacker", "source")
SLOTS = ("AMOUNT", "N", "NAME", "STATE", "TEXT", "WHO", "DURATION", "TEST", "OUTCOMES", "RULES")
_SIDES = ("allies", "foes", "others")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_TOKEN = re.compile(r"[;:,()]|[^\s;:,()]+")
_NUMBER = re.compile(r"\d{1,6}", re.ASCII)
_FACTOR = re.compile(r"[x×](\d{1,2}(?:\.\d{1,3})?)", re.ASCII)
_MULTIPLE = re.compile(r"(?P<signs>[+-]*)(?:(?P<times>\d{1,3})\*)?(?P<name>\w+)", re.ASCII)
_NAME = re.compile(r"[^\W\d][\w'/-]{0,99}")
_JOINING = ("and", "or", "if", "unless", "then", "else", "once", "for", "until", "not")
_DEEPEST = 8
_ABILITIES = dict(zip(ABILITY_NAMES, ABILITIES, strict=True))
# The list in which a system names those of these changes to the dice themselves that its rolls honour.
REFACING = "REFACING"
_REFACINGS: tuple[Change, ...] = ("reroll", "floor", "extra")


def _plain(token: str) -> str:
    word = fold(token).translate(MINUS_SIGNS)
    return _ABILITIES.get(word, word)


class _NoMatch(Exception):
    pass


class _Parser:
    """Each method reads one thing or raises `_NoMatch`. What was expected at the furthest word is kept."""

    def __init__(self, words: Vocabulary, text: str) -> None:
        self.words = words
        self.text = text
        self.found = list(_TOKEN.finditer(text))
        self.tokens = [*(_plain(each[0]) for each in self.found), ""]
        self.at = self.furthest = self.depth = 0
        self.expected: dict[str, None] = {}
        # Names that were taken on trust, of which any may be a slip.
        self.unchecked: list[str] = []

    def fail(self, *expected: str) -> _NoMatch:
        if self.at > self.furthest:
            self.furthest, self.expected = self.at, {}
        if self.at == self.furthest:
            self.expected |= dict.fromkeys(expected)
        return _NoMatch()

    def maybe(self, read: Callable[..., T], *arguments: Any) -> T | None:
        start, depth = self.at, self.depth
        try:
            return read(*arguments)
        except _NoMatch:
            self.at, self.depth = start, depth
            return None

    def word(self, choices: Collection[str], ending: str = "") -> str:
        """The longest of the choices, each of one word or more. Its first word may have the `ending`."""
        first, start = self.tokens[self.at], self.at
        fitting = [each for each in choices if first in (opening := each.partition(" ")[0], opening + ending)]
        for choice in sorted(fitting, key=len, reverse=True):
            self.at = start + 1
            for rest in choice.split()[1:]:
                if self.tokens[self.at] != rest:
                    self.fail(rest)
                    break
                self.at += 1
            else:
                return choice
        self.at = start
        raise self.fail(*choices)

    def takes(self, *choices: str) -> str:
        return self.maybe(self.word, choices) or ""

    def several(self, read: Callable[[], T], separator: str) -> tuple[T, ...]:
        items = [read()]
        while self.takes(separator):
            items.append(read())
        return tuple(items)

    def matching(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        if self.tokens[self.at] in _JOINING or not (found := pattern.fullmatch(self.tokens[self.at])):
            raise self.fail(expected)
        self.at += 1
        return found

    def nested(self, read: Callable[[], T]) -> T:
        if self.depth == _DEEPEST:
            raise NotUnderstood(f"The limit is {_DEEPEST} outcomes inside one another")
        self.depth += 1
        inner = read()
        self.depth -= 1
        return inner

    # Slots.

    def number(self) -> int:
        return int(self.matching(_NUMBER, "NUMBER")[0])

    def amount(self) -> Amount:
        end = self.at + 1
        while end < len(self.found) and (self.tokens[end] in ("+", "-") or self.tokens[end - 1][-1] in "+-"):
            end += 1
        terms = re.findall(r"[+-]*[^+-]+|[+-]+", "".join(self.tokens[self.at : end]))
        multiples = (_MULTIPLE.fullmatch(term) for term in terms)
        named = {found[0]: found for found in multiples if found and found["name"] in self.words.quantities}
        rest = "".join(term for term in terms if term not in named)
        try:
            dice = parse_dice(rest) if rest or not named else Dice()
        except NotUnderstood as error:
            if "limit" in str(error):
                raise
            raise self.fail("AMOUNT") from None
        self.at = end
        parts = (named[term] for term in terms if term in named)
        return Amount(dice, tuple((int(p["times"] or 1) * (-1) ** p["signs"].count("-"), p["name"]) for p in parts))

    def name(self) -> str:
        """A condition. One of several words is written with underscores, unless the game knows it."""
        known = [*self.words.conditions, *(name for catalogue in self.words.catalogues for name in catalogue())]
        return self.maybe(self.word, known) or self.matching(_NAME, "CONDITION")[0].replace("_", " ")

    def state(self) -> str:
        """A creature type or a condition."""
        if kind := self.takes(*self.words.lists.get("CREATURE", ())):
            return kind
        self.unchecked.append(name := self.name())
        return name

    def free_text(self) -> str:
        start, depth = self.at, 0
        openings = {*ROLES, *(term.key.partition(" ")[0] for term in self.words.outcomes)}
        while (token := self.tokens[self.at]) not in ("", ";") and (depth or token != ")"):
            if token == "," and not depth and self.tokens[self.at + 1] in openings and self._outcomes_follow():
                break
            depth += (token == "(") - (token == ")")
            self.at += 1
        if self.at == start:
            raise self.fail("TEXT")
        return self.text[self.found[start].start() : self.found[self.at - 1].end()]

    def _outcomes_follow(self) -> bool:
        start, self.at = self.at, self.at + 1
        if self.tokens[self.at] == "remind":
            follow = True
        else:
            follow = bool(self.maybe(self.nested, self.outcome)) and self.tokens[self.at] in ("", ";", ",", ")")
        self.at = start
        return follow

    def duration(self) -> Duration:
        if self.word(("for", "until")) == "for":
            return Duration(self.number() * _ROUNDS[self.word(_ROUNDS, "s")])
        whose = self.word(("this", *ROLES))
        if whose == "this":
            self.word(("turn ends",))
            return Duration()
        return Duration(None, "start" if self.word(("turn start", "turn end")) == "turn start" else "end", whose)

    def rules(self) -> Nested:
        self.word("(")
        start, clauses = self.at, self.nested(self.clauses)
        self.word(")")
        return Nested(self.text[self.found[start].start() : self.found[self.at - 2].end()], clauses)

    def listed(self, choices: Collection[str]) -> tuple[str, ...]:
        def further() -> str:
            self.takes(",")
            self.takes("and")
            return self.word(choices)

        return (self.word(choices), *iter(partial(self.maybe, further), None))

    def slot(self, name: str) -> Any:
        readers: dict[str, Callable[[], Any]] = {
            "AMOUNT": self.amount,
            "N": self.number,
            "NAME": self.name,
            "STATE": self.state,
            "TEXT": self.free_text,
            "WHO": lambda: Who(self.word(ROLES)),
            "DURATION": self.duration,
            "TEST": self.test,
            "OUTCOMES": lambda: self.nested(partial(self.several, self.outcome, "and")),
            "RULES": self.rules,
        }
        if name in readers:
            return readers[name]()
        choices = self.words.lists[name.removesuffix("…")]
        return self.listed(choices) if name.endswith("…") else self.word(choices)

    # Phrases.

    def run_of(self, parts: Sequence[str], ending: str = "") -> list[Any]:
        values = []
        for part in parts:
            if part[0].isupper():
                values.append(self.slot(part))
            else:
                self.word((part,), ending)
        return values

    def term(self, term: Term, ending: str) -> Phrase:
        values: list[Any] = []
        for index, (optional, parts) in enumerate(term.parts):
            if not optional:
                values += self.run_of(parts, "" if index else ending)
            elif slots := sum(part[0].isupper() for part in parts):
                values += self.maybe(self.run_of, parts) or [None] * slots
            else:
                values.append(self.maybe(self.run_of, parts) is not None)
        return Phrase(term, tuple(values))

    def phrase(self, terms: Iterable[Term], ending: str = "") -> Phrase:
        """Of the terms that fit, the one that takes most words. Of equals, the last declared."""
        start, best = self.at, None
        for term in terms:
            self.at = start
            if (read := self.maybe(self.term, term, ending)) and (best is None or self.at >= best[0]):
                best = self.at, read
        if best is None:
            raise _NoMatch
        self.at = best[0]
        return best[1]

    def fact(self) -> Phrase:
        negated = bool(self.takes("not"))
        return evolve(self.phrase(self.words.facts), negated=negated)

    def test(self) -> Test:
        return Test(self.several(partial(self.several, self.fact, "and"), "or"))

    def reach(self) -> Reach:
        side = self.word(_SIDES)
        self.word(("within",))
        feet = self.number()
        self.takes("feet", "ft")
        return Reach(side, feet)

    def outcome(self) -> Phrase:
        who = self.maybe(self.reach) or self.takes(*ROLES)
        return evolve(self.phrase(self.words.outcomes, "s"), who=who)

    # Clauses.

    def kinds(self) -> tuple[frozenset[str], ...]:
        groups: dict[str, set[str]] = {}
        while kind := self.takes(*self.words.kinds):
            groups.setdefault(self.words.kinds[kind], set()).add(kind)
        return tuple(map(frozenset, groups.values()))

    def small_print(self) -> dict[str, Any]:
        tests, limit = [], ""
        while word := self.takes("if", "unless", *(() if limit else ("once", "once a turn"))):
            if word.startswith("once"):
                limit = word
            else:
                tests.append(evolve(self.test(), unless=word == "unless"))
        return {"tests": tuple(tests), "limit": limit}

    def change(self, subject: Subject) -> dict[str, Any]:
        token = self.tokens[self.at]
        if token[:1] in ("+", "-"):
            amount = self.amount()
            if amount.dice.pools and not subject.rolled and subject.name != "ac":
                raise NotUnderstood(f'{subject.name} is not rolled, so it cannot take "{shorten(token)}"')
            kind = self.takes(*self.words.lists.get("TYPE", ())) if subject.name.startswith("damage") else ""
            return {"change": "add", "amount": amount, "damage_type": kind}
        if factor := self.maybe(self.matching, _FACTOR, "x2"):
            return {"change": "times", "factor": float(factor[1])}
        self.fail("+1", "-1")
        changes: dict[str, Change] = {"min": "min", "max": "max"}
        changes |= {"adv": "adv", "dis": "dis"} if subject.rolled else {"base": "base"}
        changes |= {"fail": "fail"} if subject.name == "saves" else {}
        refacing = self.words.lists.get(REFACING, ()) if subject.rolled else ()
        changes |= {
            each: each for each in _REFACINGS if each in refacing and (each != "extra" or subject.name == "damage")
        }
        word = self.word(changes)
        return {"change": word, "amount": self.amount()} if word not in ("adv", "dis", "fail") else {"change": word}

    def modifier(self) -> Clause:
        kinds, subject = self.kinds(), self.words.subjects[self.word(self.words.subjects)]
        return Modifier(
            key=subject.name, kinds=kinds, passive=subject.passive, **self.change(subject), **self.small_print()
        )

    def grant(self) -> Clause:
        phrase = self.phrase(self.words.grants)
        small_print = {} if phrase.term.plain else self.small_print()
        if small_print.get("limit") == "once":
            raise NotUnderstood(f'"once" does not go with {phrase.term.key}: add a clause such as when damaged: ends')
        return Grant(key=phrase.term.key, phrase=phrase, passive=not phrase.term.active, **small_print)

    def trigger(self) -> Clause:
        optional, moment = bool(self.takes("may")), self.words.moments[self.word(self.words.moments)]
        fields = {"key": moment.name, "kinds": self.kinds(), "passive": moment.passive, **self.small_print()}
        self.word(":")
        outcomes = self.several(self.outcome, ",")
        if fields["limit"] == "once":
            outcomes += tuple(Phrase(term) for term in self.words.outcomes if term.key == "ends")
        trigger = Trigger(outcomes=outcomes, optional=optional, **fields)
        late = next((part.term.key for part in trigger.parts if isinstance(part, Phrase) and part.term.answers), "")
        if late and not optional:
            raise NotUnderstood(f'"{late}" changes a roll that has been made, so begin its clause with may')
        return trigger

    def clause(self) -> Clause:
        if aura := self.maybe(self.reach):
            self.word(":")
        clause = self.maybe(self.trigger) or self.maybe(self.modifier) or self.grant()
        if aura and isinstance(clause, Grant) and clause.phrase.term.plain:
            raise NotUnderstood(f'An aura cannot give "{clause.key}": have it give a condition as a turn starts')
        return evolve(clause, aura=aura) if aura else clause

    def clauses(self) -> tuple[Clause, ...]:
        clauses = [self.clause()]
        while self.takes(";") and self.tokens[self.at] not in ("", ")"):
            clauses.append(self.clause())
        return tuple(clauses)

    def whole(self) -> tuple[Clause, ...]:
        clauses = self.maybe(self.clauses)
        if clauses and not self.tokens[self.at]:
            return clauses
        wanted = [each if each.isalpha() or " " in each else f'"{each}"' for each in self.expected]
        if self.furthest == len(self.found):
            after = f' after "{shorten(self.found[-1][0])}"' if self.found else ""
            raise NotUnderstood(f"Something is missing{after}: {either(wanted)}")
        word = self.found[self.furthest][0]
        advice = did_you_mean(word, filter(str.islower, self.expected)) or f": try {either(wanted)}"
        raise NotUnderstood(f'"{shorten(word)}" is not understood here{advice}')


@lru_cache(maxsize=4096)
def read(words: Vocabulary, text: str) -> tuple[Clause, ...]:
    """The clauses of a line, which may be empty. Raises `NotUnderstood`, naming the word."""
    return _Parser(words, text).whole() if text.strip() else ()


def check(words: Vocabulary, text: str, in_play: Collection[str] = ()) -> None:
    """As `read`, for what someone has just typed. A test may name any condition, unless it looks like a slip."""
    (parser := _Parser(words, text)).whole()
    known = {*words.conditions, *words.lists.get("CREATURE", ()), *in_play}
    known |= {word for term in words.facts for word in term.pattern.split() if word.islower() and word.isalpha()}
    for name in parser.unchecked:
        if name not in known and not words.named(name) and (near := did_you_mean(name, known, cutoff=0.8)):
            raise NotUnderstood(f'"{name}" is not understood here{near} If it is a condition, write has {name}')


def what_follows(words: Vocabulary, text: str) -> tuple[str, list[str]]:
    """The word that is being typed at the end of a line, and what it could become."""
    partial_word = re.split(r"[\s;:,()]", text)[-1]
    parser = _Parser(words, text.removesuffix(partial_word))
    with suppress(NotUnderstood):
        parser.maybe(parser.clauses)
        if parser.tokens[parser.at - 1] == ";":
            parser.maybe(parser.clause)
    options = parser.expected if parser.furthest == len(parser.found) else ()
    return partial_word, [each for each in options if each[0].islower() and each.startswith(partial_word.lower())]
