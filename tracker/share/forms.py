"""A command as a form to fill in. Its fields come from the verb's signature, so a new verb needs no work here.

A phone never sends a command. It names a form that it was shown, and each value goes in quoted, under its own key.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, get_args

from attrs import frozen

from rules.core.encounter import Id
from rules.core.language.kinds import SEVERAL, WHO, Scope
from rules.core.language.lexer import split_words
from rules.core.language.parser import accepted_keys, flags
from rules.core.text import fold, quote, tidy
from rules.core.verbs import Parameter

# The keys and flags that a player may give, with their labels. Of the arguments they may give all but the GM's.
_LABELS = {
    "total": "Total",
    "damage": "Damage",
    "heal": "Healing",
    "level": "Level",
    "type": "Type",
    "form": "Form",
    "using": "Using",
    "on": "On",
    "touch": "Touch",
    "crit": "Critical",
    "adv": "Advantage",
    "dis": "Disadvantage",
}
_LEFT_OUT = ("dc", "difficulty", "called")
# An offer has this in place of words that are still to be chosen.
_BLANK = "?"
_NUMBERS = re.compile(r"-?d?\d[\dd+, -]*", re.ASCII)
LONGEST_VALUE = 100

Control = Literal["text", "one", "several", "number", "choice", "flag"]
# The order in which they are laid out.
_LAYOUT = get_args(Control)
Values = Mapping[str, Sequence[str]]


class Declined(Exception):
    """Why a phone's request came to nothing, in words that its player may read."""


@frozen
class Field:
    name: str
    label: str
    control: Control
    required: bool = False
    choices: tuple[str, ...] = ()


@frozen
class Filled:
    """A form's command with a player's values in it, and no actor yet."""

    command: str
    summary: str
    targets: tuple[Id, ...]
    # Whether the player typed words of their own.
    worded: bool


@frozen
class Form:
    label: str
    command: str
    fields: tuple[Field, ...] = ()

    def fill(self, values: Values, scope: Scope) -> Filled:
        words, shown, targets, worded = [self.command], [self.label], list[Id](), False
        by_name = {one.name: one for one in scope.state.combatants.values()}
        for field in self.fields:
            given = [value for value in values.get(field.name, ()) if tidy(value)]
            given = list(dict.fromkeys(given)) if field.control == "several" else given[:1]
            if not given:
                if field.required:
                    raise Declined(f"{field.label} is missing")
                continue
            if field.control == "flag":
                words.append(field.name)
                shown.append(field.label.lower())
            elif field.control in ("one", "several"):
                if not set(given) <= set(field.choices):
                    raise Declined("Choose from those who are shown")
                targets += [by_name[name].id for name in given]
                # A comma would part a list.
                names = ",".join(by_name[name].tag if "," in name else name for name in given)
                words.append(f"{field.name}={quote(names)}")
                shown.append(", ".join(given))
            else:
                if len(value := tidy(given[0])) > LONGEST_VALUE:
                    raise Declined(f"The limit is {LONGEST_VALUE} characters")
                suggested = set(map(fold, value.split(","))) <= set(map(fold, field.choices))
                worded |= not (suggested or _NUMBERS.fullmatch(value))
                words.append(f"{field.name}={quote(value)}")
                shown.append(f"{field.label.lower()} {value}")
        return Filled(" ".join(words), " · ".join(shown), tuple(targets), worded)


def form_for(label: str, command: str, scope: Scope, is_secret: Callable[[str], bool], *, ready: bool = False) -> Form:
    """The form for a command that has no actor. It asks for whatever the command lacks, unless that is `ready`."""
    first, *words = split_words(command)
    verb = scope.system.verbs[first.bare]
    blanks = [word.key for word in words if word.key and word.text == _BLANK]
    fields = [Field(key, key.capitalize(), "text", required=True) for key in blanks]
    for key in blanks:
        command = command.replace(f" {key}={_BLANK}", "")
    if not ready:
        given = {word.key or word.bare for word in words}
        arguments = sum(not word.key and word.bare not in flags(accepted_keys(verb, scope)) for word in words)
        lacking = [each for each in verb.parameters if each.name not in given][arguments:]
        fields += _fields(lacking, scope, is_secret)
    fields.sort(key=lambda field: _LAYOUT.index(field.control))
    return Form(label, command.strip(), tuple(fields))


def _fields(parameters: Sequence[Parameter], scope: Scope, is_secret: Callable[[str], bool]) -> Iterator[Field]:
    for each in parameters:
        if each.name in _LEFT_OUT or not (each.positional or each.required or each.name in _LABELS):
            continue
        label, kind = _LABELS.get(each.name, each.name.capitalize()), each.kind
        if kind is None:
            yield Field(each.name, label, "flag")
        elif kind.label == WHO.label:
            standing = sorted(scope.state.lineup(), key=lambda one: (one.sheet.finished, one.hero))
            control: Control = "several" if kind.read is SEVERAL.read else "one"
            yield Field(each.name, label, control, each.required, tuple(one.name for one in standing))
        else:
            choices = tuple(choice for choice in dict.fromkeys(kind.suggest(scope)) if not is_secret(choice))
            closed = choices and ("|" in kind.label or each.name == "type")
            control = "choice" if closed else "number" if kind.label in ("N", "DICE") else "text"
            yield Field(each.name, label, control, each.required, choices)
