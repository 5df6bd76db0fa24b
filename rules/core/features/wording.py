"""Clauses in plain words, for the preview, the log and the Combatant pane."""

import re
from collections.abc import Iterable
from typing import Any

from rules.core.features.clauses import Clause, Duration, Grant, Modifier, Nested, Phrase, Reach, Test, Trigger, Who
from rules.core.features.query import clauses_of
from rules.core.features.vocabulary import Vocabulary
from rules.core.text import either, in_words, listed, plural

_ROLES = {"self": "it", "target": "the target", "attacker": "the attacker", "source": "its source"}
_CHANGES = {
    "adv": "advantage on {subject}",
    "dis": "disadvantage on {subject}",
    "fail": "fails {subject}",
    "add": "{signed} to {subject}",
    "times": "{subject} ×{factor:g}",
    "min": "{subject} at least {amount}",
    "max": "{subject} at most {amount}",
    "reroll": "{subject}: each die of {amount} or less is rolled once more",
    "floor": "{subject}: each die counts as at least {amount}, or as its highest face",
    "extra": "{subject}: {amount} more of its dice",
    "base": "{subject} of {amount}, if that is better",
}
_LONGEST_IN_ROUNDS, _ROUND_SECONDS = 10, 6


def describe(words: Vocabulary, text: str) -> str:
    return _clauses(words, clauses_of(words, text))


def _clauses(words: Vocabulary, clauses: Iterable[Clause]) -> str:
    return "; ".join(describe_clause(words, clause) for clause in clauses)


def describe_clause(words: Vocabulary, clause: Clause) -> str:
    kinds = " ".join(either(sorted(group)) for group in clause.kinds)
    small_print = "".join(f" {describe_test(words, test)}" for test in clause.tests)
    small_print += f", {clause.limit}" if clause.limit else ""
    aura = f"for {_reach(clause.aura)}, " if clause.aura else ""
    if isinstance(clause, Modifier):
        amount = f"{clause.amount} {clause.damage_type}".rstrip()
        said = _CHANGES[clause.change].format(
            subject=f"{kinds} {words.subjects[clause.key].says}".lstrip(),
            amount=amount,
            signed=amount if amount.startswith("-") else f"+{amount}",
            factor=clause.factor,
        )
        return f"{aura}{said}{small_print}"
    if isinstance(clause, Grant):
        return f"{aura}{_phrase(words, clause.phrase)}{small_print}"
    assert isinstance(clause, Trigger)
    moment = words.moments[clause.key].says + (f" ({kinds})" if kinds else "")
    choice = ", if it chooses" if clause.optional else ""
    return f"{aura}{moment}{small_print}{choice}: {describe_outcomes(words, clause.outcomes)}"


def describe_outcomes(words: Vocabulary, outcomes: Iterable[Phrase]) -> str:
    return ", ".join(_phrase(words, outcome) for outcome in outcomes)


def describe_test(words: Vocabulary, test: Test) -> str:
    return f"{'unless' if test.unless else 'if'} {_facts(words, test)}"


def _facts(words: Vocabulary, test: Test) -> str:
    return " or ".join(" and ".join(_phrase(words, fact) for fact in facts) for facts in test.alternatives)


def _reach(reach: Reach) -> str:
    return f"{reach.side} within {reach.feet} feet"


def _phrase(words: Vocabulary, phrase: Phrase) -> str:
    def if_given(part: re.Match[str]) -> str:
        return part[1] if all(phrase.arguments[int(index)] for index in re.findall(r"\{(\d)\}", part[1])) else ""

    template = re.sub(r"\[([^]]*)\]", if_given, phrase.term.says)
    said = template.format(*(_argument(words, each) for each in phrase.arguments))
    if phrase.negated:
        return said.replace(" is ", " is not ", 1) if " is " in said else f"not ({said})"
    who = f"each of the {_reach(phrase.who)}" if isinstance(phrase.who, Reach) else _ROLES.get(phrase.who, "")
    return f"{who} {said}".lstrip()


def _argument(words: Vocabulary, value: Any) -> str:
    match value:
        case Who(role):
            return _ROLES[role]
        case Nested(_, clauses):
            return f"({_clauses(words, clauses)})"
        case Test():
            return _facts(words, value)
        case Duration(None, edge, whose):
            turn = "this" if not whose else "its next" if whose == "self" else f"{_ROLES[whose]}'s next"
            return f"until the {edge} of {turn} turn"
        case Duration(int(rounds)):
            return (
                f"for {plural(rounds, 'round') if rounds <= _LONGEST_IN_ROUNDS else in_words(rounds * _ROUND_SECONDS)}"
            )
        case tuple():
            return listed(_argument(words, each) for each in value)
        case Phrase():
            return _phrase(words, value)
    return "" if isinstance(value, bool) else str(value)
