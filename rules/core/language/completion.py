"""What could come next in a half-typed command."""

from collections.abc import Iterable

from attrs import frozen

from rules.core.errors import NotUnderstood
from rules.core.language.kinds import Kind, Scope
from rules.core.language.lexer import Word
from rules.core.language.names import starts_a_word
from rules.core.language.parser import FORCE, Binding, accepted_keys, flags, open_parameters, read_opening
from rules.core.text import fold, quote
from rules.core.verbs import Verb

_MOST_WORDS_BACK = 3


@frozen
class Completion:
    """Texts that could replace the line from `start` on, best first, and the verb if it is known."""

    start: int = 0
    options: tuple[str, ...] = ()
    verb: Verb | None = None


def complete(line: str, scope: Scope) -> Completion:
    try:
        words = read_opening(line, scope).words
    except NotUnderstood:
        return Completion()
    if not words or words[-1].end < len(line):
        words.append(Word("", len(line), len(line)))
    *before, last = words
    if not before:
        verbs = ranked(last.text, dict.fromkeys(verb.name for verb in scope.system.verbs.values()))
        everyone = (one.name for one in scope.state.combatants.values())
        actors = [f"{quote(name)}:" for name in ranked(last.text, everyone)] if not line[: last.start].strip() else []
        return Completion(last.start, (*verbs, *actors))
    if (verb := scope.system.verbs.get(before[0].bare)) is None:
        return Completion()
    if len(before) >= len(verb.parameters) and any(each.kind and each.kind.is_command for each in verb.parameters):
        offset = before[len(verb.parameters) - 1].end + 1
        inner = complete(line[offset:], scope)
        return Completion(offset + inner.start, inner.options, inner.verb or verb)
    start, options = _arguments(verb, before[1:], last, scope)
    return Completion(start, tuple(dict.fromkeys(options)), verb)


def ranked(typed: str, known: Iterable[str]) -> list[str]:
    """Those that fit what is typed: itself, then those that start so, then those with a word that does."""
    wanted = fold(typed)
    fitting = [name for name in known if starts_a_word(name, wanted)]
    return sorted(fitting, key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))


def _arguments(verb: Verb, before: list[Word], last: Word, scope: Scope) -> tuple[int, list[str]]:
    keys = accepted_keys(verb, scope)
    if last.key:
        kind = keys[last.key].kind if last.key in keys else None
        return _values(last, [kind] if kind else [], scope)
    used = [word.key or word.bare for word in before]
    bare = [word for word in before if not word.key and word.bare not in (*flags(keys), FORCE)]
    parameters = open_parameters(verb, [word.key for word in before])

    def expected(words: list[Word]) -> list[Kind]:
        return [each.kind for each in Binding(verb, parameters, words, scope).expected() if each.kind]

    # A name of several words may have been begun without quotes, as in `add brown b`.
    for back in range(min(_MOST_WORDS_BACK, len(bare)) if last.text else 0, 0, -1):
        typed = " ".join(word.text for word in (*bare[-back:], last))
        if bare[-back:] == before[-back:] and (found := _fitting(typed, expected(bare[:-back]), scope)):
            return bare[-back].start, [quote(name) for name in found]
    start, options = _values(last, expected(bare), scope)
    positional = {parameter.name for parameter in verb.parameters if parameter.positional}
    unused = [name for name, key in keys.items() if name not in positional and (key.repeats or name not in used)]
    if start == last.start and not last.quoted:
        named = [name if keys[name].kind is None else f"{name}=" for name in unused]
        options += [name for name in named if name.startswith(last.text.lower())]
    return start, options


def _fitting(typed: str, kinds: list[Kind], scope: Scope) -> list[str]:
    offered = (kind.search(typed, scope) if kind.search else kind.suggest(scope) for kind in kinds)
    return ranked(typed, (name for names in offered for name in names))


def _values(last: Word, kinds: list[Kind], scope: Scope) -> tuple[int, list[str]]:
    if last.unclosed and kinds and kinds[0].complete:
        typed, options = kinds[0].complete(last.text, scope)
        return last.end - len(typed), options
    done, comma, typed = ("", "", last.text) if last.quoted else last.text.rpartition(",")
    typed = typed.lstrip() if comma else typed
    start = last.end - len(typed) if comma else last.start + len(done)
    return start, [quote(name) for name in _fitting(typed, kinds, scope)]
