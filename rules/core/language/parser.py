"""Reading `[WHO:] VERB [arguments] [key=value] [flag] [@ FACES]` into a `Command`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from rules.core.encounter import Id
from rules.core.errors import NotUnderstood
from rules.core.language import names
from rules.core.language.kinds import Kind, Scope, read_whole
from rules.core.language.lexer import Word, before_colon, split_words, unquote
from rules.core.text import clean, did_you_mean, fold, quote, shorten
from rules.core.verbs import Command, Key, Parameter, Verb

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


LONGEST_COMMAND = 10_000
FORCE = "force"
_FACES_AT_END = re.compile(r" @ *\d[\d ,]*+$", re.ASCII)


@frozen
class Opening:
    """A line up to its verb. `words` are the rest, starting with the verb."""

    actors: tuple[Id, ...]
    force: bool
    words: list[Word]


def parse(text: str, scope: Scope) -> Command:
    if len(text) > LONGEST_COMMAND:
        raise NotUnderstood(f"The limit is {LONGEST_COMMAND:,} characters in a command")
    line = clean(text)
    opening = read_opening(line, scope)
    if not opening.words:
        raise NotUnderstood("A command needs a verb, such as add, attack or next")
    first = opening.words[0]
    implied = None if first.key or first.bare in scope.system.verbs else scope.system.implied_verb(scope, first.text)
    verb = implied or find_verb(first, scope)
    words = opening.words[not implied :]
    if any(parameter.kind and parameter.kind.verbatim for parameter in verb.parameters):
        faces: tuple[int, ...] = ()
        if any(p.kind and p.kind.leaves_faces for p in verb.parameters) and (ending := _FACES_AT_END.search(line)):
            faces, line = _split_faces(split_words(ending[0]))[1], line[: ending.start()]
            words = [word for word in words if word.start < ending.start()]
        return Command(verb, _read_verbatim(verb, line, words, scope), opening.actors, {}, faces, opening.force)
    if words and words[-1].unclosed:
        raise NotUnderstood("A double quote is not closed")

    words, faces = _split_faces(words)
    keys = accepted_keys(verb, scope)
    if words and words[0].bare in (FORCE, *flags(keys)) and _opens_with_a_name(verb, words, scope):
        words = [evolve(words[0], quoted=True), *words[1:]]
    words = _with_prepositions_as_keys(words, keys, scope)
    named = _read_named(verb, keys, [word for word in words if word.key or word.bare in flags(keys)], scope)
    bare = [word for word in words if not word.key and word.bare not in flags(keys)]
    positional, forced = _read_positional(verb, open_parameters(verb, named), bare, scope)

    arguments = {p.python_name: named.pop(p.name) for p in verb.parameters if p.name in named} | positional
    for parameter in verb.parameters:
        if parameter.required and parameter.python_name not in arguments:
            raise NotUnderstood(f"{parameter.usage()} is missing: {verb.usage()}")
    if verb.key_table:
        arguments[verb.key_table[0]], named = named, {}
    return Command(verb, arguments, opening.actors, named, faces, opening.force or forced)


def with_force(text: str) -> str:
    """The same command as the GM's ruling."""
    return f"{FORCE} {text}"


def without_faces(text: str, scope: Scope) -> str:
    """The same command with its dice left to be rolled again."""
    if not parse(text, scope).faces:
        return text
    words = split_words(text)
    kept = _split_faces(words)[0]
    at = next(word for word in words if word not in kept)
    return " ".join([text[: at.start].rstrip(), *(_as_typed(text, word) for word in kept if word.start > at.start)])


def _as_typed(line: str, word: Word) -> str:
    return line[word.start - (len(word.key) + 1 if word.key else 0) : word.end]


def read_opening(line: str, scope: Scope) -> Opening:
    """Read who acts, and note the actor in `scope`."""
    words = split_words(line)
    force = len(words) > 1 and words[0].bare == FORCE and not _names_actor(line, scope, exactly=True)
    start = words[1].start if force else 0
    actors: tuple[Id, ...] = ()
    starts_with_verb = bool(words) and words[force].bare in scope.system.verbs
    if found := _names_actor(line[start:], scope, exactly=starts_with_verb):
        actors = scope.several(found[0])
        start += found[1]
    scope.actor = actors[0] if actors else scope.state.active
    scope.together = len(actors) > 1
    words = split_words(line, start)
    if len(words) > 1 and words[0].bare == FORCE:
        return Opening(actors, True, words[1:])
    return Opening(actors, force, words)


def _names_actor(line: str, scope: Scope, *, exactly: bool) -> tuple[str, int] | None:
    found = before_colon(line)
    return found if found and (not exactly or names.exactly_named(scope.state, found[0])) else None


def find_verb(word: Word, scope: Scope) -> Verb:
    verbs = scope.system.verbs
    if word.bare not in verbs:
        typed = shorten(word.key or word.text)
        raise NotUnderstood(f'There is no command "{typed}" in {scope.system.title}{did_you_mean(typed, verbs)}')
    return verbs[word.bare]


def accepted_keys(verb: Verb, scope: Scope) -> dict[str, Key]:
    """Every flag and `key=` that the verb takes in this system."""
    keys = [Key(parameter.name, parameter.kind) for parameter in verb.parameters]
    if verb.key_table:
        keys += verb.key_table[1].keys(scope.system)
    elif verb.cost:
        keys += [rider for rider in scope.system.riders if all(rider.name != key.name for key in keys)]
    return {key.name: key for key in keys}


def flags(keys: dict[str, Key]) -> list[str]:
    return [name for name, key in keys.items() if key.kind is None]


def open_parameters(verb: Verb, named: Sequence[str] | dict[str, Any]) -> list[Parameter]:
    return [parameter for parameter in verb.parameters if parameter.positional and parameter.name not in named]


def _opens_with_a_name(verb: Verb, words: list[Word], scope: Scope) -> bool:
    """Whether a first word that looks like a flag is someone's name, as in `pc Force` or `damage Half 3`."""
    if verb.key_table and all(word.key for word in words[1:]):
        return True
    needs_one = bool(verb.parameters) and verb.parameters[0].required
    return needs_one and names.exactly_named(scope.state, words[0].text) is not None


def _split_faces(words: list[Word]) -> tuple[list[Word], tuple[int, ...]]:
    at = next((index for index, word in enumerate(words) if word.bare.startswith("@")), None)
    if at is None:
        return words, ()
    # A flag added to a recalled line lands after its faces, and is still meant as a flag.
    stop = next((i for i in range(at + 1, len(words)) if words[i].key or words[i].bare[:1].isalpha()), len(words))
    typed = " ".join(word.text for word in words[at:stop])[1:].replace(",", " ").split()
    if not typed:
        raise NotUnderstood("@ needs the faces that were rolled, as in @ 17 4")
    return words[:at] + words[stop:], tuple(read_whole(face) for face in typed)


def _with_prepositions_as_keys(words: list[Word], keys: dict[str, Key], scope: Scope) -> list[Word]:
    """Turn `on F` into on=F, if all the words from there to the next key or flag make a value."""
    for at in range(len(words) - 2, 0, -1):
        key = keys.get(words[at].bare)
        if key and key.kind and key.kind.preposition and all(word.key != key.name for word in words):
            stops = (FORCE, *flags(keys))
            value = words[at + 1 :]
            value = value[: next((i for i, word in enumerate(value) if word.key or word.bare in stops), None)]
            if text := " ".join(word.text for word in value):
                with suppress(NotUnderstood):
                    key.kind.read(text, scope)
                    keyed = Word(text, value[0].start, value[-1].end, key.name)
                    return [*words[:at], keyed, *words[at + 1 + len(value) :]]
    return words


def _read_named(verb: Verb, keys: dict[str, Key], words: list[Word], scope: Scope) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for word in words:
        name = word.key or word.bare
        if (key := keys.get(name)) is None:
            raise NotUnderstood(f"{verb.name} takes no {shorten(name)}={did_you_mean(name, keys)}")
        if key.kind is None:
            if word.key:
                raise NotUnderstood(f"{name} takes no value: write just {name}")
            values[name] = True
            continue
        try:
            value = key.kind.read(word.text, scope)
        except NotUnderstood as error:
            raise type(error)(f"{name}: {error}") from None
        if name in values and not key.repeats:
            raise NotUnderstood(f"{name}= is given twice")
        values[name] = (*values.get(name, ()), value) if key.repeats else value
    return values


def _read_positional(
    verb: Verb, parameters: list[Parameter], words: list[Word], scope: Scope
) -> tuple[dict[str, Any], bool]:
    """The arguments, and whether `force` was among the words as the GM's override."""
    others = [word for word in words if word.bare != FORCE]
    forces = len(words) - len(others)
    if forces:
        first = next(word for word in words if word.bare == FORCE)
        with_one = [word for word in words if word.bare != FORCE or word is first]
        for before, parameter in pairwise(verb.parameters):
            if parameter.kind and parameter.kind.names_force and parameter in parameters:
                with suppress(NotUnderstood):
                    values = Binding(verb, parameters, with_one, scope).values()
                    if values.get(parameter.python_name) == FORCE and before.python_name in values:
                        # Where a budget could refuse the command, the word may be meant either way, so it is both.
                        return values, forces > 1 or bool(verb.cost)
    return Binding(verb, parameters, others, scope).values(), forces > 0


def _read_verbatim(verb: Verb, line: str, words: list[Word], scope: Scope) -> dict[str, Any]:
    """Read a verb whose last argument is the rest of the line, and whose others are one word each."""
    if len(words) < len(verb.parameters):
        raise NotUnderstood(f"{verb.parameters[len(words)].usage()} is missing: {verb.usage()}")
    first = words[len(verb.parameters) - 1]
    rest = (_as_typed(line, first) + line[first.end :]).strip()
    texts = [*(word.text for word in words[: len(verb.parameters) - 1]), unquote(rest)]
    bare = texts[-1] == rest
    return {
        p.python_name: ((p.kind.read_bare if bare else None) or p.kind.read)(text, scope)
        for p, text in zip(verb.parameters, texts, strict=True)
        if p.kind
    }
