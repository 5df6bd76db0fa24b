"""Fitting a command's bare words to its verb's positional parameters."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope
from rules.core.language.words import Word
from rules.core.text import did_you_mean, fold, quote, shorten
from rules.core.verbs import Parameter, Verb

_MOST_JOINED = 8


class Binding:
    """A search for the first reading that uses every word: longest values first, optional ones before none."""

    def __init__(self, verb: Verb, parameters: Sequence[Parameter], words: Sequence[Word], scope: Scope) -> None:
        self._verb = verb
        self._parameters = parameters
        self._words = words
        self._scope = scope
        # Each reading that failed, with the position of the word at which it did.
        self._failures: list[tuple[int, NotUnderstood]] = []
        self._expected: list[Parameter] = []

    def values(self) -> dict[str, Any]:
        for values in self._readings(0, 0):
            return values
        # The failure that got furthest through the words is the likeliest to be the real mistake.
        raise max(self._failures, key=lambda failure: failure[0])[1]

    def expected(self) -> list[Parameter]:
        """The parameters that one more word could fill."""
        for _ in self._readings(0, 0):
            pass
        return list(dict.fromkeys(self._expected))

    def _readings(self, index: int, position: int) -> Iterator[dict[str, Any]]:
        words_left = position < len(self._words)
        if index == len(self._parameters):
            if words_left:
                self._fail(position, self._spare(self._words[position]))
            else:
                yield {}
            return
        parameter = self._parameters[index]
        assert parameter.kind
        if not words_left:
            self._expected.append(parameter)
            if parameter.required:
                self._fail(position, NotUnderstood(f"{parameter.usage()} is missing: {self._verb.usage()}"))
        for end, text in self._spans(parameter.kind, position, last=index == len(self._parameters) - 1):
            read = None if self._words[position].quoted else parameter.kind.read_bare
            try:
                value = (read or parameter.kind.read)(text, self._scope)
            except NotUnderstood as error:
                # Joining words is only a guess, so the error worth reporting is the one for the first word alone.
                if end == position + 1:
                    self._fail(position, error if parameter.required else self._or_flag(position, error))
                continue
            for rest in self._readings(index + 1, end):
                yield {parameter.python_name: value, **rest}
        if not parameter.required:
            yield from self._readings(index + 1, position)

    def _spans(self, kind: Kind, position: int, *, last: bool) -> Iterator[tuple[int, str]]:
        limit = len(self._words) if last else min(len(self._words), position + _MOST_JOINED)
        if kind.joins:
            for end in range(limit, position + 1, -1):
                if end == limit or end <= position + _MOST_JOINED:
                    span = self._words[position:end]
                    text = " ".join(word.text for word in span)
                    if not any(word.quoted for word in span) and kind.joins(text, self._scope):
                        yield end, text
        if position < limit and (self._words[position].quoted or not kind.needs_quotes):
            yield position + 1, self._words[position].text

    def _near_flags(self, word: Word) -> str:
        """A flag that the word is a slip for, or a key that it is a value of."""
        for each in self._verb.parameters:
            if each.kind and not each.positional and fold(word.text) in map(fold, each.kind.suggest(self._scope)):
                return f". Did you mean {each.name}={quote(word.text)}?"
        return did_you_mean(word.text, (each.name for each in self._verb.parameters if each.kind is None))

    def _or_flag(self, position: int, error: NotUnderstood) -> NotUnderstood:
        word = self._words[position]
        return self._spare(word) if "Did you mean" not in str(error) and self._near_flags(word) else error

    def _spare(self, word: Word) -> NotUnderstood:
        keys = self._verb.key_table[1].keys(self._scope.system) if self._verb.key_table else ()
        if key := next((key for key in keys if key.name == word.bare and key.kind), None):
            return NotUnderstood(f"{key.name} needs an equals sign and a value: {key.usage()}")
        advice = self._near_flags(word) or f": {self._verb.usage()}"
        return NotUnderstood(f'"{shorten(word.text)}" does not belong here{advice}')

    def _fail(self, position: int, error: NotUnderstood) -> None:
        self._failures.append((position, error))
